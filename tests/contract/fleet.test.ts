import type { Simulator } from "../simulator";
import { describeContract } from ".";
import { HOUR, pass } from "./scene";

const roleOf = (version: number) => `arn:aws:iam::111111111111:role/version-${version}`;
const fleet = (sim: Simulator, name: string) => sim.appStream.fleet(name);

describeContract({
  className: "AppStreamFleet",
  createAction: "CreateFleet",
  world: (startMs, staleReadMs) => ({ appStream: { startMs, staleReadMs } }),
  args: ({ version, seconds, tags, size = 1 }) => ({
    imageName: "office",
    instanceType: "stream.standard.small",
    computeCapacity: { desiredInstances: size },
    iamRoleArn: roleOf(version),
    idleDisconnectTimeoutInSeconds: seconds,
    tags,
  }),
  blanks: { imageArn: "", displayName: "", description: "", streamView: "" },
  replacingArgs: { fleetType: "ALWAYS_ON" },
  rollsOut: false,

  names: (sim, place) => sim.appStream.fleetNames(place),
  find(sim, name, place) {
    const found = sim.appStream.fleet(name, place);
    const live = found.describe();
    return {
      identity: `${live.Arn} ${new Date(live.CreatedTime).toISOString()}`,
      versions: [Number(live.IamRoleArn.split("-").at(-1))],
      seconds: live.IdleDisconnectTimeoutInSeconds || undefined,
      tags: found.tags,
      serving: live.State === "RUNNING",
      busy: false,
      size: live.ComputeCapacityStatus.Desired,
    };
  },
  create: (sim, name) => sim.appStream.createFleet(name, { ImageName: "office", IamRoleArn: roleOf(1) }).start(),
  delete(sim, name) {
    fleet(sim, name).stop();
    pass(HOUR);
    fleet(sim, name).call("DeleteFleet");
  },
  setSeconds: (sim, name, seconds) => fleet(sim, name).call("UpdateFleet", { IdleDisconnectTimeoutInSeconds: seconds }),
  tag: (sim, name, key, value) => fleet(sim, name).tag(key, value),
  setUndeclared(sim, name) {
    fleet(sim, name).call("UpdateFleet", { DisplayName: "Theirs" });
    return () => fleet(sim, name).describe().DisplayName === "Theirs";
  },

  capacity: {
    input: "computeCapacity",
    scale: (sim, name, size) => fleet(sim, name).scale(size),
    breakVersion: (sim, version) =>
      sim.appStream.reportErrors({
        errors: ["IMAGE_NOT_FOUND"],
        when: ({ IamRoleArn }) => IamRoleArn === roleOf(version),
      }),
  },
});
