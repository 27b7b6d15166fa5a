import fc from "fast-check";
import { SharedReads, sharedSource, wait } from "../../../provider";
import { endings, MINUTE, newTask, SECOND, sleep, useFakeClock } from "./task";

useFakeClock();

const LATENCY = 50;

/** Reads whose value is the time at which the call began. */
function timedReads(listed = ["a", "b", "c"]) {
  const answer = async (keys: string[]) => {
    const began = Date.now();
    await sleep(LATENCY);
    return new Map(keys.filter((key) => key !== "gone").map((key) => [key, began]));
  };
  const [fetch, list] = [jest.fn(answer), jest.fn(() => answer(listed))];
  return { fetch, list, reads: new SharedReads({ fetch, list }) };
}

test("a lone read is not delayed, nor is its next", async () => {
  const { reads } = timedReads();
  const [{ at }] = await endings(reads.read("a").then(() => reads.read("a")));
  expect(at).toBeLessThanOrEqual(2 * LATENCY + 1);
});

test("readers that ask together share a call, and each gets its own answer", async () => {
  const { reads, fetch } = timedReads();
  const ended = await endings(...["a", "b", "a", "gone"].map((key) => reads.read(key)));
  expect(ended.map(({ value }) => value)).toEqual([0, 0, 0, undefined]);
  expect(fetch.mock.calls).toEqual([[["a", "b", "gone"]]]);
});

test("an answer is never older than its question, and never a second late", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(2_000), fc.constantFrom("a", "b", "c"))), async (questions) => {
      const { reads } = timedReads();
      const ages = questions.map(async ([after, key]) => {
        await sleep(after);
        const asked = Date.now();
        return (await reads.read(key)) - asked;
      });
      for (const { value } of await endings(...ages)) {
        expect(value).toBeGreaterThanOrEqual(0);
        expect(value).toBeLessThan(SECOND);
      }
    }),
    { seed: 3, numRuns: 50 },
  ));

test("a hundred staggered waits cost about as many calls as one", async () => {
  const callsFor = async (count: number) => {
    const { reads, fetch } = timedReads();
    const waits = Array.from({ length: count }, async (_, index) => {
      await sleep(index * 37);
      const judge = (_: unknown, waited: number) => (waited > 5 * MINUTE ? { done: 1 } : { status: "working" });
      return wait(newTask(), { read: reads.source(`key${index}`), judge });
    });
    await endings(...waits);
    return fetch.mock.calls.length;
  };
  expect(await callsFor(100)).toBeLessThan(1.2 * (await callsFor(1)));
});

test("a failed round fails its readers and no later ones", async () => {
  const { reads, fetch } = timedReads();
  fetch.mockRejectedValueOnce(new Error("denied"));
  const later = sleep(SECOND).then(() => reads.read("a"));
  const ended = await endings(reads.read("a"), reads.read("b"), later);
  expect(ended.map(({ error }) => error?.message)).toEqual(["denied", "denied", undefined]);
});

test("sharedSource reads once for all who wait", async () => {
  const read = jest.fn(async () => Date.now());
  const source = sharedSource(read);
  const judge = (now: number) => (now >= MINUTE ? { done: now } : { status: "working" });
  await endings(...[1, 2, 3].map(() => wait(newTask("t", { pollInterval: "30s" }), { read: source, judge })));
  expect(read).toHaveBeenCalledTimes(3);
});

describe("a refresh", () => {
  const oneByOne = async (reads: SharedReads<number>, keys: string[]) => {
    const values = [];
    for (const key of keys) values.push((await endings(reads.readForRefresh(key)))[0].value);
    return values;
  };

  test("of one resource lists nothing, and of many lists once", async () => {
    const { reads, fetch, list } = timedReads();
    await oneByOne(reads, ["a"]);
    expect(list).not.toHaveBeenCalled();
    await oneByOne(reads, ["b", "c"]);
    expect([fetch.mock.calls.length, list.mock.calls.length]).toEqual([1, 1]);
  });

  test("asks again for what the listing lacks before calling it gone", async () => {
    const [, skipped, gone] = await oneByOne(timedReads(["a"]).reads, ["a", "skipped", "gone"]);
    expect([skipped, gone]).toEqual([expect.any(Number), undefined]);
  });

  test("reads by name if it may not list", async () => {
    const { reads, list } = timedReads();
    list.mockRejectedValue(new Error("denied"));
    expect(await oneByOne(reads, ["a", "b", "c"])).toEqual(Array(3).fill(expect.any(Number)));
    expect(list).toHaveBeenCalledTimes(1);
  });

  test.each([
    ["a write", (reads: SharedReads<number>) => reads.noteWrite()],
    ["a minute", () => jest.advanceTimersByTime(MINUTE)],
  ])("drops the listing after %s", async (_, happen) => {
    const { reads } = timedReads();
    await oneByOne(reads, ["a", "b"]);
    happen(reads);
    const asked = Date.now();
    expect((await oneByOne(reads, ["c"]))[0]).toBeGreaterThanOrEqual(asked);
  });
});
