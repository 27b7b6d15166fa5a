// Nobody waits for company once every engine slot is taken, and nobody stops waiting before that.
import * as groups from "../auto-scaling-group/support";
import { accounts, at, perRegion, program, r1, setUp } from "../stack-sets/setup";

const INSTANT = { stackMs: 0, operationMs: 0 };
const QUIET_MS = 500;

test("full batches of instances skip the quiet spell, on the way up and down", async () => {
  const { stack, set, takeOperations } = setUp(INSTANT, { parallel: 4 });
  expect((await stack.up(program({}, perRegion(16)))).elapsedMs).toBeLessThan(QUIET_MS);
  const handle = set();
  expect(takeOperations()).toHaveLength(4);
  expect((await stack.destroy()).elapsedMs).toBeLessThan(QUIET_MS);
  expect(takeOperations(handle)).toHaveLength(4);
});

test("the batch that empties a set does not wait for company", async () => {
  const { stack } = setUp(INSTANT);
  await stack.up(program({}, perRegion(3)));
  expect((await stack.destroy()).elapsedMs).toBeLessThan(QUIET_MS / 2);
});

test.each([40, 150, 300])("instances that come %i ms apart still make one operation each way", async (stepMs) => {
  const { stack, set, takeOperations } = setUp(INSTANT, { parallel: 64, stepMs });
  await stack.up(program({}, perRegion(15)));
  const handle = set();
  expect(takeOperations()).toHaveLength(1);
  await stack.destroy();
  expect(takeOperations(handle)).toHaveLength(1);
});

test("one listing tells every batch of a destroy what there is to delete", async () => {
  const { stack, sim } = setUp(INSTANT, { parallel: 8 });
  await stack.up(program({}, Object.fromEntries(accounts(80).map((account) => [account, at(account, r1)]))));
  sim.clearCalls();
  await stack.destroy();
  // The rest confirm that each batch is gone.
  expect(sim.count("ListStackInstances")).toBe(1 + 80 / 8);
});

test("groups that go at once are destroyed with no pause between waves or in the last, partial one, on a few reads a wave", async () => {
  const { sim, stack } = groups.setUp({ launchMs: 0, drainMs: 0 }, { parallel: 8 });
  await stack.up(groups.many(76));
  sim.clearCalls();
  expect((await stack.destroy()).elapsedMs).toBeLessThan(1_000);
  expect(sim.count(groups.isRead)).toBeLessThanOrEqual(4 * 10);
});
