/**
 * The part of the core that a resource class needs. It runs in the Pulumi program, and loads only Pulumi's SDK.
 * @module provider/program
 */
export type { LifecycleLocation } from "../shared/pointer";
export { leavesOf, valueAt, type Path, type Properties } from "../shared/values";
export type * from "./args";
export { awsDefinition } from "./aws-definition";
export { explicitAwsProvider, withConnection, type ConnectionInputs } from "./connection";
export { inputNames, type AsIfComplete, type OutputsOf } from "./outputs";
export { detached, findSecrets, peek } from "./peek";
export { OrderlyResource, type Registration, type ResourceDefinition } from "./resource";
