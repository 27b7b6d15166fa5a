import type { FirewallPolicyRuleCollectionGroup as Group } from "@azure/arm-network";
import { same, waitPreferences, z, type FieldTable } from "pulumi-aws-orderly/provider";

export const POLICY_ID =
  /^\/subscriptions\/([^/]+)\/resourceGroups\/([^/]+)\/providers\/Microsoft\.Network\/firewallPolicies\/([^/]+)$/i;

const priority = z.int().min(100).max(65_000);
const list = z.array(z.string()).optional();
const text = z.string().optional();
const anyRule = {
  name: z.string(),
  description: text,
  sourceAddresses: list,
  sourceIpGroups: list,
  destinationAddresses: list,
};
const packets = { ipProtocols: z.array(z.enum(["TCP", "UDP", "ICMP", "Any"])), destinationPorts: list };

// Strict, because the SDK would silently drop a misspelt field, and with it a restriction.
const networkRule = z.strictObject({
  ruleType: z.literal("NetworkRule"),
  ...anyRule,
  ...packets,
  destinationIpGroups: list,
  destinationFqdns: list,
});
const natRule = z.strictObject({
  ruleType: z.literal("NatRule"),
  ...anyRule,
  ...packets,
  translatedAddress: text,
  translatedFqdn: text,
  translatedPort: z.string(),
});
const applicationRule = z.strictObject({
  ruleType: z.literal("ApplicationRule"),
  ...anyRule,
  protocols: z.array(z.strictObject({ protocolType: z.string(), port: z.int().min(0).max(64_000) })).optional(),
  targetFqdns: list,
  targetUrls: list,
  fqdnTags: list,
  webCategories: list,
  terminateTLS: z.boolean().optional(),
  httpHeadersToInsert: z.array(z.strictObject({ headerName: z.string(), headerValue: z.string() })).optional(),
});

const ruleCollection = z.discriminatedUnion("ruleCollectionType", [
  z.strictObject({
    ruleCollectionType: z.literal("FirewallPolicyFilterRuleCollection"),
    name: z.string(),
    priority,
    action: z.strictObject({ type: z.enum(["Allow", "Deny"]) }),
    rules: z.array(z.discriminatedUnion("ruleType", [networkRule, applicationRule])),
  }),
  z.strictObject({
    ruleCollectionType: z.literal("FirewallPolicyNatRuleCollection"),
    name: z.string(),
    priority,
    action: z.strictObject({ type: z.literal("DNAT") }),
    rules: z.array(natRule),
  }),
]);

export interface Inputs {
  firewallPolicyId: string;
  name?: string;
  priority: number;
  ruleCollections: RuleCollection[];
  endpoint?: string;
  operationPreferences?: z.output<typeof waitPreferences>;
}

const sameIgnoringCase = (a = "", b = "") => a.toLowerCase() === b.toLowerCase();
/** Azure reports each flag that a rule leaves out as false. */
const withoutFalse = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (_, part) => (part === false ? undefined : part)));

export const fields: FieldTable<Inputs, Group> = {
  firewallPolicyId: {
    kind: "identity",
    required: true,
    schema: z.string().regex(POLICY_ID, "must be the resource id of a firewall policy"),
    same: sameIgnoringCase,
  },
  name: {
    kind: "identity",
    schema: z.string().regex(/^[a-z0-9]([\w.-]{0,78}\w)?$/i, "must be at most 80 letters, digits and _.-"),
    same: sameIgnoringCase,
  },
  priority: { kind: "value", required: true, schema: priority, read: (live) => live.priority },
  ruleCollections: {
    kind: "value",
    required: true,
    schema: z.array(ruleCollection),
    read: (live) => live.ruleCollections as RuleCollection[],
    holds: (live = [], declared) => same(withoutFalse(live), withoutFalse(declared)),
  },
  endpoint: { kind: "option", schema: z.url({ protocol: /^https$/ }) },
  operationPreferences: { kind: "option", schema: waitPreferences },
};

export type RuleCollection = z.output<typeof ruleCollection>;
