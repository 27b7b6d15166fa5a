// Tells in a preview what the planners would do with AWS as it is now. It never writes, and fails only over lost data.
import { messageOf, type BaseContext, type CheckContext, type DiffContext, type Task } from "../../../../provider";
import { connectTo, type Aws } from "../../../../provider/aws";
import type { LiveSet, StackSetApi } from "../operations/api";
import { scopeOf } from "../operations/instance-reads";
import type { StackInstance } from "../operations/stack-instance";
import { coverageOf, reachOf } from "./account-file";
import { additionsIn, planAdditions } from "./additions";
import { declaredBeside, inheritedFromSet } from "./claims";
import { factsOf, observeAndPlan, pastOf, planOverrides, type Start } from "./observe";
import { withOrganization } from "./organization-reads";
import { describeChange, describeRemoval, sentenceOf } from "./plan-text";
import { planRemoval } from "./removal-plan";
import { managementAccountOf, retainsStacks, TARGET_FIELDS, type Inputs } from "./schema";
import { apiFor, type SavedInstances, type InstanceClass } from "./state";
import { wavesInWords } from "../operations/waves";
import { Refused } from "../template/plan";
import { stagesFor } from "./in-waves";

type PreviewContext = BaseContext &
  Task &
  Pick<DiffContext<Inputs, Aws>, "keepIgnored" | "connect" | "isKnown" | "place">;

export function previewCreate(
  instanceClass: InstanceClass,
  inputs: Partial<Inputs>,
  context: CheckContext<Inputs, Aws>,
): Promise<void> {
  return previewChange(instanceClass, undefined, inputs, {
    ...context,
    connect: () => context.connect(inputs),
    keepIgnored: () => inputs as never,
  });
}

export async function previewChange(
  instanceClass: InstanceClass,
  start: Start | undefined,
  inputs: Partial<Inputs>,
  context: PreviewContext,
): Promise<void> {
  const subject = `${instanceClass.className} "${context.name}"`;
  const unknown = [...TARGET_FIELDS, "__region" as const].filter((field) => !context.isKnown(field));
  if (unknown.some((field) => field !== "__region")) {
    const risk = start ? " If they drop a target, the resource is replaced and that target's stacks are deleted." : "";
    return context.inform(`${subject}: its targets are not known yet, so there is no telling what it will do.${risk}`);
  }
  const clauses: string[] = [];
  const doubts: string[] = [];
  const lines: string[] = [];
  const tell = async (what: string, describe: () => Promise<string[]>) => {
    try {
      clauses.push(...(await describe()));
    } catch (error) {
      if (error instanceof Refused) throw error;
      doubts.push(`There is no telling which stacks it will ${what}: ${messageOf(error)}`);
    }
  };
  await tell("create or update", () => change(start, inputs, context, lines));
  if (start?.isReplaced) await tell("delete", () => removal(instanceClass, start.saved, inputs, context));
  context.inform(
    [clauses.length > 0 || doubts.length === 0 ? sentenceOf(subject, clauses) : `${subject}:`, ...doubts].join(" ") +
      lines.map((line) => `\n  ${line}`).join(""),
  );
}

/** One answer serves the whole preview, even for a set that does not exist yet. */
const described = new WeakMap<StackSetApi, Promise<LiveSet | undefined>>();

/** @param lines Gets the lines that follow the sentence. */
async function change(
  start: Start | undefined,
  known: Partial<Inputs>,
  context: PreviewContext,
  lines: string[],
): Promise<string[]> {
  const aws = await context.connect();
  if (!aws) throw new Error("its connection is not known yet.");
  // A set whose name is not known yet is one that this run makes.
  const inputs = { stackSetName: "", callAs: "SELF", ...known } as Inputs;
  const api = apiFor(inputs, aws);
  const live = known.stackSetName ? await described.getOrInsertComputed(api, () => api.lastDescribed()) : undefined;
  const set = live ?? { PermissionModel: inputs.deploymentTargets?.organizationalUnitIds && "SERVICE_MANAGED" };
  const past = pastOf(live && start, set, inputs, aws);
  const instances: StackInstance[] = live
    ? await api.instances.readAsFirstListed(scopeOf(coverageOf(inputs, past.notes, aws)))
    : [];
  const planned = await observeAndPlan({ context, api, set, inputs }, past, instances, "change");
  const { wanted, observed, plan } = planned;
  const managementAccount = observed.isServiceManaged ? managementAccountOf(inputs, aws) : undefined;
  const areOverridesKnown = context.isKnown("parameterOverrides");
  const { clauses, created } = await withOrganization(aws, (organization) => {
    const files = wanted.selections.filter(({ url }) => url !== undefined);
    const additions = [...planAdditions(plan, wanted.selections, observed, organization), ...files];
    return {
      clauses: describeChange(plan, additions, organization, { managementAccount, areOverridesKnown }),
      created: additionsIn(additions, organization, managementAccount).created,
    };
  });

  const { rollout, allowDataLoss } = inheritedFromSet(context, inputs);
  const stages = await stagesFor(aws, context, rollout, created.length > 0 ? created : plan.overridden);
  if (!context.isRevert) lines.push(...wavesInWords(stages));
  if (stages.findIndex(({ members }) => members.length > 0) > 0) {
    lines.push("None of these is in wave 1, so they go ahead of it unless this resource depends on the one that is.");
  }
  const resources = areOverridesKnown ? planOverrides({ set }, past, planned, allowDataLoss) : { lines: [] };
  if (resources.refusal) throw new Refused(resources.refusal);
  lines.push(...resources.lines);
  return clauses;
}

async function removal(
  instanceClass: InstanceClass,
  { inputs, notes = {} }: SavedInstances,
  replacement: Partial<Inputs>,
  context: PreviewContext,
): Promise<string[]> {
  const { account, region = "" } = context.place ?? {};
  const session = await connectTo(replacement.__aws ?? inputs.__aws, region, account);
  const api = apiFor(inputs, session);
  const set = await api.lastDescribed();
  if (!set || set.StackSetId !== notes.stackSetId) return [];
  const leaving = reachOf(inputs, notes, session);
  const observed = { ...factsOf(set), instances: await api.instances.readAsFirstListed(scopeOf(leaving)) };
  const others = await declaredBeside({ ...context, session }, instanceClass, inputs, leaving, replacement);
  const { toDelete } = await withOrganization(session, (organization) =>
    planRemoval(leaving, others, observed, organization),
  );
  const keeper = inputs.__retainOnDelete
    ? "retainOnDelete"
    : retainsStacks(inputs, replacement)
      ? "retainStacks"
      : undefined;
  return describeRemoval(toDelete, keeper);
}
