// The runs that wrote half-done.json. Both are frozen: if their test fails, mend the package.
import { launchErrors, type Simulator } from "../../../simulator";
import type { Scenario } from "../half-done";

const [A, B, C] = ["222222222222", "333333333333", "444444444444"];
const REGION = "eu-west-1";
const TARGET_GROUP = "arn:aws:elasticloadbalancing:us-east-1:111111111111:targetgroup/web/0123456789abcdef";

/** A program, and what AWS must hold once it is deployed. */
type Version = Scenario["after"];

function group(args: object, holds: object): Version {
  const base = { minSize: 2, maxSize: 4, launchTemplate: { name: "app", version: "1" } };
  const unchanged = { versions: ["1", "1"], cooldown: 300, tags: {}, metrics: [], suspended: [], targetGroups: [] };
  return {
    program: ({ orderly }) =>
      void new orderly.AutoScalingGroup("it", { ...base, vpcZoneIdentifiers: ["subnet-a"], ...args }),
    holds: [{ ...unchanged, ...holds }],
  };
}

function groupsIn({ autoScaling }: Simulator) {
  return autoScaling.groupNames().map((name) => {
    const live = autoScaling.group(name).describe();
    const inService = live.Instances.filter(({ LifecycleState }) => LifecycleState === "InService");
    const refreshed = autoScaling.group(name).refreshes.filter(({ Status }) => Status === "Successful").length;
    return {
      versions: inService.map(({ LaunchTemplate }) => LaunchTemplate.Version),
      cooldown: live.DefaultCooldown,
      tags: usersTags(live.Tags.map(({ Key, Value }) => [Key, Value])),
      metrics: live.EnabledMetrics.map(({ Metric }) => Metric),
      suspended: live.SuspendedProcesses.map(({ ProcessName }) => ProcessName),
      targetGroups: live.TargetGroupARNs,
      warmPool: live.WarmPoolConfiguration?.MinSize,
      // Only a change that leaves no other trace on the instances needs the count.
      refreshed: live.Tags.some(({ Value }) => Value === "rotated") ? refreshed : undefined,
    };
  });
}

function fleet(args: object, holds: object): Version {
  const base = { imageName: "office", instanceType: "stream.standard.small", vpcConfig: { subnetIds: ["subnet-a"] } };
  return {
    program: ({ orderly }) =>
      void new orderly.AppStreamFleet("it", { ...base, computeCapacity: { desiredInstances: 2 }, ...args }),
    holds: [{ state: "RUNNING", size: 2, instanceType: base.instanceType, securityGroups: [], tags: {}, ...holds }],
  };
}

function fleetsIn({ appStream }: Simulator) {
  return appStream.fleetNames().map((name) => {
    const live = appStream.fleet(name).describe();
    return {
      state: live.State,
      size: live.ComputeCapacityStatus.Desired,
      instanceType: live.InstanceType,
      displayName: live.DisplayName || undefined,
      securityGroups: live.VpcConfig.SecurityGroupIds ?? [],
      tags: usersTags(Object.entries(appStream.fleet(name).tags)),
    };
  });
}

/** The owner tag stays for good. Any other tag of the package's marks work under way, and must go with it. */
const usersTags = (tags: string[][]) => Object.fromEntries(tags.filter(([key]) => key !== "pulumi-aws-orderly:owner"));

interface SetOptions {
  version?: number;
  args?: object;
  single?: boolean;
  instanceArgs?: object;
  password?: string;
}

function set(accounts: string[], { version = 1, args, single, instanceArgs, password }: SetOptions = {}): Version {
  const templateBody = `
Parameters:
  Password: { Type: String, NoEcho: true, Default: none }
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties: { Type: String, Value: version-${version} }
`;
  return {
    program({ orderly, pulumi }) {
      const stackSet = new orderly.StackSet("set", { templateBody, ...args });
      const Password = password?.startsWith("hush-") ? pulumi.secret(password) : password;
      const shared = { stackSet, parameterOverrides: Password && { Password }, ...instanceArgs };
      if (single) new orderly.StackSetInstance("it", { ...shared, accountId: A, stackSetInstanceRegion: REGION });
      else if (accounts.length > 0) new orderly.StackInstances("it", { ...shared, accounts, regions: [REGION] });
    },
    holds: [{ version, stacks: accounts.map((account) => `${account} CURRENT ${version} ${password ?? "none"}`) }],
  };
}

