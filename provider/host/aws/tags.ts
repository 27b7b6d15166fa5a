import type { TagSettings } from "./settings";

export type Tags = Record<string, string>;

/** Marks a resource as made by one resource of one stack; its value is `context.owner`. */
export const OWNER_TAG = "pulumi-aws-orderly:owner";

export interface Tagged {
  tags?: Tags;
  __tagging?: TagSettings;
}

export function isIgnoredTag(key: string, settings: TagSettings | undefined): boolean {
  const { keys = [], keyPrefixes = [] } = settings?.ignoreTags ?? {};
  return key === OWNER_TAG || keys.includes(key) || ["aws:", ...keyPrefixes].some((prefix) => key.startsWith(prefix));
}

function filterTags(tags: Tags, keep: (key: string) => boolean): Tags {
  return Object.fromEntries(Object.entries(tags).filter(([key]) => keep(key)));
}

/** The tags that users are shown as `tagsAll`. */
export function visibleTags(tags: Tags, { __tagging }: Tagged): Tags {
  return filterTags(tags, (key) => !isIgnoredTag(key, __tagging));
}

/** Every tag that a resource declares, the provider's defaults included. */
export function declaredTags({ tags, __tagging }: Tagged): Tags {
  return { ...__tagging?.defaultTags?.tags, ...tags };
}

/** What to set and remove. Only tags that were once declared are removed, and ignored ones are left as they are. */
export function tagChanges(live: Tags, before: Tagged, after: Tagged): { set: Tags; remove: string[] } {
  const wanted = declaredTags(after);
  const managed = (key: string) => !isIgnoredTag(key, after.__tagging);
  return {
    set: filterTags(wanted, (key) => managed(key) && live[key] !== wanted[key]),
    remove: Object.keys(declaredTags(before)).filter(
      (key) => managed(key) && Object.hasOwn(live, key) && !Object.hasOwn(wanted, key),
    ),
  };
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
