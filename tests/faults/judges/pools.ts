import type { LoggedCall, Simulator } from "../../simulator";
import { isWrite } from "../../simulator/gateway/call-log";
import type { Declared } from "../programs";
import { fleetTypeOf, type Pool, roleOf, tagsOf, targetGroupOf } from "../programs/pools";
import { byId, expectSame, type Judge, type Report, type Turn } from "./judge";

/** The name of a group and a fleet that someone else made. */
export const STRANGER = "stranger";
const OWNER_TAG = "pulumi-aws-orderly:owner";

const ours = (names: string[]) => names.filter((name) => name !== STRANGER);
const declares = (pools: Pool[], id: string) => pools.some((pool) => pool.id === id);
const tagMap = (tags: { Key: string; Value: string }[]) => Object.fromEntries(tags.map((tag) => [tag.Key, tag.Value]));
const lessOwner = ({ [OWNER_TAG]: _, ...tags }: Record<string, string>) => tags;

/** Groups and fleets. */
export class PoolJudge implements Judge {
  /** For each fleet's id, the programs' reasons to start it. */
  private readonly reasonsToStart = new Map<string, Set<unknown>>();
  private readonly newest = new Map<string, number>();
  private unfinished?: Declared;

  constructor(
    private readonly sim: Simulator,
    private readonly report: Report,
  ) {}

  onCall(call: LoggedCall, { declared }: Turn): void {
    this.noteProgram(declared);
    if (!isWrite(call)) return;
    const { action, input } = call;
    const { autoScaling, appStream } = this.sim;
    if (JSON.stringify(input).includes(STRANGER)) this.report("undeclared touched", `${action} named the stranger`);

    const ends = action === "DeleteAutoScalingGroup" || (action === "UpdateAutoScalingGroup" && input.MaxSize === "0");
    if (ends && autoScaling.groupNames().includes(input.AutoScalingGroupName)) {
      const { id } = tagMap(autoScaling.group(input.AutoScalingGroupName).describe().Tags);
      if (declares(declared.groups, id)) this.report("wrongly deleted", `${action} on group ${id}`);
    }
    if (action === "TagResource" && input.Tags.id) {
      // Two changes of type cancel out, and leave the same fleet under a new id.
      const { id } = appStream.fleet(input.ResourceArn.split("/").at(-1)).tags;
      for (const reason of this.reasonsToStart.get(id) ?? []) this.reasonsToStart.get(input.Tags.id)?.add(reason);
    }
    if (action === "DeleteFleet" && appStream.fleetNames().includes(input.Name)) {
      const { id } = appStream.fleet(input.Name).tags;
      if (declares(declared.fleets, id)) this.report("wrongly deleted", `fleet ${id}`);
    }
  }

  onSuccess(declared: Declared): void {
    this.noteProgram(declared);
    this.unfinished = undefined;
    this.judgeGroups(declared.groups);
    this.judgeFleets(declared.fleets);
    this.judgeRepeats();
  }

  /** A fleet starts once for each role. One that an abandoned run left starting takes no edit until it is stopped. */
  private noteProgram(declared: Declared): void {
    for (const { id, version } of declared.fleets) {
      const reasons = this.reasonsToStart.get(id) ?? new Set();
      if (version < (this.newest.get(id) ?? 0)) reasons.add("a revert");
      else this.newest.set(id, version);
      this.reasonsToStart.set(id, reasons.add(version));
      if (this.unfinished && this.unfinished !== declared) reasons.add(declared);
    }
    this.unfinished = declared;
  }

  private judgeGroups(groups: Pool[]): void {
    const found = ours(this.sim.autoScaling.groupNames()).map((name) => {
      const live = this.sim.autoScaling.group(name).describe();
      const tags = lessOwner(tagMap(live.Tags));
      const serving = live.Instances.filter(({ LifecycleState }) => LifecycleState === "InService");
      return {
        id: tags.id,
        tags,
        sizes: [live.MinSize, live.DesiredCapacity, live.MaxSize],
        // A scale-in is not waited for.
        serving: Math.min(serving.length, live.DesiredCapacity),
        versions: [...new Set([live, ...serving].map(({ LaunchTemplate }) => LaunchTemplate.Version))],
        targetGroups: live.TargetGroupARNs,
      };
    });
    const declared = groups.map((group) => ({
      id: group.id,
      tags: tagsOf(group),
      sizes: [group.size, group.size, 20],
      serving: group.size,
      versions: [String(group.version)],
      targetGroups: [targetGroupOf(group)],
    }));
    expectSame(this.report, "groups", byId(found), byId(declared));
  }

  private judgeFleets(fleets: Pool[]): void {
    const found = ours(this.sim.appStream.fleetNames()).map((name) => {
      const fleet = this.sim.appStream.fleet(name);
      const { State, FleetType, IamRoleArn, ComputeCapacityStatus } = fleet.describe();
      const tags = lessOwner(fleet.tags);
      const starts = fleet.history.filter(({ state }) => state === "STARTING").length;
      if (starts > (this.reasonsToStart.get(tags.id)?.size ?? Infinity)) {
        this.report("done twice", `fleet ${tags.id} was started ${starts} times`);
      }
      return { id: tags.id, tags, is: [State, FleetType, IamRoleArn, ComputeCapacityStatus.Desired] };
    });
    const declared = fleets.map((fleet) => ({
      id: fleet.id,
      tags: tagsOf(fleet),
      is: ["RUNNING", fleetTypeOf(fleet), roleOf(fleet), fleet.size],
    }));
    expectSame(this.report, "fleets", byId(found), byId(declared));
  }

  /** AWS may accept only one create for each group or fleet, and one refresh for each change of version. */
  private judgeRepeats(): void {
    const deeds = this.sim.writes().flatMap(({ applied, action, input }) => {
      if (!applied) return [];
      if (action === "CreateFleet") return `${action} ${input.Tags.id}`;
      if (action === "CreateAutoScalingGroup") return `${action} ${tagMap(input.Tags).id}`;
      if (action !== "StartInstanceRefresh") return [];
      return `${action} ${input.AutoScalingGroupName} ${input.DesiredConfiguration?.LaunchTemplate?.Version}`;
    });
    // A revert goes back to a version that has had a refresh, but only after one to another.
    const subjectOf = (deed: string) => deed.split(" ", 2).join();
    const repeated = [...Map.groupBy(deeds, subjectOf).values()]
      .flat()
      .find((deed, index, all) => deed === all[index - 1]);
    if (repeated) this.report("done twice", repeated);
  }
}
