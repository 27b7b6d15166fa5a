import fs from "node:fs";
import { ERROR_CODES } from "../../../resources/appstream-fleet/host/error-codes";
import { CHECKOUT } from "../../support/sandbox";
import { desks, ELASTIC, MINUTE, ROLE, setUp } from "./setup";

const page = fs.readFileSync(`${CHECKOUT}/docs/appstream-fleets.md`, "utf8");

test("the table of error codes says what the code does", () => {
  const rows = [...page.matchAll(/^\| `([A-Z_]+)` +\| (.+?) +\| (.+?) +\|$/gm)].map((row) => row.slice(1));
  const fails = (patienceMs: number) => (patienceMs ? `after ${patienceMs / MINUTE} min` : "at once");
  expect(rows).toEqual(Object.entries(ERROR_CODES).map(([code, is]) => [code, fails(is.patienceMs), is.remedy]));
});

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
