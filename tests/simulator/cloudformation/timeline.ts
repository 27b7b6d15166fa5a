/** Future events, run in order when someone next looks at the clock. */
export class Timeline {
  /** The time of the event being run, or else of the last catch-up. */
  now = Date.now();

  /** Distinct times, latest first. They are few, since stacks that start together end together. */
  private readonly times: number[] = [];
  private readonly events = new Map<number, (() => void)[]>();
  private catchingUp = false;

  after(delayMs: number, event: () => void): void {
    if (delayMs === Infinity) return;
    const time = this.now + delayMs;
    if (!this.events.has(time)) {
      this.events.set(time, []);
      this.times.splice(this.times.findLastIndex((other) => other > time) + 1, 0, time);
    }
    this.events.get(time)!.push(event);
  }

  catchUp(): void {
    // A test's predicate, called from an event, may itself inspect the simulator.
    if (this.catchingUp) return;
    this.catchingUp = true;
    const present = Date.now();
    try {
      while (this.times.at(-1)! <= present) {
        this.now = this.times.pop()!;
        const due = this.events.get(this.now)!;
        this.events.delete(this.now);
        for (const event of due) event();
      }
    } finally {
      this.now = present;
      this.catchingUp = false;
    }
  }
}
