import fc from "fast-check";
import { Queue, wait, type Task } from "../../../provider";
import { endings, HOUR, MINUTE, newTask, SECOND, sleep, useFakeClock } from "./task";

useFakeClock();

/** Work that moves for `movesMs` and ends after `ms`. */
const work = (task: Task, ms: number, movesMs = ms) =>
  wait(task, {
    read: async () => {},
    judge: (_, waited) =>
      waited >= ms
        ? { done: task.name }
        : { status: "applying", progress: Math.min(waited, movesMs), withinMs: ms - waited },
  });
const join = (queue: Queue, task: Task, ms: number, { key = "policy", movesMs = ms } = {}) =>
  queue.run(task, key, {}, () => work(task, ms, movesMs));

describe("one at a time", () => {
  test("runs in order of arrival, with no gap, whatever fails", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(5_000), fc.nat(5_000), fc.boolean())), async (jobs) => {
        const queue = new Queue();
        const sorted = jobs.toSorted(([a], [b]) => a - b);
        const origin = Date.now();
        const runs = sorted.map(async ([arrival, ms, fails], index) => {
          await sleep(arrival);
          return queue.run(newTask(), "key", {}, () => sleep(ms).then(() => (fails ? Promise.reject(index) : index)));
        });
        const ended = await endings(...runs);
        let free = origin;
        sorted.forEach(([arrival, ms, fails], index) => {
          // A zero-length timer may take a millisecond.
          expect([0, 1]).toContain(ended[index].at - (Math.max(free, origin + arrival) + ms));
          expect(ended[index][fails ? "error" : "value"]).toBe(index);
          free = ended[index].at;
        });
      }),
      { seed: 2, numRuns: 40 },
    ));

  test("keys do not wait for each other", async () => {
    const queue = new Queue();
    const ended = await endings(...["a", "b"].map((key) => join(queue, newTask(), MINUTE, { key })));
    expect(ended.map(({ at }) => at)).toEqual([MINUTE, MINUTE]);
  });

  test("time in line counts neither against a timeout nor, while the line moves, as a stall", async () => {
    const queue = new Queue();
    const tasks = ["a", "b", "c", "d"].map((name) => newTask(name, { stallTimeout: "1m" }, 4 * MINUTE));
    const ended = await endings(...tasks.map((task) => join(queue, task, 3 * MINUTE)));
    expect(ended.at(-1)).toEqual({ at: 12 * MINUTE, value: "d" });
  });

  test("the moment in which a batch gathers puts no line on a row", async () => {
    const queue = new Queue({ gather: { quietMs: 2 * SECOND, maxAgeMs: MINUTE } });
    const task = newTask();
    expect(await endings(join(queue, task, SECOND))).toEqual([{ at: 3 * SECOND, value: "task" }]);
    expect(task.lines).toEqual(["applying"]);
  });

  test("a waiter's row says where it stands and what it waits for", async () => {
    const queue = new Queue();
    const tasks = ["a", "b", "c"].map((name) => newTask(name));
    await endings(...tasks.map((task) => join(queue, task, 5 * SECOND)));
    expect(tasks[2].lines).toContain("number 2 in line for policy, behind a (applying)");
    expect(tasks[2].lines).toContain("number 1 in line for policy, behind b (applying)");
  });

  test("a waiter stalls when the one ahead does, names it, and leaves the line usable", async () => {
    const queue = new Queue();
    const [, impatient, patient] = await endings(
      join(queue, newTask("stuck"), 10 * MINUTE, { movesMs: 0 }),
      join(queue, newTask("impatient", { stallTimeout: "2m" }), SECOND),
      join(queue, newTask("patient"), SECOND),
    );
    expect(impatient.at).toBe(2 * MINUTE);
    expect(impatient.error.message).toContain("behind stuck (applying)");
    expect(patient).toEqual({ at: 10 * MINUTE + SECOND, value: "patient" });
  });

  test("a line behind one outsider gives up after one stallTimeout, not one each", async () => {
    const queue = new Queue();
    const blocked = (task: Task) =>
      queue.run(task, "key", {}, () =>
        wait(task, { read: async () => {}, judge: () => ({ status: "behind an outsider", queued: true }) }),
      );
    const ended = await endings(...[1, 2, 3].map(() => blocked(newTask())));
    expect(ended).toMatchObject([1, 2, 3].map(() => ({ at: HOUR, error: { why: "stall" } })));
  });
});

