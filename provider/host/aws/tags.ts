import { z } from "zod";
import { filterValues } from "../collections";
import type { CheckContext } from "../engine/lifecycle";
import type { TagSettings } from "./settings";

export type Tags = Record<string, string>;

/** Starts the key of each tag that this package sets for itself. */
export const OWN_TAG_PREFIX = "pulumi-aws-orderly:";
/** Marks a thing as made by one resource of one stack. */
export const OWNER_TAG = `${OWN_TAG_PREFIX}owner`;

interface Tagged {
  tags?: Tags;
  __tagging?: TagSettings;
}

export function isIgnoredTag(key: string, settings: TagSettings | undefined): boolean {
  const { keys = [], keyPrefixes = [] } = settings?.ignoreTags ?? {};
  return keys.includes(key) || ["aws:", OWN_TAG_PREFIX, ...keyPrefixes].some((prefix) => key.startsWith(prefix));
}

/** The tags that users are shown as `tagsAll`. */
export function visibleTags(tags: Tags, { __tagging }: Tagged): Tags {
  return filterValues(tags, (key) => !isIgnoredTag(key, __tagging));
}

/** Every tag that a resource declares, the provider's defaults included. */
export function declaredTags({ tags, __tagging }: Tagged): Tags {
  return { ...__tagging?.defaultTags?.tags, ...tags };
}

/** The row for a map of tags, which the provider's `defaultTags` add to. */
export function tagsRow<Live>(tagsOf: (live: Live) => Tags) {
  return {
    kind: "members",
    schema: z.record(z.string(), z.string()),
    inDetails: true,
    read: tagsOf,
    isIgnored: (key: string, inputs: Tagged) => isIgnoredTag(key, inputs.__tagging),
    declaredBy: { inputs: ["__tagging"], label: "defaultTags", members: declaredTags },
    drift: (inputs: Tagged, live: Live) => tagsWithDrift(tagsOf(live), inputs),
  } as const;
}

/** What one service takes. All take keys of 1 to 128 characters, and values of up to 256. */
export interface TagLimits {
  most: number;
  reservedPrefix: RegExp;
  shortestValue: 0 | 1;
  characters?: { pattern: RegExp; inWords: string };
}

/** Covers the provider's default tags too, which no field's schema can. */
export function checkTags(inputs: Tagged, context: Pick<CheckContext<Tagged>, "refuse">, limits: TagLimits): void {
  const { most, reservedPrefix, shortestValue, characters } = limits;
  const tags = Object.entries(declaredTags(inputs));
  if (tags.length > most) {
    return context.refuse(
      "tags",
      `has ${tags.length} entries, default tags included; the most is ${most}. Remove some`,
    );
  }
  for (const [key, value] of tags) {
    const refuse = (reason: string) => context.refuse(`tags.${key}`, reason);
    if (reservedPrefix.test(key)) refuse("has a reserved prefix; choose another key");
    if (characters && !characters.pattern.test(key + value)) refuse(`may hold only ${characters.inWords}`);
    if (!/^.{1,128}$/su.test(key)) refuse("must have a key of 1 to 128 characters");
    if (value.length < shortestValue || !/^.{0,256}$/su.test(value)) {
      refuse(`must have a value of ${shortestValue} to 256 characters`);
    }
  }
}

/** The declared tags, own and default, with their live values. Tags that others added are not drift. */
export function tagsWithDrift(live: Tags, { tags, __tagging }: Tagged): Tagged {
  const asLive = (declared: Tags, untouched: (key: string) => boolean): Tags =>
    Object.fromEntries(
      Object.entries(declared).flatMap(([key, value]) => {
        if (untouched(key) || isIgnoredTag(key, __tagging)) return [[key, value]];
        return Object.hasOwn(live, key) ? [[key, live[key] ?? ""]] : [];
      }),
    );
  const defaults = __tagging?.defaultTags?.tags;
  const overridden = (key: string) => Object.hasOwn(tags ?? {}, key);
  return {
    tags: tags && asLive(tags, () => false),
    __tagging: defaults ? { ...__tagging, defaultTags: { tags: asLive(defaults, overridden) } } : __tagging,
  };
}
