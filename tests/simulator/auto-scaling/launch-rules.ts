import type { Blueprint } from "./launch-source";

/** Which launches a rule applies to. Omitted fields match everything. */
export interface LaunchMatch {
  /** A name, or a pattern for generated names. */
  group?: string | RegExp;
  /** A launch template's id or name, or a launch configuration's name. */
  template?: string;
  version?: string | number;
  /** The rule lapses this long after it was set. */
  forMs?: number;
  /** The rule lapses after it has applied this often. */
  times?: number;
}

export type Stage = "create" | "update" | "launch" | "health";

export interface Effect {
  message?: string;
  status?: "Failed" | "Cancelled";
  check?: "EC2" | "ELB";
}

/** The trouble that a test has arranged. */
export class LaunchRules {
  private readonly rules = new Set<LaunchMatch & Effect & { stage: Stage; until: number; left: number }>();

  /** Returns a function that lifts the rule. */
  add(stage: Stage, given: LaunchMatch & Effect): () => void {
    const rule = { ...given, stage, until: Date.now() + (given.forMs ?? Infinity), left: given.times ?? Infinity };
    this.rules.add(rule);
    return () => void this.rules.delete(rule);
  }

  /** The first rule that applies, which is thereby used once. */
  take(stage: Stage, group: string, blueprint: Blueprint, at: number): Effect | undefined {
    const spec = blueprint.LaunchTemplate;
    const names = [spec?.LaunchTemplateId, spec?.LaunchTemplateName, blueprint.LaunchConfigurationName];
    for (const rule of this.rules) {
      if (rule.stage !== stage || rule.left <= 0 || at >= rule.until) continue;
      if (rule.group && !(typeof rule.group === "string" ? rule.group === group : rule.group.test(group))) continue;
      if (rule.template && !names.includes(rule.template)) continue;
      if (rule.version && String(rule.version) !== spec?.Version) continue;
      rule.left--;
      return rule;
    }
    return undefined;
  }
}

/** Typical StatusMessage texts. */
export const launchErrors = {
  capacity:
    "We currently do not have sufficient t3.micro capacity in the Availability Zone you requested. Launching EC2 instance failed.",
  spot: "Could not launch Spot Instances. There is no Spot capacity available that matches your request. Launching EC2 instance failed.",
  missingImage: "The image id '[ami-0123456789abcdef0]' does not exist. Launching EC2 instance failed.",
  instanceProfile:
    "Value (app) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name. Launching EC2 instance failed.",
  missingTargetGroup: "One or more target groups not found. Validating load balancer configuration failed.",
};
