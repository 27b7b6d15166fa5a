import { hasUnknown, type CheckContext } from "../../../provider";
import { checkTags, type TagLimits } from "../../../provider/aws";
import type { Inputs } from "./fields";

const TAG_LIMITS: TagLimits = {
  // AWS allows 50, and this package needs room for two.
  most: 48,
  reservedPrefix: /^(aws|pulumi-aws-orderly):/i,
  shortestValue: 0,
  characters: { pattern: /^[\p{L}\p{Z}\p{N}_.:/=+\-@]*$/u, inWords: "letters, digits, spaces and _ . : / = + - @" },
};

/** The rules that span inputs. */
export function check(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  checkTags(inputs, context, TAG_LIMITS);
  if (inputs.fleetType === "ELASTIC") checkElastic(inputs, context);
  else if (context.isKnown("fleetType")) checkProvisioned(inputs, context);
}

function checkElastic({ vpcConfig }: Partial<Inputs>, context: CheckContext<Inputs>): void {
  for (const field of ["maxConcurrentSessions", "platform", "vpcConfig"] as const) {
    if (!context.isSet(field)) context.refuse(field, "is required for an ELASTIC fleet");
  }
  for (const field of [
    "computeCapacity",
    "domainJoinInfo",
    "imageArn",
    "imageName",
    "maxSessionsPerInstance",
  ] as const) {
    if (context.isSet(field)) context.refuse(field, "does not apply to an ELASTIC fleet; remove it");
  }
  if (vpcConfig && !hasUnknown(vpcConfig) && new Set(vpcConfig.subnetIds).size < 2) {
    context.refuse("vpcConfig.subnetIds", "must name two subnets or more, in different zones, for an ELASTIC fleet");
  }
}

function checkProvisioned(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  const { imageName, imageArn, computeCapacity = {}, maxSessionsPerInstance = 1 } = inputs;
  for (const field of ["maxConcurrentSessions", "sessionScriptS3Location"] as const) {
    if (context.isSet(field)) context.refuse(field, 'needs fleetType: "ELASTIC"; set that, or remove it');
  }
  if (!context.isSet("imageName") && !context.isSet("imageArn")) {
    context.refuse("imageName", 'is required, unless imageArn is set or fleetType is "ELASTIC"');
  }
  if (imageName && imageArn && !imageArn.endsWith(`/${imageName}`)) {
    context.refuse("imageArn", "names another image than imageName does; keep one of them");
  }

  if (!context.isKnown("computeCapacity")) return;
  const bySessions = computeCapacity.desiredSessions !== undefined;
  if (bySessions === (computeCapacity.desiredInstances !== undefined)) {
    context.refuse("computeCapacity", "must have exactly one of desiredInstances and desiredSessions");
  } else if (context.isKnown("maxSessionsPerInstance") && bySessions !== maxSessionsPerInstance > 1) {
    context.refuse(
      "maxSessionsPerInstance",
      "must be above 1 with desiredSessions, and left out with desiredInstances",
    );
  }
}
