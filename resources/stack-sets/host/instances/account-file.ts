// Only AWS reads an `accountsUrl`, so only an operation's results tell which accounts it named.
import { sortedSet } from "../../../../provider";
import type { StackSetApi } from "../operations/api";
import { ifUnreadable, organizationOf } from "../operations/organization";
import type { Selection, Target } from "../operations/rectangles";
import type { InstancesContext } from "./state";

/** Auto-deployment adds to OUs less a file, so it is the accounts left out that must be learnt. */
export async function membersIfOpenEnded(
  context: InstancesContext,
  api: StackSetApi,
  { ous, except }: Selection,
): Promise<Set<string> | undefined> {
  if (!except || !(await api.describe())?.AutoDeployment?.Enabled) return undefined;
  const members = await organizationOf(api.aws).accountsIn(ous).catch(ifUnreadable);
  if (members) return members;
  context.warn(
    "Without organizations:ListChildren there is no telling which accounts accountsUrl leaves out, so instances " +
      "that auto-deployment adds later will be neither updated nor deleted by this resource.",
  );
  return undefined;
}

/** A file's selection with its accounts listed, going by what its create reached. */
export function asReached({ ous, regions }: Selection, reached: readonly Target[], members?: Set<string>): Selection {
  const inside = new Set(reached.map(({ account }) => account));
  if (!members) return { ous, accounts: sortedSet(inside), except: false, regions };
  return { ous, accounts: sortedSet(members).filter((account) => !inside.has(account)), except: true, regions };
}
