import { type Group, type Instance, isLeaving, nextSerial, weightOf } from "./group";
import { isDoomed } from "./health";
import { launchErrors } from "./launch-rules";
import { type LaunchSource, overridesOf } from "./launch-source";
import { boot, enter, remove, terminate } from "./lifecycle";

const DAY_MS = 86_400_000;
/** The share of one instance chosen by attributes: 2 vCPUs and 4 GiB. */
const ATTRIBUTE_WEIGHTS: Record<string, number> = { vcpu: 2, "memory-mib": 4096 };

const counted = (group: Group) =>
  group.instances.filter((each) => !each.outgoing && /^(Pending|InService|ReplacingRootVolume)/.test(each.state));

/** While a refresh rolls out a desired configuration, every launch uses it. */
export function currentSource(group: Group): LaunchSource {
  const refresh = group.activeRefresh;
  return refresh?.desired && !refresh.rollback ? refresh.desired : group.source;
}

/** A new instance, or `undefined` if launching is impossible just now. */
function tryLaunch(group: Group): Instance | undefined {
  if (group.suspended.has("Launch") || !group.reached(group.nextLaunchAt)) return undefined;
  const { rules, templates, balancers } = group.world;
  const source = currentSource(group);
  const overrides = overridesOf(source);
  const override = overrides[group.launches % overrides.length];
  const blueprint = templates.blueprint(source, override);

  const lostBalancer = [...group.attachments].some(
    ([id, { state }]) => !state.startsWith("Remov") && balancers.get(id) === "deleted",
  );
  const failure = lostBalancer
    ? { message: launchErrors.missingTargetGroup }
    : rules.take("launch", group.name, blueprint, group.now);
  if (failure) return void failLaunch(group, failure);

  const serial = nextSerial();
  const zones = group.settings.AvailabilityZones;
  return {
    id: `i-${serial.toString(16).padStart(17, "0")}`,
    serial,
    type: override?.InstanceType ?? "t3.micro",
    zone: zones[group.launches++ % zones.length],
    weight: Number(override?.WeightedCapacity) || ATTRIBUTE_WEIGHTS[group.settings.DesiredCapacityType],
    blueprint,
    state: "Pending",
    hooks: new Map(),
    protected: false,
    registered: false,
    failsCheck: rules.take("health", group.name, blueprint, group.now)?.check,
  };
}

function failLaunch(group: Group, { message, status = "Failed" }: { message?: string; status?: string }): void {
  const { launchFailureMs, launchRetryMs } = group.options;
  const activity = group.begin(
    "Launching a new EC2 instance",
    "an instance was started in response to a difference between desired and actual capacity",
  );
  group.end(activity, status, { afterMs: launchFailureMs, message });
  group.nextLaunchAt = group.now + launchFailureMs + Math.max(1, launchRetryMs);
  group.firstFailureAt ??= group.now + launchFailureMs;
  group.failingSince ??= group.now;
  if (group.now - group.failingSince >= DAY_MS) {
    group.suspended.set("Launch", `Administrative suspension at ${new Date(group.now).toISOString()}`);
  }
}

function takeWarm(group: Group): Instance | undefined {
  if (group.suspended.has("Launch") || group.activeRefresh) return undefined;
  const index = group.warmInstances.findIndex((each) => !each.next);
  return index < 0 ? undefined : group.warmInstances.splice(index, 1)[0];
}

function warmUp(group: Group, instance: Instance): void {
  group.warmInstances.push(instance);
  const run = () => enter(group, instance, `Warmed:${group.warmPool.PoolState}`);
  enter(group, instance, "Warmed:Pending", { afterMs: group.options.launchMs, run });
}

export function discardWarm(group: Group, instance: Instance): void {
  enter(group, instance, "Warmed:Terminating", { afterMs: group.options.drainMs, run: () => remove(group, instance) });
}

function scaleIn(group: Group): void {
  if (group.suspended.has("Terminate")) return;
  const serving = counted(group).filter((each) => each.state === "InService");
  let surplus = weightOf(serving) - group.settings.DesiredCapacity;
  const newestFirst = group.settings.TerminationPolicies[0] === "NewestInstance";
  const candidates = serving
    .filter((each) => !each.protected)
    .sort((a, b) => (newestFirst ? b.serial - a.serial : a.serial - b.serial))
    .sort((a, b) => Number(isDoomed(group, b)) - Number(isDoomed(group, a)));
  const leaving = group.instances.filter((each) => isLeaving(each) && each.state !== "Terminating:Retained");
  let room = group.options.terminationWave - leaving.length;
  for (const instance of candidates) {
    if (room <= 0 || weightOf([instance]) > surplus) continue;
    surplus -= weightOf([instance]);
    room--;
    if (group.warmPool?.InstanceReusePolicy?.ReuseOnScaleIn && warmShortfall(group) > 0) {
      remove(group, instance);
      warmUp(group, instance);
    } else {
      terminate(group, instance, "of a difference between desired and actual capacity");
    }
  }
}

/** Launches or terminates instances to meet the desired capacity. */
export function stepCapacity(group: Group): void {
  let shortfall = group.settings.DesiredCapacity - weightOf(counted(group));
  if (shortfall < 0) return scaleIn(group);
  while (shortfall > 0) {
    const instance = takeWarm(group) ?? tryLaunch(group);
    if (!instance) return;
    group.instances.push(instance);
    boot(group, instance);
    shortfall -= weightOf([instance]);
  }
}

const stayingWarm = (group: Group) => group.warmInstances.filter((each) => !isLeaving(each));

function warmShortfall(group: Group): number {
  const { MinSize, MaxGroupPreparedCapacity = group.settings.MaxSize, Status } = group.warmPool;
  const wanted = Status ? 0 : Math.max(MinSize, MaxGroupPreparedCapacity - group.settings.DesiredCapacity);
  return wanted - stayingWarm(group).length;
}

export function stepWarmPool(group: Group): void {
  if (!group.warmPool) return;
  const shortfall = warmShortfall(group);
  if (shortfall < 0 && (group.warmPool.Status || !group.suspended.has("Terminate"))) {
    for (const instance of stayingWarm(group).slice(shortfall)) discardWarm(group, instance);
  }
  for (let added = 0; added < shortfall; added++) {
    const instance = tryLaunch(group);
    if (!instance) break;
    warmUp(group, instance);
  }
  if (!group.warmPool.Status || group.warmInstances.length > 0) return;
  group.warmPoolGoneAt ??= group.now + group.options.deleteMs;
  if (group.reached(group.warmPoolGoneAt)) group.warmPool = group.warmPoolGoneAt = undefined;
}
