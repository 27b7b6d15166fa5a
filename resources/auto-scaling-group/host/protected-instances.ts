// Instances that are protected from scale-in or in Standby. AWS passes them over, and still reports success.
import type { Instance } from "@aws-sdk/client-auto-scaling";
import { idsOf, instancesIn, named, weightOf } from "./description";
import type { Group, Inputs } from "./types";

const isInStandby = ({ LifecycleState }: Instance) => LifecycleState?.endsWith("Standby") ?? false;
const running = (group: Group) => instancesIn(group, /^(Pending|InService)|Standby$/);

export function protectedIn(group: Group): Instance[] {
  return instancesIn(group, /^InService$/).filter((instance) => instance.ProtectedFromScaleIn);
}

/** The ids of the instances that an instance refresh is meant to replace. */
export function outdatedIds(group: Group, inputs: Inputs): string[] {
  const { launchTemplate: template, mixedInstancesPolicy: policy, instanceRefresh } = inputs;
  const inPolicy = policy ? [policy.launchTemplate, ...(policy.launchTemplate.overrides ?? [])] : [];
  const declared = [
    { launchTemplateId: template?.id, launchTemplateName: template?.name, version: template?.version },
    ...inPolicy.flatMap(({ launchTemplateSpecification }) => launchTemplateSpecification ?? []),
  ];
  const isCurrent = ({ LaunchTemplate: own, LaunchConfigurationName }: Instance) =>
    own
      ? declared.some(
          ({ launchTemplateId: id, launchTemplateName: name, version }) =>
            (id ? id === own.LaunchTemplateId : name === own.LaunchTemplateName) && String(version) === own.Version,
        )
      : LaunchConfigurationName !== undefined && LaunchConfigurationName === inputs.launchConfiguration;
  const older = running(group).filter((instance) => !isCurrent(instance));
  // An instance shows what it was launched from, but not the triggers or the rest of the policy of that time.
  const showsAll = !policy && !instanceRefresh?.triggers?.length;
  return idsOf(older.length > 0 || showsAll ? older : running(group));
}

/** The outdated instances that an instance refresh passes over although the program has not said to. */
export function skippedInstances(group: Group, inputs: Inputs, outdated: readonly string[]): Instance[] {
  const { scaleInProtectedInstances, standbyInstances } = inputs.instanceRefresh?.preferences ?? {};
  const ids = new Set(outdated);
  return running(group).filter(
    (instance) =>
      ids.has(instance.InstanceId ?? "") &&
      (isInStandby(instance) ? !standbyInstances : instance.ProtectedFromScaleIn && !scaleInProtectedInstances),
  );
}

/** Names the skipped instances, with the cause and the way out. */
export function describeSkipped(skipped: Instance[]): string {
  const kinds = [
    !skipped.every(isInStandby) && ["protected from scale-in", 'scaleInProtectedInstances to "Refresh"'],
    skipped.some(isInStandby) && ["in Standby", 'standbyInstances to "Terminate"'],
  ].filter((kind) => kind !== false);
  return (
    `${named(skipped)} (${kinds.map(([cause]) => cause).join(", or ")}). In instanceRefresh.preferences, set ` +
    `${kinds.map(([, wayOut]) => wayOut).join(" and ")} to replace them, or to "Ignore" to leave them.`
  );
}

/** A warning, if the group cannot come down to its desired capacity. */
export function describeLeftRunning(group: Group): string | undefined {
  const desired = group.DesiredCapacity ?? 0;
  const kept = protectedIn(group);
  // Instances in Standby do not count towards the capacity, but nobody expects them after a scale to zero.
  const inStandby = desired === 0 ? running(group).filter(isInStandby) : [];
  // With weights, a group may rightly hold up to one instance's worth more than it wants.
  const excess = weightOf(kept) - desired;
  const isOver = kept.some((instance) => weightOf([instance]) <= excess);
  const left = [...(isOver ? kept : []), ...inStandby];
  if (left.length === 0) return undefined;
  return (
    `Its desired capacity is now ${desired}, but ${named(left)} will keep running, because scale-in leaves ` +
    `instances that are protected from it or in Standby. Lift their protection or terminate them.`
  );
}
