/**
 * The core's AWS layer: connections, tags and errors. It runs in the provider process.
 * @module provider/aws
 */
export * from "./host/aws/claims";
export * from "./host/aws/clients";
export * from "./host/aws/connection";
export * from "./host/aws/errors";
export * from "./host/aws/lifecycle";
export * from "./host/aws/casing";
export * from "./host/aws/named";
export * from "./host/aws/owner-tag";
export { NEW_ROLE_MS } from "./host/named/remote";
export * from "./host/aws/repeats";
export * from "./host/aws/settings";
export * from "./host/aws/tags";
export * from "./host/aws/alarms";
