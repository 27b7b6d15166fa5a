// A plan in words. Pure: no AWS, no clock.
import { difference } from "es-toolkit/array/difference";
import { sortedSet } from "../../../../provider";
import type { Selection, Target } from "../operations/rectangles";
import { additionsIn } from "./additions";
import type { Organization } from "./coverage";
import type { InstancePlan, Redeployment } from "./plan";
import { stacksIn } from "../operations/wording";

interface Circumstances {
  /** A service-managed set passes it over. */
  managementAccount?: string;
  areOverridesKnown: boolean;
}

/** Clauses that follow "will". */
export function describeChange(
  plan: InstancePlan,
  additions: readonly Selection[],
  organization: Organization,
  { managementAccount, areOverridesKnown }: Circumstances,
): string[] {
  const { created, uncounted } = additionsIn(additions, organization, managementAccount);
  const instancesOf = (redeployments: Redeployment[]) => redeployments.flatMap(({ instances }) => instances);
  const retried = instancesOf(plan.retries);
  const cause = uncounted.some(({ url }) => url) ? "only AWS reads accountsUrl" : "the organization cannot be read";
  return [
    ...clause("retry", retried, ", which failed"),
    ...clause("create", created),
    ...(uncounted.length > 0
      ? [
          `create stacks in ${sortedSet(uncounted.flatMap(({ regions }) => regions)).join(", ")} that it cannot count, since ${cause}`,
        ]
      : []),
    ...clause("adopt", plan.adopted),
    ...(areOverridesKnown
      ? clause("update", instancesOf(plan.updates))
      : clause(
          "update up to",
          difference(plan.own, [...retried, ...plan.cancelled]),
          ", whose overrides are not known yet",
        )),
  ];
}

/** @param keeper The option that keeps the stacks, if one does. */
export function describeRemoval(toDelete: readonly Target[], keeper?: "retainOnDelete" | "retainStacks"): string[] {
  if (!keeper) return clause("delete", toDelete);
  return clause(
    "stop managing",
    toDelete,
    keeper === "retainOnDelete" ? ", which stay in the set" : ", which stay in their accounts",
  );
}

export function sentenceOf(subject: string, clauses: readonly string[]): string {
  return `${subject} will ${clauses.length > 0 ? clauses.join("; and ") : "change no stack"}.`;
}

/** "delete 206 stacks in 103 accounts (103 in eu-west-1, 103 in us-east-1)", or nothing if there are none. */
function clause(verb: string, targets: readonly Target[], remark = ""): string[] {
  return targets.length > 0 ? [`${verb} ${stacksIn(targets)}${remark}`] : [];
}
