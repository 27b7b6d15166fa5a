// What a member account sees of a stack set's stacks.
import { invalid, isTrue } from "./input";
import type { StackInstance } from "./stack-set";
import { readTemplateText } from "./template-text";
import type { Request } from "./world";

/** A resource that failed in a stack. */
export interface FailedEvent {
  LogicalResourceId: string;
  ResourceType: string;
  ResourceStatusReason: string;
  /** For a nested stack, what failed in it. */
  nested?: FailedEvent[];
}

function stackNamed({ world, account, region }: Request, stackId: string): StackInstance {
  const found = world.sets.all
    .map((set) => set.stackInstance({ account, region }))
    .find((stackInstance) => stackInstance?.stackId === stackId);
  if (!found) throw invalid(`Stack with id ${stackId} does not exist`);
  return found;
}

/** Of an output's value, only text, `Ref` and `Fn::Sub` of parameters are simulated. */
export function DescribeStacks(request: Request): object {
  const { stackId, template, parameters, account, region } = stackNamed(request, request.input.StackName);
  if (template === undefined) return { Stacks: [{ StackId: stackId, StackStatus: "DELETE_COMPLETE" }] };
  const known = { ...parameters, "AWS::AccountId": account, "AWS::Region": region };
  const valueOf = (value: any) =>
    typeof value === "string"
      ? value
      : (known[value.Ref] ??
        value["Fn::Sub"]?.replace(/\$\{(.+?)\}/g, (_, name) => known[name] ?? name) ??
        "simulated");
  const Outputs = Object.entries<any>(readTemplateText(template).Outputs ?? {}).map(([OutputKey, { Value }]) => ({
    OutputKey,
    OutputValue: valueOf(Value),
  }));
  return { Stacks: [{ StackId: stackId, StackStatus: "CREATE_COMPLETE", Outputs }] };
}

/** Newest first. A nested stack's id is its parent's with the logical id added. */
export function DescribeEvents(request: Request): object {
  const { StackName, Filters } = request.input;
  if (!isTrue(Filters?.FailedEvents)) throw invalid("Only failed events are simulated");
  const [stackId, ...path] = StackName.split("#");
  const hasFailed = stackNamed(request, stackId).detailedStatus === "FAILED";
  const events = path.reduce(
    (outer, id) => outer.find(({ LogicalResourceId }) => LogicalResourceId === id)?.nested ?? [],
    hasFailed ? (request.world.failedEvents ?? []) : [],
  );
  const described = events.map(({ nested, ...event }, index) => ({
    ...event,
    OperationId: "latest",
    PhysicalResourceId: nested && `${StackName}#${event.LogicalResourceId}`,
    Timestamp: new Date(Date.now() - 1_000 * (events.length - index)),
  }));
  return { OperationEvents: described.reverse() };
}
