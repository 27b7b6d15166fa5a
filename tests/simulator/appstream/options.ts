/** Durations, in milliseconds. Each can also be set for one fleet. */
const timings = {
  startMs: 1000,
  stopMs: 1000,
  /** From StartFleet until FleetErrors show. */
  errorDelayMs: 500,
  /** From RUNNING until the desired capacity is available. */
  capacityLagMs: 0,
};

const limits = {
  fleetQuota: Infinity,
  /** Fleets, stacks and images per page. */
  pageSize: 25,
  /** The most names that DescribeFleets takes. */
  nameCap: Infinity,
  /** For this long after a write, DescribeFleets shows the fleet as it was before. */
  staleReadMs: 0,
  /** For this long after a write, the next one gets ConcurrentModificationException. */
  concurrentWindowMs: 0,
};

/** Behaviour that AWS does not document. The values here are the likelier ones. */
const unconfirmed = {
  createRejectsMissingSubnets: false,
  startsWithOneGoodSubnet: true,
  /** Otherwise ConcurrentModificationException, until `startMs` has passed. */
  stopAcceptedWhileStarting: true,
  /** Otherwise OperationNotPermittedException. */
  stopAcceptedWhenStopped: true,
  /** Otherwise OperationNotPermittedException. */
  startAcceptedWhenStarted: true,
  /** Otherwise OperationNotPermittedException. */
  startWhileStoppingIsConcurrent: true,
  /** Deleting a fleet that is not STOPPED gives ResourceInUseException; otherwise ConcurrentModificationException. */
  earlyDeleteIsInUse: true,
  /** Errors stay on a stopped fleet. With this they also stay through the next start, until it is RUNNING. */
  oldErrorsOutliveStart: false,
  errorsShownWhileRunning: true,
  /** One unknown name among several fails DescribeFleets; otherwise it is dropped. */
  unknownNameFailsBatch: true,
  descriptionNeedsStop: true,
  /** A running fleet refuses a stop-only field even when its value is the same. */
  unchangedStopOnlyFieldRefused: true,
  /** An empty Description or DisplayName reads back as absent; otherwise as an empty string. */
  emptyTextRemovesField: true,
  canSwitchSessionMode: true,
  elasticReportsUsage: true,
  /** `concurrentWindowMs` covers all of a region's fleets; otherwise only the one written. */
  concurrencySpansFleets: true,
  defaultFleetType: "ON_DEMAND",
  defaultMaxUserDurationInSeconds: 57_600,
  maxDisconnectTimeoutInSeconds: 360_000,
};

export type Timings = typeof timings;
export const defaultOptions = { ...timings, ...limits, ...unconfirmed };
export type AppStreamOptions = typeof defaultOptions;

/** Every unconfirmed fact the other way round. */
export const appStreamFlipped = {
  ...Object.fromEntries(Object.entries(unconfirmed).map(([name, value]) => [name, !value])),
  defaultFleetType: "ALWAYS_ON",
  defaultMaxUserDurationInSeconds: 432_000,
  maxDisconnectTimeoutInSeconds: 36_000,
} as typeof unconfirmed;
