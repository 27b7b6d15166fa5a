// Every use that a program makes of what Pulumi's SDK does not document. One that has gone fails loudly.
import * as pulumi from "@pulumi/pulumi";
import { ResourceMonitorClient } from "@pulumi/pulumi/proto/resource_grpc_pb";
import * as state from "@pulumi/pulumi/runtime/state";
import { required } from "../shared/required";

function internal<Value>(owner: object, name: string): Value {
  return required((owner as Record<string, Value | undefined>)[name], `${name} in @pulumi/pulumi`);
}

/** Expands a resource's aliases, and its parent's, into URNs. */
const allAliases = internal<(...args: [unknown[], string, string, object, string]) => unknown[]>(pulumi, "allAliases");

export function aliasUrns(aliases: unknown[], name: string, type: string, parent: pulumi.Resource): unknown[] {
  return allAliases(aliases, name, type, parent, internal(parent, "__name"));
}

/** The SDK's state for one run. It has `callbacks` once a transform needs them. */
export const getStore = internal<() => { callbacks?: { awaitStackRegistrations(): Promise<void> } }>(state, "getStore");

export const isConfigSecret = internal<(key: string) => boolean>(pulumi.runtime, "isConfigSecret");

/** The prototype of the client that registers resources. */
export const monitorPrototype: object = ResourceMonitorClient.prototype;

/** An output's value, in which an unknown part differs from one that is not set. */
export function valueWithUnknowns(output: pulumi.Output<unknown>): Promise<unknown> {
  return internal<(withUnknowns: true) => Promise<unknown>>(output, "promise").call(output, true);
}

/** @param engine What `pulumi.runtime.getEngine` gives. */
export function addressOf(engine: object): string {
  const channel = internal<() => { getTarget(): string }>(engine, "getChannel").call(engine);
  return channel.getTarget().replace(/^dns:\/*/, "");
}

export function packageOf(provider: pulumi.ProviderResource): string {
  return internal<() => string>(provider, "getPackage").call(provider);
}

/** The list that the SDK walks live as it constructs a resource, and then hands down to its children. */
export function transformationsOf(resource: pulumi.Resource): pulumi.ResourceTransformation[] {
  return internal(resource, "__transformations");
}

/** What the SDK sets on a resource only where it applies. */
interface ResourceInternals {
  __pulumiType?: string;
  __protect?: boolean;
  __childResources?: Set<object>;
}

export const typeOf = (value: unknown) => (value as ResourceInternals | null | undefined)?.__pulumiType;

/** By its own option or a parent's. */
export const isProtected = (resource: object) => Boolean((resource as ResourceInternals).__protect);

export function descendantsOf(resource: object | undefined): object[] {
  const children = (resource as ResourceInternals | undefined)?.__childResources ?? [];
  return [...children].flatMap((child) => [child, ...descendantsOf(child)]);
}
