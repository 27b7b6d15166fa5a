import { StaleViews } from "../stale-views";
import type { Group, World } from "./group";
import { check, required } from "./input";
import { groupView } from "./views";

export type Actions = Record<string, (input: any, region: Region) => object | void>;

/** The groups of one account in one region. */
export class Region {
  readonly groups = new Map<string, Group>();
  readonly deleted: Group[] = [];
  readonly stale = new StaleViews<ReturnType<typeof groupView>>();

  constructor(
    readonly world: World,
    readonly account: string,
    readonly name: string,
  ) {}

  keyOf(name: string): string {
    return this.world.options.namesAreCaseSensitive ? name : name.toLowerCase();
  }

  find(name: string): Group | undefined {
    return this.groups.get(this.keyOf(name));
  }

  /** The group that a request names. */
  read(input: any): Group {
    required(input, "AutoScalingGroupName");
    const group = this.find(input.AutoScalingGroupName);
    check(group, `AutoScalingGroup name not found - AutoScalingGroup '${input.AutoScalingGroupName}' not found`);
    return group;
  }

  /** The group that a request is about to change. */
  edit(input: any, { evenIfDeleting = false } = {}): Group {
    const group = this.read(input);
    check(evenIfDeleting || !group.deletion, `AutoScalingGroup ${group.name} is pending delete.`);
    this.stale.remember(this.keyOf(group.name), this.world.options.staleReadMs, () => groupView(group));
    group.touch();
    return group;
  }
}
