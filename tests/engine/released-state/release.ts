// What recording a release's state and reopening it have in common.
import fs from "node:fs";
import path from "node:path";
import { launchErrors, Simulator } from "../../simulator";
import type { Call } from "../../simulator/service";
import { Project } from "../../support";

export interface Recording {
  /** The state, as in the output of `pulumi stack export --show-secrets`. */
  deployment: object;
  /** The requests that made AWS hold what the state describes. */
  writes: (Call & { service: "cloudformation" | "autoscaling" | "appstream" })[];
  /** What `identitiesIn` gave after those writes. */
  identities: Record<string, string>;
}

export const RELEASES = fs.readdirSync(__dirname).filter((name) => name.startsWith("format-"));

export const servicesOf = ({ cloudFormation, autoScaling, appStream }: Simulator) => ({
  cloudformation: cloudFormation,
  autoscaling: autoScaling,
  appstream: appStream,
});

export const fileOf = (release: string, name: string) => path.join(__dirname, release, name);
export const readFrom = (release: string, name: string) => fs.readFileSync(fileOf(release, name), "utf8");

/** An AWS in which nothing takes time, so that writes can be replayed one straight after another. */
export function emptyAws(): Simulator {
  const sim = new Simulator({
    cloudFormation: { stackMs: 0, operationMs: 0 },
    autoScaling: { launchMs: 0, drainMs: 0 },
    appStream: { startMs: 0, stopMs: 0 },
  });
  const ou = sim.organizations.addOu(sim.organizations.rootId, "ou-root-workload");
  for (const account of ["555555555555", "666666666666"]) sim.organizations.addAccount(account, ou);
  sim.autoScaling.failLaunches({ group: "broken", message: launchErrors.missingImage });
  return sim;
}

/** The release's program and config, with an empty stack. The project's name is part of every URN. */
export async function projectOf(release: string, sim: Simulator): Promise<Project> {
  const config = JSON.parse(readFrom(release, "config.json"));
  const project = await Project.create({ endpoint: await sim.listen(), name: "released", parallel: 16, config });
  return project.program(readFrom(release, "program.js"));
}

/** Everything that exists, each with the value that AWS made up to tell it from a namesake. */
export function identitiesIn({ cloudFormation, autoScaling, appStream }: Simulator): Record<string, string> {
  return Object.fromEntries([
    ...cloudFormation.stackSets().flatMap((set) => [
      [`set ${set.name}`, set.id],
      ...set
        .stackInstances()
        .filter(({ stackId }) => stackId)
        .map(({ account, region, stackId }) => [`stack ${set.name} ${account} ${region}`, stackId]),
    ]),
    ...autoScaling
      .groupNames()
      .map((name) => [`group ${name}`, autoScaling.group(name).describe().AutoScalingGroupARN]),
    ...appStream
      .fleetNames()
      .map((name) => [`fleet ${name}`, new Date(appStream.fleet(name).describe().CreatedTime).toISOString()]),
  ]);
}
