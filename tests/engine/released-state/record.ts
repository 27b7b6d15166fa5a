// Records the state that this build writes for a release's program:
//   npm run build && npx tsx tests/engine/released-state/record.ts format-2
import assert from "node:assert";
import fs from "node:fs";
import { decrypt } from "../../support/secrets";
import { emptyAws, fileOf, identitiesIn, projectOf } from "./release";

/** What the engine notes of the machine and the moment. */
const INCIDENTAL = ["sourcePosition", "stackTrace", "created", "modified"];

function showSecrets(_: string, value: any): unknown {
  return value?.ciphertext ? { ...value, ciphertext: undefined, plaintext: decrypt(value.ciphertext) } : value;
}

async function record(release: string): Promise<void> {
  const sim = emptyAws();
  const project = await projectOf(release, sim);
  try {
    const { failed, output } = await project.fails.up("--continue-on-error");
    assert.deepEqual(failed, ["incomplete"], output);
    const { manifest, secrets_providers, resources } = JSON.parse(project.stateText(), showSecrets).checkpoint.latest;
    for (const resource of resources) for (const field of INCIDENTAL) delete resource[field];
    const writes = sim
      .writes()
      .filter(({ applied }) => applied)
      .map(({ service, action, account, region, input }) => ({ service, action, account, region, input }));
    const identities = identitiesIn(sim);
    const values = Object.values(identities);
    assert.equal(new Set(values).size, values.length, "Two fleets were made in one millisecond. Record again.");
    const recording = { deployment: { manifest, secrets_providers, resources }, writes, identities };
    // A group pauses after a recent write, and on a machine whose clock is behind this one it would stay recent.
    const text = JSON.stringify(recording).replaceAll(/(?<=\\"wroteAt\\":)\d+/g, String(Date.UTC(2020, 0)));
    // "wx", because a release's recording is never made again.
    fs.writeFileSync(fileOf(release, "recording.json"), text, { flag: "wx" });
  } finally {
    await project.close();
    await sim.close();
  }
}

record(process.argv[2]);
