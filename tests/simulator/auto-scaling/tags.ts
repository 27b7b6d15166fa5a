import { AwsError } from "../service";
import type { Group } from "./group";
import { check, invalid, lengthIn, page, required } from "./input";
import type { Actions, Region } from "./region";
import { tagViews } from "./views";

const PER_CALL = 25;
const PER_GROUP = 50;

export function putTags(group: Group, tags: any[]): void {
  for (const tag of tags) {
    required(tag, "Key");
    lengthIn(tag, "Key", 1, 128);
    lengthIn(tag, "Value", 0, 256);
    check(!tag.Key.startsWith("aws:"), "Tag keys starting with 'aws:' are reserved for internal use.");
  }
  if (new Set([...group.tags.keys(), ...tags.map((tag) => tag.Key)]).size > PER_GROUP) {
    throw new AwsError("LimitExceeded", `A group can have at most ${PER_GROUP} tags.`);
  }
  for (const { Key, Value = "", PropagateAtLaunch = true } of tags) group.tags.set(Key, { Value, PropagateAtLaunch });
}

/** The filters of DescribeAutoScalingGroups. */
export function matchesTagFilters(tags: { Key: string; Value: string }[], filters: any[]): boolean {
  return filters.every(({ Name = "", Values = [] }) => {
    if (Name === "tag-key") return tags.some(({ Key }) => Values.includes(Key));
    if (Name === "tag-value") return tags.some(({ Value }) => Values.includes(Value));
    check(Name.startsWith("tag:"), `Filter type ${Name} is not correct.`);
    return tags.some(({ Key, Value }) => `tag:${Key}` === Name && Values.includes(Value));
  });
}

function byGroup(input: any, region: Region): [Group, any[]][] {
  required(input, "Tags");
  const tags: any[] = input.Tags;
  check(tags.length > 0 && tags.length <= PER_CALL, `A request must hold between 1 and ${PER_CALL} tags.`);
  for (const tag of tags) {
    check(tag.ResourceId && tag.ResourceType === "auto-scaling-group", "Incomplete tags information for these tags.");
  }
  return [...new Set(tags.map((tag) => tag.ResourceId))].map((name) => [
    region.edit({ AutoScalingGroupName: name }),
    tags.filter((tag) => tag.ResourceId === name),
  ]);
}

const FILTER_FIELDS: Record<string, string> = {
  "auto-scaling-group": "ResourceId",
  key: "Key",
  value: "Value",
  "propagate-at-launch": "PropagateAtLaunch",
};

export const tagActions: Actions = {
  CreateOrUpdateTags(input, region) {
    for (const [group, tags] of byGroup(input, region)) putTags(group, tags);
  },

  DeleteTags(input, region) {
    for (const [group, tags] of byGroup(input, region)) for (const { Key } of tags) group.tags.delete(Key);
  },

  DescribeTags(input, region) {
    let tags: any[] = [...region.groups.values()].flatMap(tagViews);
    for (const { Name, Values = [] } of input.Filters ?? []) {
      if (!FILTER_FIELDS[Name]) throw invalid(`Filter type ${Name} is not correct.`);
      tags = tags.filter((tag) => Values.includes(String(tag[FILTER_FIELDS[Name]])));
    }
    const { items, NextToken } = page(input, tags, (tag) => `${tag.ResourceId} ${tag.Key}`);
    return { Tags: items, NextToken };
  },
};