function setsIn({ cloudFormation }: Simulator) {
  const versionOf = (template = "") => Number(/version-(\d+)/.exec(template)?.[1]);
  return cloudFormation.stackSets().map((live) => ({
    version: versionOf(live.definition().template),
    stacks: live
      .stackInstances()
      .map((each) => `${each.account} ${each.status} ${versionOf(each.template)} ${each.parameters?.Password}`)
      .sort(),
  }));
}

const NOTHING: Version = { program() {}, holds: [] };
const V2 = { launchTemplate: { name: "app", version: "2" } };
const ON_V2 = { versions: ["2", "2"] };
const REFRESHING = { instanceRefresh: { preferences: { instanceWarmup: 1 } } };
const tagged = (value: string) => ({ tags: [{ key: "key", value, propagateAtLaunch: true }] });
const ON_TAGS = { instanceRefresh: { ...REFRESHING.instanceRefresh, triggers: ["tag"] } };
const LARGER = { instanceType: "stream.standard.large" };
const STAGED = { rollout: [{ accounts: [A], bakeTime: "10s" }, { accounts: [B] }] };
const TOLERANT = { operationPreferences: { failureToleranceCount: 1 } };

const badImage = (sim: Simulator) => sim.autoScaling.failLaunches({ version: 2, message: launchErrors.missingImage });
const failIn = (account: string, more?: object) => (sim: Simulator) =>
  sim.cloudFormation.fail({ account, reason: "Bucket already exists", ...more });

