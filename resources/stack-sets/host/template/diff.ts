// What a change of template, parameters or overrides does to the resources of many stacks.
import { groupBy, listed, UNKNOWN } from "../../../../provider";
import type { ResourceChange, TemplateDiff } from "../../template-diff";
import { Evaluator } from "./evaluate";
import { CannotEvaluate, type Parameters, type Stack } from "./per-kind";
import { readTemplate } from "./read";
import { Budget } from "./resolved";
import { isOpaque, ResourceChanges, type ChangeInStack } from "./resource-changes";
import { Scope } from "./scope";
import { entriesOf, entryOf, type Mapping } from "./values";

export interface Definition {
  /** Absent if the template is at a URL. It may be `UNKNOWN`. */
  templateBody?: string;
  parameters?: Parameters;
}

/** A step is about one value evaluated or compared. The largest template, evaluated once, takes under a million. */
const STEPS = 3_000_000;
const STEPS_PER_STACK = 1_000;

const ACTIONS = ["add", "change", "replace", "delete"];

/** Never throws. */
export function diffStacks(before: Definition, after: Definition, stacks: readonly Stack[]): TemplateDiff {
  const [old, next] = [before, after].map(({ templateBody }) =>
    templateBody === undefined || templateBody === UNKNOWN ? undefined : readTemplate(templateBody),
  );
  if (!old?.content || !next?.content) {
    const [which, { templateBody }] = next?.content ? ["deployed", before] : ["new", after];
    const why =
      templateBody === undefined ? "is at a URL" : templateBody === UNKNOWN ? "is not known yet" : "cannot be read";
    return { changes: [], cannotTell: [`what happens to the resources, as the ${which} template ${why}`] };
  }
  const budget = new Budget(STEPS + STEPS_PER_STACK * stacks.length);
  const oldScope = new Scope(old.content, before.parameters, (stack) => stack.overrides, stacks, budget);
  const scope = new Scope(
    next.content,
    after.parameters,
    (stack) => stack.newOverrides ?? stack.overrides,
    stacks,
    budget,
  );
  const resources = new ResourceChanges(new Evaluator(oldScope), new Evaluator(scope));
  const { counts, obstacle } = countChanges(resources, logicalIds(next.content, old.content), stacks);

  const hasTransform = Boolean(old.hasTransform || next.hasTransform);
  const changes = merged(
    [...counts].map(([change, stackCount]) => ({ ...tempered(change, hasTransform), stackCount })),
  );
  const opaque = changes.filter(({ action, type }) => action !== "add" && !hasTransform && isOpaque(type));
  const opaqueIds = [...new Set(opaque.map(({ logicalId }) => logicalId))];
  const cannotTell = [
    obstacle && `all that happens to the resources, as the template ${obstacle}`,
    hasTransform && "what a macro (a Transform) makes of the template, so nothing here is certain",
    opaqueIds.length > 0 &&
      `what the change does within ${listed(opaqueIds)}: nested stacks, custom resources and unknown types are not seen into`,
    scope.ssmParameters.size > 0 &&
      `whether SSM holds a new value for ${listed([...scope.ssmParameters])}, which AWS reads again at each update`,
  ];
  return { changes, cannotTell: cannotTell.filter((line) => typeof line === "string") };
}

function logicalIds(...templates: Mapping[]): string[] {
  return [...new Set(templates.flatMap((content) => entriesOf(entryOf(content, "Resources")).map(([id]) => id)))];
}

function countChanges(resources: ResourceChanges, ids: string[], stacks: readonly Stack[]) {
  const counts = new Map<ChangeInStack, number>();
  let questions = ids.map((id) => resources.of(id));
  try {
    for (const stack of stacks) {
      for (const question of questions) {
        const change = question(stack);
        if (change) counts.set(change, (counts.get(change) ?? 0) + (question.isSameForAll ? stacks.length : 1));
      }
      if (stack === stacks[0]) questions = questions.filter((question) => !question.isSameForAll);
    }
    return { counts };
  } catch (error) {
    if (error instanceof CannotEvaluate) return { counts, obstacle: error.message };
    // The call stack overflowed. Its class cannot be tested, as it may come from another realm.
    if ((error as Error).name === "RangeError") return { counts, obstacle: "has too long a chain of dependencies" };
    throw error;
  }
}

/** Data is surely lost only if the deletion or the replacement is sure. */
function tempered(change: ChangeInStack, hasTransform: boolean): ChangeInStack {
  if (change.isCertain && !hasTransform) return change;
  return { ...change, isCertain: false, losesData: change.losesData === "no" ? "no" : "maybe" };
}

/** One entry for each thing that happens to a resource, though the properties behind it may differ by stack. */
function merged(changes: ResourceChange[]): ResourceChange[] {
  const groups = groupBy(changes, (one) =>
    JSON.stringify([one.logicalId, one.action, one.isCertain, one.losesData, one.savedBy]),
  );
  return [...groups.values()]
    .map((alike) => {
      const union = (field: "paths" | "replacingPaths" | "follows") => [...new Set(alike.flatMap((one) => one[field]))];
      return {
        ...alike[0],
        paths: union("paths"),
        replacingPaths: union("replacingPaths"),
        follows: union("follows"),
        changesPermissions: alike.some((one) => one.changesPermissions),
        stackCount: alike.reduce((sum, one) => sum + one.stackCount, 0),
      };
    })
    .sort((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action));
}
