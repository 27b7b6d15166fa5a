import type { CheckContext } from "../../../../provider";
import { checkTags, type TagLimits } from "../../../../provider/aws";
import { pitfallsOf, warnOncePerSet } from "../operations/preferences";
import { preferencesOfWave } from "../operations/waves";
import { checkCallAs } from "../schema";
import { checkTemplate as problemsOf } from "../template/check";
import { CUSTOM_ROLE_PREFIX } from "./definition";
import type { Inputs } from "./fields";
import { tooLargeToSend } from "./template-source";

type Check = CheckContext<Inputs>;

const TAG_LIMITS: TagLimits = { most: 50, reservedPrefix: /^aws:/i, shortestValue: 1 };

/** The rules that span inputs. */
export function check(inputs: Partial<Inputs>, context: Check): void {
  checkTemplate(inputs, context);
  checkPermissionModel(inputs, context);
  checkTags(inputs, context, TAG_LIMITS);
  checkCallAs(inputs, context);
  for (const pitfall of pitfallsOf(context.preferences))
    warnOncePerSet(context, inputs.name, `operationPreferences: ${pitfall}`);
  if (!context.isKnown("rollout")) return;
  inputs.rollout?.forEach((wave, index) => {
    const pitfalls = wave.operationPreferences
      ? pitfallsOf(preferencesOfWave(wave, context.preferences), wave.accounts?.length)
      : [];
    for (const pitfall of pitfalls) context.warn(`rollout[${index}].operationPreferences: ${pitfall}`);
  });
}

function checkTemplate(inputs: Partial<Inputs>, context: Check): void {
  const { templateBody, permissionModel } = inputs;
  if (context.isSet("templateBody") === context.isSet("templateUrl")) {
    const reason = context.isSet("templateUrl")
      ? "cannot be given together with templateUrl. Keep one"
      : "is required, unless templateUrl is given";
    return context.refuse("templateBody", reason);
  }
  if (templateBody === undefined) return;
  const tooLarge = context.isSet("templateBucket") ? undefined : tooLargeToSend(templateBody);
  if (tooLarge) return context.refuse("templateBody", tooLarge);
  const parameters = context.isSet("parameters") ? inputs.parameters : {};
  const capabilities = context.isSet("capabilities") ? inputs.capabilities : [];
  for (const { field, reason, isCertain } of problemsOf({
    templateBody,
    parameters,
    capabilities,
    permissionModel,
    hasCustomExecutionRole: context.isSet("executionRoleName"),
  })) {
    if (isCertain && !context.ignores(field.replace(/\..*/s, ""))) context.refuse(field, reason);
    else context.warn(`${field}: ${reason}.`);
  }
}

function checkPermissionModel(
  { permissionModel, autoDeployment, callAs, executionRoleName }: Partial<Inputs>,
  context: Check,
): void {
  if (permissionModel === "SELF_MANAGED") {
    const wayOut = 'is only for permissionModel "SERVICE_MANAGED". Remove it, or set that';
    for (const field of ["autoDeployment", "executionRoleTemplateBody"] as const) {
      if (context.isSet(field)) context.refuse(field, wayOut);
    }
    if (callAs === "DELEGATED_ADMIN") context.refuse("callAs", `DELEGATED_ADMIN ${wayOut}`);
  } else if (permissionModel === "SERVICE_MANAGED") {
    const chosen = "is chosen by AWS for a SERVICE_MANAGED set. Remove it";
    if (context.isSet("administrationRoleArn")) context.refuse("administrationRoleArn", chosen);
    const isCustom = !context.isKnown("executionRoleName") || executionRoleName?.startsWith(CUSTOM_ROLE_PREFIX);
    if (context.isSet("executionRoleTemplateBody") && !isCustom) {
      context.refuse(
        "executionRoleName",
        `must name the role in executionRoleTemplateBody, and start with "${CUSTOM_ROLE_PREFIX}"`,
      );
    } else if (context.isSet("executionRoleName") && !isCustom) context.refuse("executionRoleName", chosen);
    if (!context.isSet("autoDeployment")) {
      context.refuse(
        "autoDeployment",
        "is required for a SERVICE_MANAGED set. Give { enabled: true } or { enabled: false }",
      );
    }
  }
  if (autoDeployment?.retainStacksOnAccountRemoval && !autoDeployment.enabled) {
    context.refuse("autoDeployment.retainStacksOnAccountRemoval", "needs enabled: true. Set that, or remove this");
  }
}
