import type { Input } from "@pulumi/pulumi";
import type { AwsArgs, OneOf } from "../../provider/program";
import type { ParameterValues, StackSetPreferences } from "./args";

/** What happens when accounts join or leave a targeted OU. */
export interface AutoDeployment {
  /** Deploy to accounts as they join, and delete from them as they leave. Default false. */
  enabled?: Input<boolean | undefined>;
  /** Keep the stack of an account that leaves. Default false; needs `enabled`. */
  retainStacksOnAccountRemoval?: Input<boolean | undefined>;
  /** ARNs of stack sets whose auto-deployments must finish first. Default: none. */
  dependsOnStackSets?: Input<Input<string>[] | undefined>;
}

/** How a refresh scans for drift. */
export interface DriftDetection {
  /** Skip the scan if the last is younger than this, such as `"12h"`. Default: always scan. */
  maxAge?: Input<string | undefined>;
  /** Fail the refresh if any stack has drifted. Default false. */
  failOnDrift?: Input<boolean | undefined>;
}

/** One stage of a rollout. An instance belongs to the first wave that matches it. */
export interface Wave {
  /** That many of the accounts that earlier waves have not finished. The same ones are chosen in every run. */
  accountCount?: Input<number | undefined>;
  /** The same as a share of all the accounts, rounded up. */
  accountPercentage?: Input<number | undefined>;
  /** The wave's accounts. Give these, `organizationalUnitIds`, `accountCount` or `accountPercentage`. */
  accounts?: Input<Input<string>[] | undefined>;
  /** The wave's OUs, each with everything nested in it. */
  organizationalUnitIds?: Input<Input<string>[] | undefined>;
  /** Default: every region. */
  regions?: Input<Input<string>[] | undefined>;
  /** Laid over the set's preferences. A failure tolerance counts only if it is set here. */
  operationPreferences?: Input<StackSetPreferences | undefined>;
  /** How long to pause after this wave, such as `"30m"`. Default: no pause. */
  bakeTime?: Input<string | undefined>;
}

/** The inputs of a {@link StackSet}. "Rolls out" means that a change is deployed to every instance. */
export interface StackSetArgs extends AwsArgs {
  /** Letters, digits and hyphens. Default: generated from the resource's name. Changing it replaces the set. */
  name?: Input<string | undefined>;
  /** The region in which the set itself lives. Default: the connection's. Changing it replaces the set. */
  region?: Input<string | undefined>;
  /**
   * The template, as YAML, JSON, an object or a `FileAsset`. Give this or `templateUrl`. It may be 51,200 bytes,
   * or 1 MB with `templateBucket`.
   * A change of meaning rolls out; reformatting does not.
   */
  templateBody?: Input<string | object | undefined>;
  /**
   * An existing bucket, in the set's account and region, through which a large `templateBody` is sent.
   * Default: the config `orderly:templateBucket`.
   */
  templateBucket?: Input<string | undefined>;
  /**
   * Logical ids, as in the deployed template, of resources that hold data and may be deleted or replaced. Any other
   * such change is refused, unless a Retain or Snapshot policy saves the data. Instances inherit it. Default: none.
   */
  allowDataLoss?: Input<Input<string>[] | undefined>;
  /** An S3 or Systems Manager URL of the template. A changed URL rolls out; for changed content, see `triggers`. */
  templateUrl?: Input<string | undefined>;
  /** Any values. A change to them rolls out, and fetches `templateUrl` again. Default: none. */
  triggers?: Input<Input<unknown>[] | Record<string, Input<unknown>> | undefined>;
  /** Values for the template's parameters. Default: the template's defaults. A change rolls out. */
  parameters?: Input<ParameterValues | undefined>;
  /** `CAPABILITY_IAM`, `CAPABILITY_NAMED_IAM` or `CAPABILITY_AUTO_EXPAND`. Default: none. A change rolls out. */
  capabilities?: Input<
    Input<OneOf<"CAPABILITY_IAM" | "CAPABILITY_NAMED_IAM" | "CAPABILITY_AUTO_EXPAND">>[] | undefined
  >;
  /** Default: left as it is, since AWS cannot clear one. A change rolls out. */
  description?: Input<string | undefined>;
  /** Tags for the set, its stacks and their resources. Default: the provider's `defaultTags`. A change rolls out. */
  tags?: Input<Record<string, Input<string>> | undefined>;
  /** `SELF_MANAGED` (default) or `SERVICE_MANAGED`. It can change, in place, only while the set has no instances. */
  permissionModel?: Input<OneOf<"SELF_MANAGED" | "SERVICE_MANAGED"> | undefined>;
  /** For self-managed sets. Default: the role `AWSCloudFormationStackSetAdministrationRole`. A change rolls out. */
  administrationRoleArn?: Input<string | undefined>;
  /** For self-managed sets, or with `executionRoleTemplateBody`. Default `AWSCloudFormationStackSetExecutionRole`. A change rolls out. */
  executionRoleName?: Input<string | undefined>;
  /**
   * For service-managed sets: a template with the one IAM role that deploys the stacks, whose name must be
   * `executionRoleName` and start with `stacksets-exec-custom-`. Default: AWS's own role. A change goes to every account at once.
   */
  executionRoleTemplateBody?: Input<string | undefined>;
  /** A role to assume in member accounts, to read outputs and the causes of failures. Instances inherit it. Default: none. */
  memberRoleName?: Input<string | undefined>;
  /** Have each refresh scan the stacks for drift. Default: a refresh reports only what AWS already knows. */
  driftDetection?: Input<DriftDetection | undefined>;
  /** Required for service-managed sets, and only for them. Changed in place. */
  autoDeployment?: Input<AutoDeployment | undefined>;
  /** Whether AWS queues conflicting operations itself. Default: on for a new set, else as it is. Changed in place. */
  managedExecution?: Input<{ active?: Input<boolean | undefined> } | undefined>;
  /** `SELF` (default) or `DELEGATED_ADMIN`. Instances inherit it. Changing it replaces the set. */
  callAs?: Input<OneOf<"SELF" | "DELEGATED_ADMIN"> | undefined>;
  /** How to roll out and wait, for the set and for its instances. */
  operationPreferences?: Input<StackSetPreferences | undefined>;
  /**
   * Waves that get each change in turn, before everything else does. Default: one account, then a tenth, then the rest.
   * Editing the waves deploys nothing.
   */
  rollout?: Input<Input<Wave>[] | undefined>;
}
