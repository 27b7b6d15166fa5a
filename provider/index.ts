/**
 * The core that this package's resources are built on, for defining your own. It loads no AWS SDK.
 * Extend `OrderlyResource` in the program, and export `defineLifecycle(...)` from the module that it points to.
 * @module provider
 */

// In the program
export type { QueuePreferences, WaitPreferences } from "./program/args";
export type { LifecycleLocation } from "./pointer";
export { OrderlyResource, type Registration, type ResourceDefinition } from "./program/resource";

// In the provider process
export { z } from "zod";
export { defineLifecycle, type HostedLifecycle } from "./host/boundary";
export { duration, parseDuration } from "./host/duration";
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
} from "./host/lifecycle";
export { queuePreferences, waitPreferences, type Preferences } from "./host/preferences";
export { Queue, type Batch, type QueuePolicy } from "./host/queue";
export { SharedReads, sharedSource, type SharedReadsOptions } from "./host/shared-reads";
export type { Clock, Reporter, Task } from "./host/task";
export { pauseFor, retry, wait, WaitCutShort } from "./host/wait";
export type { Pause, Pending, Retry, Source, Verdict, Wait } from "./host/wait";
export { hasUnknown, type Properties } from "./values";
