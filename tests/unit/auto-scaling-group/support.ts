import { type AutoScalingOptions, autoScalingFlipped, type LoggedCall, Simulator } from "../../simulator";
import { ModelStack, type ModelStackOptions, type Program } from "../../support/model-engine";

export const SECOND = 1_000;
export const MINUTE = 60_000;
export const OWNER_TAG = "pulumi-aws-orderly:owner";

/** AWS's undocumented behaviour both ways, for `describe.each`. Other tests have likely AWS with fresh reads. */
export const WORLDS: [string, Partial<AutoScalingOptions>][] = [
  ["contrary AWS", autoScalingFlipped],
  ["AWS with stale reads", { staleReadMs: 5 * SECOND }],
];

export const BASE = {
  minSize: 1,
  maxSize: 10,
  launchTemplate: { name: "app", version: "1" },
  vpcZoneIdentifiers: ["subnet-a"],
};

export const version = (number: number) => ({ launchTemplate: { name: "app", version: String(number) } });
export const tag = (key: string, value = "v", propagateAtLaunch = true) => ({ key, value, propagateAtLaunch });
export const targetGroup = (name: string | number) =>
  `arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/${name}/0123456789abcdef`;
export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
export const hook = (name: string, transition: "LAUNCHING" | "TERMINATING", more = {}) => ({
  name,
  lifecycleTransition: `autoscaling:EC2_INSTANCE_${transition}`,
  ...more,
});

/** One group, named "web" both in the program and at AWS. */
export const web =
  (args: object = {}, options: object = {}): Program =>
  ({ orderly }) =>
    void new orderly.AutoScalingGroup("web", { name: "web", ...BASE, ...args }, options);

/** Groups named g0, g1 and so on. */
export const many =
  (count: number, args: object | ((index: number) => object) = {}): Program =>
  ({ orderly }) => {
    for (let index = 0; index < count; index++) {
      const own = typeof args === "function" ? args(index) : args;
      new orderly.AutoScalingGroup(`g${index}`, { name: `g${index}`, ...BASE, ...own });
    }
  };

export const isRead = (call: LoggedCall) => /^(Describe|Get)/.test(call.action);

export function setUp(autoScaling: Partial<AutoScalingOptions> = {}, options?: ModelStackOptions) {
  const sim = new Simulator({ autoScaling });
  const stack = new ModelStack(sim, options);
  return {
    sim,
    stack,
    group: sim.autoScaling.group("web"),
    /** The actions of the writes since the last time that this was asked. */
    takeWrites() {
      const actions = sim.writes().map(({ action }) => action);
      sim.clearCalls();
      return actions;
    },
    /** An unchanged program shows no diff and writes nothing, before or after a refresh. */
    async expectSettled() {
      sim.clearCalls();
      expect((await stack.up()).changes).toEqual({});
      await stack.refresh();
      expect((await stack.up()).changes).toEqual({});
      expect(sim.writes()).toEqual([]);
    },
  };
}

export const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);
export const versionsIn = (group: { describe(): any }) =>
  group
    .describe()
    .Instances.filter((instance) => instance.LifecycleState === "InService")
    .map((instance) => instance.LaunchTemplate.Version);
export const tagsOf = (group: { describe(): any }) =>
  Object.fromEntries(group.describe().Tags.flatMap(({ Key, Value }) => (Key === OWNER_TAG ? [] : [[Key, Value]])));
