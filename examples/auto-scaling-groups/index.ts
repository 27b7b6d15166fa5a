import * as pulumi from "@pulumi/pulumi";
import { AutoScalingGroup } from "pulumi-aws-orderly";

const config = new pulumi.Config();
const launchTemplate = { name: config.require("template"), version: config.requireNumber("version") };
const vpcZoneIdentifiers = config.requireObject<string[]>("subnets");

// Raise `version` to roll the cells in order. The first is the canary: it bakes before the second starts.
// One that fails rolls back, and no more start.
const cells = ["a", "b", "c", "d"].map(
  (cell) =>
    new AutoScalingGroup(`cell-${cell}`, {
      minSize: 2,
      maxSize: 6,
      launchTemplate,
      vpcZoneIdentifiers,
      tags: [{ key: "cell", value: cell, propagateAtLaunch: true }],
      instanceRefresh: {
        preferences: { minHealthyPercentage: 100, maxHealthyPercentage: 200, instanceWarmup: 60, autoRollback: true },
      },
      operationPreferences: { queue: "cells", bakeTime: cell === "a" ? (config.get("bakeTime") ?? "10m") : undefined },
    }),
);

export const groupNames = cells.map((cell) => cell.name);
