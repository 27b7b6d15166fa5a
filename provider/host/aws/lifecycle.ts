import { UNKNOWN, type Properties } from "../../shared/values";
import { defineLifecycle, type HostedLifecycle } from "../engine/boundary";
import type { AnyLifecycle, AnySaved, Context, Fields, Lifecycle } from "../engine/lifecycle";
import { connectTo, defaultRegion, noteAccountInState, type Aws } from "./connection";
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

/** Connects to the region that this input holds, and records the account. */
export function awsConnection(regionField: string): AnyLifecycle["connection"] {
  return {
    fields: ["aws", "__aws"],
    async open(inputs, recorded, task) {
      const session = await connectTo(settingsOf(inputs), inputs[regionField] as string, recorded?.account, task);
      return { session, place: { account: session.account, region: session.region } };
    },
    note: (inputs, { account = "" }) => noteAccountInState(settingsOf(inputs), account),
  };
}

/** `--replace` shows a create nothing of the old half, so wrong credentials come to light only in the delete. */
function refuseUnintendedMove({ replacement, replacementPlace, session }: Context<AnySaved, unknown>): void {
  const [from, to] = [(session as Aws).account, replacementPlace?.account];
  if (!replacement || to === undefined || to === from || settingsOf(replacement).allowedAccountIds?.includes(to))
    return;
  throw new Error(
    `Not deleted: it is in account ${from}, and its replacement was made in account ${to}. If that is meant, name ` +
      `${to} in aws.allowedAccountIds. If not, run pulumi up with --replace again, on credentials for ${from}.`,
  );
}

/** `defineLifecycle` with a connection: `context.session` is the verified account and region. */
export function defineAwsLifecycle<Shape extends Fields & typeof awsFields, Outputs extends object, Notes = undefined>(
  typed: AwsLifecycle<Shape, Outputs, Notes>,
): HostedLifecycle {
  const own = typed as unknown as AnyLifecycle;
  const regionField = typed.regionField ?? "region";
  const lifecycle: AnyLifecycle = {
    ...own,
    replaceOn: [regionField, ...(own.replaceOn ?? [])],
    connection: awsConnection(regionField),
    delete(saved, context) {
      refuseUnintendedMove(context);
      return own.delete(saved, context);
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
          "If an @pulumi/aws resource of another name in this stack manages what is being imported, first deploy that one with " +
            "retainOnDelete: true. Otherwise Pulumi deletes the real thing along with the old resource.",
        );
      }
      return own.check?.(inputs, context);
    },
  };
  return defineLifecycle(withAdoptionWarning);
}
