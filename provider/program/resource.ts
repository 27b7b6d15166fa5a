import * as pulumi from "@pulumi/pulumi";
import { pointerTo, type LifecycleLocation } from "../shared/pointer";
import { pick, type Properties } from "../shared/values";
import { pack, typeToken, type Declaration } from "../shared/protocol";
import { claimsFile, publishAliases, publishClaim } from "./claims";
import { declaredBy } from "./declaration";
import { withFormerType } from "./former-type";
import { asPlainData, findSecrets, peek } from "./peek";
import { routing } from "./routing";
import { transformationsOf, typeOf } from "./sdk";
import { fillInStableOutputs, requestStableOutputs } from "./stable-outputs";
import { followTransforms } from "./transforms";
import { turnOf } from "./turns";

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
  /** The outputs that no update can change, such as an ARN. They stay known in a preview, unless they are secret. */
  stableOutputs?: readonly string[];
  /** The type token of another provider's class that this one may be swapped for. `adopt` gets that resource's id. */
  formerType?: string;
  /** Its `operationPreferences` can name a queue, whose members then change in the order of the program. */
  takesTurns?: boolean;
  /** Adjusts the inputs and options just before they go to the engine. */
  prepare?(registration: Registration): Registration;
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
    const stableOutputs = options.urn ? undefined : requestStableOutputs(definition.stableOutputs);
    // Secrets, timeouts and claims must reflect the program's own transformations, so ours has to run last.
    const { stackTraceLimit } = Error;
    const finish: pulumi.ResourceTransformation = ({ resource, props, opts }) => {
      const given = { inputs: asPlainData(props), options: opts };
      const prepared = definition.prepare?.(given) ?? given;
      const route = routing(prepared.options);
      // From here on no code of the program's or the class's runs. For its leak detector the SDK would take four
      // source-mapped stack traces of each property, which is most of what a resource costs the program.
      if (!process.env.PULUMI_DEBUG_PROMISE_LEAKS) Error.stackTraceLimit = 0;
      const registered = register(resource, definition, name, prepared, stableOutputs);
      return { ...registered, opts: { ...registered.opts, ...route } };
    };
    const finishLast: pulumi.ResourceTransformation = ({ resource }) => {
      transformationsOf(resource).push(finish);
      return undefined;
    };
    const outputs = [...definition.properties, "__state"].map((key) => [key, undefined] as const);
    const properties = { ...Object.fromEntries(outputs), ...args };
    try {
      super(typeToken(definition.type), name, properties, {
        ...options,
        // With `urn`, the SDK is only rebuilding a reference to a resource that is already registered.
        transformations: options.urn ? [] : [finishLast, ...(options.transformations ?? [])],
      });
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    const inherited = transformationsOf(this);
    inherited.splice(0, Infinity, ...inherited.filter((step) => step !== finish && step !== finishLast));
    if (stableOutputs) fillInStableOutputs(this, stableOutputs);
  }

  /** Whether a value is a resource of this class, even one made by another copy of its package. */
  protected static hasType(value: unknown, definition: ResourceDefinition): boolean {
    return typeOf(value) === typeToken(definition.type);
  }
}

function register(
  resource: pulumi.Resource,
  definition: ResourceDefinition,
  name: string,
  { inputs, options, inheritedPreferences }: Registration,
  stableOutputs: Declaration["stableOutputs"],
): pulumi.ResourceTransformationResult {
  const urn = urnOf(name, typeToken(definition.type), options.parent);
  if (definition.claims && !options.id) {
    publishClaim(resource, definition.type, name, urn, pick(inputs, definition.claims));
    publishAliases(typeToken(definition.type), name, urn, options);
  }

  const additionalSecretOutputs = [...(options.additionalSecretOutputs ?? [])];
  const configured = new pulumi.Config("orderly").getObject("operationPreferences");
  const turn =
    definition.takesTurns && !options.id ? turnOf(resource, [inputs.operationPreferences, configured]) : undefined;
  const declare = async (): Promise<string> => {
    const declaration: Declaration = {
      ...declaredBy(definition, await findSecrets(inputs), options),
      urn: await urn,
      organization: organization(),
      inheritedPreferences: [inheritedPreferences && (await peek(inheritedPreferences)).value, configured].filter(
        Boolean,
      ),
      parallel: Number(process.env.PULUMI_NODEJS_PARALLEL) || undefined,
      isPreview: pulumi.runtime.isDryRun() || undefined,
      claimsFile: definition.claims && claimsFile(),
      stableOutputs,
    };
    // The SDK reads this list only after every input has resolved, this one included.
    additionalSecretOutputs.push(...(declaration.secretOutputs ?? []));
    await followTransforms({ definition, declaration, inputs, options });
    await turn;
    return pack(declaration);
  };

  const opts: pulumi.CustomResourceOptions = {
    ...options,
    additionalSecretOutputs,
    aliases: options.id ? options.aliases : withFormerType(definition.formerType, name, options),
    import: undefined, // The engine's own import crashes the dynamic host; `create` adopts instead.
  };
  return { props: { ...inputs, __provider: pointerTo(definition.lifecycle), __orderly: declare() }, opts };
}

async function urnOf(name: string, token: string, parent: pulumi.Resource | undefined): Promise<string> {
  // The SDK's `createUrn` goes wrong on a parent's name that holds "::", and needs none.
  const nameless = parent?.urn.apply((urn) => `${urn.split("::", 3).join("::")}::`);
  return String((await peek(pulumi.createUrn(name, token, nameless))).value);
}

/** The SDK throws under `setMocks`, unless the test has named an organization. */
function organization(): string {
  try {
    return pulumi.getOrganization();
  } catch {
    return "organization";
  }
}
