import { pick } from "../../../provider";
import { defineAwsResource, isAwsError, ownedByTag } from "../../../provider/aws";
import { GroupApi } from "./api";
import { apply } from "./apply";
import { check } from "./check";
import { create } from "./create";
import { deleteGroup } from "./delete";
import { describe } from "./describe";
import { DRAINING_TAG, tagsOf } from "./description";
import { diff } from "./diff";
import { fields } from "./fields";
import { isRolling, readRefresh } from "./instance-refresh-calls";
import { hasSource } from "./instance-refresh-plan";
import { SOURCES } from "./launch-source";
import { putOwnTag } from "./list-writes";
import { migrate } from "./migrate";
import { generateName } from "./names";
import { outputs } from "./outputs";
import type { GroupTypes } from "./types";

export const lifecycle = defineAwsResource<GroupTypes>({
  kind: "group",
  fields,
  api: (name, _, { session }) => new GroupApi(session, name),
  generateName,
  check,
  diff,
  describe,
  create,
  apply,
  delete: deleteGroup,
  outputs,
  migrate,

  idFields: ["name", "namePrefix"],
  ownership: ownedByTag<GroupTypes>({
    tagsOf,
    setTags: ({ remote }, tags) => Promise.all(Object.entries(tags).map((tag) => putOwnTag(remote, ...tag))),
    findOwners: (api) => api.findOwners(),
  }),
  isNameTaken: (error) => isAwsError(error, "AlreadyExistsFault"),
  isSame: (group, { arn }) => group.AutoScalingGroupARN === arn,

  async refresh(change) {
    const { remote, live, before, notes } = change;
    if (change.purpose === "get") return;
    notes.drained = DRAINING_TAG in tagsOf(live) || undefined;
    // A group takes on a new launch source only when the instance refresh that was not waited for succeeds.
    if (notes.refreshId && !hasSource(live, before) && isRolling(await readRefresh(remote, notes.refreshId))) {
      change.inputs = { ...change.inputs, ...pick(before, SOURCES) };
    }
  },
});
