import type { Fleet } from "./fleet";
import { lengthIn, matches, refuseIf, required } from "./input";
import type { Actions, Region } from "./region";

const MOST = 50;

export function putTags(fleet: Fleet, tags: Record<string, string>): void {
  const keys = Object.keys(tags);
  lengthIn("tags", keys, 1, MOST);
  for (const key of keys) {
    matches("tags", key, /^(?!aws:)[\p{L}\p{Z}\p{N}_.:/=+\-@]{1,128}$/u);
    matches("tags", tags[key], /^[\p{L}\p{Z}\p{N}_.:/=+\-@]{0,256}$/u);
  }
  refuseIf(new Set([...fleet.tags.keys(), ...keys]).size > MOST, "LimitExceeded", `At most ${MOST} tags are allowed.`);
  for (const key of keys) fleet.tags.set(key, tags[key]);
}

function tagged(input: any, region: Region): Fleet {
  required(input, "ResourceArn");
  const fleet = [...region.fleets.values()].find(({ arn }) => arn === input.ResourceArn);
  refuseIf(!fleet, "ResourceNotFound", `The resource ${input.ResourceArn} was not found.`);
  return fleet!;
}

export const tagActions: Actions = {
  TagResource: (input, region) => putTags(tagged(input, region), input.Tags ?? {}),

  UntagResource(input, region) {
    lengthIn("tagKeys", input.TagKeys ?? [], 1, MOST);
    const fleet = tagged(input, region);
    for (const key of input.TagKeys) fleet.tags.delete(key);
  },

  ListTagsForResource: (input, region) => ({ Tags: Object.fromEntries(tagged(input, region).tags) }),
};
