// What `diffTemplates` takes and returns.

/** Parameter values by name. */
export type TemplateParameters = Readonly<Record<string, string | number | boolean>>;

/** A template with the values of its parameters. */
export interface TemplateVersion {
  /** YAML, JSON or an object. */
  templateBody: string | object;
  /** One that is left out has its `Default`. Without a default, it is taken to keep whatever value it has. */
  parameters?: TemplateParameters;
}

/** One stack that gets the change. What depends on a field that is left out is reported as uncertain. */
export interface TargetStack {
  /** The account's id. */
  account?: string;
  region?: string;
  /** Its parameter overrides before the change. */
  overrides?: TemplateParameters;
  /** Its parameter overrides after the change. Default: the same as before. */
  newOverrides?: TemplateParameters;
}

/** What happens to one resource of a template. A resource that fares differently in different stacks has several. */
export interface ResourceChange {
  logicalId: string;
  /** Such as `AWS::S3::Bucket`. */
  type: string;
  action: "add" | "change" | "replace" | "delete";
  /** False if only AWS can tell whether this action happens. */
  isCertain: boolean;
  /** The properties that differ, such as `VersioningConfiguration.Status`. A path ends at a list. */
  paths: string[];
  /** The properties whose change replaces the resource, or may. */
  replacingPaths: string[];
  /** The resources whose own change reaches this one, through `Ref`, `Fn::GetAtt` or `Fn::Sub`. */
  follows: string[];
  /** The condition that adds or deletes the resource, if it is in both templates. */
  condition?: string;
  /** Whether it touches IAM, a resource policy or a security group's rules. */
  changesPermissions: boolean;
  /** Whether a resource that holds data is deleted or replaced, with no policy to save the data. */
  losesData: "yes" | "maybe" | "no";
  /** The `DeletionPolicy` or `UpdateReplacePolicy` that saves the old resource or its data. */
  savedBy?: "Retain" | "Snapshot";
  /** In how many of the stacks it happens. */
  stackCount: number;
}

/** What a change of template or parameters does. It holds names, and never a value. */
export interface TemplateDiff {
  changes: ResourceChange[];
  /** What cannot be worked out without AWS. Each completes the sentence "Cannot tell ...". */
  cannotTell: string[];
}
