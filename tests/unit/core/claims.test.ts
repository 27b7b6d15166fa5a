// tests/engine/core-claims.test.ts has the rules that depend on the engine's order of steps.
import * as fleets from "../appstream-fleet/setup";
import fs from "node:fs";
import { Simulator } from "../../simulator";
import { ModelStack } from "../../support/model-engine";
import { MARKER, TOY, ToyBox } from "../../support/toy-box";

function setUp() {
  const box = new ToyBox();
  return { box, stack: new ModelStack(new Simulator(), { env: box.env }) };
}
const old = ({ require }) => void new (require(MARKER).Marker)("old", { name: "shared" });

test("a claim whose name comes from another resource is respected", async () => {
  const { stack, box } = setUp();
  await stack.up(old);
  const result = await stack.up(({ require }) => {
    const { Marker } = require(MARKER);
    new Marker("new", { name: new Marker("first").name.apply(() => "shared") });
  });
  expect(result.warnings("old")).toContain('Kept, because "new" still declares it');
  expect(box.takeWrites().join()).not.toContain("delete");
});

test("a claim that cannot be known puts the delete off, and says so", async () => {
  const { stack, appStream } = fleets.setUp();
  await stack.up(fleets.desks());
  const program = ({ orderly, pulumi }) =>
    void new orderly.AppStreamFleet("new", { ...fleets.ON_DEMAND, name: pulumi.secret("other") });
  expect((await stack.fails.up(program, { target: ["desks"] })).errors()).toMatch(/"new" may declare .* up again/);
  await stack.up(program);
  expect(appStream.fleetNames()).toEqual(["other"]);
});

test("claims hold when the program's parent process belongs to another user", async () => {
  const { stack } = setUp();
  await stack.up(old);
  const kill = jest.spyOn(process, "kill").mockImplementation(() => {
    throw Object.assign(new Error("not permitted"), { code: "EPERM" });
  });
  const renamed = ({ require }) => void new (require(MARKER).Marker)("new", { name: "shared" });
  const result = await stack.up(renamed, { target: ["old"] }).finally(() => kill.mockRestore());
  expect(result.warnings("old")).toContain('Kept, because "new" still declares it');
});

test("a claims folder that belongs to another user is refused", async () => {
  const { stack } = setUp();
  const someoneElse = process.getuid() + 1;
  const getuid = jest.spyOn(process, "getuid").mockReturnValue(someoneElse);
  const result = await stack.fails.up(old).finally(() => getuid.mockRestore());
  expect(result.output).toMatch(/belongs to another user. Remove it, or set TMPDIR/);
});

test("claims reach the disk in a private folder, without their secrets", async () => {
  let published: string, mode: number;
  await setUp().stack.up(({ require, pulumi }) => {
    const { Marker } = require(MARKER);
    const assumeRoles = [{ roleArn: "arn:aws:iam::111111111111:role/r", externalId: pulumi.secret("hunter2") }];
    new Marker("open", { name: "in-the-open" });
    new Marker("hidden", { name: pulumi.secret("hunter3"), aws: { assumeRoles } }).id.apply(() => {
      const folder = require("./provider/shared/claims-file").claimsFolder();
      const files = fs.readdirSync(folder).map((file) => fs.readFileSync(`${folder}/${file}`, "utf8"));
      published = files.join("");
      mode = fs.statSync(folder).mode & 0o777;
    });
  });
  expect(published).toContain("in-the-open");
  expect(published).not.toContain("hunter");
  expect(mode).toBe(0o700);
});

test("after kill -9 in a create, the rerun asks for the same generated name", async () => {
  const { stack, box } = setUp();
  stack.program(({ require }) => void new (require(TOY).Toy)("toy", { takes: "1m" }));
  const run = stack.start("up");
  await run.until((soFar) => soFar.statuses("toy").length);
  await run.kill();
  await stack.up();
  expect(box.takeWrites()).toEqual(Array(2).fill(`create ${stack.state().toy.id}`));
});

test("a destroy that runs the program deletes a resource that `pulumi state rename` has renamed", async () => {
  const { stack, sim, appStream } = fleets.setUp({}, { name: "renaming" });
  await stack.up(fleets.desks());
  const renamed = stack
    .resources()
    .map((resource) => ({ ...resource, urn: resource.urn.replace(/::desks$/, "::renamed") }));
  const after = new ModelStack(sim, { name: "renaming", state: renamed });
  const program = ({ orderly }) => void new orderly.AppStreamFleet("renamed", { name: "desks", ...fleets.ON_DEMAND });
  const result = await after.destroy(program, { runProgram: true });
  expect([result.warnings(), appStream.fleetNames()]).toEqual(["", []]);
});

test("under verbatim autonaming, which deletes first, a rename replaces the dependent too", async () => {
  const { stack, appStream } = fleets.setUp({}, { config: { "pulumi:autonaming": { mode: "verbatim" } } });
  const program =
    (name: string) =>
    ({ orderly }) => {
      const first = new orderly.AppStreamFleet("first", { ...fleets.ON_DEMAND, name });
      new orderly.AppStreamFleet("second", { ...fleets.ON_DEMAND, name: first.name.apply((text) => `${text}-2`) });
    };
  await stack.up(program("a"));
  await stack.up(program("b"));
  expect(appStream.fleetNames()).toEqual(["b", "b-2"]);
});

test("after kill -9 in a create's bake, the rerun takes the fleet over", async () => {
  const { stack, appStream } = fleets.setUp();
  const program = fleets.desks({ operationPreferences: { bakeTime: "1h" } });
  const run = stack.start("up", program);
  stack.after(30 * fleets.MINUTE, () => run.kill());
  await run.done;
  await stack.up(program);
  expect(appStream.fleetNames()).toEqual([stack.state().desks.id]);
});
