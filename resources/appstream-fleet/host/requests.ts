// The requests that follow from the field table.
import type { CreateFleetRequest, UpdateFleetRequest } from "@aws-sdk/client-appstream";
import { isBlank, type Changes } from "../../../provider";
import type { Live } from "./api";
import { fields, LONGEST_SESSION_SECONDS, SETTINGS, toAws, type Inputs } from "./fields";

function requestFor(values: Partial<Inputs>, names: readonly (keyof Inputs)[]): object {
  // With both, the ARN says all that the name does.
  const sent = names.filter((name) => name !== "imageName" || !names.includes("imageArn"));
  return Object.fromEntries(sent.map((name) => [fields[name].api ?? name, toAws(values[name])]));
}

/** AWS takes no empty list, and no session count for a single-session fleet. */
function isAbsent(inputs: Inputs, name: keyof Inputs): boolean {
  return isBlank(inputs[name]) || (name === "maxSessionsPerInstance" && inputs[name] === 1);
}

export function createRequest(declared: Inputs): CreateFleetRequest {
  // AWS does not document this default, and removing the input must lead to the same value as never setting it.
  const inputs = {
    ...declared,
    maxUserDurationInSeconds: declared.maxUserDurationInSeconds ?? LONGEST_SESSION_SECONDS,
  };
  return requestFor(
    inputs,
    SETTINGS.filter((name) => !isAbsent(inputs, name)),
  ) as CreateFleetRequest;
}

export function updateRequest({ fields: names, set }: Changes<Inputs>, inputs: Inputs, live: Live): UpdateFleetRequest {
  const deleted = names.filter((name) => fields[name].attribute && isAbsent(inputs, name));
  const attributes = deleted.flatMap((name) => fields[name].attribute ?? []);
  if (set.vpcConfig && isBlank(set.vpcConfig.securityGroupIds) && !isBlank(live.VpcConfig?.SecurityGroupIds)) {
    attributes.push("VPC_CONFIGURATION_SECURITY_GROUP_IDS");
  }
  const sent = names.filter((name) => !deleted.includes(name));
  return { ...requestFor(set, sent), AttributesToDelete: attributes.length > 0 ? attributes : undefined };
}
