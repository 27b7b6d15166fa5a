import { declaredTags } from "../../../provider/host/aws/tags";
import type { CheckContext } from "../../../provider/host/lifecycle";
import { hasUnknown } from "../../../provider/wire";
import type { Inputs } from "./schema";

/** The rules that span inputs. */
export function check(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  checkTags(inputs, context);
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

/** AWS allows 50, and this package needs room for two. */
const MOST_TAGS = 48;
const TAG_TEXT = /^[\p{L}\p{Z}\p{N}_.:/=+\-@]*$/u;

/** Covers the provider's default tags too, which no field's schema can. */
function checkTags(inputs: Partial<Inputs>, context: CheckContext<Inputs>): void {
  const tags = Object.entries(declaredTags(inputs));
  if (tags.length > MOST_TAGS) {
    return context.refuse("tags", `has ${tags.length} entries, default tags included; the most is ${MOST_TAGS}`);
  }
  for (const [key, value] of tags) {
    const refuse = (reason: string) => context.refuse(`tags.${key}`, reason);
    if (/^(aws|pulumi-aws-orderly):/i.test(key)) refuse("has a reserved prefix; choose another key");
    if (!TAG_TEXT.test(key + value)) refuse("may hold only letters, digits, spaces and _ . : / = + - @");
    if (!/^.{1,128}$/su.test(key) || !/^.{0,256}$/su.test(value)) {
      refuse("must have a key of 1 to 128 characters and a value of at most 256");
    }
  }
}
