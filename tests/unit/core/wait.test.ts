import fc from "fast-check";
import { pauseFor, retry, wait, WaitCutShort, type Pending, type Task } from "../../../provider";
import { endings, HOUR, MINUTE, newTask, SECOND, useFakeClock } from "./task";

useFakeClock();

/** Waits until the clock reads `endsAt`, and notes the time of each look. */
function waitUntil(task: Task, endsAt: number, pending: (now: number) => Partial<Pending> = () => ({}), looks = []) {
  return wait(task, {
    read: async () => (looks.push(Date.now()), Date.now()),
    judge: (now) => (now >= endsAt ? { done: "ended" } : { status: "working", ...pending(now) }),
  });
}
const moving = (now: number) => ({ progress: now });

describe("pace", () => {
  test("work that is already done costs one look and no time", async () => {
    const looks = [];
    expect(await endings(waitUntil(newTask(), 0, undefined, looks))).toEqual([{ at: 0, value: "ended" }]);
    expect(looks).toEqual([0]);
  });

  test("an end is noticed within 2 s or 5% of the wait, and 15 s at most", () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(fc.nat(MINUTE), fc.nat(HOUR)), async (lasts) => {
        const endsAt = Date.now() + lasts;
        const [{ at }] = await endings(waitUntil(newTask(), endsAt, moving));
        expect(at - endsAt).toBeLessThanOrEqual(Math.min(Math.max(2 * SECOND, lasts / 20), 15 * SECOND));
      }),
      { seed: 1, numRuns: 25 },
    ));

  test("an hour's wait takes about five looks a minute", async () => {
    const looks = [];
    await endings(waitUntil(newTask(), HOUR, moving, looks));
    expect(looks.length).toBeLessThan(300);
  });

  test("pollInterval fixes the pause", async () => {
    const looks = [];
    await endings(waitUntil(newTask("t", { pollInterval: "30s" }), 70 * SECOND, undefined, looks));
    expect(looks).toEqual([0, 30_000, 60_000, 90_000]);
  });

  test("withinMs cuts a pause short", async () => {
    const waited = waitUntil(newTask("t", { pollInterval: "1m" }), 1, () => ({ withinMs: 500 }));
    expect(await endings(waited)).toMatchObject([{ at: 500 }]);
  });
});

describe("stalls", () => {
  test("by default, work that keeps moving may take any time", async () => {
    const waited = waitUntil(newTask(), 5 * HOUR, (now) => ({ status: `step ${Math.floor(now / (50 * MINUTE))}` }));
    expect(await endings(waited)).toMatchObject([{ value: "ended" }]);
  });

  test("an hour without movement ends a wait, and the error names the blocker", async () => {
    const [{ at, error }] = await endings(waitUntil(newTask(), Infinity, () => ({ status: "behind X", queued: true })));
    expect(at).toBe(HOUR);
    expect(error).toBeInstanceOf(WaitCutShort);
    expect(error.message).toMatch(/^Nothing has moved for 1h .*stallTimeout.*Last seen: behind X.*next run picks up/);
  });

  test("a status that only counts the time is no movement", async () => {
    const ticking = (now: number) => ({ status: `waited ${now}`, progress: "same" });
    const waited = waitUntil(newTask("t", { stallTimeout: "5m" }), Infinity, ticking);
    expect(await endings(waited)).toMatchObject([{ at: 5 * MINUTE, error: { why: "stall" } }]);
  });

  test("a planned pause is no stall, and the count starts after it", async () => {
    const task = newTask("t", { stallTimeout: "5m", pollInterval: "1m" });
    const waited = waitUntil(task, Infinity, (now) => ({ paused: now < HOUR }));
    expect(await endings(waited)).toMatchObject([{ at: HOUR + 5 * MINUTE, error: { why: "stall" } }]);
  });

  test("pauseFor lasts exactly as long as asked, and counts down", async () => {
    const task = newTask("t", { stallTimeout: "1m", pollInterval: "7m" });
    expect(await endings(pauseFor(task, 10.5 * MINUTE, "baking"))).toEqual([{ at: 10.5 * MINUTE }]);
    expect([task.lines[0], task.lines.at(-1)]).toEqual(["baking, 10m30s left", "baking, 30s left"]);
  });
});

