// A stack set and its instances, as data: how they start, how they are edited, and what they declare.
import type { Random } from "../random";
import { aliasesOf, type Editor, type Edits, GATES, type Named, newNamed, rename, replace } from "./edit";

export const REGIONS = ["us-east-1", "eu-west-1", "ap-south-1"];
const [A, B, C, D] = ["222222222222", "333333333333", "444444444444", "555555555555"];
const [APPS, DATA, NESTED] = ["ou-root-apps0000", "ou-root-data0000", "ou-root-nested00"];
export const CANARY = { ou: "ou-root-canary00", account: "666666666666", region: REGIONS[0] };
/** Where someone else keeps an instance of the same set. */
export const GUEST = { ou: "ou-root-guest000", account: "777777777777", region: REGIONS[0] };

export const ORGANIZATION = [
  { ou: APPS, accounts: [A, B] },
  { ou: DATA, accounts: [C] },
  { ou: NESTED, accounts: [D], parent: DATA },
  ...[CANARY, GUEST].map(({ ou, account }) => ({ ou, accounts: [account] })),
] as { ou: string; accounts: string[]; parent?: string }[];

/** Room for a single instance's own operations, but not for a wait behind an outsider's long one. */
export const TIMEOUT_SECONDS = 90;

interface Targets {
  regions: string[];
  accounts?: string[];
  ous?: string[];
  filter?: "INTERSECTION" | "DIFFERENCE";
}

/** A StackInstances or a StackSetInstance. */
interface Holder {
  label: string;
  bulk: boolean;
  targets: Targets;
  override?: string;
}

export interface SetPart extends Named {
  serviceManaged: boolean;
  autoDeployment: boolean;
  managedExecution: boolean;
  pace: keyof typeof PACES;
  staged: boolean;
  timeouts: boolean;
  version: number;
  release: number;
  holders: Holder[];
}

const PACES = {
  default: undefined,
  "one at a time": { maxConcurrentCount: 1 },
  wide: { maxConcurrentPercentage: 100, concurrencyMode: "SOFT_FAILURE_TOLERANCE", regionConcurrencyType: "PARALLEL" },
};

const accountsUnder = (ous: string[]) =>
  ORGANIZATION.filter(({ ou, parent }) => ous.includes(ou) || ous.includes(parent!)).flatMap(
    ({ accounts }) => accounts,
  );

function cellsOf({ regions, accounts = [], ous, filter }: Targets): string[] {
  const passes = (account: string) => accounts.includes(account) === (filter === "INTERSECTION");
  const reached = ous ? accountsUnder(ous).filter(passes) : accounts;
  return reached.flatMap((account) => regions.map((region) => `${account}/${region}`));
}

function holdersOf({ staged, serviceManaged, holders }: SetPart): Holder[] {
  const where = serviceManaged ? { ous: [CANARY.ou] } : { accounts: [CANARY.account] };
  const canary = { label: "canary", bulk: false, targets: { ...where, regions: [CANARY.region] } };
  return staged ? [canary, ...holders] : holders;
}

/** The value of the parameter Size in each declared instance, by `account/region`. */
export function declaredCells(set: SetPart): Map<string, string> {
  return new Map(
    holdersOf(set).flatMap(({ targets, override = "small" }) => cellsOf(targets).map((key) => [key, override])),
  );
}

function anyTargets(serviceManaged: boolean, bulk: boolean, random: Random): Targets {
  const choose = (items: string[]) => (bulk ? random.some(items) : [random.pick(items)]);
  const regions = choose(REGIONS);
  if (!serviceManaged) return { regions, accounts: choose([A, B, C, D]) };
  const ous = random.pick([[APPS], [DATA], [NESTED], [APPS, NESTED], [APPS, DATA]]);
  const filter = random.pick([undefined, undefined, "INTERSECTION", "DIFFERENCE"] as const);
  return { regions, ous, filter, accounts: filter && choose(accountsUnder(ous)) };
}

/** Targets that no other holder has, if a few tries find some. */
function freeTargets(set: SetPart, holder: Pick<Holder, "bulk">, random: Random): Targets | undefined {
  const taken = set.holders.filter((other) => other !== holder).flatMap(({ targets }) => cellsOf(targets));
  return Array.from({ length: 8 }, () => anyTargets(set.serviceManaged, holder.bulk, random)).find((targets) => {
    const cells = cellsOf(targets);
    return cells.length > 0 && !cells.some((key) => taken.includes(key));
  });
}

function addHolder(set: SetPart, { random, fresh }: Editor): void {
  const bulk = random.chance(0.3);
  const targets = freeTargets(set, { bulk }, random);
  const override = random.chance(0.25) ? "large" : undefined;
  if (targets) set.holders.push({ label: `instances${fresh()}`, bulk, targets, override });
}

