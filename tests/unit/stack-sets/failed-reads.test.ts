// A read that resources share may fail once. Those that ask later must not be handed that failure.
import { AwsError } from "../../simulator";
import { A, accounts, inOrganization, inOus, onlyInstances, perRegion, program, r1, r2, r3 } from "./setup";
import { MINUTE, SERVICE_MANAGED, setUp, template } from "./setup";

const fault = new AwsError("PassingTrouble", "Try again");
const ONE_BY_ONE = { parallel: 1, continueOnError: true };

test("a failed first listing of the instances fails only the delete that asked for it", async () => {
  const { stack, sim, set } = setUp();
  await stack.up(program({}, perRegion(3)));
  sim.inject({ action: "ListStackInstances", fault });
  const result = await stack.fails.up(program(), ONE_BY_ONE);
  expect(result.failed).toHaveLength(1);
  expect(set().stackInstanceKeys()).toEqual([`${A}/${result.failed[0]}`]);
});

test.each([
  ["a fault", fault],
  ["a refusal", new AwsError("AccessDeniedException", "Not yet")],
])("%s from Organizations fails only the resource that asked", async (_, fault) => {
  const { stack, sim, parent, child } = inOrganization();
  const deployingTo = (ous: string[]) =>
    program(
      SERVICE_MANAGED,
      Object.fromEntries([r1, r2, r3].map((region) => [region, { ...inOus(ous), regions: [region] }])),
    );
  await stack.up(deployingTo([parent, child]));
  sim.inject({ action: "ListChildren", fault });
  expect((await stack.fails.up(deployingTo([parent]), ONE_BY_ONE)).failed).toHaveLength(1);
});

test("a failed read of an operation's results fails only the resource that asked", async () => {
  const { stack, sim, cfn, set } = setUp();
  cfn.call("CreateStackSet", { StackSetName: "baseline", TemplateBody: template() });
  set().call("CreateStackInstances", { Accounts: accounts(25), Regions: [r1, r2] });
  await jest.advanceTimersByTimeAsync(60 * MINUTE);
  sim.inject({ action: "ListStackSetOperationResults", fault });
  const adopting = (region: string) => ({ accounts: accounts(25), regions: [region] });
  const result = await stack.fails.up(onlyInstances({ a: adopting(r1), b: adopting(r2) }), ONE_BY_ONE);
  expect(result.failed).toHaveLength(1);
});
