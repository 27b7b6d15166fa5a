import fc from "fast-check";
import { SWITCH_NAMES } from "../../simulator/cloudformation";
import { accounts, MINUTE, program, r1, r2, SECOND, setUp, template, statusesOf } from "./setup";

const ACCOUNTS = accounts(12);
/** The default waves of twelve accounts. */
const waveOf = (account: string) => [1, 3, 12].findIndex((end) => ACCOUNTS.indexOf(account) < end);

const scenario = fc.record({
  how: fc.constantFrom("failure", "alarm", "Ctrl-C", "kill"),
  atSeconds: fc.integer({ min: 1, max: 150 }),
  account: fc.constantFrom(...ACCOUNTS),
  then: fc.constantFrom("rerun", "revert"),
  switches: fc.subarray(SWITCH_NAMES),
});

test("a rollout that halts anywhere has touched no later wave, and a rerun or a revert ends it", async () => {
  const property = fc.asyncProperty(scenario, async ({ how, atSeconds, account, then, switches }) => {
    const { stack, sim, cfn, set, versions, expectSettled } = setUp({
      switches: Object.fromEntries(switches.map((name) => [name, true])),
    });
    const version = (number: number) =>
      program(
        { templateBody: template(number), operationPreferences: { alarms: ["errors"], bakeTime: "30s" } },
        { all: { accounts: ACCOUNTS, regions: [r1, r2] } },
      );
    sim.cloudWatch.setAlarm("errors", "OK");
    await stack.up(version(1));

    const wavesReached = () =>
      Math.max(-1, ...Object.entries(versions()).map(([key, has]) => (has === "2" ? waveOf(key.slice(0, 12)) : -1)));
    const wavesSent = () =>
      Math.max(
        -1,
        ...set()
          .operations()
          .slice(before)
          .flatMap(({ targets }) => targets.map((one) => waveOf(one.account))),
      );
    const before = set().operations().length;
    const repair = how === "failure" ? cfn.fail({ account, template: "version-2" }) : undefined;
    const run = stack.start("up", version(2));
    let allowed = waveOf(account);
    if (!repair) {
      stack.after(atSeconds * SECOND, () => {
        allowed = wavesSent();
        if (how === "alarm") sim.cloudWatch.setAlarm("errors", "ALARM");
        else void (how === "kill" ? run.kill() : run.interrupt());
      });
    }
    expect((await run.done).code).not.toBe(0);
    await jest.advanceTimersByTimeAsync(5 * MINUTE);
    expect(wavesReached()).toBeLessThanOrEqual(allowed);

    repair?.();
    if (then === "rerun") sim.cloudWatch.setAlarm("errors", "OK");
    await stack.up(version(then === "rerun" ? 2 : 1));
    expect(new Set(Object.values(versions()))).toEqual(new Set([then === "rerun" ? "2" : "1"]));
    expect(statusesOf(set())).toEqual(new Set(["CURRENT"]));
    await expectSettled();
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 20270108),
    numRuns: Number(process.env.RUNS ?? 15),
    endOnFailure: true,
  });
});
