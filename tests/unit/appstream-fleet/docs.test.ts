import { section } from "../../docs/pages";
import { desks, ELASTIC, ROLE, setUp } from "./setup";

const page = section("docs/iam.md", "AppStream fleets");

test("the policy allows exactly the calls of a fleet's life", async () => {
  const { sim, stack, fleet } = setUp({ startMs: 0, stopMs: 0 });
  await stack.up(desks(ELASTIC));
  fleet().associate("portal");
  await stack.up(desks({ ...ELASTIC, iamRoleArn: ROLE }));
  fleet().disassociate("portal");
  await stack.destroy();
  const called = sim.callsTo(({ service }) => service !== "sts").map(({ service, action }) => `${service}:${action}`);
  const policy = JSON.parse(/```json\n([^`]+)/.exec(page)![1]);
  expect(new Set(policy.Statement[0].Action)).toEqual(new Set(called));
});
