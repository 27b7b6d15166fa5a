import * as pulumi from "@pulumi/pulumi";
import { pack, type Declaration, type Properties } from "../wire";
import { publishAliases, publishClaim } from "./claims";
import { declaredBy } from "./declaration";
import { findSecrets, peek } from "./peek";
import { pointerTo, type LifecycleLocation } from "./pointer";
import { followTransforms } from "./transforms";

/** A resource's inputs and options once the program's transformations have had their say. */
export interface Registration {
  inputs: Properties;
  options: pulumi.CustomResourceOptions;
  /** `operationPreferences` to fall back on before the stack's config. */
  inheritedPreferences?: unknown;
}

/** What a resource class tells the core about itself. */
export interface ResourceDefinition {
  /** `"<module>:<Class>"`. The type token becomes `pulumi-nodejs:dynamic/<module>:<Class>`. */
  type: string;
  lifecycle: LifecycleLocation;
  /** Every property that the class exposes, inputs included. */
  properties: readonly string[];
  /** For each output that may repeat inputs, those inputs. It is secret whenever one of them is. */
  derivedOutputs?: Record<string, readonly string[]>;
  /** The inputs that say what the resource covers. Lifecycles read them through `context.claims`. */
  claims?: readonly string[];
  /** Adjusts the inputs and options just before they go to the engine. */
  prepare?(registration: Registration): Registration;
}

/** The SDK's list of a resource's transformations, which it walks live and hands down to children. */
interface Transformed {
  __transformations: pulumi.ResourceTransformation[];
}

export function typeToken(type: string): string {
  return `pulumi-nodejs:dynamic/${type}`;
}

/**
 * The base class of a dynamic resource whose lifecycle is loaded from an installed module, not serialized.
 * Declare its outputs with `declare readonly`, since a plain class field would overwrite them.
 */
export abstract class OrderlyResource extends pulumi.CustomResource {
  protected constructor(
    definition: ResourceDefinition,
    name: string,
    args: object,
    options: pulumi.CustomResourceOptions = {},
  ) {
    // Secrets, timeouts and claims must reflect the program's own transformations, so ours has to run last.
    const { stackTraceLimit } = Error;
    const finish: pulumi.ResourceTransformation = ({ props, opts }) => {
      const registration = register(definition, name, { inputs: props, options: opts });
      // From here on only the SDK runs. For its leak detector it would take four source-mapped stack traces of each
      // property, which is most of what a resource costs the program.
      if (!process.env.PULUMI_DEBUG_PROMISE_LEAKS) Error.stackTraceLimit = 0;
      return registration;
    };
    const finishLast: pulumi.ResourceTransformation = ({ resource }) => {
      (resource as unknown as Transformed).__transformations.push(finish);
      return undefined;
    };
    const properties = { ...Object.fromEntries(definition.properties.map((key) => [key, undefined])), ...args };
    try {
      super(typeToken(definition.type), name, properties, {
        ...options,
        // With `urn`, the SDK is only rebuilding a reference to a resource that is already registered.
        transformations: options.urn ? [] : [finishLast, ...(options.transformations ?? [])],
      });
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    const self = this as unknown as Transformed;
    self.__transformations = self.__transformations.filter((step) => step !== finish && step !== finishLast);
  }

  /** Whether a value is a resource of this class, even one made by another copy of its package. */
  protected static hasType(value: unknown, definition: ResourceDefinition): boolean {
    return (value as { __pulumiType?: string } | null | undefined)?.__pulumiType === typeToken(definition.type);
  }
}

function register(
  definition: ResourceDefinition,
  name: string,
  given: Registration,
): pulumi.ResourceTransformationResult {
  const { inputs, options, inheritedPreferences } = definition.prepare?.(given) ?? given;
  const urn = peek(pulumi.createUrn(name, typeToken(definition.type), options.parent)).then(({ value }) =>
    String(value),
  );
  if (definition.claims && !options.id) {
    publishClaim(definition.type, name, urn, Object.fromEntries(definition.claims.map((key) => [key, inputs[key]])));
    publishAliases(typeToken(definition.type), name, urn, options);
  }

  const additionalSecretOutputs = [...(options.additionalSecretOutputs ?? [])];
  const declare = async (): Promise<string> => {
    const declaration: Declaration = {
      ...declaredBy(definition, await findSecrets(inputs), options),
      urn: await urn,
      organization: organization(),
      inheritedPreferences: [
        inheritedPreferences && (await peek(inheritedPreferences)).value,
        new pulumi.Config("orderly").getObject("operationPreferences"),
      ].filter(Boolean),
      parallel: Number(process.env.PULUMI_NODEJS_PARALLEL) || undefined,
    };
    // The SDK reads this list only after every input has resolved, this one included.
    additionalSecretOutputs.push(...(declaration.secretOutputs ?? []));
    followTransforms({ definition, declaration, inputs, options });
    return pack(declaration);
  };

  const opts: pulumi.CustomResourceOptions = {
    ...options,
    additionalSecretOutputs,
    import: undefined, // The engine's own import crashes the dynamic host; `create` adopts instead.
    ...routing(options),
  };
  return { props: { ...inputs, __provider: pointerTo(definition.lifecycle), __orderly: declare() }, opts };
}

/** The SDK throws under `setMocks`, unless the test has named an organization. */
function organization(): string {
  try {
    return pulumi.getOrganization();
  } catch {
    return "organization";
  }
}

export function packageOf(provider: pulumi.ProviderResource): string {
  return (provider as unknown as { getPackage(): string }).getPackage();
}

const hosts = new WeakMap<object, pulumi.ProviderResource>();

/** Sends the resource to the dynamic host, while its children still inherit a provider of another package. */
function routing({ provider, parent }: pulumi.CustomResourceOptions): object {
  if (provider && packageOf(provider) === "pulumi-nodejs") return {};
  const inherited = parent?.getProvider(typeToken("orderly:Any"));
  return { provider: inherited ?? explicitHost(), providers: provider && [provider] };
}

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
    super("pulumi-nodejs", "orderly", {}, { aliases: [{ name: "default" }] });
  }
}
