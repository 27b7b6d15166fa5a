import { AwsError, type Call, type Service } from "../service";
import { activityActions } from "./activities";
import { advance } from "./advance";
import { attachmentActions } from "./attachments";
import type { Group, World } from "./group";
import { groupActions } from "./group-actions";
import { GroupHandle } from "./group-handle";
import { hookActions } from "./hooks";
import { typed } from "./input";
import { instanceActions } from "./instance-actions";
import { type Effect, launchErrors, type LaunchMatch, LaunchRules, type Stage } from "./launch-rules";
import { type Template, Templates, UNUSABLE_TEMPLATE } from "./launch-source";
import { metricActions } from "./metrics";
import { type AutoScalingOptions, defaultOptions, type Timings } from "./options";
import { processActions } from "./processes";
import { refreshActions } from "./refresh-actions";
import { Region } from "./region";
import { tagActions } from "./tags";
import { warmPoolActions } from "./warm-pool";

export { launchErrors } from "./launch-rules";
export { autoScalingFlipped, type AutoScalingOptions } from "./options";

type Place = Pick<Call, "account" | "region">;

const ACTIONS = new Map(
  [
    groupActions,
    activityActions,
    attachmentActions,
    tagActions,
    metricActions,
    processActions,
    hookActions,
    warmPoolActions,
    instanceActions,
    refreshActions,
  ].flatMap((actions) => Object.entries(actions)),
);

/** EC2 Auto Scaling. Methods that arrange trouble return a function that ends it. */
export class AutoScaling implements Service {
  readonly signingName = "autoscaling";
  readonly wire = {
    protocol: "query",
    version: "2011-01-01",
    namespace: "http://autoscaling.amazonaws.com/doc/2011-01-01/",
  } as const;

  readonly world: World;
  private readonly regions = new Map<string, Region>();

  /** `home` is where outsiders act unless told otherwise. */
  constructor(
    private readonly home: Place,
    options: Partial<AutoScalingOptions> = {},
  ) {
    this.world = {
      options: { ...defaultOptions, ...options },
      groupTimings: new Map(),
      templates: new Templates(),
      rules: new LaunchRules(),
      balancers: new Map(),
    };
  }

  handle({ action, input, ...place }: Call): object {
    const run = ACTIONS.get(action);
    if (!run) throw new AwsError("InvalidAction", `Could not find operation ${action} for version 2011-01-01`);
    return run(typed(input), this.region(place)) ?? {};
  }

  /** The groups of one account and region, brought up to the present. */
  region({ account, region: name }: Place): Region {
    this.catchUp();
    const key = `${account}/${name}`;
    if (!this.regions.has(key)) this.regions.set(key, new Region(this.world, account, name));
    return this.regions.get(key)!;
  }

  /** Changes options from now on. */
  configure(options: Partial<AutoScalingOptions>): void {
    this.change(() => Object.assign(this.world.options, options));
  }

  /** Gives one group, present or future, durations of its own. */
  configureGroup(name: string, timings: Partial<Timings>): void {
    this.change(() => this.world.groupTimings.set(name, { ...this.world.groupTimings.get(name), ...timings }));
  }

  /** The names of the live groups, in every account and region unless narrowed. */
  groupNames(place: Partial<Place> = {}): string[] {
    return this.groupsIn(place, (region) => region.groups.values())
      .map(({ name }) => name)
      .sort();
  }

  /** The live group of that name, or else the last one deleted. */
  group(name: string, place: Partial<Place> = {}): GroupHandle {
    const current = () => {
      const named = (group: Group) => group.name === name;
      const group =
        this.groupsIn(place, (region) => region.groups.values()).find(named) ??
        this.groupsIn(place, (region) => region.deleted).findLast(named);
      if (!group) throw new Error(`The simulator has never had a group named ${name}`);
      return group;
    };
    return new GroupHandle(current, ({ account, region }, action, input) =>
      this.handle({ action, input, account, region }),
    );
  }

  /** Creates a group as a stranger would. `input` overrides an empty group with a template and a subnet. */
  createGroup(name: string, input: any = {}, place: Partial<Place> = {}): GroupHandle {
    const hasSource = input.MixedInstancesPolicy ?? input.LaunchConfigurationName;
    const basics = {
      AutoScalingGroupName: name,
      MinSize: 0,
      MaxSize: Math.max(10, input.MinSize ?? 0, input.DesiredCapacity ?? 0),
      VPCZoneIdentifier: "subnet-0a",
      LaunchTemplate: hasSource ? undefined : { LaunchTemplateName: "stranger", Version: "1" },
    };
    const where = { ...this.home, ...place };
    this.handle({ action: "CreateAutoScalingGroup", input: { ...basics, ...input }, ...where });
    return this.group(name, where);
  }

  /** Declares a launch template, or publishes new versions of one. */
  setTemplate(template: Partial<Template>): Template {
    return this.change(() => this.world.templates.declare(template));
  }

  /** Matching launches end in a failed activity with this message. */
  failLaunches(rule: LaunchMatch & { message: string; status?: Effect["status"] }): () => void {
    return this.addRule(["launch"], rule);
  }

  /** Matching creates and updates get a ValidationError with this message. */
  refuseTemplate(rule: LaunchMatch & { message: string }): () => void {
    return this.addRule(["create", "update"], rule);
  }

  /** The template's instance profile is unknown at the given stages (by default, all three). */
  hideInstanceProfile({ at, ...match }: LaunchMatch & { at?: Exclude<Stage, "health">[] }): () => void {
    const message = `${UNUSABLE_TEMPLATE} ${launchErrors.instanceProfile}`;
    return this.addRule(at ?? ["create", "update", "launch"], { ...match, message });
  }

  /**
   * Matching instances launch but never work. With `check: "EC2"` (the default) the group marks them Unhealthy
   * at once; with `"ELB"` only load balancers object, and the group follows if its health check type says so.
   */
  neverHealthy(rule: LaunchMatch & Pick<Effect, "check">): () => void {
    return this.addRule(["health"], { check: "EC2", ...rule });
  }

  /** Changes the world from this moment on, leaving the past as it was. */
  change<T>(apply: () => T): T {
    for (const group of this.groupsIn({}, (region) => region.groups.values())) group.touch();
    return apply();
  }

  private addRule(stages: Stage[], rule: LaunchMatch & Effect): () => void {
    const lifts = this.change(() => stages.map((stage) => this.world.rules.add(stage, rule)));
    return () => this.change(() => lifts.forEach((lift) => lift()));
  }

  private groupsIn({ account, region: name }: Partial<Place>, pick: (region: Region) => Iterable<Group>): Group[] {
    this.catchUp();
    return [...this.regions.values()]
      .filter((region) => (account ?? region.account) === region.account && (name ?? region.name) === region.name)
      .flatMap((region) => [...pick(region)]);
  }

  private catchUp(): void {
    const now = Date.now();
    for (const region of this.regions.values()) {
      for (const [key, group] of region.groups) {
        advance(group, now);
        if (group.goneAt === undefined) continue;
        region.groups.delete(key);
        region.deleted.push(group);
      }
    }
  }
}
