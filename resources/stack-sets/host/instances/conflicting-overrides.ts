import { digest, type CheckContext } from "../../../../provider";
import { sameValues, type Values } from "../operations/parameters";
import { isPlain, overlap, type Selection } from "../operations/rectangles";
import { nameOfSet, selectionsOf, TARGET_FIELDS, type Inputs } from "./schema";

interface Declared {
  name: string;
  selections: Selection[];
  overrides?: Values;
}

const ANY_ACCOUNT = "*";

/** One set's resources, indexed by account so that thousands of single instances are not compared in pairs. */
class Declarations {
  private readonly byUrn = new Map<string, Declared>();
  private readonly urnsByAccount = new Map<string, Set<string>>();

  /** Returns the resources that may share an account with the new one. */
  add(urn: string, own: Declared): Declared[] {
    const accounts = own.selections.flatMap(({ accounts, except }) => (except ? ANY_ACCOUNT : accounts));
    const urnsOf = (account: string) => this.urnsByAccount.getOrInsertComputed(account, () => new Set<string>());
    this.byUrn.set(urn, own);
    for (const account of accounts) urnsOf(account).add(urn);
    if (accounts.includes(ANY_ACCOUNT)) return [...this.byUrn.values()];
    const urns = new Set([ANY_ACCOUNT, ...accounts].flatMap((account) => [...urnsOf(account)]));
    return [...urns].flatMap((other) => this.byUrn.get(other) ?? []);
  }
}

/** What the run has checked so far, by set. */
const declared = new Map<string, Declarations>();

/** Two resources that give one instance different overrides would undo each other at every refresh. */
export function checkConflictingOverrides(inputs: Partial<Inputs>, context: CheckContext<Inputs>, region = ""): void {
  const fields = [...TARGET_FIELDS, "stackSetName", "parameterOverrides", "__aws", "__region"] as const;
  if (!fields.every((field) => context.isKnown(field)) || context.ignores("parameterOverrides")) return;
  const selections = selectionsOf(inputs, { account: "the caller's", region }).filter(({ url }) => url === undefined);
  const own = { name: context.name, selections, overrides: inputs.parameterOverrides };
  const key = digest([nameOfSet(inputs.stackSetName ?? ""), region, inputs.__aws]);
  for (const other of declared.getOrInsertComputed(key, () => new Declarations()).add(context.urn, own)) {
    const shared = other.selections.flatMap((a) => selections.filter((b) => overlap(a, b)).map((b) => [a, b]));
    if (shared.length === 0 || sameValues(other.overrides, own.overrides)) continue;
    const complaint = (covers: string) =>
      `differs from that of "${other.name}", which ${covers} some of the same instances. Each may be in only one of the two`;
    // Only the organization knows what a filter leaves of an OU.
    const isWholeOus = ({ except, accounts }: Selection) => except && accounts.length === 0;
    if (shared.some((pair) => pair.every(isPlain) || pair.every(isWholeOus)))
      context.refuse("parameterOverrides", complaint("covers"));
    else context.warn(`parameterOverrides: ${complaint("may cover")}.`);
    return;
  }
}
