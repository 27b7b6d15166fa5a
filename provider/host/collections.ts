/** The map's answer to a call, which is made on first use. A failure is forgotten, so that later callers try again. */
export function rememberAnswer<Key, Value>(
  map: { getOrInsertComputed(key: Key, make: () => Promise<Value>): Promise<Value>; delete(key: Key): unknown },
  key: Key,
  ask: () => Promise<Value>,
): Promise<Value> {
  return map.getOrInsertComputed(key, () =>
    ask().catch((error: unknown) => {
      map.delete(key);
      throw error;
    }),
  );
}

/** `Map.groupBy`, typed to say that no group is empty. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  return Map.groupBy(items, keyOf) as Map<Key, [Item, ...Item[]]>;
}

/** The distinct items, in order. */
export function sortedSet<Item extends string>(items: Iterable<Item>): Item[] {
  return [...new Set(items)].sort();
}

/** The entries that `keep` accepts. */
export function filterValues(
  values: Record<string, string>,
  keep: (key: string, value: string) => boolean,
): Record<string, string> {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => keep(key, value)));
}

/** Drains one of the SDK's paginators. */
export async function collect<Page, Item>(
  pages: AsyncIterable<Page>,
  itemsOf: (page: Page) => Item[] | undefined,
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pages) items.push(...(itemsOf(page) ?? []));
  return items;
}

/** "a, b, c and 7 more": a list for a message, which must stay readable however long the list is. */
export function listed(items: readonly string[], most = 10, separator = ", "): string {
  return items.slice(0, most).join(separator) + (items.length > most ? ` and ${items.length - most} more` : "");
}
