// Nobody waits for company once every engine slot is taken, and nobody stops waiting before that.
import * as groups from "../auto-scaling-group/support";
import { perRegion, program, setUp } from "../stack-sets/setup";

const INSTANT = { stackMs: 0, operationMs: 0 };
const QUIET_MS = 500;

test("full batches of instances skip the quiet spell: all on the way up, all but the first on the way down", async () => {
  const { stack, set, takeOperations } = setUp(INSTANT, { parallel: 4 });
  expect((await stack.up(program({}, perRegion(16)))).elapsedMs).toBeLessThan(QUIET_MS);
  const handle = set();
  expect(takeOperations()).toHaveLength(4);
  expect((await stack.destroy()).elapsedMs).toBeLessThan(2 * QUIET_MS);
  expect(takeOperations(handle)).toHaveLength(4);
});

test("instances that trickle in below --parallel still make one operation", async () => {
  const { stack, takeOperations } = setUp(INSTANT, { parallel: 64, stepMs: 300 });
  await stack.up(program({}, perRegion(15)));
  expect(takeOperations()).toHaveLength(1);
});

test("groups that go at once are destroyed with no pause between waves or in the last, partial one, on a few reads a wave", async () => {
  const { sim, stack } = groups.setUp({ launchMs: 0, drainMs: 0 }, { parallel: 8 });
  await stack.up(groups.many(76));
  sim.clearCalls();
  expect((await stack.destroy()).elapsedMs).toBeLessThan(1_000);
  expect(sim.count(groups.isRead)).toBeLessThanOrEqual(4 * 10);
});
