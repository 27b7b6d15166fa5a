import { keyedPage } from "../keyed-pages";
import { AwsError } from "../service";
import * as reply from "./descriptions";
import { integer, invalid, list, matching, oneOf, required, sized } from "./input";
import { stackInstanceNotFound } from "./instance-calls";
import type { Operation, Result } from "./operation";
import { describeValues } from "./parameters";
import { isVisible } from "./registry";
import { templateFrom } from "./template";
import { keyOf, type Request } from "./world";

export function DescribeStackSet(request: Request): object {
  return { StackSet: reply.describeSet(request.world.sets.readable(request)) };
}

export function ListStackSets(request: Request): object {
  const status = oneOf("status", request.input.Status, "ACTIVE", "DELETED");
  const sets = request.world.sets
    .of(request)
    .filter((set) => isVisible(set, request) && (!status || set.deleted === (status === "DELETED")));
  return pageByKey(request, sets, (set) => set.id, reply.summarizeSet);
}

export function ListStackSetAutoDeploymentTargets(request: Request): object {
  const { targetedOus, definition } = request.world.sets.readable(request);
  const hidden = request.world.settings.switches.autoDeploymentOffHidesTargets && !definition.autoDeployment?.enabled;
  return pageByKey(
    request,
    hidden ? [] : [...targetedOus],
    ([ou]) => ou,
    ([OrganizationalUnitId, regions]) => ({ OrganizationalUnitId, Regions: [...regions] }),
  );
}

export function DescribeStackInstance(request: Request): object {
  const { input, world } = request;
  const account = matching(
    "stackInstanceAccount",
    required("stackInstanceAccount", input.StackInstanceAccount),
    /^\d{12}$/,
  );
  const set = world.sets.readable(request);
  const stackInstance = set.stackInstances.stale.get(
    keyOf({ account, region: required("stackInstanceRegion", input.StackInstanceRegion) }),
  );
  if (!stackInstance) throw stackInstanceNotFound(set);
  const maskedBy = world.settings.switches.noEchoOverridesVisible ? undefined : set.definition.template;
  return {
    StackInstance: {
      ...reply.summarizeStackInstance(set, stackInstance),
      ParameterOverrides: describeValues(stackInstance.overrides, maskedBy),
    },
  };
}

export function ListStackInstances(request: Request): object {
  const { input, world } = request;
  const set = world.sets.readable(request);
  const filters = filtersFrom(input, "DETAILED_STATUS", "LAST_OPERATION_ID", "DRIFT_STATUS");
  const where = {
    account: matching("stackInstanceAccount", input.StackInstanceAccount, /^\d{12}$/),
    region: input.StackInstanceRegion,
    detailedStatus: filters.DETAILED_STATUS,
    lastOperationId: filters.LAST_OPERATION_ID,
    driftStatus: filters.DRIFT_STATUS,
  };
  return page(
    request,
    (cursor) => set.stackInstances.stale.scan(where, cursor),
    (stackInstance) => reply.summarizeStackInstance(set, stackInstance),
  );
}

export function DescribeStackSetOperation(request: Request): object {
  return { StackSetOperation: reply.describeOperation(operationNamed(request)) };
}

export function ListStackSetOperations(request: Request): object {
  const summaries = request.world.sets.readable(request).operationSummaries.stale;
  return page(request, (cursor) => summaries.scanBackwards(cursor), reply.summarizeOperation);
}

export function ListStackSetOperationResults(request: Request): object {
  const results = operationNamed(request).results.stale;
  const status = filtersFrom(request.input, "OPERATION_RESULT_STATUS").OPERATION_RESULT_STATUS as Result["status"];
  return page(request, (cursor) => results.scan({ status }, cursor), reply.describeResult);
}

export function GetTemplateSummary(request: Request): object {
  const { input, world } = request;
  const template = templateFrom(input, world);
  if (Boolean(template) === Boolean(input.StackSetName)) {
    throw invalid("Exactly one of StackSetName, TemplateBody or TemplateURL must be specified");
  }
  return reply.summarizeTemplate(template ?? world.sets.readable(request).definition.template);
}

export function operationNamed(request: Request): Operation {
  const id = required("operationId", request.input.OperationId);
  const operation = request.world.sets.readable(request).operations.get(id);
  if (!operation) throw new AwsError("OperationNotFoundException", `Operation ${id} not found`, 404);
  return operation;
}

function filtersFrom(input: any, ...names: string[]): Record<string, string | undefined> {
  const filters = sized("filters", list<any>(input.Filters) ?? [], 0, names.length);
  const values = Object.fromEntries(filters.map(({ Name, Values }) => [oneOf("filters.name", Name, ...names), Values]));
  if (Object.keys(values).length < filters.length) throw invalid("Each filter can be specified only once");
  return values;
}

function pageSize({ input, world }: Request): number {
  return integer("maxResults", input.MaxResults, 1, 100) ?? (world.settings.switches.smallDefaultPages ? 5 : 100);
}

function pageByKey<Row>(request: Request, rows: Row[], keyOf: (row: Row) => string, describe: (row: Row) => object) {
  const paging = { token: request.input.NextToken, size: pageSize(request), badTokenCode: "ValidationError" };
  const { items, NextToken } = keyedPage(rows, keyOf, paging);
  return { Summaries: items.map(describe), NextToken };
}

/** A page of a table, which may be too long to sort for each call. */
function page<Row>(
  request: Request,
  scan: (cursor?: number) => Iterable<[Row, number]>,
  describe: (row: Row) => object,
): object {
  const size = pageSize(request);
  const Summaries: object[] = [];
  let last = 0;
  for (const [row, cursor] of scan(integer("nextToken", request.input.NextToken, 1))) {
    if (Summaries.length === size) return { Summaries, NextToken: String(last) };
    Summaries.push(describe(row));
    last = cursor;
  }
  return { Summaries };
}

/** A stack that was changed by hand has one modified resource. */
export function ListStackInstanceResourceDrifts(request: Request): object {
  const { StackInstanceAccount: account, StackInstanceRegion: region } = request.input;
  const { plan } = operationNamed(request);
  const stackInstance = request.world.sets.readable(request).stackInstance({ account, region });
  if (plan.action !== "DETECT_DRIFT" || stackInstance?.driftStatus !== "DRIFTED") return { Summaries: [] };
  const PropertyDifferences = [
    { PropertyPath: "/Value", ExpectedValue: "as declared", ActualValue: "by hand", DifferenceType: "NOT_EQUAL" },
  ];
  const resource = {
    LogicalResourceId: "Marker",
    ResourceType: "AWS::SSM::Parameter",
    StackResourceDriftStatus: "MODIFIED",
  };
  return { Summaries: [{ StackId: stackInstance.stackId, ...resource, PropertyDifferences }] };
}
