// A template change in words: the lines of a preview, and the refusal of a change that would lose data.
import { listed } from "../../../../provider";
import type { ResourceChange } from "../../template-diff";
import { diffStacks, type Definition } from "./diff";
import type { Stack } from "./per-kind";

export interface TemplateChange {
  before: Definition;
  after: Definition;
  /** The stacks that exist and will be updated. */
  stacks: Iterable<Stack>;
  allowDataLoss?: readonly string[];
  /** How many of the stacks have an earlier template than `before`, which may lack its policies. */
  behind?: number;
}

export interface TemplatePlan {
  /** Not indented. None if no resource changes and nothing is in doubt. */
  lines: string[];
  /** Present if the change must not be made. It does not name the Pulumi resource. */
  refusal?: string;
}

/** A change that must not be made, as opposed to a failure to find out what it does. */
export class Refused extends Error {}

/** Beyond this many resources, the rest are summed up. */
const MOST_LINES = 20;
const MOST_PATHS = 5;

const SIGNS = { add: "+", change: "~", replace: "±", delete: "-" };
const DONE = { add: "added", change: "changed", replace: "replaced", delete: "deleted" };

export function planTemplateChange({
  before,
  after,
  allowDataLoss = [],
  behind = 0,
  ...rest
}: TemplateChange): TemplatePlan {
  const stacks = [...rest.stacks];
  if (stacks.length === 0) return { lines: [] };
  const { changes, cannotTell } = diffStacks(before, after, stacks);
  const unallowed = changes.filter(({ logicalId }) => !allowDataLoss.includes(logicalId));
  const lost = unallowed.filter(({ losesData }) => losesData === "yes");
  const atRisk = unallowed.filter(({ losesData }) => losesData === "maybe");
  const doubts =
    atRisk.length > 0 ? [`whether the data in ${listed(idsOf(atRisk))} survives`, ...cannotTell] : cannotTell;

  const shown = new Set(changes.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_LINES));
  const lines = [
    ...changes.filter((change) => shown.has(change)).map((change) => lineOf(change, stacks.length)),
    ...summaryOf(changes.filter((change) => !shown.has(change))),
    ...doubts.map((doubt) => `Cannot tell ${doubt}.`),
  ];
  if (lost.length > 0) return { lines, refusal: refusalOf(lost) };
  const unsaved = behind > 0 ? idsOf(unallowed.filter(({ savedBy }) => savedBy)) : [];
  if (unsaved.length === 0) return { lines };
  const refusal =
    `This change could lose the data in ${listed(unsaved)}, so it is refused: the last update has not reached ${behind} of ` +
    `the stacks, which may lack the policy that saves it. Finish that update first, or use allowDataLoss.`;
  return { lines, refusal };
}

function weightOf({ losesData, action, changesPermissions }: ResourceChange): number {
  return losesData !== "no" ? 3 : action === "replace" || action === "delete" ? 2 : changesPermissions ? 1 : 0;
}

function lineOf(change: ResourceChange, allStacks: number): string {
  const { action, isCertain, stackCount, losesData, savedBy } = change;
  const isPlain = isCertain && (action === "add" || action === "change");
  const verb = isPlain ? "" : ` ${isCertain ? "is" : "may be"} ${DONE[action]}`;
  const where = stackCount < allStacks ? ` in ${stackCount} of ${allStacks} stacks` : "";
  const cause = causeOf(change);
  return [
    `${SIGNS[action]} ${nameOf(change)}${verb}${where}${cause && `: ${cause}`}`,
    change.changesPermissions && "Changes permissions",
    losesData !== "no" && (losesData === "yes" ? "Its data is lost" : "Its data may be lost"),
    savedBy === "Snapshot" && "A snapshot is kept",
    savedBy === "Retain" && (action === "delete" ? "It is retained, outside the stack" : "The old one is retained"),
  ]
    .filter(Boolean)
    .join(". ");
}

function causeOf({ action, paths, replacingPaths, follows, condition }: ResourceChange): string {
  if (condition !== undefined) return `condition ${condition}`;
  const properties = listed(action === "replace" ? replacingPaths : paths, MOST_PATHS);
  return follows.length > 0 ? `${properties} (follows ${listed(follows, MOST_PATHS)})` : properties;
}

/** Whatever is replaced or deleted is named, however many there are. */
function summaryOf(changes: ResourceChange[]): string[] {
  return (["add", "change", "replace", "delete"] as const).flatMap((action) =>
    [true, false].flatMap((isCertain) => {
      const alike = changes.filter((change) => change.action === action && change.isCertain === isCertain);
      if (alike.length === 0) return [];
      const ids = idsOf(alike);
      const names = listed(ids, action === "add" || action === "change" ? MOST_PATHS : Infinity);
      const permissions = alike.some((change) => change.changesPermissions) ? ". Changes permissions" : "";
      return `${SIGNS[action]} ${ids.length} more ${isCertain ? "" : "may be "}${DONE[action]}: ${names}${permissions}`;
    }),
  );
}

function refusalOf(lost: ResourceChange[]): string {
  const causes = lost.map((change) => {
    const { action, stackCount, condition, replacingPaths, follows } = change;
    const through = follows.length > 0 ? `, which follows ${listed(follows, MOST_PATHS)}` : "";
    const cause =
      action === "replace"
        ? `of the change to ${listed(replacingPaths, MOST_PATHS)}${through}`
        : condition === undefined
          ? "it is no longer in the template"
          : `its condition ${condition} is false there`;
    const stacks = `${stackCount} ${stackCount === 1 ? "stack" : "stacks"}`;
    return `  ${nameOf(change)} would be ${DONE[action]} in ${stacks}, because ${cause}.`;
  });
  const policies = new Set(lost.map(({ action }) => (action === "delete" ? "DeletionPolicy" : "UpdateReplacePolicy")));
  const retain = [...policies].map((policy) => `"${policy}: Retain"`).join(" or ");
  return [
    "This change would lose data, so it is refused.",
    listed(causes, MOST_LINES, "\n"),
    `To keep the data, first deploy ${retain} in an update of its own. ` +
      `To let it go, add ${idsOf(lost)
        .map((id) => JSON.stringify(id))
        .join(", ")} to the stack set's allowDataLoss.`,
  ].join("\n");
}

function nameOf({ logicalId, type }: ResourceChange): string {
  return `${logicalId} (${type})`;
}

function idsOf(changes: ResourceChange[]): string[] {
  return [...new Set(changes.map(({ logicalId }) => logicalId))];
}