export const SCENARIOS: Record<string, Scenario> = {
  "a group that could not launch": {
    observe: groupsIn,
    before: NOTHING,
    after: group(V2, ON_V2),
    trouble: badImage,
    stateShows: "owesCapacity",
  },
  "a group's unanswered create": {
    observe: groupsIn,
    before: NOTHING,
    after: group({}, {}),
    outage: { after: "CreateAutoScalingGroup" },
    stateShows: "incomplete",
  },
  "a new group with lists still to send": {
    observe: groupsIn,
    before: NOTHING,
    after: group(
      { enabledMetrics: ["GroupMinSize"], suspendedProcesses: ["AZRebalance"], warmPool: { minSize: 1 } },
      { metrics: ["GroupMinSize"], suspended: ["AZRebalance"], warmPool: 1 },
    ),
    outage: { before: "EnableMetricsCollection" },
    stateShows: "unsent",
  },
  "a group's unanswered update": {
    observe: groupsIn,
    before: group({}, {}),
    after: group({ defaultCooldown: 60 }, { cooldown: 60 }),
    outage: { after: "UpdateAutoScalingGroup" },
    stateShows: "unconfirmed",
  },
  "a group's unanswered attachment": {
    observe: groupsIn,
    before: group({}, {}),
    after: group(
      { targetGroupArns: [TARGET_GROUP], ...tagged("a") },
      { targetGroups: [TARGET_GROUP], tags: { key: "a" } },
    ),
    outage: { after: "AttachLoadBalancerTargetGroups" },
    stateShows: "incomplete",
  },
  "a group that is owed an instance refresh": {
    observe: groupsIn,
    before: group({ ...ON_TAGS, ...tagged("a") }, { tags: { key: "a" } }),
    after: group({ ...ON_TAGS, ...tagged("rotated") }, { tags: { key: "rotated" }, refreshed: 1 }),
    outage: { before: "StartInstanceRefresh" },
    stateShows: "owesRefresh",
  },
  "a group whose instance refresh is still running": {
    observe: groupsIn,
    before: group(REFRESHING, {}),
    after: group({ ...REFRESHING, ...V2 }, ON_V2),
    outage: { after: "StartInstanceRefresh", answered: true },
    stateShows: "refreshId",
  },
  "a group whose instance refresh failed": {
    observe: groupsIn,
    before: group(REFRESHING, {}),
    after: group({ ...REFRESHING, ...V2 }, ON_V2),
    trouble: badImage,
    stateShows: "owesRefresh",
  },
  "a group that awaits deletion beside its failed replacement": {
    observe: groupsIn,
    before: group({ name: "blue" }, {}),
    after: group({ name: "green", ...V2 }, ON_V2),
    trouble: badImage,
    stateShows: '"delete":true',
  },

  "a fleet that could not start": {
    observe: fleetsIn,
    before: NOTHING,
    after: fleet({}, {}),
    trouble: (sim) => sim.appStream.reportErrors({ errors: ["IMAGE_NOT_FOUND"] }),
    stateShows: "owesStart",
  },
  "a fleet's unanswered create": {
    observe: fleetsIn,
    before: NOTHING,
    after: fleet({}, {}),
    outage: { after: "CreateFleet" },
    stateShows: "unansweredAt",
  },
  "a fleet that was stopped for an update": {
    observe: fleetsIn,
    before: fleet({}, {}),
    after: fleet(LARGER, LARGER),
    outage: { after: "StopFleet", answered: true },
    stateShows: "owesStart",
  },
  "a running fleet's unanswered update": {
    observe: fleetsIn,
    before: fleet({}, {}),
    after: fleet({ displayName: "Desks" }, { displayName: "Desks" }),
    outage: { after: "UpdateFleet" },
    stateShows: "inDoubt",
  },
  "a stopped fleet's unanswered security groups": {
    observe: fleetsIn,
    before: fleet({}, {}),
    after: fleet({ vpcConfig: { subnetIds: ["subnet-a"], securityGroupIds: ["sg-a"] } }, { securityGroups: ["sg-a"] }),
    outage: { after: "UpdateFleet" },
    stateShows: "sentGroups",
  },

  "a stack set's unanswered create": {
    observe: setsIn,
    before: NOTHING,
    after: set([]),
    outage: { after: "CreateStackSet" },
    stateShows: "incomplete",
  },
  "a single stack instance that failed": {
    observe: setsIn,
    before: set([]),
    after: set([A], { single: true }),
    trouble: failIn(A),
    stateShows: "incomplete",
  },
  "stack instances of which one failed": {
    observe: setsIn,
    before: set([]),
    after: set([A, B, C]),
    trouble: failIn(B),
    stateShows: "incomplete",
  },
  "a removal that was put off by a failure": {
    observe: setsIn,
    before: set([A, C]),
    after: set([B, C]),
    trouble: failIn(B),
    stateShows: "leaving",
  },
  "a removal that was put off by a tolerated failure": {
    observe: setsIn,
    before: set([A, C], { instanceArgs: TOLERANT }),
    after: set([B, C], { instanceArgs: TOLERANT }),
    trouble: failIn(B),
    stateShows: "edits",
  },
  "a rollout that its first wave halted": {
    observe: setsIn,
    before: set([A, B, C], { args: STAGED }),
    after: set([A, B, C], { args: STAGED, version: 2 }),
    trouble: failIn(A, { template: "version-2" }),
    stateShows: "incomplete",
  },
  "a rollout that its second wave halted": {
    observe: setsIn,
    before: set([A, B, C], { args: STAGED }),
    after: set([A, B, C], { args: STAGED, version: 2 }),
    trouble: failIn(B, { template: "version-2" }),
    stateShows: "incomplete",
  },
  "a failure that quotes a former secret": {
    observe: setsIn,
    before: set([A], { password: "hush-swordfish" }),
    after: set([A], { password: "plain" }),
    trouble: failIn(A, { verb: "update", reason: "Cannot change the password from hush-swordfish" }),
    stateShows: "formerSecrets",
  },
};
