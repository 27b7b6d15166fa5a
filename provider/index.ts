/**
 * The core that this package's resources are built on, for defining your own. It loads no AWS SDK.
 * Extend `OrderlyResource` in the program, and export `defineNamedResource(...)` or `defineLifecycle(...)` from the
 * module that it points to.
 * @module provider
 */

// In the program
export type { QueuePreferences, WaitPreferences } from "./program/args";
export { OrderlyResource, type Registration, type ResourceDefinition } from "./program/resource";
export type { LifecycleLocation } from "./shared/pointer";

// Lifecycles
export { z } from "zod";
export { keepsBlank } from "./host/engine/blanks";
export { defineLifecycle, type HostedLifecycle } from "./host/engine/boundary";
export type {
  BaseContext,
  CheckContext,
  Claim,
  Context,
  DiffContext,
  Fields,
  InputsOf,
  Lifecycle,
  Place,
  Saved,
} from "./host/engine/lifecycle";

// Field tables and plans
export { isBlank, same } from "./host/fields/compare";
export { liveValues, withLiveValues } from "./host/fields/drift";
export { dueFields, UNRECORDED, type History } from "./host/fields/history";
export { plan, type Changes, type PlanOptions } from "./host/fields/plan";
export type { AnyTable, Field, FieldTable, MembersField, ValueField } from "./host/fields/table";

// Named resources
export type { Change } from "./host/named/change";
export { isUnconfirmed } from "./host/named/find";
export { defineNamedResource } from "./host/named/lifecycle";
export { NEW_ROLE_MS, type Api, type Remote, type WriteOptions } from "./host/named/remote";
export type {
  NamedDiffContext,
  NamedResource,
  NamedTypes,
  Ownership,
  OwnThing,
  RemoteOf,
  SavedOf,
} from "./host/named/spec";

// Queueing, waiting and stopping
export { messageOf, withoutFullStop, Stopped, WaitCutShort } from "./host/schedule/cut-short";
export { duration, formatDuration, parseDuration } from "./host/schedule/duration";
export {
  alarmPreferences,
  queuePreferences,
  resolvePreferences,
  stackSetPreferences,
  waitPreferences,
  type Preferences,
} from "./host/schedule/preferences";
export { Queue, type Batch, type QueuePolicy } from "./host/schedule/queue";
export { SharedReads, sharedSource, type SharedReadsOptions } from "./host/schedule/shared-reads";
export { refuseWriteIfStopped, undoIfStopped } from "./host/schedule/stop";
export { newClock, type Clock, type Reporter, type Task } from "./host/schedule/task";
export { pauseFor, retry, sleep, unshared, wait } from "./host/schedule/wait";
export type { Pause, Pending, Retry, Source, Verdict, Wait } from "./host/schedule/wait";

// Values
export { collect, filterValues, groupBy, listed, rememberAnswer, sortedSet } from "./host/collections";
export { digest } from "./host/engine/identity";
export { canonicalJson, hasUnknown, isPlainObject, pick, UNKNOWN, valueAt, type Properties } from "./shared/values";
export { maskValues } from "./host/engine/secrets";
