import { AwsError } from "../service";
import type { Group } from "./group";
import { check, inRange, lengthIn, oneOf, required } from "./input";
import { answerHook, LAUNCHING, TERMINATING } from "./lifecycle";
import type { Actions } from "./region";

const PER_GROUP = 50;
const RESULTS = ["CONTINUE", "ABANDON"];

function putHook(group: Group, given: any): void {
  required(given, "LifecycleHookName");
  const name = given.LifecycleHookName;
  check(/^[\w\-/]{1,255}$/.test(name), `The lifecycle hook name ${name} is not valid.`);
  const hook = { HeartbeatTimeout: 3600, DefaultResult: "ABANDON", ...group.hooks.get(name), ...given };
  required(hook, "LifecycleTransition");
  oneOf(hook, "LifecycleTransition", [LAUNCHING, TERMINATING]);
  oneOf(hook, "DefaultResult", RESULTS);
  inRange(hook, "HeartbeatTimeout", 30, 7200);
  lengthIn(hook, "NotificationMetadata", 1, 4000);
  if (hook.NotificationTargetARN === "") delete hook.NotificationTargetARN;
  check(!hook.NotificationTargetARN || hook.RoleARN, "'RoleARN' parameter required with 'NotificationTargetARN'.");
  if (!group.hooks.has(name) && group.hooks.size >= PER_GROUP) {
    throw new AwsError("LimitExceeded", `A group can have at most ${PER_GROUP} lifecycle hooks.`);
  }
  const GlobalTimeout = Math.min(172_800, 100 * hook.HeartbeatTimeout);
  group.hooks.set(name, { ...hook, AutoScalingGroupName: group.name, GlobalTimeout });
}

export function putInitialHooks(group: Group, hooks: any[]): void {
  check(
    new Set(hooks.map((hook) => `${hook.NotificationTargetARN} ${hook.RoleARN}`)).size <= 1,
    "NotificationTargetARN and RoleARN should be the same for all Lifecycle Hooks in the request.",
  );
  for (const hook of hooks) putHook(group, hook);
}

function waitingInstance(group: Group, { InstanceId, LifecycleHookName }: any) {
  const instance = group.instances.find((each) => each.id === InstanceId && each.hooks.has(LifecycleHookName));
  check(instance, `No active Lifecycle Action found with instance ID ${InstanceId}`);
  return instance;
}

export const hookActions: Actions = {
  PutLifecycleHook: (input, region) => putHook(region.edit(input), input),

  DescribeLifecycleHooks(input, region) {
    const names: string[] = input.LifecycleHookNames ?? [];
    const hooks = [...region.read(input).hooks.values()];
    return { LifecycleHooks: hooks.filter((hook) => names.length === 0 || names.includes(hook.LifecycleHookName)) };
  },

  DeleteLifecycleHook(input, region) {
    const group = region.edit(input);
    const name = input.LifecycleHookName;
    const hook = group.hooks.get(name);
    check(hook, `No Lifecycle Hook found with name '${name}' for group '${group.name}'`);
    group.hooks.delete(name);
    const result = hook.LifecycleTransition === LAUNCHING ? "ABANDON" : "CONTINUE";
    for (const instance of group.instances) answerHook(group, instance, name, result);
  },

  CompleteLifecycleAction(input, region) {
    required(input, "LifecycleActionResult");
    oneOf(input, "LifecycleActionResult", RESULTS);
    const group = region.edit(input);
    answerHook(group, waitingInstance(group, input), input.LifecycleHookName, input.LifecycleActionResult);
  },
};
