import { listed, type CheckContext } from "../../../../provider";
import { checkTags, type TagLimits } from "../../../../provider/aws";
import { pitfallsOf, warnOncePerSet } from "../operations/preferences";
import { checkCallAs } from "../schema";
import { readTemplate } from "../template/read";
import { preferencesOfWave, type Inputs } from "./schema";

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

function checkTemplate({ templateBody, parameters = {} }: Partial<Inputs>, context: Check): void {
  if (context.isSet("templateBody") === context.isSet("templateUrl")) {
    const reason = context.isSet("templateUrl")
      ? "cannot be given together with templateUrl. Keep one"
      : "is required, unless templateUrl is given";
    return context.refuse("templateBody", reason);
  }
  if (templateBody === undefined) return;
  const template = readTemplate(templateBody);
  if (template.fault) return context.refuse("templateBody", template.fault);
  if (template.doubt)
    context.warn(`templateBody: ${template.doubt}. It is sent as it is, and any edit to it rolls out.`);

  const declared = template.parameters;
  if (
    !declared ||
    (context.isSet("parameters") && Object.keys(parameters).length === 0 && !context.isKnown("parameters"))
  )
    return;
  const complain = (reason: string) =>
    template.hasTransform || template.doubt || context.ignores("parameters")
      ? context.warn(`parameters: ${reason}.`)
      : context.refuse("parameters", reason);
  const strangers = Object.keys(parameters).filter((key) => !declared.has(key));
  if (strangers.length > 0) {
    complain(
      `has ${listed(strangers)}, which the template lacks. Its parameters are: ${listed([...declared.keys()], 20) || "none"}`,
    );
  }
  const missing = [...declared].flatMap(([key, fallback]) =>
    fallback === undefined && !Object.hasOwn(parameters, key) ? key : [],
  );
  if (missing.length > 0)
    complain(`lacks ${listed(missing)}, for which the template has no Default. Give each a value`);
}

function checkPermissionModel({ permissionModel, autoDeployment, callAs }: Partial<Inputs>, context: Check): void {
  if (permissionModel === "SELF_MANAGED") {
    const wayOut = 'is only for permissionModel "SERVICE_MANAGED". Remove it, or set that';
    if (context.isSet("autoDeployment")) context.refuse("autoDeployment", wayOut);
    if (callAs === "DELEGATED_ADMIN") context.refuse("callAs", `DELEGATED_ADMIN ${wayOut}`);
  } else if (permissionModel === "SERVICE_MANAGED") {
    for (const role of ["administrationRoleArn", "executionRoleName"] as const) {
      if (context.isSet(role)) context.refuse(role, "is chosen by AWS for a SERVICE_MANAGED set. Remove it");
    }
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
