// State that a release wrote opens, whole, in today's package. Each folder of released-state/ is one release's.
import { DEFAULT_ACCOUNT, type Simulator } from "../simulator";
import type { Project } from "../support";
import { encrypt } from "../support/secrets";
import {
  emptyAws,
  identitiesIn,
  projectOf,
  readFrom,
  type Recording,
  RELEASES,
  servicesOf,
} from "./released-state/release";

const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

function hideSecrets(_: string, value: any): unknown {
  return value?.plaintext ? { ...value, plaintext: undefined, ciphertext: encrypt(value.plaintext) } : value;
}

/** AWS and the stack as the release left them. Today's package has no part in making either. */
async function reopen(release: string) {
  const { deployment, writes, identities }: Recording = JSON.parse(readFrom(release, "recording.json"));
  const sim = emptyAws();
  simulators.push(sim);
  for (const { service, ...call } of writes) servicesOf(sim)[service].handle(call);

  // The replay has made up new ids and creation times, which take the place of the recorded ones.
  const replayed = identitiesIn(sim);
  expect(Object.keys(replayed).sort()).toEqual(Object.keys(identities).sort());
  let text = JSON.stringify(deployment);
  for (const [thing, recorded] of Object.entries(identities)) text = text.replaceAll(recorded, replayed[thing]);

  const project = await projectOf(release, sim);
  const file = JSON.parse(project.stateText());
  file.checkpoint.latest = JSON.parse(text, hideSecrets);
  return { sim, project: project.setStateText(JSON.stringify(file)) };
}

/** Each resource's id, and the outputs that a program can read. */
function visibleState(project: Project) {
  const visible = (outputs: object) => Object.entries(outputs).filter(([field]) => !field.startsWith("__"));
  return Object.fromEntries(
    project.resources().map(({ urn, id, outputs = {} }) => [urn, { id, ...Object.fromEntries(visible(outputs)) }]),
  );
}

describe.each(RELEASES)("state of %s", (release) => {
  test.concurrent("shows no diff, except to finish the incomplete resource", async () => {
    const { project } = await reopen(release);
    expect((await project.preview()).changes).toEqual({ incomplete: "update" });
  });

  test.concurrent("keeps every resource, output and secret through a refresh, and gains no diff", async () => {
    const { sim, project } = await reopen(release);
    const before = visibleState(project);
    await project.refresh();
    // A later release may add outputs.
    expect(visibleState(project)).toMatchObject(before);
    expect(project.stateText()).not.toContain("hush-");
    expect((await project.preview()).changes).toEqual({ incomplete: "update" });
    expect(sim.writes()).toEqual([]);
  });

  test.concurrent("still knows its account, and is not read as deleted from another", async () => {
    const { sim, project } = await reopen(release);
    const before = visibleState(project);
    sim.sts.addCredentials("stranger", "999999999999");
    project.env.AWS_ACCESS_KEY_ID = "stranger";
    expect((await project.fails.refresh()).errors()).toContain(DEFAULT_ACCOUNT);
    expect(visibleState(project)).toEqual(before);
  });

  test.concurrent("is destroyed with no up first, leaving nothing", async () => {
    const { sim, project } = await reopen(release);
    await project.destroy();
    expect([identitiesIn(sim), project.resources()]).toEqual([{}, []]);
  });
});
