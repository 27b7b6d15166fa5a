import { randomUUID } from "node:crypto";
import { Operation, type Plan } from "./operation";
import type { StackSet, Target } from "./stack-set";

/** Starts the operations that follow an account's move from one path of OUs to another. */
export function autoDeploy(set: StackSet, account: string, from: string[], to: string[]): void {
  const { autoDeployment } = set.definition;
  if (set.deleted || !autoDeployment?.enabled || account === set.world.organizations.managementAccount) return;

  const regionsOf = (ou: string) => [...(set.targetedOus.get(ou) ?? [])];
  const stillCovered = from.filter((ou) => to.includes(ou)).flatMap(regionsOf);
  const start = (path: string[], plan: Pick<Plan, "action" | "retainStacks">) => {
    const byRegion = new Map<string, Target>();
    for (const ou of path) {
      for (const region of regionsOf(ou)) {
        if (!stillCovered.includes(region)) byRegion.set(region, { account, region, organizationalUnitId: ou });
      }
    }
    if (byRegion.size === 0) return;
    const targets = () => [...byRegion.values()];
    new Operation(set, randomUUID(), { ...plan, source: "AutoDeployment", preferences: {}, targets });
  };
  start(from, { action: "DELETE", retainStacks: autoDeployment.retainStacks });
  start(to, { action: "CREATE" });
}
