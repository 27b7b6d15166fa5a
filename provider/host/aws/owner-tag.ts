// Ownership by tag. A create marks its thing as unfinished, and takes the mark off once state is sure to hold it.
import type { BaseContext } from "../engine/lifecycle";
import type { Change } from "../named/change";
import { isUnconfirmed } from "../named/find";
import type { NamedTypes, Ownership } from "../named/spec";
import { OWNER_TAG, type Tags } from "./tags";

const UNFINISHED = "unfinished:";

/** The tag that a create must send. */
export function unfinishedTag({ creator }: Pick<BaseContext, "creator">): Tags {
  return { [OWNER_TAG]: UNFINISHED + creator };
}

/** The calls that ownership by tag needs. */
export interface TagCalls<Types extends NamedTypes> {
  tagsOf(live: Types["live"]): Tags;
  /** Sets tags through `change.remote`, without waiting for them to show. */
  setTags(change: Change<Types>, tags: Tags): Promise<unknown>;
  /** The value of the owner tag of each thing that has one, by name. One search should serve the whole run. */
  findOwners(api: Types["api"], isWanted: (name: string) => boolean): Promise<Map<string, string | undefined>>;
}

/** The `ownership` of a thing whose create takes tags. */
export function ownedByTag<Types extends NamedTypes>(calls: TagCalls<Types>): Ownership<Types> {
  return {
    isUnfinished(live, { context: { creator, owner }, saved }) {
      const mark = calls.tagsOf(live)[OWNER_TAG];
      // In state of format 1, an unanswered create has its owner as its creator, and sent that with no prefix.
      return mark === UNFINISHED + creator || (mark === owner && creator === owner && !!saved && isUnconfirmed(saved));
    },
    isFromFormat1: (live, { context }) => calls.tagsOf(live)[OWNER_TAG] === context.owner,
    async finish(change) {
      if (!calls.tagsOf(change.live)[OWNER_TAG]?.startsWith(UNFINISHED)) return;
      await calls.setTags(change, { [OWNER_TAG]: change.context.creator });
    },
    async findOwn(api, { creator }, isWanted) {
      return [...(await calls.findOwners(api, isWanted))]
        .filter(([, mark]) => mark === creator || mark === UNFINISHED + creator)
        .map(([name, mark]) => ({ name, isUnfinished: mark !== creator }));
    },
  };
}
