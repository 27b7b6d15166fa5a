import { Config } from "@pulumi/pulumi";
import { RuleCollectionGroup } from "./rule-collection-group";

const config = new Config("firewall");
// Enough for one change. The time that a group spends behind the other nine does not count.
const timeout = config.get("timeout") ?? "30m";

for (let team = 1; team <= 10; team++) {
  new RuleCollectionGroup(
    `team-${team}`,
    {
      firewallPolicyId: config.require("policyId"),
      endpoint: config.get("endpoint"),
      priority: 1000 + team * 100,
      ruleCollections: [
        {
          ruleCollectionType: "FirewallPolicyFilterRuleCollection",
          name: "outbound",
          priority: 100,
          action: { type: "Allow" },
          rules: [
            {
              ruleType: "NetworkRule",
              name: "shared-services",
              ipProtocols: ["TCP"],
              sourceAddresses: [`10.${team}.0.0/16`],
              destinationAddresses: ["10.0.0.0/16"],
              destinationPorts: ["443"],
            },
          ],
        },
      ],
    },
    { customTimeouts: { create: timeout, update: timeout, delete: timeout } },
  );
}
