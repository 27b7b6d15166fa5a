/**
 * The core's AWS layer: connections, tags, alarms and errors. It runs in the provider process.
 * @module provider/aws
 */
export { AlarmStopped, gatedByAlarms } from "./host/aws/alarms";
export { casing } from "./host/aws/casing";
export { claimsHere } from "./host/aws/claims";
export { Aws, connectTo, perConnection } from "./host/aws/connection";
export { ignoring, isAwsError, wasRefused, wasResent } from "./host/aws/errors";
export { awsFields, defineAwsLifecycle, type AwsContext } from "./host/aws/lifecycle";
export { awsRows, defineAwsResource, type AwsInputs } from "./host/aws/named";
export { ownedByTag, unfinishedTag } from "./host/aws/owner-tag";
export { paginator } from "./host/aws/paginator";
export { unlessAlreadyDone } from "./host/aws/repeats";
export { accountId } from "./host/aws/settings";
export {
  checkTags,
  declaredTags,
  isIgnoredTag,
  OWN_TAG_PREFIX,
  OWNER_TAG,
  tagsRow,
  visibleTags,
} from "./host/aws/tags";
export type { TagLimits, Tags } from "./host/aws/tags";
export { regionName } from "./host/schedule/preferences";
