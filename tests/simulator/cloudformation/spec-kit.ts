// What the specifications in this folder share: a fresh simulator on fake timers, reached through the real SDK.
import { CloudFormation } from "@aws-sdk/client-cloudformation";
import { Simulator } from "..";
import { connectInProcess } from "../in-process";
import type { Switches } from "./switches";

export const [A, B, C] = ["222222222222", "333333333333", "444444444444"];
export const [EAST, WEST] = ["us-east-1", "eu-west-1"];
export const TEMPLATE = `
Parameters:
  Size: { Type: Number, Default: 1 }
  Token: { Type: String, Default: hidden, NoEcho: true }
Resources:
  Topic: { Type: AWS::SNS::Topic, Properties: { DisplayName: !Ref Size } }`;
export const MANAGED = { ManagedExecution: { Active: true } };
export const PARALLEL = { RegionConcurrencyType: "PARALLEL" };
export const named = { StackSetName: "baseline" };

export const clientConfig = (accessKeyId = "test", region = EAST) => ({
  endpoint: "http://127.0.0.1",
  region,
  maxAttempts: 1,
  credentials: { accessKeyId, secretAccessKey: "test" },
});
export const api = new CloudFormation(clientConfig());

export let sim: Simulator;
let disconnect: () => void;
beforeEach(() => {
  jest.useFakeTimers();
  sim = new Simulator({ cloudFormation: { stackMs: 10_000, operationMs: 2000 } });
  disconnect = connectInProcess(sim);
});
afterEach(() => {
  disconnect();
  jest.useRealTimers();
});

export const pass = (seconds: number) => jest.advanceTimersByTime(seconds * 1000);
export const flip = (name: keyof Switches) => sim.cloudFormation.configure({ switches: { [name]: true } });
export const set = () => sim.cloudFormation.stackSet();
export const refused = (call: Promise<unknown>, name: string, httpStatusCode = 400) =>
  expect(call).rejects.toMatchObject({ name, $metadata: { httpStatusCode } });

const idOf = async (call: Promise<{ OperationId?: string }>) => (await call).OperationId!;
export const createSet = (input = {}) => api.createStackSet({ ...named, TemplateBody: TEMPLATE, ...input });
export const updateSet = (input = {}) => idOf(api.updateStackSet({ ...named, ...input }));
export const create = (input: any) => idOf(api.createStackInstances({ ...named, ...input }));
export const update = (input: any) => idOf(api.updateStackInstances({ ...named, ...input }));
export const remove = (input: any) => idOf(api.deleteStackInstances({ ...named, RetainStacks: false, ...input }));
export const at = (Accounts: string[], Regions = [EAST], OperationPreferences?: object) => ({
  Accounts,
  Regions,
  OperationPreferences,
});

export const describeSet = async () => (await api.describeStackSet(named)).StackSet!;
export const operation = async (OperationId: string) =>
  (await api.describeStackSetOperation({ ...named, OperationId })).StackSetOperation!;
export const statuses = (...ids: string[]) => Promise.all(ids.map(async (id) => (await operation(id)).Status));
export const results = async (OperationId: string) =>
  (await api.listStackSetOperationResults({ ...named, OperationId })).Summaries!;
export const outcomes = async (id: string) => (await results(id)).map(({ Status }) => Status);
export const instances = async (input = {}) => (await api.listStackInstances({ ...named, ...input })).Summaries!;
export const instance = async (StackInstanceAccount: string, StackInstanceRegion = EAST) =>
  (await api.describeStackInstance({ ...named, StackInstanceAccount, StackInstanceRegion })).StackInstance!;

/** Lets an operation run to its end, and returns its id. */
export async function finished(started: Promise<string>): Promise<string> {
  const id = await started;
  pass(86_400);
  return id;
}
