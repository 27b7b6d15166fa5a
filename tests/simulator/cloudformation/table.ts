interface Entry<Row> {
  serial: number;
  /** Absent once deleted. */
  row?: Row;
}

/** Up to this many matches are sorted for each page. More are common enough to be found by scanning. */
const SORTABLE_MATCHES = 2000;

/** Immutable rows in insertion order, with indexes and cursors so that a page need not visit every row. */
export class Table<Row> {
  private readonly entries = new Map<string, Entry<Row>>();
  private readonly indexes: Map<keyof Row, Map<unknown, Set<Entry<Row>>>>;
  private ordered: Entry<Row>[] = [];
  private lastSerial = 0;

  constructor(indexed: (keyof Row)[] = []) {
    this.indexes = new Map(indexed.map((field) => [field, new Map()]));
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: string): Row | undefined {
    return this.entries.get(key)?.row;
  }

  rows(): Row[] {
    return Array.from(this.entries.values(), (entry) => entry.row!);
  }

  /** How many rows have this value in an indexed field. */
  count<Field extends keyof Row>(field: Field, value: Row[Field]): number {
    return this.indexes.get(field)!.get(value)?.size ?? 0;
  }

  /** The values that an indexed field takes. */
  distinct<Field extends keyof Row>(field: Field): Row[Field][] {
    return [...this.indexes.get(field)!.keys()] as Row[Field][];
  }

  /** Adds or replaces a row, or given `undefined` deletes it. */
  put(key: string, row: Row | undefined): void {
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { serial: ++this.lastSerial };
      this.entries.set(key, entry);
      this.ordered.push(entry);
    }
    this.reindex(entry, row);
    entry.row = row;
    if (row) return;
    this.entries.delete(key);
    if (this.ordered.length > 2 * this.size) this.ordered = this.ordered.filter((kept) => kept.row);
  }

  copy(): Table<Row> {
    const copy = new Table<Row>([...this.indexes.keys()]);
    for (const [key, { row }] of this.entries) copy.put(key, row);
    return copy;
  }

  /** The rows past a cursor that have the given values in indexed fields, each with the cursor that follows it. */
  *scan(where: Partial<Row>, cursor = 0): Generator<[Row, number]> {
    const wanted = Object.entries(where).filter(([, value]) => value !== undefined) as [keyof Row, unknown][];
    const [fewest] = wanted
      .map(([field, value]) => this.indexes.get(field)!.get(value) ?? new Set<Entry<Row>>())
      .sort((a, b) => a.size - b.size);
    const candidates =
      fewest?.size <= SORTABLE_MATCHES ? [...fewest].sort((a, b) => a.serial - b.serial) : this.ordered;
    for (let position = firstAfter(candidates, cursor); position < candidates.length; position++) {
      const { row, serial } = candidates[position];
      if (row && wanted.every(([field, value]) => row[field] === value)) yield [row, serial];
    }
  }

  /** Every row before a cursor, newest first. */
  *scanBackwards(cursor = Infinity): Generator<[Row, number]> {
    for (let position = firstAfter(this.ordered, cursor - 1) - 1; position >= 0; position--) {
      const { row, serial } = this.ordered[position];
      if (row) yield [row, serial];
    }
  }

  private reindex(entry: Entry<Row>, row: Row | undefined): void {
    for (const [field, index] of this.indexes) {
      if (entry.row && row && entry.row[field] === row[field]) continue;
      if (entry.row) {
        const peers = index.get(entry.row[field])!;
        peers.delete(entry);
        if (peers.size === 0) index.delete(entry.row[field]);
      }
      if (row) index.set(row[field], (index.get(row[field]) ?? new Set<Entry<Row>>()).add(entry));
    }
  }
}

function firstAfter(entries: Entry<unknown>[], serial: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle].serial > serial) high = middle;
    else low = middle + 1;
  }
  return low;
}
