import { CloudFormation } from "@aws-sdk/client-cloudformation";
import { randomUUID } from "node:crypto";
import type { Settings } from "../settings";
import { answerTo, isRefused, type Probes, until } from "./probe";

/** In the region that FailIn names, the stack fails after FailAfter seconds. */
const template = (handle = "Handle") => `Parameters:
  Label: { Type: String, Default: none }
  Number: { Type: String, Default: 010 }
  Secret: { Type: String, Default: none, NoEcho: true }
  FailIn: { Type: String, Default: nowhere }
  FailAfter: { Type: String, Default: "60" }
Conditions:
  Fails: !Equals [!Ref FailIn, !Ref "AWS::Region"]
Resources:
  ${handle}: { Type: AWS::CloudFormation::WaitConditionHandle }
  NeverSignalled:
    Type: AWS::CloudFormation::WaitCondition
    Condition: Fails
    Properties: { Handle: !Ref ${handle}, Timeout: !Ref FailAfter }`;

export const given = (ParameterKey: string, ParameterValue = "given") => [{ ParameterKey, ParameterValue }];

export const inOu = (ou: string, Accounts?: string[]) => ({
  OrganizationalUnitIds: [ou],
  ...(Accounts && { Accounts, AccountFilterType: "INTERSECTION" as const }),
});

export function openStackSet(settings: Settings, StackSetName: string) {
  const { account, regions } = settings;
  const api = new CloudFormation({ region: regions[0] });
  const set = { StackSetName };
  const at = (...indexes: number[]) => ({ ...set, Accounts: [account], Regions: indexes.map((i) => regions[i]) });
  const rows = async () => (await api.listStackInstances(set)).Summaries!;
  const isOver = (status?: string) => ["SUCCEEDED", "FAILED", "STOPPED"].includes(status!);
  const operation = async (OperationId?: string) =>
    (await api.describeStackSetOperation({ ...set, OperationId })).StackSetOperation!;
  const ids: string[] = [];

  /** Notes the operation, so that `close` can wait for it. */
  const start = async (call: Promise<{ OperationId?: string }>) => {
    const { OperationId } = await call;
    ids.push(OperationId!);
    return OperationId!;
  };
  const ended = async (id: string) => (await until(async () => isOver((await operation(id)).Status)), id);
  const finish = async (call: Promise<{ OperationId?: string }>) => ended(await start(call));
  const create = (more = {}) => api.createStackSet({ ...set, TemplateBody: template(), ...more });
  return {
    api,
    set,
    at,
    rows,
    operation,
    start,
    ended,
    finish,
    create,
    regions,
    settings,
    results: async (OperationId: string) =>
      (await api.listStackSetOperationResults({ ...set, OperationId })).Summaries!,
    deploy: async (indexes: number[], more = {}) => (
      await create(more),
      finish(api.createStackInstances(at(...indexes)))
    ),
    row: async (index: number) => (await rows()).find(({ Region }) => Region === regions[index])!,
    describe: async () => (await api.describeStackSet(set)).StackSet!,
    async close() {
      if ((await answerTo(api.describeStackSet(set))) === "StackSetNotFoundException") return;
      for (const id of ids) await ended(id);
      // A suspended account's instance can only be let go of.
      for (const RetainStacks of [false, true]) {
        for (const [key, left] of Map.groupBy(
          await rows(),
          (row) => `${row.Region} ${row.OrganizationalUnitId ?? ""}`,
        )) {
          const [region, ou] = key.split(" ");
          const Accounts = left.map(({ Account }) => Account!);
          const where = ou ? { DeploymentTargets: inOu(ou, Accounts) } : { Accounts };
          await finish(api.deleteStackInstances({ ...set, ...where, Regions: [region], RetainStacks }));
        }
      }
      await api.deleteStackSet(set);
    },
  };
}

export type Bench = ReturnType<typeof openStackSet>;
export const MANAGED = { ManagedExecution: { Active: true } };
const valueOf = async (b: Bench, key: string) =>
  (await b.describe()).Parameters!.find(({ ParameterKey }) => ParameterKey === key)?.ParameterValue;

