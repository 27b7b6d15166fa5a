/**
 * The resource classes. This entry runs in the Pulumi program and loads no AWS SDK.
 * @module pulumi-aws-orderly
 */
export type { AssumeRole, AwsArgs, Connection, QueuePreferences, WaitPreferences } from "./provider/program/args";
