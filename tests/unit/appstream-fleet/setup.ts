import { appStreamFlipped, Simulator } from "../../simulator";
import type { AppStreamOptions } from "../../simulator/appstream";
import { ModelStack, type ModelStackOptions } from "../../support/model-engine";

export const SECOND = 1_000;
export const MINUTE = 60_000;

export const ROLE = "arn:aws:iam::111111111111:role/streaming";

export const ON_DEMAND = {
  imageName: "office",
  instanceType: "stream.standard.medium",
  computeCapacity: { desiredInstances: 1 },
};

/** Laid over `ON_DEMAND`, it makes an Elastic fleet. */
export const ELASTIC = {
  fleetType: "ELASTIC",
  platform: "WINDOWS_SERVER_2019",
  maxConcurrentSessions: 5,
  vpcConfig: { subnetIds: ["subnet-a", "subnet-b"] },
  imageName: undefined,
  computeCapacity: undefined,
};

/** For `describe.each`: what AWS does not document, each way round. Other tests have the likely way with fresh reads. */
export const WORLDS: [string, Partial<AppStreamOptions>][] = [
  ["with every unconfirmed fact reversed", appStreamFlipped],
  ["with stale reads", { staleReadMs: 5 * SECOND }],
];

/** A program with one fleet, "desks". */
export const desks =
  (args: object = {}, options?: object) =>
  ({ orderly }) =>
    void new orderly.AppStreamFleet("desks", { name: "desks", ...ON_DEMAND, ...args }, options);

/** A program with the fleets f0, f1 and so on. */
export const many =
  (count: number, args: object = {}, options?: object) =>
  ({ orderly }) => {
    for (let index = 0; index < count; index++) {
      new orderly.AppStreamFleet(`f${index}`, { name: `f${index}`, ...ON_DEMAND, ...args }, options);
    }
  };

export const nothing = () => {};

/** As long as the real AppStream is reported to take. Each start then costs some 80 polls. */
export const REAL_PACE = { startMs: 10 * MINUTE, stopMs: 3 * MINUTE, errorDelayMs: 20 * SECOND };
/** Long enough to do something while a fleet starts or stops. */
export const SLOW_PACE = { startMs: 40 * SECOND, stopMs: 10 * SECOND, errorDelayMs: 10 * SECOND };

/** An empty stack, and an AppStream that is quick unless `world` says otherwise. */
export function setUp(world: Partial<AppStreamOptions> = {}, options?: ModelStackOptions) {
  const sim = new Simulator({
    appStream: { startMs: 2 * SECOND, stopMs: SECOND, errorDelayMs: 400, ...world },
  });
  const stack = new ModelStack(sim, options);
  const { appStream } = sim;

  /** The writes that AWS has accepted since this was last called, but for those of the package's own tags alone. */
  const takeWrites = () => {
    const isOwnTag = ({ action, input }) =>
      /[Tt]agResource/.test(action) && /:(restart|owner)/.test(JSON.stringify(input));
    const accepted = sim.writes().filter((call) => call.applied && !isOwnTag(call));
    sim.clearCalls();
    return accepted.map(({ action }) => action);
  };

  /** The last program shows no diff, before or after a refresh, and writes nothing. */
  const expectSettled = async () => {
    await jest.advanceTimersByTimeAsync(world.staleReadMs ?? 0);
    sim.clearCalls();
    expect((await stack.preview()).changes).toEqual({});
    await stack.refresh();
    expect((await stack.up()).changes).toEqual({});
    expect(sim.writes()).toEqual([]);
  };

  return {
    sim,
    stack,
    appStream,
    takeWrites,
    expectSettled,
    fleet: () => appStream.fleet("desks"),
    outputs: () => stack.state().desks.outputs,
  };
}
