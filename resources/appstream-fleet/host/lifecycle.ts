import { liveValues } from "../../../provider";
import { defineAwsResource, ownedByTag, visibleTags } from "../../../provider/aws";
import { FleetApi } from "./api";
import { apply, create, deleteFleet } from "./apply";
import { check } from "./check";
import { diff } from "./diff";
import { fields } from "./fields";
import { migrate } from "./migrate";
import { describe, hasRestartTag } from "./plan";
import { warnOfErrors } from "./start-watch";
import { changeTags } from "./tags";
import type { FleetTypes } from "./types";

export const lifecycle = defineAwsResource<FleetTypes>({
  kind: "fleet",
  fields,
  api: (name, _, { session }) => new FleetApi(session, name),
  check,
  diff,
  describe,
  create,
  apply,
  delete: deleteFleet,
  migrate,

  generateName(logicalName, suffix) {
    const stem = logicalName.replace(/[^\w.-]+/g, "-").replace(/^[_.-]+/, "") || "fleet";
    return `${stem.slice(0, 99 - suffix.length)}-${suffix}`;
  },
  ownership: ownedByTag<FleetTypes>({
    tagsOf: ({ tags = {} }) => tags,
    setTags: changeTags,
    findOwners: (api, isWanted) => api.findOwners(isWanted),
  }),
  isNameTaken: (error) => (error as Error).name === "ResourceAlreadyExistsException",
  isSame: ({ CreatedTime }, { createdTime = "" }) =>
    !(Math.abs(Number(CreatedTime) - Date.parse(createdTime)) >= 1_000),

  refresh(change) {
    if (change.purpose !== "refresh") return;
    warnOfErrors(change.context, change.live);
    const owesStart = hasRestartTag(change) || (change.notes.owesStart && change.live.State !== "RUNNING");
    change.notes = owesStart ? { ...change.notes, owesStart } : {};
  },

  outputs(fleet, { inputs, context }) {
    const { desiredState, ...settings } = liveValues(fields, fleet, inputs);
    const { Available = 0, InUse = 0, Running = 0 } = fleet.ComputeCapacityStatus ?? {};
    return {
      ...settings,
      iamRoleArn: settings.iamRoleArn ?? "",
      imageArn: settings.imageArn ?? "",
      imageName: settings.imageName ?? "",
      domainJoinInfo: { directoryName: "", organizationalUnitDistinguishedName: "", ...settings.domainJoinInfo },
      vpcConfig: { subnetIds: [], ...settings.vpcConfig, securityGroupIds: settings.vpcConfig?.securityGroupIds ?? [] },
      arn: fleet.Arn ?? "",
      computeCapacity: { ...settings.computeCapacity, available: Available, inUse: InUse, running: Running },
      createdTime: fleet.CreatedTime?.toISOString() ?? "",
      fleetErrors: (fleet.FleetErrors ?? []).map(({ ErrorCode = "", ErrorMessage = "" }) => ({
        errorCode: ErrorCode,
        errorMessage: context.redact(ErrorMessage),
      })),
      state: fleet.State ?? "",
      tagsAll: visibleTags(fleet.tags ?? {}, inputs),
    };
  },
});
