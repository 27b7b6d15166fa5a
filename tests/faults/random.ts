import { createHash } from "node:crypto";

/** A stream of choices that depends only on its label. */
export class Random {
  private drawn = 0;

  constructor(private readonly label: string) {}

  /** From 0 up to, but not including, 1. */
  readonly next = () => createHash("md5").update(`${this.label} ${this.drawn++}`).digest().readUInt32BE() / 2 ** 32;

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** At least one of the items, in their order. */
  some<Item>(items: readonly Item[]): Item[] {
    const certain = this.pick(items);
    return items.filter((item) => item === certain || this.chance(0.35));
  }
}
