/**
 * The part of the core that a resource class needs. It runs in the Pulumi program, and loads only Pulumi's SDK.
 * @module provider/program
 */
export type { LifecycleLocation } from "../shared/pointer";
export * from "../shared/protocol";
export * from "../shared/values";
export type * from "./args";
export * from "./aws-definition";
export * from "./connection";
export * from "./peek";
export * from "./resource";
export * from "./outputs";
