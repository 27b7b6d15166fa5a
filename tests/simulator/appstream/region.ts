import { StaleViews } from "../stale-views";
import type { Fleet } from "./fleet";
import { refuseIf } from "./input";
import { namesFleet, type World } from "./world";

export type Actions = Record<string, (input: any, region: Region) => object | void>;

/** The fleets of one account in one region. */
export class Region {
  readonly fleets = new Map<string, Fleet>();
  readonly deleted: Fleet[] = [];
  readonly stale = new StaleViews<any>();
  private writtenAt = -Infinity;

  constructor(
    readonly world: World,
    readonly account: string,
    readonly name: string,
  ) {}

  arn(resource: string, account = this.account): string {
    return `arn:aws:appstream:${this.name}:${account}:${resource}`;
  }

  fleet(name: string): Fleet {
    refuseIf(!this.fleets.has(name), "ResourceNotFound", `The fleet ${name} was not found.`);
    return this.fleets.get(name)!;
  }

  /** Runs a write unless a concurrent change or a test's rule refuses it. */
  write<T>(action: string, name: string, role: string | undefined, apply: () => T): T {
    const { concurrentWindowMs, concurrencySpansFleets, staleReadMs } = this.world.options;
    const now = Date.now();
    const lastWrite = concurrencySpansFleets ? this.writtenAt : (this.fleets.get(name)?.writtenAt ?? -Infinity);
    refuseIf(now < lastWrite + concurrentWindowMs, "ConcurrentModification", CONCURRENT);
    for (const rule of this.world.refusals) {
      const applies = rule.actions.includes(action) && namesFleet(rule, name) && (rule.role ?? role) === role;
      if (!applies || rule.until <= now || rule.times === 0) continue;
      if (rule.times) rule.times--;
      refuseIf(true, rule.code.replace(/Exception$/, ""), rule.message);
    }
    const before = this.fleets.get(name)?.view();
    const result = apply();
    this.stale.remember(name, staleReadMs, () => before);
    this.writtenAt = now;
    if (this.fleets.has(name)) this.fleet(name).writtenAt = now;
    return result;
  }
}

export const CONCURRENT = "Another change is in progress. Wait a few minutes and try again.";
