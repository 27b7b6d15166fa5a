import { OWNER_TAG, tagsRow, tagsWithDrift, visibleTags } from "../../../provider/host/aws/tags";
import { plan } from "../../../provider/host/fields/plan";

function tagChanges(live: object, applied, wanted) {
  const { put, remove } = plan({ tags: tagsRow(() => live) } as never, { applied, attempted: {} }, wanted, {});
  return { set: put.tags ?? {}, remove: remove.tags ?? [] };
}

const __tagging = {
  defaultTags: { tags: { team: "core", stage: "dev" } },
  ignoreTags: { keys: ["cost"], keyPrefixes: ["scan:"] },
};

test("only tags that were declared are removed", () => {
  const live = { team: "core", stage: "dev", old: "1", foreign: "1" };
  const changes = tagChanges(live, { __tagging, tags: { old: "1", gone: "1" } }, { tags: { stage: "prod" } });
  expect(changes).toEqual({ set: { stage: "prod" }, remove: ["team", "old"] });
});

test("a removed tag falls back to its default", () => {
  const changes = tagChanges({ team: "core", stage: "prod" }, { __tagging, tags: { stage: "prod" } }, { __tagging });
  expect(changes).toEqual({ set: { stage: "dev" }, remove: [] });
});

test("ignored tags are neither set, removed nor shown", () => {
  const live = { team: "core", stage: "dev", cost: "1", "scan:a": "1", "aws:x": "1", [OWNER_TAG]: "1" };
  const changes = tagChanges(live, { tags: { "scan:a": "1" } }, { __tagging, tags: { cost: "2" } });
  expect(changes).toEqual({ set: {}, remove: [] });
  expect(visibleTags(live, { __tagging })).toEqual({ team: "core", stage: "dev" });
});

test("drift is a declared tag that changed or went, never one that was added or is ignored", () => {
  const declared = { __tagging, tags: { stage: "prod", gone: "1", cost: "1" } };
  expect(tagsWithDrift({ team: "edited", stage: "prod", cost: "9", added: "1" }, declared)).toEqual({
    tags: { stage: "prod", cost: "1" },
    __tagging: { ...__tagging, defaultTags: { tags: { team: "edited", stage: "dev" } } },
  });
});

test("a tag may be named like a property of every object", () => {
  const declared = { tags: { constructor: "1", toString: "1" } };
  expect(tagsWithDrift({}, declared).tags).toEqual({});
  expect(tagChanges({}, {}, declared).set).toEqual(declared.tags);
});
