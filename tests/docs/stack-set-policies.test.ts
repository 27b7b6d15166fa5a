// Holds docs/iam.md to the calls that the stack-set resources make.
import { Simulator } from "../simulator";
import { ModelStack, type Program } from "../support/model-engine";
import { filesIn, firstColumn, read, section } from "./pages";

const PAGE = "docs/iam.md";
const policyOf = (heading: string) =>
  new Set<string>(JSON.parse(/```json\n([^`]+)/.exec(section(PAGE, heading))![1]).Statement[0].Action);
const POLICY = policyOf("Stack sets");
const FEATURES = firstColumn(section(PAGE, "What each feature adds"));
const ORGANIZATIONS = new Set(firstColumn(section(PAGE, "Organizations")));

const template = (handle = "Handle") =>
  JSON.stringify({
    Parameters: { Label: { Type: "String", Default: "none" } },
    Resources: { [handle]: { Type: "AWS::CloudFormation::WaitConditionHandle" } },
  });

const calledIn = (sim: Simulator, wanted: string) =>
  new Set(sim.callsTo(({ service }) => service === wanted).map(({ action }) => `${wanted}:${action}`));

/** A service-managed set that someone else made, and an organization with one OU inside another. */
function organization() {
  const sim = new Simulator({ cloudFormation: { stackMs: 10_000 } });
  const { organizations } = sim;
  const [outer, other] = [organizations.addOu(), organizations.addOu()];
  const inner = organizations.addOu(outer);
  const [, , outsider] = [outer, inner, other].map((ou) => organizations.addAccounts(2, ou)[0]);
  const addSet = (Enabled: boolean) =>
    sim.cloudFormation.call("CreateStackSet", {
      StackSetName: "baseline",
      TemplateBody: template(),
      PermissionModel: "SERVICE_MANAGED",
      AutoDeployment: { Enabled: String(Enabled), ...(Enabled && { RetainStacksOnAccountRemoval: "false" }) },
    });
  return { sim, stack: new ModelStack(sim), outer, inner, other, outsider, addSet };
}

const deployTo =
  (organizationalUnitIds: string[], args = {}, targets = {}): Program =>
  ({ orderly }) =>
    void new orderly.StackInstances("all", {
      stackSetName: "baseline",
      deploymentTargets: { organizationalUnitIds, ...targets },
      ...args,
    });

test("the policy allows the calls of a set's life", async () => {
  const sim = new Simulator({ cloudFormation: { stackMs: 10_000 } });
  const stack = new ModelStack(sim);
  const Accounts = ["222222222222", "333333333333"];
  const targets = { Accounts, Regions: ["us-east-1"] };
  const declare =
    (templateBody: string): Program =>
    ({ orderly }) =>
      void new orderly.StackSet("baseline", { templateBody, rollout: [{ accounts: [Accounts[0]] }] });
  await stack.up(declare(template()));
  const set = sim.cloudFormation.stackSet();
  set.call("CreateStackInstances", targets);
  await jest.advanceTimersByTimeAsync(60_000);
  sim.cloudFormation.fail({ times: 1 });
  await stack.fails.up(declare(template("Changed")));
  await stack.up();
  await stack.refresh();
  set.call("DeleteStackInstances", { ...targets, RetainStacks: "false" });
  await stack.destroy();
  // The caller's own account is none of the targets, so no root cause is looked for.
  expect([...calledIn(sim, "cloudformation").difference(POLICY)]).toEqual([]);
  expect(calledIn(sim, "organizations").size).toBe(0);
});

test("the policy allows the calls of instances' lives", async () => {
  const { sim, stack, outer, other, addSet } = organization();
  addSet(true);
  await stack.up(deployTo([outer, other]));
  await stack.up(deployTo([outer], { parameterOverrides: { Label: "new" } }));
  sim.cloudFormation.stackSet().update();
  await jest.advanceTimersByTimeAsync(120_000);
  await stack.refresh();
  await stack.destroy();
  expect([...calledIn(sim, "cloudformation").difference(POLICY)]).toEqual([]);
});

test("the page lists exactly the calls that the source makes", () => {
  const source = [...filesIn("resources/stack-sets", ".ts"), "provider/host/aws/alarms.ts"];
  const calls = source.flatMap((file) => [...read(file).matchAll(/(\w+)Command\b|paginate(\w+)\(/g)]);
  const documented = [...POLICY, ...FEATURES, ...ORGANIZATIONS].map((action) => action.split(":")[1]);
  expect(new Set(calls.map(([, command, paged]) => command ?? paged))).toEqual(new Set(documented));
});

test("whole OUs are deployed, updated, refreshed and destroyed with no Organizations permission", async () => {
  const { sim, stack, outer, addSet } = organization();
  addSet(true);
  sim.organizations.denyReads = true;
  await stack.up(deployTo([outer]));
  await stack.up(deployTo([outer], { parameterOverrides: { Label: "new" } }));
  await stack.refresh();
  expect(sim.cloudFormation.stackSet().stackInstances()).toHaveLength(4);
  await stack.destroy();
  expect(sim.cloudFormation.stackSet().stackInstances()).toEqual([]);
});

test("dropping an OU beside a kept one takes ListChildren", async () => {
  const { sim, stack, outer, inner, addSet } = organization();
  addSet(true);
  await stack.up(deployTo([outer, inner]));
  sim.organizations.denyReads = true;
  expect((await stack.fails.up(deployTo([outer]))).errors()).toContain("Allow organizations:ListChildren");
  expect(sim.cloudFormation.stackSet().stackInstances()).toHaveLength(4);
});

test("UNION with an account outside its OUs takes both Organizations permissions", async () => {
  const { sim, stack, outer, outsider, addSet } = organization();
  addSet(false);
  await stack.up(deployTo([outer], {}, { accounts: [outsider], accountFilterType: "UNION" }));
  expect(calledIn(sim, "organizations")).toEqual(ORGANIZATIONS);
});