/** Deploys to two regions, and then a new template to the first alone. */
async function leaveOneBehind(b: Bench): Promise<string> {
  await b.deploy([0, 1]);
  return b.finish(b.api.updateStackSet({ ...b.at(0), TemplateBody: template("Other") }));
}

/** Starts an operation, and returns its id while it runs. */
const occupy = async (b: Bench, more = {}) => (await b.create(more), b.start(b.api.createStackInstances(b.at(0))));

export const stackSetProbes: Probes<Bench> = {
  async smallDefaultPages(b) {
    await b.create();
    for (let n = 0; n < 6; n++)
      await b.finish(b.api.updateStackSet({ ...b.set, TemplateBody: template(`Handle${n}`) }));
    return Boolean((await b.api.listStackSetOperations(b.set)).NextToken);
  },
  async instanceReadsLag(b) {
    await b.create();
    for (const index of b.regions.keys()) {
      const id = await b.start(b.api.createStackInstances(b.at(index)));
      if (!(await b.row(index))) return true;
      await b.ended(id);
    }
    return false;
  },
  async queuedUntilDrain(b) {
    const first = await occupy(b, { ...MANAGED, Parameters: given("FailIn", b.regions[0]) });
    const second = await b.start(b.api.createStackInstances(b.at(1)));
    await until(async () => (await b.operation(second)).Status !== "QUEUED");
    return (await b.operation(first)).Status !== "RUNNING";
  },
  async failedOperationGivesReason(b) {
    const id = await b.deploy([0], { Parameters: given("FailIn", b.regions[0]) });
    return Boolean((await b.operation(id)).StatusReason);
  },
  async leftOutKeepFailure(b) {
    await b.deploy([0, 1]);
    await b.finish(b.api.updateStackInstances({ ...b.at(1), ParameterOverrides: given("FailIn", b.regions[1]) }));
    await b.finish(b.api.updateStackSet({ ...b.at(0), TemplateBody: template("Other") }));
    return (await b.row(1)).StackInstanceStatus!.DetailedStatus === "FAILED";
  },
  async busyCheckedFirst(b) {
    const OperationId = await occupy(b);
    return (await answerTo(b.api.createStackInstances({ ...b.at(0), OperationId }))) === "OperationInProgressException";
  },
  async requestCheckedBeforeId(b) {
    const OperationId = await b.deploy([0]);
    const invalid = { ...b.at(0), OperationId, ParameterOverrides: given("Unknown") };
    return (await answerTo(b.api.createStackInstances(invalid))) === "ValidationError";
  },
  async busyMessageOmitsId(b) {
    const id = await occupy(b);
    const error = await b.start(b.api.createStackInstances(b.at(1))).catch((refusal) => refusal);
    return !error.message.includes(id);
  },
  async replaySucceeds(b) {
    const OperationId = await b.deploy([0]);
    return !(await isRefused(b.api.createStackInstances({ ...b.at(0), OperationId })));
  },
  async oldReplayIsStale(b) {
    const OperationId = await b.deploy([0]);
    await b.finish(b.api.createStackInstances(b.at(1)));
    return (await answerTo(b.api.createStackInstances({ ...b.at(0), OperationId }))) === "StaleRequestException";
  },
  async raceIsStale(b) {
    await occupy(b, MANAGED);
    return (await answerTo(b.start(b.api.createStackInstances(b.at(1))))) === "StaleRequestException";
  },
  async modifiedReplayIsNameTaken(b) {
    const token = { ClientRequestToken: randomUUID() };
    await b.create(token);
    await b.finish(b.api.updateStackSet({ ...b.set, TemplateBody: template("Other") }));
    return (await answerTo(b.create(token))) === "NameAlreadyExistsException";
  },
  async unknownRegionIsInvalidOperation(b) {
    await b.create();
    const call = b.api.createStackInstances({ ...b.at(), Regions: ["xx-nowhere-1"] });
    return (await answerTo(b.start(call))) === "InvalidOperationException";
  },
  async omittedUpdateFieldsReset(b) {
    await b.create({ Capabilities: ["CAPABILITY_IAM"] });
    await b.finish(b.api.updateStackSet({ ...b.set, TemplateBody: template("Other") }));
    return !(await b.describe()).Capabilities?.length;
  },
  async previousTemplateResetsParameters(b) {
    await b.create({ Parameters: given("Label") });
    await b.finish(b.api.updateStackSet({ ...b.set, UsePreviousTemplate: true, Description: "other" }));
    return (await valueOf(b, "Label")) !== "given";
  },
  async unlistedParametersKeepValues(b) {
    await b.create({ Parameters: given("Label") });
    await b.finish(b.api.updateStackSet({ ...b.set, UsePreviousTemplate: true, Parameters: given("Number") }));
    return (await valueOf(b, "Label")) === "given";
  },
  async instanceUpdateKeepsTemplate(b) {
    await leaveOneBehind(b);
    await b.finish(b.api.updateStackInstances(b.at(1)));
    return (await b.row(1)).Status === "OUTDATED";
  },
  leftOutTakeOperationId: async (b) => (await leaveOneBehind(b)) === (await b.row(1)).LastOperationId,
  async managedExecutionToggleDeploys(b) {
    await b.deploy([0]);
    const id = await b.finish(b.api.updateStackSet({ ...b.set, UsePreviousTemplate: true, ...MANAGED }));
    return (await b.row(0)).LastOperationId === id;
  },
  async progressCountsOmitted(b) {
    return Object.keys((await b.operation(await b.deploy([0]))).StatusDetails ?? {}).length <= 1;
  },
  async driftDetectionQueues(b) {
    await b.deploy([1], MANAGED);
    await b.start(b.api.createStackInstances(b.at(0)));
    return !(await isRefused(b.start(b.api.detectStackSetDrift(b.set))));
  },
  async driftDetectionKeepsOperationId(b) {
    const id = await b.deploy([0]);
    await b.finish(b.api.detectStackSetDrift(b.set));
    return (await b.row(0)).LastOperationId === id;
  },
  async stoppingFinishedSucceeds(b) {
    const OperationId = await b.deploy([0]);
    return !(await isRefused(b.api.stopStackSetOperation({ ...b.set, OperationId })));
  },
  templateGainsFinalNewline: async (b) => (await b.create(), (await b.describe()).TemplateBody!.endsWith("\n")),
  numbersKeepSpelling: async (b) => (await b.create(), (await valueOf(b, "Number")) === "010"),
  deletingMissingSetIs404: (b) => isRefused(b.api.deleteStackSet(b.set)),
  async deletingAbsentStackInstancesIs404(b) {
    await b.create();
    return isRefused(b.start(b.api.deleteStackInstances({ ...b.at(0), RetainStacks: false })));
  },
  async updateSkipsAbsentStackInstances(b) {
    await b.deploy([0]);
    return !(await isRefused(b.start(b.api.updateStackInstances(b.at(0, 1)))));
  },
  async stoppingQueuedIsRefused(b) {
    await occupy(b, MANAGED);
    const OperationId = await b.start(b.api.updateStackSet({ ...b.set, TemplateBody: template("Other") }));
    return isRefused(b.api.stopStackSetOperation({ ...b.set, OperationId }));
  },
  async regionOrderMustMatch(b) {
    await b.create();
    const OperationPreferences = { RegionOrder: b.regions };
    return isRefused(b.start(b.api.createStackInstances({ ...b.at(0), OperationPreferences })));
  },
  async noEchoOverridesVisible(b) {
    await b.create();
    await b.finish(b.api.createStackInstances({ ...b.at(0), ParameterOverrides: given("Secret") }));
    const { Account, Region } = await b.row(0);
    const where = { ...b.set, StackInstanceAccount: Account, StackInstanceRegion: Region };
    return (await b.api.describeStackInstance(where)).StackInstance!.ParameterOverrides![0].ParameterValue === "given";
  },
};
