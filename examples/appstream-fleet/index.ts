import { Config } from "@pulumi/pulumi";
import { AppStreamFleet } from "pulumi-aws-orderly";

const config = new Config();

// pulumi config set imageName my-image
// pulumi config set --path 'subnetIds[0]' subnet-0123456789abcdef0
const fleet = new AppStreamFleet("desks", {
  description: "Det finns ingen ko på isen.",
  fleetType: "ON_DEMAND",
  imageName: config.get("imageName") ?? "office",
  instanceType: "stream.standard.medium",
  computeCapacity: { desiredInstances: 1 },
  vpcConfig: { subnetIds: config.getObject<string[]>("subnetIds") ?? ["subnet-0123456789abcdef0"] },
  idleDisconnectTimeoutInSeconds: 900,
});

export const { name, state, description, fleetErrors } = fleet;
