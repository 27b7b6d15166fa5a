// Whether a resource's data outlives its deletion or its replacement.
import type { ResourceChange } from "../../template-diff";
import type { Resolved } from "./resolved";
import { resourceType } from "./resource-types";

/** For any other type, CloudFormation takes Snapshot to mean Delete. */
const CAN_SNAPSHOT = [
  "AWS::DocDB::DBCluster",
  "AWS::EC2::Volume",
  "AWS::ElastiCache::CacheCluster",
  "AWS::ElastiCache::ReplicationGroup",
  "AWS::Neptune::DBCluster",
  "AWS::RDS::DBCluster",
  "AWS::RDS::DBInstance",
  "AWS::Redshift::Cluster",
];

export interface Removal {
  type: string;
  action: "delete" | "replace";
  /** Whether it is a database instance whose data is its cluster's. */
  isInCluster: boolean;
  /**
   * The policy for this action, in each template that has the resource. AWS does not document whether the old or the
   * new one counts, so all must save the data.
   */
  policies: Resolved[];
}

export function fateOfData(removal: Removal): Pick<ResourceChange, "losesData" | "savedBy"> {
  const policies = removal.policies.map((policy) => meaningOf(policy, removal));
  if (policies.every((policy) => policy === "Retain")) return { losesData: "no", savedBy: "Retain" };
  if (!resourceType(removal.type).holdsData || removal.isInCluster) return { losesData: "no" };
  if (policies.includes("Delete")) return { losesData: "yes" };
  return policies.includes(undefined) ? { losesData: "maybe" } : { losesData: "no", savedBy: "Snapshot" };
}

/** Undefined if the policy depends on something unknown. */
function meaningOf(policy: Resolved, { type, action }: Removal): "Delete" | "Retain" | "Snapshot" | undefined {
  // RDS is the one service whose default is to take a snapshot when a resource leaves the stack.
  if (policy === undefined)
    return action === "delete" && /^AWS::RDS::DB(Cluster|Instance)$/.test(type) ? "Snapshot" : "Delete";
  if (typeof policy !== "string") return undefined;
  if (policy === "Retain" || policy === "RetainExceptOnCreate") return "Retain";
  return policy === "Snapshot" && CAN_SNAPSHOT.includes(type) ? "Snapshot" : "Delete";
}
