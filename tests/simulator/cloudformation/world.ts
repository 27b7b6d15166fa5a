import type { FailedEvent } from "./member-calls";
import type { Organizations } from "../organizations";
import type { S3 } from "../s3";
import type { Registry } from "./registry";
import type { Settings } from "./settings";
import type { Timeline } from "./timeline";
import type { Troubles } from "./troubles";

/** What every part of the simulated CloudFormation shares. */
export interface World {
  failedEvents?: FailedEvent[];
  settings: Settings;
  timeline: Timeline;
  troubles: Troubles;
  organizations: Organizations;
  s3: S3;
  sets: Registry;
  /** What `putObject` has put behind a TemplateURL or an AccountsUrl. */
  objects: Map<string, string>;
}

/** An account and region. */
export interface Home {
  account: string;
  region: string;
}

/** A call, with `account` being the administrator that it acts for. */
export interface Request extends Home {
  action: string;
  input: any;
  delegated: boolean;
  world: World;
}

export function keyOf({ account, region }: Home): string {
  return `${account}/${region}`;
}

export function arnOf({ account, region }: Home, service: "iam" | "cloudformation", resource: string): string {
  const partition = region.startsWith("cn-") ? "aws-cn" : region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
  return `arn:${partition}:${service}:${service === "iam" ? "" : region}:${account}:${resource}`;
}
