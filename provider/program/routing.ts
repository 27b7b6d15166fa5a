// Which provider plugin a resource is sent to.
import * as pulumi from "@pulumi/pulumi";
import { typeToken } from "../shared/protocol";
import { packageOf } from "./sdk";

/** The settings of the aws provider that hold access keys. */
export const KEYS = ["accessKey", "secretKey", "token"];

/** Sends the resource to the dynamic host, while its children still inherit a provider of another package. */
export function routing({ provider, parent }: pulumi.CustomResourceOptions): object {
  if (provider && packageOf(provider) === "pulumi-nodejs") return {};
  const inherited = parent?.getProvider(typeToken("orderly:Any"));
  return { provider: inherited ?? explicitHost(), providers: provider && [provider] };
}

const hosts = new WeakMap<object, pulumi.ProviderResource>();

/** A stack that disables default providers needs a declared one even for dynamic resources. */
function explicitHost(): pulumi.ProviderResource | undefined {
  const disabled = new pulumi.Config("pulumi").getObject<string[]>("disable-default-providers") ?? [];
  if (!disabled.includes("*") && !disabled.includes("pulumi-nodejs")) return undefined;
  const run = pulumi.runtime.getMonitor() ?? hosts;
  const host = hosts.get(run) ?? new DynamicHost();
  hosts.set(run, host);
  return host;
}

class DynamicHost extends pulumi.ProviderResource {
  constructor() {
    // Without the alias, disabling default providers would replace every resource that exists.
    super("pulumi-nodejs", "orderly", keysInConfig(), { aliases: [{ name: "default" }] });
  }
}

/** The engine gives the stack's config only to the default provider. A declared one gets its inputs in that place. */
function keysInConfig(): pulumi.Inputs {
  const config = new pulumi.Config("aws");
  return Object.fromEntries(KEYS.map((name) => [`aws:${name}`, config.getSecret(name)]));
}
