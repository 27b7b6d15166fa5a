// Named resources at AWS.
import type { HostedLifecycle } from "../engine/boundary";
import type { AnyLifecycle, AnySaved, Context } from "../engine/lifecycle";
import type { InputsFrom } from "../fields/table";
import { namedLifecycle } from "../named/lifecycle";
import type { AnyResource, NamedResource, NamedTypes } from "../named/spec";
import { parseDuration } from "../schedule/duration";
import { joinsNamedQueues } from "../schedule/named-queue";
import { pauseFor } from "../schedule/wait";
import { gatedByAlarms } from "./alarms";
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
  const connected = { isHere: claimsHere, ...resource, connection: awsConnection("region") } as unknown as AnyResource;
  // What takes no turn in a named queue changes in waves, and watches the alarms of each.
  const lifecycle = joinsNamedQueues(connected.fields.operationPreferences?.schema)
    ? withAlarms(namedLifecycle(withBake(connected)))
    : namedLifecycle(connected);
  return defineAwsLifecycle(lifecycle as Parameters<typeof defineAwsLifecycle>[0]);
}

/** The bake is part of the change, so a thing stays marked as unfinished through it, and a rerun can find it. */
function withBake(resource: AnyResource): AnyResource {
  return {
    ...resource,
    async apply(change) {
      await resource.apply(change);
      const { preferences, isRevert } = change.context;
      if (!preferences.bakeTime || isRevert) return;
      change.markApplied();
      await pauseFor(change.context, parseDuration(preferences.bakeTime), "baking");
    },
  };
}

/** Gates each create and update on the alarms. A delete is not gated: its alarms may be gone already. */
function withAlarms(lifecycle: AnyLifecycle): AnyLifecycle {
  const watched = (context: Context<AnySaved, unknown>, change: () => Promise<AnySaved>) => {
    return gatedByAlarms(context.session as Aws, context, async () => {
      const saved = await change();
      context.checkpoint(saved);
      return saved;
    });
  };
  return {
    ...lifecycle,
    create: (inputs, context) => watched(context, () => lifecycle.create(inputs, context)),
    update: (saved, inputs, context) => watched(context, () => lifecycle.update(saved, inputs, context)),
  };
}
