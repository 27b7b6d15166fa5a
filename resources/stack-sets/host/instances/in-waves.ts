// Takes one resource's creates, updates or deletes through its set's waves, or the default ones.
import { parseDuration, pauseFor, type BaseContext, type Task } from "../../../../provider";
import { gatedByAlarms, type Aws } from "../../../../provider/aws";
import { accountsOfWaves } from "../operations/accounts-of-waves";
import { OperationFailed, type Deployer } from "../operations/deployer";
import type { InstanceChange } from "../operations/merging";
import { atWidth, setsPace, WIDTH_WITHOUT_WAVES } from "../operations/preferences";
import { exactly, isEmpty, without, type Selection, type Target } from "../operations/rectangles";
import { defaultWaves, intoWaves, stagesOf, type Stage, type Wave } from "../operations/waves";

export interface Work {
  change: InstanceChange;
  selections: readonly Selection[];
  /** What the selections reach. Absent if only AWS can tell. */
  targets: readonly Target[] | undefined;
}

type Context = BaseContext & Task;

/** Whether it is worth finding out what some selections reach. */
export function mayHaveWaves({ preferences }: Context, rollout: readonly Wave[]): boolean {
  return rollout.length > 0 || !setsPace(preferences);
}

export async function stagesFor(
  aws: Aws,
  { preferences }: Context,
  rollout: readonly Wave[],
  targets: readonly Target[],
): Promise<Stage[]> {
  const waves = rollout.length > 0 ? rollout : defaultWaves(preferences, targets);
  return stagesOf(waves, intoWaves(waves, targets, await accountsOfWaves(aws, waves, targets)), preferences);
}

export async function deployInWaves(
  aws: Aws,
  context: Context,
  deployer: Deployer,
  rollout: readonly Wave[],
  work: Work,
): Promise<void> {
  const { change, selections, targets } = work;
  if (selections.every(isEmpty)) return;
  // The alarms of what is being deleted may be gone already.
  const isWatched = change.verb !== "delete" && !context.isRevert;
  const stages = await stagesOfWork(aws, context, rollout, work);
  let done: Target[] = [];
  for (const stage of stages) {
    const { name, label, members, preferences, bakeTime } = stage;
    const isLast = stage === stages.at(-1);
    const deploy = async () => {
      const part = { ...change, preferences, label: name && label, empties: isLast && change.empties };
      await deployer.deploy(part, isLast ? remainder(work, done) : exactly(members, change.verb !== "update"));
      if (bakeTime && isWatched) await pauseFor(context, parseDuration(bakeTime), `${name ? `${label}: ` : ""}baking`);
    };
    await (isWatched ? gatedByAlarms(aws, stage, deploy) : deploy()).catch((error: unknown) => {
      if (!name || !targets || !(error instanceof OperationFailed)) throw error;
      const untouched = targets.length - done.length - members.length;
      throw new OperationFailed(`It halted in ${name}, with ${untouched} later stacks untouched. ${error.message}`);
    });
    done = [...done, ...members];
  }
}

/** A run that was cut short may have been in a bake, which leaves no trace at AWS. So the longest one is repeated. */
export async function bakeAgain(aws: Aws, context: Context, rollout: readonly Wave[]): Promise<void> {
  const ms = Math.max(...[context.preferences, ...rollout].map(({ bakeTime = "0s" }) => parseDuration(bakeTime)));
  await gatedByAlarms(aws, context, async () => (ms > 0 ? pauseFor(context, ms, "baking again") : undefined));
}

async function stagesOfWork(aws: Aws, context: Context, rollout: readonly Wave[], { targets }: Work): Promise<Stage[]> {
  const { preferences } = context;
  const whole = { label: "", members: [], preferences, bakeTime: preferences.bakeTime };
  if (!mayHaveWaves(context, rollout)) return [whole];
  if (!targets) {
    const pace = setsPace(preferences) ? "at the pace that is set" : `to ${WIDTH_WITHOUT_WAVES} accounts at a time`;
    context.warn(`It has no waves, and goes ${pace}. Waves need organizations:ListChildren, and no accountsUrl.`);
    return [{ ...whole, preferences: atWidth(preferences, WIDTH_WITHOUT_WAVES) }];
  }
  const stages = (await stagesFor(aws, context, rollout, targets)).filter(({ members }) => members.length > 0);
  // What a halted change reached is undone all at once.
  if (context.isRevert && stages.length > 1) return [{ ...whole, preferences: atWidth(preferences, "all") }];
  return stages.length > 0 ? stages : [whole];
}

/** The last call names whole OUs again, since only that starts or ends the set's targeting of them. */
function remainder({ change, selections }: Work, done: readonly Target[]): readonly Selection[] {
  if (done.length === 0) return selections;
  return selections.flatMap((part) => (part.except && change.verb === "delete" ? part : without(part, done)));
}
