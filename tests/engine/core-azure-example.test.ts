// examples/azure-firewall-policy, as built by `node scripts/setup.js --examples`.
import path from "node:path";
import { Project } from "../support";
import { FakeAzure, POLICY_ID } from "../support/fake-azure";
import { CHECKOUT, link } from "../support/sandbox";

const EXAMPLE = path.join(CHECKOUT, "examples/azure-firewall-policy");
const TEAMS = Array.from({ length: 10 }, (_, index) => `team-${index + 1}`);

const azure = new FakeAzure();
afterAll(() => azure.close());

/** The example's own program, and any further groups. */
function program({ require }, example: string, more: Record<string, object>) {
  require(`${example}/dist/index.js`);
  const { RuleCollectionGroup } = require(`${example}/dist/rule-collection-group.js`);
  for (const [name, args] of Object.entries(more)) new RuleCollectionGroup(name, args);
}

let created, previewed, refreshed, troubled, mended, destroyed;

beforeAll(async () => {
  const env = await azure.listen();
  // A change is always over by the second look, so a busy machine cannot time one out. Ten take several timeouts.
  azure.operationMs = 300;
  const project = await Project.create({
    endpoint: "http://127.0.0.1:9",
    env,
    parallel: 16,
    config: {
      "firewall:policyId": POLICY_ID,
      "firewall:endpoint": azure.endpoint,
      "firewall:timeout": "500ms",
      "orderly:operationPreferences": { pollInterval: "350ms" },
    },
  });
  link(path.join(project.directory, "node_modules/azure-firewall-policy"), EXAMPLE);
  const report = (result) => ({
    result,
    writes: azure.writes.splice(0),
    groups: JSON.parse(JSON.stringify(Object.fromEntries(azure.groups))),
    state: project.state(),
  });

  azure.outsiderRefusals = 5;
  created = report(await project.program(program, EXAMPLE, {}).up());
  previewed = report(await project.preview());

  const nameOf = (team: number) => created.state[`team-${team}`].outputs.name;
  azure.operationMs = 0;
  azure.groups.get(nameOf(1)).ruleCollections[0].rules[0].destinationPorts = ["*"];
  azure.groups.get(nameOf(2)).provisioningState = "Failed";
  azure.groups.delete(nameOf(3));
  refreshed = report(await project.refresh());

  azure.failing.add(nameOf(2));
  azure.held.add(nameOf(3));
  azure.groups.set("theirs", { priority: 100, ruleCollections: [] });
  const taken = {
    firewallPolicyId: POLICY_ID,
    endpoint: azure.endpoint,
    name: "theirs",
    priority: 200,
    ruleCollections: [],
  };
  const run = project.program(program, EXAMPLE, { taken }).start("up", "--continue-on-error");
  await run.until((soFar) => soFar.errors("team-3"));
  azure.held.clear();
  troubled = report(await run.done);

  azure.failing.clear();
  mended = report(await project.program(program, EXAMPLE, {}).up(`--replace=${created.state["team-4"].urn}`));
  destroyed = report(await project.destroy());
});

test("ten groups, each with a timeout that fits one change, all succeed", () => {
  expect(created.result.changes).toEqual(Object.fromEntries(TEAMS.map((team) => [team, "create"])));
  expect(Object.values(created.groups)).toMatchObject(TEAMS.map(() => ({ provisioningState: "Succeeded" })));
  expect(created.result.statuses()).toContainEqual(expect.stringMatching(/^number \d in line for policy main/));
});

test("they outwait an outsider, and never collide with each other", () => {
  expect(created.writes.map(({ status }) => status)).toEqual([...Array(5).fill(409), ...Array(10).fill(201)]);
  expect(created.result.errors()).toBe("");
});

test("a second preview shows no diff", () => {
  expect(previewed.result.changes).toEqual({});
});

test("a refresh finds drift, a failed group and a deleted one, and is not misled by Azure's blanks", () => {
  expect(refreshed.result.changes).toEqual({ "team-1": "update", "team-2": "update", "team-3": "delete" });
  expect(refreshed.writes).toEqual([]);
});

test("an update undoes drift", () => {
  const group = troubled.groups[created.state["team-1"].outputs.name];
  expect(group.ruleCollections[0].rules[0].destinationPorts).toEqual(["443"]);
});

test("a failed operation and one that outlasts its timeout are errors, which the next run mends", () => {
  expect(troubled.result.failed).toEqual(["taken", "team-2", "team-3"]);
  expect(troubled.result.errors("team-2")).toContain("A firewall faulted");
  expect(troubled.result.errors("team-3")).toMatch(/Timed out .* Last seen: Azure is applying the change/);
  expect(mended.result.changes).toEqual({ "team-2": "update", "team-3": "update", "team-4": "replace" });
});

test("someone else's group is not overwritten", () => {
  expect(troubled.result.errors("taken")).toContain('named "theirs" already exists');
  expect(troubled.groups.theirs.priority).toBe(100);
});

test("--replace does not delete the group that it has just written", () => {
  expect(mended.result.warnings("team-4")).toContain("Kept");
  expect(Object.keys(mended.groups)).toHaveLength(11);
});

test("destroy removes the ten, and nothing else", () => {
  expect([Object.keys(destroyed.groups), destroyed.state]).toEqual([["theirs"], {}]);
  expect(destroyed.writes.map(({ status }) => status)).toEqual(Array(10).fill(202));
});
