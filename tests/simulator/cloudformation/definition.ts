import { AwsError } from "../service";
import { invalid, isTrue, list, matching, oneOf, required, sized } from "./input";
import { parameterList, type Values, valuesOf, withDefaults } from "./parameters";
import { type Template, templateFrom } from "./template";
import { arnOf, type Home, type World } from "./world";

/** What CreateStackSet and UpdateStackSet store. Each update makes a new one. */
export interface Definition {
  template: Template;
  /** Unmasked, defaults included. */
  parameters: Values;
  description?: string;
  capabilities: string[];
  tags: Values;
  serviceManaged: boolean;
  administrationRoleArn: string;
  executionRoleName: string;
  autoDeployment?: { enabled: boolean; retainStacks: boolean; dependsOn?: string[] };
  managedExecution: boolean;
}

/** The definition that results from a create, or from an update of `previous`. */
export function definitionFrom(input: any, world: World, home: Home, previous?: Definition): Definition {
  const sent = templateFrom(input, world);
  const template = sent ?? previous?.template;
  if (!template || Boolean(sent) === isTrue(input.UsePreviousTemplate)) {
    const choices = previous ? "TemplateBody, TemplateUrl or UsePreviousTemplate" : "TemplateBody or TemplateUrl";
    throw invalid(`Exactly one of ${choices} must be specified.`);
  }
  const { switches } = world.settings;
  const kept = switches.omittedUpdateFieldsReset ? undefined : previous;
  const parameters = parameterList(input.Parameters, template);
  const keepsOmitted = sent ? kept : !switches.previousTemplateResetsParameters;
  const values = {
    ...((parameters ? switches.unlistedParametersKeepValues : keepsOmitted) ? previous?.parameters : {}),
    ...valuesOf(parameters ?? [], previous?.parameters ?? {}),
  };
  const model = oneOf("permissionModel", input.PermissionModel, "SELF_MANAGED", "SERVICE_MANAGED");
  const serviceManaged = model ? model === "SERVICE_MANAGED" : (previous?.serviceManaged ?? false);
  const sameModel = previous?.serviceManaged === serviceManaged ? previous : undefined;

  const definition = {
    template,
    parameters: withDefaults(template, values),
    description: sized("description", input.Description, 1, 1024) ?? kept?.description,
    capabilities: list(input.Capabilities) ?? kept?.capabilities ?? [],
    tags: tagsFrom(input.Tags) ?? previous?.tags ?? {},
    managedExecution: isTrue(input.ManagedExecution?.Active ?? previous?.managedExecution),
    serviceManaged,
    ...(serviceManaged ? serviceManagedFields(input, world, home, sameModel) : roleFields(input, home, sameModel)),
  };
  checkTemplateIsAllowed(definition);
  return definition;
}

function tagsFrom(input: any): Values | undefined {
  const entries = sized("tags", list<any>(input), 0, 50)?.map(({ Key, Value }) => {
    if (/^aws:/i.test(Key)) throw invalid("Tag keys cannot start with the reserved prefix aws:");
    return [sized("tags.key", required("tags.key", Key), 1, 128), sized("tags.value", Value ?? "", 1, 256)];
  });
  return entries && Object.fromEntries(entries);
}

function roleFields(input: any, home: Home, previous?: Definition) {
  if (input.AutoDeployment) throw invalid("AutoDeployment is only supported with SERVICE_MANAGED permission model");
  return {
    // An omitted administration role means the default one, even on update.
    administrationRoleArn:
      sized("administrationRoleARN", input.AdministrationRoleARN, 20, 2048) ??
      arnOf(home, "iam", "role/AWSCloudFormationStackSetAdministrationRole"),
    executionRoleName:
      matching("executionRoleName", input.ExecutionRoleName, /^[\w+=,.@-]{1,64}$/) ??
      previous?.executionRoleName ??
      "AWSCloudFormationStackSetExecutionRole",
  };
}

function serviceManagedFields(input: any, { organizations }: World, home: Home, previous?: Definition) {
  if (home.account !== organizations.managementAccount) {
    throw invalid("You must be the management account or a delegated administrator to use SERVICE_MANAGED");
  }
  if (!organizations.trustedAccess) {
    throw invalid("You must enable organizations access to operate a service managed stack set");
  }
  const customRole = input.ExecutionRoleName?.startsWith("stacksets-exec-custom-")
    ? input.ExecutionRoleName
    : undefined;
  if (input.ExecutionRoleTemplateBody && (!customRole || input.Regions)) {
    throw invalid("ExecutionRoleTemplateBody takes a custom ExecutionRoleName, and no targets");
  }
  if (customRole && customRole !== previous?.executionRoleName && !input.ExecutionRoleTemplateBody) {
    throw invalid("A new custom execution role needs ExecutionRoleTemplateBody");
  }
  if (input.AdministrationRoleARN !== undefined || input.ExecutionRoleName !== customRole) {
    throw invalid("AdministrationRoleARN and ExecutionRoleName cannot be used with SERVICE_MANAGED permission model");
  }
  const autoDeployment = input.AutoDeployment ? autoDeploymentFrom(input.AutoDeployment) : previous?.autoDeployment;
  if (!autoDeployment) throw invalid("AutoDeployment is required for SERVICE_MANAGED permission model");
  const principal = "stacksets.cloudformation.amazonaws.com";
  const role = `role/aws-service-role/${principal}/AWSServiceRoleForCloudFormationStackSetsOrgAdmin`;
  return {
    autoDeployment,
    administrationRoleArn: arnOf(home, "iam", role),
    executionRoleName: customRole ?? `stacksets-exec-${"5e".repeat(16)}`,
  };
}

function autoDeploymentFrom({ Enabled, RetainStacksOnAccountRemoval, DependsOn }: any) {
  const [enabled, retainStacks] = [isTrue(Enabled), isTrue(RetainStacksOnAccountRemoval)];
  if (retainStacks && !enabled) throw invalid("RetainStacksOnAccountRemoval can be set only if Enabled is true");
  return { enabled, retainStacks, dependsOn: list(DependsOn) };
}

function checkTemplateIsAllowed({ template, capabilities, serviceManaged }: Definition): void {
  for (const capability of capabilities) {
    oneOf("capabilities", capability, "CAPABILITY_IAM", "CAPABILITY_NAMED_IAM", "CAPABILITY_AUTO_EXPAND");
  }
  const transforms = template.transforms.length > 0;
  if (serviceManaged && (transforms || template.resourceTypes.includes("AWS::CloudFormation::Stack"))) {
    throw invalid("Transforms and nested stacks are not supported with SERVICE_MANAGED permission model");
  }
  const granted = capabilities.includes("CAPABILITY_NAMED_IAM") ? [...capabilities, "CAPABILITY_IAM"] : capabilities;
  const missing = [template.capability, transforms && "CAPABILITY_AUTO_EXPAND"].filter(
    (capability) => capability && !granted.includes(capability),
  );
  if (missing.length > 0) {
    throw new AwsError("InsufficientCapabilitiesException", `Requires capabilities : [${missing.join(", ")}]`);
  }
}
