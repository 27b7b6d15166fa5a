// What a preview says that a change will do to a group's instances.
import { AwsError } from "../../simulator";
import { MINUTE, pass, setUp, tag, version, web } from "./support";

const DECLARED = { desiredCapacity: 2, instanceRefresh: { triggers: ["tags"] } };

async function scaledToEight(args = {}) {
  const scene = setUp();
  await scene.stack.up(web({ ...DECLARED, ...args }));
  scene.group.scale(8);
  await pass(MINUTE);
  scene.sim.clearCalls();
  return scene;
}

test.each([
  [{ desiredCapacity: 3 }, "shrink desiredCapacity from 8 to 3", 3, 0],
  [{ maxSize: 4 }, "shrink maxSize from 10 to 4, and shrink desiredCapacity from 8 to 4 to fit maxSize", 4, 0],
  [{ desiredCapacity: 9 }, "change desiredCapacity", 9, 0],
  [{ defaultCooldown: 60 }, "change defaultCooldown", 8, 0],
  [version(2), "change launchTemplate, and replace its instances in an instance refresh, for launchTemplate", 8, 1],
  [{ tags: [tag("a")] }, "change tags, and replace its instances in an instance refresh, for tags", 8, 1],
])("%j is announced as information, and then happens", async (change, words, size, refreshes) => {
  const { sim, stack, group } = await scaledToEight();
  const preview = await stack.preview(web({ ...DECLARED, ...change }));
  expect([preview.information("web"), preview.warnings()]).toEqual([`AutoScalingGroup "web" will ${words}.`, ""]);
  expect(sim.writes()).toEqual([]);
  await stack.up();
  expect([group.describe().DesiredCapacity, group.refreshes.length]).toEqual([size, refreshes]);
});

test("an unchanged group is neither read nor mentioned, whatever happens to defaultTags", async () => {
  const { sim, stack } = await scaledToEight();
  stack.config({ "aws:defaultTags": { tags: { team: "a" } } });
  const preview = await stack.preview();
  expect([preview.changes, preview.information("web")]).toEqual([{}, ""]);
  expect(sim.count(({ service }) => service !== "sts")).toBe(0);
});

test("a change that the update would refuse is announced so", async () => {
  const { stack } = await scaledToEight({ protectFromScaleIn: true });
  const preview = await stack.preview(web({ ...DECLARED, protectFromScaleIn: true, ...version(2) }));
  expect(preview.information("web")).toMatch(/be refused as the group stands now\. .*skip every outdated instance/);
});

test("a group that cannot be read does not fail the preview", async () => {
  const { sim, stack } = await scaledToEight();
  sim.inject({ action: "DescribeAutoScalingGroups", fault: new AwsError("AccessDenied", "Access denied", 403) });
  expect((await stack.preview(web({ ...DECLARED, ...version(2) }))).information("web")).toContain("could not be read");
});
