// Named resources at AWS.
import type { HostedLifecycle } from "../engine/boundary";
import type { InputsFrom } from "../fields/table";
import { namedLifecycle } from "../named/lifecycle";
import type { AnyResource, NamedResource, NamedTypes } from "../named/spec";
import { claimsHere } from "./claims";
import type { Aws } from "./connection";
import { awsConnection, defineAwsLifecycle } from "./lifecycle";
import { connectionInput, connectionSettings, regionName, tagSettings } from "./settings";
import type { ConnectionSettings, TagSettings } from "./settings";

/** The inputs that an AWS resource's args resolve to, with those that its class adds. */
export type AwsInputs<Args> = InputsFrom<Args> & { __aws: ConnectionSettings; __tagging?: TagSettings };

/** The rows that every AWS resource has. Spread them into its field table. */
export const awsRows = {
  aws: { kind: "option", schema: connectionInput },
  region: { kind: "identity", schema: regionName },
  __aws: { kind: "option", schema: connectionSettings, required: true },
  __tagging: { kind: "option", schema: tagSettings },
} as const;

/** `defineNamedResource` for a name that is unique in an account and region. The session is the verified connection. */
export function defineAwsResource<Types extends NamedTypes & { session: Aws }>(
  resource: Omit<NamedResource<Types>, "connection">,
): HostedLifecycle {
  const connected = { isHere: claimsHere, ...resource, connection: awsConnection("region") };
  return defineAwsLifecycle(
    namedLifecycle(connected as unknown as AnyResource) as Parameters<typeof defineAwsLifecycle>[0],
  );
}