describe("customTimeouts", () => {
  test("ends a wait on time, however long the pollInterval", async () => {
    const [{ at, error }] = await endings(waitUntil(newTask("t", { pollInterval: "1h" }, MINUTE), Infinity, moving));
    expect(at).toBe(MINUTE);
    expect(error.message).toMatch(/^Timed out after 1m of its own work.*Last seen: working/);
  });

  test("takes a last look before it gives up", async () => {
    const waited = waitUntil(newTask("t", { pollInterval: "1h" }, MINUTE), MINUTE);
    expect(await endings(waited)).toMatchObject([{ value: "ended" }]);
  });

  test("does not count time behind others", async () => {
    const task = newTask("t", { pollInterval: "10s" }, MINUTE);
    const waited = waitUntil(task, Infinity, (now) => ({ queued: now < 30 * MINUTE }));
    expect(await endings(waited)).toMatchObject([{ at: 31 * MINUTE, error: { why: "timeout" } }]);
  });

  test("is one allowance for all the waits of a call", async () => {
    const task = newTask("t", { pollInterval: "10s" }, MINUTE);
    const both = waitUntil(task, 40 * SECOND).then(() => waitUntil(task, 80 * SECOND));
    expect(await endings(both)).toMatchObject([{ at: MINUTE, error: { why: "timeout" } }]);
  });
});

describe("failures", () => {
  const failingFrom = (from: number) =>
    wait(newTask(), {
      read: async () => (Date.now() >= from ? Promise.reject(new Error("token expired")) : 0),
      judge: () => ({ status: "operation 7 RUNNING" }),
    });

  test("a read that fails mid-wait says what is still running", async () => {
    const [{ error }] = await endings(failingFrom(MINUTE));
    expect(error.message).toMatch(/token expired.*Last seen: operation 7 RUNNING.*next run/);
  });

  test("a first read that fails is reported as it is", async () => {
    expect(await endings(failingFrom(0))).toEqual([{ at: 0, error: new Error("token expired") }]);
  });

  test("a verdict that throws fails at once", async () => {
    const waited = waitUntil(newTask(), Infinity, () => {
      throw new Error("hopeless");
    });
    expect(await endings(waited)).toEqual([{ at: 0, error: new Error("hopeless") }]);
  });
});

describe("retry", () => {
  const when = (error: Error) => error.message.startsWith("busy");
  const busyUntil = (time: number) => async () => {
    if (Date.now() < time) throw new Error(`busy at ${Date.now()}`);
    return "accepted";
  };

  test("outlasts a timeout while others are ahead", async () => {
    const task = newTask("t", {}, MINUTE);
    const tried = retry(task, { when, queued: true }, busyUntil(30 * MINUTE));
    expect(await endings(tried)).toMatchObject([{ value: "accepted" }]);
    expect(task.clock.workedMs).toBe(0);
  });

  test("inside another wait, its time behind others still does not count", async () => {
    const task = newTask("t", {}, MINUTE);
    const call = jest.fn(busyUntil(30 * MINUTE)).mockRejectedValueOnce(new Error("new role"));
    const tried = retry(task, { when: () => true }, () => retry(task, { when, queued: true }, call));
    expect(await endings(tried)).toMatchObject([{ value: "accepted" }]);
    expect(task.clock.workedMs).toBeLessThan(SECOND);
  });

  test("passes other errors on at once", async () => {
    const tried = retry(newTask(), { when }, () => Promise.reject(new Error("denied")));
    expect(await endings(tried)).toEqual([{ at: 0, error: new Error("denied") }]);
  });

  test("gives the service's own error after forMs", async () => {
    const tried = retry(newTask(), { when, forMs: MINUTE }, busyUntil(Infinity));
    expect(await endings(tried)).toEqual([{ at: MINUTE, error: new Error("busy at 60000") }]);
  });

  test("stalls although each refusal reads differently", async () => {
    const tried = retry(newTask(), { when }, busyUntil(Infinity));
    expect(await endings(tried)).toMatchObject([{ at: HOUR, error: { why: "stall" } }]);
  });
});
