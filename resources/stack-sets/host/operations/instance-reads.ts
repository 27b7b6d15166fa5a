import { groupBy, SharedReads, type Source } from "../../../../provider";
import type { StackInstance } from "./stack-instance";
import type { Selection } from "./rectangles";

/** What ListStackInstances can filter by. */
export interface Scope {
  account?: string;
  region?: string;
}

/** The narrowest listing that holds everything the selections cover. */
export function scopeOf(selections: readonly Selection[]): Scope {
  const only = (values: string[]) => (new Set(values).size === 1 ? values[0] : undefined);
  const listsAccounts = selections.every(({ except, url }) => !except && url === undefined);
  return {
    account: listsAccounts ? only(selections.flatMap(({ accounts }) => accounts)) : undefined,
    region: only(selections.flatMap(({ regions }) => regions)),
  };
}

export interface Page {
  instances: StackInstance[];
  last: boolean;
}

const scopeKey = ({ account = "", region = "" }: Scope) => `${account}/${region}`;

function scopeFrom(key: string): Scope {
  const [account, region] = key.split("/");
  return { account: account || undefined, region: region || undefined };
}

/** A listing that is paged only as far as it is worth. */
class Listing {
  private readonly instances: StackInstance[] = [];
  private byAccount?: Map<string, StackInstance[]>;
  private paging = Promise.resolve();
  private allowance = 0;
  pagesRead = 0;

  constructor(private readonly pages: AsyncIterator<Page>) {}

  /** Allows some more pages, and says whether the end was reached. */
  async extend(pages: number): Promise<boolean> {
    this.allowance += pages;
    await (this.paging = this.paging.then(async () => {
      for (; !this.byAccount && this.pagesRead < this.allowance; this.pagesRead++) {
        const page = (await this.pages.next()).value as Page;
        this.instances.push(...page.instances);
        if (page.last) this.byAccount = groupBy(this.instances, ({ account }) => account);
      }
    }));
    return this.byAccount !== undefined;
  }

  /** Known once the end has been reached. */
  get size(): number | undefined {
    return this.byAccount && this.instances.length;
  }

  within({ account, region }: Scope): StackInstance[] {
    const instances = account === undefined ? this.instances : (this.byAccount?.get(account) ?? []);
    return region === undefined ? instances : instances.filter((instance) => instance.region === region);
  }
}

/**
 * Reads one set's instances for all its resources. Each reader pays for a page of the whole set's listing; where
 * that does not reach the end, each gets a filtered listing instead. So no read costs over twice the cheaper way.
 */
export class InstanceReads {
  private readonly shared = new SharedReads<StackInstance[]>({ fetch: (keys) => this.fetch(keys) });
  private firstListing?: Listing;
  private readonly removed = new Set<string>();
  private pagesAtLeast = 0;

  constructor(private readonly list: (scope: Scope) => AsyncIterator<Page>) {}

  async read(scope: Scope = {}): Promise<StackInstance[]> {
    return this.source(scope).next();
  }

  source(scope: Scope): Source<StackInstance[]> {
    return this.shared.source(scopeKey(scope)) as Source<StackInstance[]>;
  }

  /**
   * As the run first listed them, so that one listing serves any number of readers at any `--parallel`.
   * That is enough for a refresh, which comes before any write, and to know that one instance needs deleting.
   */
  async readAsFirstListed(scope: Scope = {}): Promise<StackInstance[]> {
    const listing = (this.firstListing ??= new Listing(this.list({})));
    const isWhole = scopeKey(scope) === scopeKey({});
    const isComplete = await listing.extend(isWhole ? Infinity : 1).catch((error: unknown) => {
      // A listing cannot go on after a failure, so the next reader starts another.
      if (this.firstListing === listing) this.firstListing = undefined;
      throw error;
    });
    const instances = isComplete ? listing.within(scope) : [];
    // Paging can skip a row while others come and go, and "absent" would drop a resource from state.
    return instances.length > 0 || isWhole ? instances : this.read(scope);
  }

  /** Notes instances that are to be deleted, and says whether that leaves none of those first listed. */
  noteRemoval(instances: readonly StackInstance[]): boolean {
    for (const instance of instances) this.removed.add(scopeKey(instance));
    return this.removed.size >= (this.firstListing?.size ?? Infinity);
  }

  private async fetch(keys: string[]): Promise<Map<string, StackInstance[]>> {
    const budget = keys.includes(scopeKey({})) ? Infinity : keys.length;
    if (budget > Math.max(1, this.pagesAtLeast)) {
      const listing = new Listing(this.list({}));
      const complete = await listing.extend(budget);
      this.pagesAtLeast = listing.pagesRead;
      if (complete) return new Map(keys.map((key) => [key, listing.within(scopeFrom(key))]));
    }
    const filtered = keys.map(async (key): Promise<[string, StackInstance[]]> => {
      const listing = new Listing(this.list(scopeFrom(key)));
      await listing.extend(Infinity);
      return [key, listing.within({})];
    });
    return new Map(await Promise.all(filtered));
  }
}
