// What is known of each resource type: AWS's specification, and the few things that it leaves out.
import { RESOURCE_TYPES } from "./resource-types.generated";

export interface ResourceType {
  /** False for custom resources, modules, and types that are newer than the table. */
  isKnown: boolean;
  holdsData: boolean;
  /** Whether the resource as a whole is a grant of access. */
  isPermission: boolean;
  /** A change at one of these paths replaces the resource, or may. `*` is any item. */
  replacedBy: { path: string[]; isCertain: boolean }[];
  permissionProperties: string[];
}

/** Types that hold data, though the specification does not say so. */
const ALSO_HOLD_DATA = [
  "AWS::Backup::LogicallyAirGappedBackupVault",
  "AWS::Cassandra::Table",
  "AWS::CloudTrail::EventDataStore",
  "AWS::CodeArtifact::Repository",
  "AWS::CodeCommit::Repository",
  "AWS::DSQL::Cluster",
  "AWS::DocDBElastic::Cluster",
  "AWS::ECR::Repository",
  "AWS::ElastiCache::ServerlessCache",
  "AWS::MSK::Cluster",
  "AWS::MemoryDB::Cluster",
  "AWS::NeptuneGraph::Graph",
  "AWS::OpenSearchServerless::Collection",
  "AWS::RedshiftServerless::Namespace",
  "AWS::Route53::HostedZone",
  "AWS::S3Express::DirectoryBucket",
  "AWS::S3Tables::Table",
  "AWS::Timestream::Table",
];

const ALSO_PERMISSIONS = /^AWS::(IAM::\w+|Organizations::\w*Policy|Events::EventBusPolicy|\w+::\w*Permissions?)$/;

const types = new Map<string, ResourceType>();

export function resourceType(name: string): ResourceType {
  const start = /^[\w:]+$/.test(name) ? RESOURCE_TYPES.indexOf(`\n${name}|`) : -1;
  if (start < 0) return { ...fromRow(name, ""), isKnown: false };
  return types.getOrInsertComputed(name, () =>
    fromRow(name, RESOURCE_TYPES.slice(start, RESOURCE_TYPES.indexOf("\n", start + 1))),
  );
}

function fromRow(name: string, row: string): ResourceType {
  const columns = row.split("|").map((column) => column.split(" ").filter(Boolean));
  const [, marks = [], certain = [], possible = [], permissionProperties = []] = columns;
  return {
    isKnown: true,
    holdsData: marks.includes("data") || ALSO_HOLD_DATA.includes(name),
    isPermission: marks.includes("permissions") || ALSO_PERMISSIONS.test(name),
    replacedBy: [...certain, ...possible].map((path) => ({
      path: path.split("."),
      isCertain: certain.includes(path),
    })),
    permissionProperties,
  };
}
