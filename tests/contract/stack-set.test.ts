import type { Simulator } from "../simulator";
import { describeContract } from ".";
import { HOUR, pass } from "./scene";

const templateOf = (version: number) => `
Parameters:
  Seconds: { Type: String, Default: "0" }
Resources:
  Marker:
    Type: AWS::SSM::Parameter
    Properties: { Type: String, Value: version-${version}, Description: !Ref Seconds }
`;
const set = (sim: Simulator, name: string) => sim.cloudFormation.stackSet(name);

/** An update that keeps the parameter, however AWS treats an omitted one. */
function update(sim: Simulator, name: string, changes: object): void {
  set(sim, name).update({ Parameters: [{ ParameterKey: "Seconds", UsePreviousValue: "true" }], ...changes });
}

describeContract({
  className: "StackSet",
  createAction: "CreateStackSet",
  world: (stackMs, lagMs) => ({ cloudFormation: { stackMs, operationMs: 1_000, lagMs } }),
  args: ({ version, seconds, tags }) => ({
    templateBody: templateOf(version),
    parameters: seconds && { Seconds: String(seconds) },
    tags,
  }),
  blanks: { templateUrl: "", description: "", administrationRoleArn: "", executionRoleName: "", callAs: "" },
  rollsOut: true,
  finish(sim, name) {
    update(sim, name, {});
    pass(HOUR);
  },

  names: (sim, place) =>
    sim.cloudFormation
      .stackSets(place)
      .map(({ name }) => name)
      .sort(),
  find(sim, name, place) {
    const found = sim.cloudFormation.stackSet(name, place);
    const definition = found.definition();
    const versions = [definition, ...found.stackInstances()].map(({ template }) =>
      Number(/version-(\d+)/.exec(template)![1]),
    );
    return {
      identity: found.id,
      versions: [...new Set(versions)].sort(),
      seconds: Number(definition.parameters.Seconds) || undefined,
      tags: { ...definition.tags },
      serving: true,
      busy: found.isBusy(),
    };
  },
  create: (sim, name) => sim.cloudFormation.call("CreateStackSet", { StackSetName: name, TemplateBody: templateOf(1) }),
  delete: (sim, name) => set(sim, name).call("DeleteStackSet"),
  setSeconds: (sim, name, seconds) =>
    update(sim, name, { Parameters: [{ ParameterKey: "Seconds", ParameterValue: String(seconds) }] }),
  tag(sim, name, key, value) {
    const tags = { ...set(sim, name).definition().tags, [key]: value };
    update(sim, name, { Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })) });
  },
  setUndeclared(sim, name) {
    update(sim, name, { Description: "Theirs" });
    return () => set(sim, name).definition().description === "Theirs";
  },
  putToUse(sim, name) {
    const Accounts = ["222222222222", "333333333333", "444444444444"];
    set(sim, name).call("CreateStackInstances", { Accounts, Regions: ["us-east-1"] });
    pass(HOUR);
  },
});
