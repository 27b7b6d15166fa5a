import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";

const PARTS = ["stack-sets", "group", "instance-refresh", "fleet"] as const;
export type Part = (typeof PARTS)[number];

export interface Settings {
  account: string;
  /** The home region, then two more for stack instances. */
  regions: string[];
  parts: Part[];
  /** The name of the set, the group and the fleet. No two runs share one. */
  name: string;
  /** Check the simulator's guesses, in place of the resources' lives. */
  switches?: boolean;
  launchTemplate?: string;
  subnet?: string;
  image?: string;
  /** These four serve only the probes of the switches. */
  ou?: string;
  nestedOu?: string;
  suspendedAccount?: string;
  targetGroups?: string[];
}

const OPTIONS = {
  "create-billable-resources": { type: "boolean" },
  account: { type: "string" },
  regions: { type: "string", default: "us-east-1,us-east-2,us-west-2" },
  switches: { type: "boolean" },
  skip: { type: "string" },
  "launch-template": { type: "string" },
  subnet: { type: "string" },
  image: { type: "string" },
  ou: { type: "string" },
  "nested-ou": { type: "string" },
  "suspended-account": { type: "string" },
  "target-groups": { type: "string" },
} as const;

/** Throws, with what is missing, unless the command line opts in and names the account. */
export function readSettings(args: string[]): Settings {
  const { values } = parseArgs({ args, options: OPTIONS });
  const { account = "", "launch-template": launchTemplate, subnet, image } = values;
  const regions = [...new Set(values.regions.split(","))];
  const skipped = values.skip?.split(",") ?? [];
  if (skipped.includes("group")) skipped.push("instance-refresh");
  const parts = PARTS.filter((part) => !skipped.includes(part));
  const faults = [
    !values["create-billable-resources"] &&
      "It creates resources that AWS bills for. Give --create-billable-resources.",
    !/^\d{12}$/.test(account) && "Give --account, the 12-digit id of the one account that it may work in.",
    regions.length !== 3 && "--regions takes three different regions, joined by commas.",
    skipped.some((part) => !PARTS.includes(part as Part)) &&
      `--skip takes any of ${PARTS.join(", ")}, joined by commas.`,
    [values.ou, values["nested-ou"]].some((ou) => ou && !ou.startsWith("ou-")) &&
      "Give the id of an OU, not the root's.",
    parts.length === 0 && "--skip leaves nothing to run.",
    parts.includes("group") && !(launchTemplate && subnet) && "Give --launch-template and --subnet, or --skip group.",
    parts.includes("fleet") && !(image && subnet) && "Give --image and --subnet, or --skip fleet.",
  ].filter(Boolean);
  if (faults.length > 0) throw new Error(["The acceptance suite did not start.", ...faults].join("\n  "));
  const name = `orderly-acceptance-${randomBytes(5).toString("hex")}`;
  const { switches, ou, "nested-ou": nestedOu, "suspended-account": suspendedAccount } = values;
  const forProbes = { switches, ou, nestedOu, suspendedAccount, targetGroups: values["target-groups"]?.split(",") };
  return { account, regions, parts, name, launchTemplate, subnet, image, ...forProbes };
}
