import * as pulumi from "@pulumi/pulumi";
import { readFileSync } from "node:fs";
import { StackSetDeployment } from "pulumi-aws-orderly";

const config = new pulumi.Config();
const canaryOu = config.require("canaryOu");
const productionOu = config.require("productionOu");

const baseline = new StackSetDeployment("baseline", {
  templateBody: readFileSync("baseline.yaml", "utf8"),
  parameters: { RetentionDays: config.getNumber("retentionDays") ?? 90 },
  permissionModel: "SERVICE_MANAGED",
  autoDeployment: { enabled: true },
  operationPreferences: {
    regionConcurrencyType: "PARALLEL",
    // An alarm that fires during a wave or its bake halts the change, which is then undone.
    alarms: [config.require("alarm")],
    rollbackOnFailure: true,
  },

  // A change reaches production only after it has worked in the canary OU and baked there.
  rollout: [{ organizationalUnitIds: [canaryOu], bakeTime: config.get("bakeTime") ?? "30m" }],

  groups: {
    canary: {
      deploymentTargets: { organizationalUnitIds: [canaryOu] },
      regions: ["eu-west-1"],
    },
    production: {
      deploymentTargets: { organizationalUnitIds: [productionOu] },
      regions: ["eu-west-1", "us-east-1", "ap-southeast-2"],
    },
  },
});

export const stackSetName = baseline.stackSet.name;
export const failedInstances = baseline.failedInstances;
