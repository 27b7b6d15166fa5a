import { hasUnknown, UNKNOWN, type Properties } from "../../wire";
import { defineLifecycle, type HostedLifecycle } from "../boundary";
import { typeInUrn } from "../identity";
import type { AnyLifecycle, BaseContext, Claim, Context, Fields, Lifecycle, Saved } from "../lifecycle";
import { connect, connectTo, defaultRegion, noteAccountInState, type Aws } from "./connection";
import { refusalOf } from "./credentials";
import { connectionInput, connectionSettings, regionName, tagSettings, type ConnectionSettings } from "./settings";

/** The inputs that every AWS resource has. Spread them into its `fields`. */
export const awsFields = {
  aws: connectionInput.optional(),
  region: regionName.optional(),
  __aws: connectionSettings,
  __tagging: tagSettings.optional(),
};

export type AwsContext<State> = Context<State, Aws>;

export interface AwsLifecycle<Shape extends Fields, Outputs extends object, Notes> extends Omit<
  Lifecycle<Shape, Outputs, Notes, Aws>,
  "connection"
> {
  /** The input that holds the region to call, where that is not `region`. */
  regionField?: keyof Shape & string;
}

const settingsOf = (inputs: Properties) => inputs.__aws as ConnectionSettings;

/**
 * `defineLifecycle` with a connection: `context.session` is the verified account and region. With `generateName`,
 * the resource is known by its `name`, which an import id starts with, and is never deleted while that is declared.
 */
export function defineAwsLifecycle<Shape extends Fields & typeof awsFields, Outputs extends object, Notes = undefined>(
  typed: AwsLifecycle<Shape, Outputs, Notes>,
): HostedLifecycle {
  const own = typed as unknown as AnyLifecycle;
  const regionField = typed.regionField ?? "region";
  const lifecycle: AnyLifecycle = {
    ...own,
    replaceOn: [regionField, ...(own.replaceOn ?? [])],
    connection: {
      fields: ["aws", "__aws"],
      async open(inputs, recorded) {
        const session = await connectTo(settingsOf(inputs), inputs[regionField] as string, recorded?.account);
        return { session, place: { account: session.account, region: session.region } };
      },
      note: (inputs, { account = "" }) => noteAccountInState(settingsOf(inputs), account),
    },
    async defaults(inputs, context) {
      const settings = inputs.__aws as ConnectionSettings | undefined;
      const refusal = settings && refusalOf(settings);
      if (refusal) context.refuse("aws", refusal);
      // A resource stays where it is when only the environment's region changes.
      const former = (context.previous ?? context.replaced)?.[regionField];
      const region = context.isSet(regionField)
        ? (inputs[regionField] ?? UNKNOWN)
        : settings
          ? (settings.region ?? former ?? (await defaultRegion(settings)))
          : (former ?? UNKNOWN);
      if (region === undefined)
        context.refuse("aws.region", "is not set. Set it, or aws:region in the stack's config, or AWS_REGION");
      return { [regionField]: region, ...(await own.defaults?.({ ...inputs, [regionField]: region }, context)) };
    },
  };
  const withAdoptionWarning: AnyLifecycle = {
    ...lifecycle,
    check(inputs, context) {
      if (context.importId !== undefined) {
        context.warn(
          "If an @pulumi/aws resource in this stack manages what is being imported, first deploy that one with " +
            "retainOnDelete: true. Otherwise Pulumi deletes the real thing along with the old resource.",
        );
      }
      own.check?.(inputs, context);
    },
  };
  return defineLifecycle(own.generateName ? knownByName(withAdoptionWarning) : withAdoptionWarning);
}

function knownByName(lifecycle: AnyLifecycle): AnyLifecycle {
  return {
    ...lifecycle,
    idFields: ["name", "namePrefix"],
    replaceOn: ["name", ...(lifecycle.replaceOn ?? [])],
    async defaults(inputs, context) {
      const imported = context.importId?.split(",")[0];
      if (imported !== undefined && inputs.name !== undefined && inputs.name !== imported) {
        context.refuse("name", `differs from the import id "${imported}"; make them agree, or leave the name out`);
      }
      return { name: imported, ...(await lifecycle.defaults?.(inputs, context)) };
    },
    async diff(saved, inputs, context) {
      const extra = (await lifecycle.diff?.(saved, inputs, context)) ?? {};
      const certain = (field: string) =>
        [...(lifecycle.replaceOn ?? []), ...context.forced].includes(field) && context.isKnown(field);
      const causes = [...context.changed.filter(certain), ...(extra.replace ?? [])];
      const sameName =
        !context.nameGenerated && !context.changed.includes("name") && !context.changed.includes("region");
      if (causes.length > 0 && sameName && !context.deleteBeforeReplace) {
        throw new Error(
          `Changing ${causes.join(", ")} replaces it, and the old and the new cannot share a name. It was left as ` +
            `it is. Give it another name, or set the option deleteBeforeReplace: true.`,
        );
      }
      return extra;
    },
    async delete(saved: Saved<Properties, object, unknown>, context) {
      const named = ({ inputs }: Claim) => inputs.name === saved.inputs.name || inputs.name === UNKNOWN;
      for (const claim of context.claims(typeInUrn(context.urn)).filter(named)) {
        const here = await claimsHere(claim, context as AwsContext<unknown>);
        if (here === false) continue;
        if (here === undefined || claim.inputs.name === UNKNOWN) {
          throw new Error(
            `Not deleted: "${claim.name}" may declare the same name, which is not known yet. Run pulumi up again.`,
          );
        }
        if (claim.failed) {
          throw new Error(
            `Not deleted: "${claim.name}" declares the same name, and has failed. If that is this resource renamed, ` +
              `give it the old name in aliases.`,
          );
        }
        return context.warn(
          `Kept, because "${claim.name}" still declares it. To replace it under the same name, set the option deleteBeforeReplace: true.`,
        );
      }
      return lifecycle.delete(saved, context);
    },
  };
}

/**
 * Whether a claim is on the session's account and region; `undefined` if that cannot be known yet.
 * @param anyAccount For something that several accounts can reach.
 */
export async function claimsHere(
  { inputs }: Claim,
  { session }: BaseContext & { session: Aws },
  { regionField = "region", anyAccount = false } = {},
): Promise<boolean | undefined> {
  const settings = hasUnknown(inputs.__aws) ? undefined : connectionSettings.safeParse(inputs.__aws).data;
  const region = inputs[regionField] ?? (settings ? await defaultRegion(settings) : UNKNOWN);
  if (region !== UNKNOWN && region !== session.region) return false;
  if (!settings) return undefined;
  if (!anyAccount && (await connect(settings, session.region)).account !== session.account) return false;
  return region === UNKNOWN ? undefined : true;
}