export function newSet(editor: Editor): SetPart {
  const { random } = editor;
  const set: SetPart = {
    ...newNamed("set", editor),
    serviceManaged: random.chance(0.45),
    autoDeployment: random.chance(0.4),
    managedExecution: random.chance(0.5),
    pace: random.pick(["default", "default", "one at a time", "wide"] as const),
    staged: random.chance(0.3),
    timeouts: random.chance(0.35),
    version: 0,
    release: 0,
    holders: [],
  };
  for (let count = random.between(2, 5); count > 0; count--) addHolder(set, editor);
  return set;
}

const onHolder = (edit: (holder: Holder, editor: Editor, set: SetPart) => unknown) => (set: SetPart, editor: Editor) =>
  set.holders.length > 0 && edit(editor.random.pick(set.holders), editor, set);

const retarget = onHolder((holder, { random }, set) => {
  holder.targets = freeTargets(set, holder, random) ?? holder.targets;
});

export const setEdits: Edits<SetPart> = {
  revisions: {
    "new template": (set, { fresh }) => (set.version = fresh()),
    "new parameter": (set, { fresh }) => (set.release = fresh()),
    "new override": onHolder((holder, { fresh }) => (holder.override = `size${fresh()}`)),
  },
  others: {
    "add instances": addHolder,
    "edit targets": retarget,
    "edit targets twice": (set, editor) => [retarget(set, editor), retarget(set, editor)],
    "swap targets": onHolder((holder, { random }, set) => {
      const other = random.pick(set.holders.filter(({ bulk }) => bulk === holder.bulk));
      [holder.targets, other.targets] = [other.targets, holder.targets];
    }),
    "clear an override": onHolder((holder) => delete holder.override),
    "rename instances": onHolder((holder, { fresh }) => (holder.label = `instances${fresh()}`)),
    "remove instances": onHolder((holder, _, set) => set.holders.splice(set.holders.indexOf(holder), 1)),
    "switch managed execution": (set) => (set.managedExecution = !set.managedExecution),
    "rename the set": rename,
    "replace the set": replace,
  },
};

export const templateOf = (version: number) => `
Parameters:
  Size: { Type: String, Default: small }
  Release: { Type: String }
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties: { Type: String, Value: version-${version} }
Outputs:
  Runs: { Value: !Sub "${version} \${Release} \${Size}" }
`;

export function declareSet(orderly: any, set: SetPart, gated?: boolean, readsStacks?: boolean): void {
  const waves = [
    { accounts: [CANARY.account], bakeTime: "5s" },
    set.serviceManaged ? { organizationalUnitIds: [DATA] } : { accounts: [A, C], regions: REGIONS.slice(0, 2) },
  ];
  const stackSet = new orderly.StackSet(
    set.labels[0],
    {
      name: set.name,
      description: set.id,
      templateBody: templateOf(set.version),
      parameters: { Release: String(set.release) },
      managedExecution: { active: set.managedExecution },
      operationPreferences: { ...PACES[set.pace], ...(gated && { ...GATES, rollbackOnFailure: true }) },
      ...(readsStacks && { memberRoleName: "Reader", driftDetection: {} }),
      rollout: set.staged ? waves : undefined,
      ...(set.serviceManaged && {
        permissionModel: "SERVICE_MANAGED",
        autoDeployment: { enabled: set.autoDeployment },
      }),
    },
    aliasesOf(set),
  );

  const limit = `${TIMEOUT_SECONDS}s`;
  const customTimeouts = set.timeouts ? { create: limit, update: limit, delete: limit } : undefined;
  // A rollout refuses to start while its first wave is empty, so the canary is made first.
  let dependsOn: unknown;
  for (const { label, bulk, targets, override } of holdersOf(set)) {
    const { regions, accounts, ous, filter } = targets;
    const args = {
      stackSet,
      readOutputs: readsStacks,
      parameterOverrides: override && { Size: override },
      deploymentTargets: ous && { organizationalUnitIds: ous, accounts, accountFilterType: filter },
    };
    const bare = ous ? undefined : accounts;
    const single = { ...args, accountId: bare?.[0], stackSetInstanceRegion: regions[0] };
    const resource = bulk
      ? new orderly.StackInstances(label, { ...args, accounts: bare, regions }, { dependsOn })
      : new orderly.StackSetInstance(label, single, { dependsOn, customTimeouts });
    if (label === "canary") dependsOn = resource;
  }
}

export const labelsOfSet = (set: SetPart) => [set.labels[0], ...holdersOf(set).map(({ label }) => label)];
