import { cloudFormationFlipped, Simulator } from "../../simulator";
import { type CloudFormationOptions, REGIONS } from "../../simulator/cloudformation/settings";
import { ModelStack, type ModelStackOptions } from "../../support/model-engine";

export const SECOND = 1_000;
export const MINUTE = 60_000;

export const [A, B, C, D] = ["222222222222", "333333333333", "444444444444", "555555555555"];
export const [r1, r2, r3] = REGIONS;
export const regions = (count: number) => REGIONS.slice(0, count);
export const accounts = (count: number) => Array.from({ length: count }, (_, index) => String(7e11 + index));

export const ROLE_FAILURE = "Account should have 'Execution' role with trust relationship to Role 'Administration'.";

export const template = (version: string | number = 1) => `
Parameters:
  Size: { Type: String, Default: small }
  Password: { Type: String, NoEcho: true, Default: none }
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties: { Type: String, Value: version-${version} }
`;

export const SERVICE_MANAGED = { permissionModel: "SERVICE_MANAGED", autoDeployment: { enabled: false } };
export const AUTO_DEPLOYED = { permissionModel: "SERVICE_MANAGED", autoDeployment: { enabled: true } };
export const FAST = {
  maxConcurrentPercentage: 100,
  concurrencyMode: "SOFT_FAILURE_TOLERANCE",
  regionConcurrencyType: "PARALLEL",
};

/** For `describe.each`: what AWS does not document, each way round. */
export const WORLDS: [string, CloudFormationOptions][] = [
  ["as AWS likely behaves", {}],
  ["with every unconfirmed fact reversed, and stale lists", cloudFormationFlipped],
];

/** Instance resources by name. One with `regions` or `accounts` is a StackInstances; `options` are Pulumi's. */
export type Instances = Record<string, any>;

export function declare(orderly, instances: Instances, link: object) {
  for (const [name, { options, ...args }] of Object.entries(instances)) {
    const Class = "regions" in args || "accounts" in args ? orderly.StackInstances : orderly.StackSetInstance;
    new Class(name, { ...link, ...args }, options);
  }
}

/** A program with the set "set", named "baseline", and its instances. */
export const program =
  ({ options, ...args }: any = {}, instances: Instances = {}) =>
  ({ orderly }) => {
    const stackSet = new orderly.StackSet("set", { name: "baseline", templateBody: template(), ...args }, options);
    declare(orderly, instances, { stackSet });
  };

/** A program with instances of a set that is managed elsewhere. */
export const onlyInstances =
  (instances: Instances) =>
  ({ orderly }) =>
    declare(orderly, instances, { stackSetName: "baseline" });

export const at = (accountId: string, stackSetInstanceRegion: string, more?: object) => ({
  accountId,
  stackSetInstanceRegion,
  ...more,
});

/** One single instance for each region, named after it. */
export const perRegion = (count: number, more: (index: number) => object = () => ({})): Instances =>
  Object.fromEntries(regions(count).map((region, index) => [region, at(A, region, more(index))]));

export const inOus = (organizationalUnitIds: string[], accountFilterType?: string, accounts?: string[]) => ({
  deploymentTargets: { organizationalUnitIds, accountFilterType, accounts },
});

export const keys = (accounts: string[], regions: string[]) =>
  accounts.flatMap((account) => regions.map((region) => `${account}/${region}`)).sort();

/** An empty stack, and a CloudFormation that takes 10 s for a stack and 2 s for an operation. */
export function setUp(world: CloudFormationOptions = {}, options?: ModelStackOptions) {
  const sim = new Simulator({ cloudFormation: { stackMs: 10 * SECOND, operationMs: 2 * SECOND, ...world } });
  const stack = new ModelStack(sim, options);
  const set = () => sim.cloudFormation.stackSet();
  let taken = 0;
  const catchUp = () => jest.advanceTimersByTimeAsync(world.lagMs ?? 0);

  return {
    sim,
    stack,
    set,
    catchUp,
    cfn: sim.cloudFormation,
    org: sim.organizations,
    outputs: (name: string) => stack.state()[name].outputs,
    stackIds: () =>
      Object.fromEntries(
        set()
          .stackInstances()
          .map((cell) => [`${cell.account}/${cell.region}`, cell.stackId]),
      ),

    /** Each instance's template version, by `account/region`. */
    versions: () =>
      Object.fromEntries(
        set()
          .stackInstances()
          .map((cell) => [`${cell.account}/${cell.region}`, /version-(\w+)/.exec(cell.template ?? "")?.[1]]),
      ),

    /** The operations since this was last called, each as its call and the instances that it reached. */
    takeOperations(handle = set()): [string, string[]][] {
      const all = handle.operations();
      return all
        .slice(taken, (taken = all.length))
        .map(({ source, targets }) => [
          source.replace("StackInstances", ""),
          targets.map(({ account, region }) => `${account}/${region}`).sort(),
        ]);
    },

    /** The last program shows no diff, before or after a refresh, and writes nothing. */
    async expectSettled() {
      await catchUp();
      sim.clearCalls();
      expect((await stack.preview()).changes).toEqual({});
      await stack.refresh();
      expect((await stack.up()).changes).toEqual({});
      expect(sim.writes()).toEqual([]);
    },
  };
}

/** A and B are in `parent`, B through `child`; C is in `other`; D is directly under the root. */
export function inOrganization(world = {}) {
  const context = setUp(world);
  const { org } = context;
  const [parent, other] = [org.addOu(), org.addOu()];
  const child = org.addOu(parent);
  org.addAccount(A, parent);
  org.addAccount(B, child);
  org.addAccount(C, other);
  org.addAccount(D);
  return { ...context, parent, child, other, root: org.rootId };
}

export const covering = (targets: object, set: object = SERVICE_MANAGED) =>
  program(set, { all: { regions: [r1], ...targets } });

export const statusesOf = (set) => new Set(set.stackInstances().map(({ status }) => status));