describe("batches", () => {
  const gather = { quietMs: 100, maxAgeMs: SECOND };
  const together = () => new Queue<{ id: number }>({ gather, plan: (waiting) => [waiting] });
  const arrive = (queue: Queue<any>, id: number, ms = 0) =>
    sleep(id).then(() =>
      queue.run(newTask(), "key", { id }, async (batch) => {
        const started = Date.now();
        await sleep(ms);
        return { started, ids: batch.map((request) => request.id) };
      }),
    );

  test("close after a quiet spell", async () => {
    const queue = together();
    const ended = await endings(...[10, 60, 150, 400].map((at) => arrive(queue, at)));
    expect(ended[0].value).toEqual({ started: 250, ids: [10, 60, 150] });
    expect(ended[3].value).toEqual({ started: 500, ids: [400] });
  });

  test("close at their maximum age under a steady trickle", async () => {
    const queue = together();
    const ended = await endings(...Array.from({ length: 30 }, (_, index) => arrive(queue, 10 + index * 90)));
    expect(ended[0].value.started).toBe(1_010);
    expect(ended[0].value.ids).toHaveLength(12);
  });

  test("all that arrives during one batch forms the next, which waits for its slowest member", async () => {
    const queue = together();
    const ended = await endings(arrive(queue, 1), arrive(queue, 2, MINUTE), arrive(queue, 5_000), arrive(queue, 9_000));
    expect(ended[0].at).toBeLessThan(SECOND);
    expect(ended[2].value).toEqual({ started: MINUTE + 102, ids: [5_000, 9_000] });
  });

  test("stay open for an expected request, but not past their maximum age", async () => {
    const [soon, late] = [together(), together()];
    const expected = (queue: Queue<any>, ms: number) => queue.expect("key", () => sleep(ms));
    const ended = await endings(
      arrive(soon, 10),
      arrive(late, 10),
      expected(soon, 500).then(() => arrive(soon, 1)),
      expected(late, MINUTE),
    );
    expect(ended[0].value).toEqual({ started: 506, ids: [10, 1] });
    expect(ended[1].value).toEqual({ started: 1_010, ids: [10] });
  });

  test("run side by side where the policy allows, and never overtake one that they conflict with", async () => {
    const queue = new Queue<{ regions: string }>({
      mayStart: ([own], ahead) => !ahead.some(([other]) => [...own.regions].some((it) => other.regions.includes(it))),
    });
    const runs = ["a", "ab", "b", "c"].map((regions) => queue.run(newTask(), "key", { regions }, () => sleep(MINUTE)));
    expect((await endings(...runs)).map(({ at }) => at / MINUTE)).toEqual([1, 2, 3, 1]);
  });
});

describe("a caller's mistakes", () => {
  test("a policy that throws fails its waiters, and the line goes on", async () => {
    const plan = jest.fn((waiting) => [waiting]);
    plan.mockImplementationOnce(() => {
      throw new Error("a slip");
    });
    const queue = new Queue({ gather: { quietMs: 10, maxAgeMs: 10 }, plan });
    expect(await endings(join(queue, newTask(), 0))).toEqual([{ at: 10, error: new Error("a slip") }]);
    expect(await endings(join(queue, newTask("next"), 0))).toMatchObject([{ value: "next" }]);
  });

  test("a request that the plan leaves out stalls", async () => {
    const queue = new Queue({ plan: () => [[]] });
    const ended = await endings(join(queue, newTask("t", { stallTimeout: "1m" }), 0));
    expect(ended).toMatchObject([{ error: { why: "stall" } }]);
  });

  test("one request object cannot wait twice", async () => {
    const [queue, request] = [new Queue(), {}];
    const ended = await endings(...[1, 2, 3].map(() => queue.run(newTask(), "key", request, () => sleep(SECOND))));
    expect(ended[1]).toEqual({ at: 2 * SECOND });
    expect(ended[2].error.message).toContain("must be an object of its own");
  });
});
