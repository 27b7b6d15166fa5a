// Holds our inputs to the SDK's requests, so that a field which AWS adds is noticed.
import fs from "node:fs";
import { filesIn, read } from "../docs/pages";
import { CHECKOUT } from "../support/sandbox";

/** The fields that no request of ours sends, each with the reason. */
const LEFT_OUT = {
  Operator: "hands the group to another AWS service, after which nothing here could change it",
  DeleteVpcConfig: "is deprecated, for AttributesToDelete",
  ExecutionRoleTemplateUrl: "a role's template is small, and one at a URL could not be compared",
  StackSetOutputBucket: "the role's template is sent in the request",
};

const REQUESTS = {
  "auto-scaling": [
    "auto-scaling-group",
    /^((Create|Update)AutoScalingGroupType|PutWarmPoolType|RefreshPreferences|InstancesDistribution|LaunchTemplateOverrides|InstanceRequirements)$/,
  ],
  appstream: ["appstream-fleet", /^(Create|Update)FleetRequest$/],
  cloudformation: [
    "stack-sets",
    /^((Create|Update)Stack(Set|Instances)Input|StackSetOperationPreferences|DeploymentTargets)$/,
  ],
} as const;

test("every field of the SDK's requests is named in the source, or left out on purpose", () => {
  const unnamed = Object.entries(REQUESTS).flatMap(([client, [folder, isRequest]]) => {
    const models = `${CHECKOUT}/node_modules/@aws-sdk/client-${client}/dist-types/models`;
    const types = fs
      .readdirSync(models)
      .map((file) => fs.readFileSync(`${models}/${file}`, "utf8"))
      .join("");
    const source = filesIn(`resources/${folder}`, ".ts")
      .filter((file) => !file.includes(".generated."))
      .map(read)
      .join("")
      .toLowerCase();
    return [...types.matchAll(/^export interface (\w+) \{[^]*?^\}/gm)]
      .filter(([, name]) => isRequest.test(name))
      .flatMap(([body]) => [...body.matchAll(/^ {4}(\w+)\??:/gm)].map(([, field]) => field))
      .filter((field) => !source.includes(field.toLowerCase()));
  });
  expect(new Set(unnamed)).toEqual(new Set(Object.keys(LEFT_OUT)));
});
