/**
 * The core that this package's resources are built on, for defining your own. It loads no AWS SDK.
 * Extend `OrderlyResource` in the program, and export `defineLifecycle(...)` from the module that it points to.
 * @module provider
 */

// In the program
export type { QueuePreferences, WaitPreferences } from "./program/args";
export { OrderlyResource, type Registration, type ResourceDefinition } from "./program/resource";
export type { LifecycleLocation } from "./shared/pointer";

// In the provider process
export { z } from "zod";
export * from "./host/collections";
export * from "./host/engine/blanks";
export * from "./host/engine/boundary";
export * from "./host/engine/identity";
export * from "./host/engine/lifecycle";
export * from "./host/engine/secrets";
export { isBlank, same } from "./host/fields/compare";
export { liveValues, withLiveValues } from "./host/fields/drift";
export * from "./host/fields/history";
export * from "./host/fields/plan";
export * from "./host/fields/table";
export type * from "./host/named/change";
export { defineNamedResource } from "./host/named/lifecycle";
export * from "./host/named/remote";
export type * from "./host/named/spec";
export * from "./host/schedule/cut-short";
export * from "./host/schedule/duration";
export * from "./host/schedule/preferences";
export * from "./host/schedule/queue";
export * from "./host/schedule/shared-reads";
export * from "./host/schedule/slots";
export * from "./host/schedule/stop";
export * from "./host/schedule/task";
export * from "./host/schedule/wait";
export * from "./shared/protocol";
export * from "./shared/values";
export { isUnconfirmed } from "./host/named/find";
