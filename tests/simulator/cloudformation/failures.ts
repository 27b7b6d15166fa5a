// Failures in the words that AWS uses. As there, the ids in a reason differ for every stack.
import { randomBytes, randomUUID } from "node:crypto";
import type { Failure } from "./troubles";

function fromHandler(message: string, status: number, code: string): string {
  const request = `(Service: Sns, Status Code: ${status}, Request ID: ${randomUUID()}) (SDK Attempt Count: 1)`;
  return (
    "ResourceLogicalId:Topic, ResourceType:AWS::SNS::Topic, ResourceStatusReason:Resource handler returned message: " +
    `"${message} ${request}" (RequestToken: ${randomUUID()}, HandlerErrorCode: ${code}).`
  );
}

function denial(cause: string): Failure {
  return {
    reason({ account, region }) {
      const user = `arn:aws:sts::${account}:assumed-role/AWSCloudFormationStackSetExecutionRole/${randomUUID()}`;
      const action = `SNS:CreateTopic on resource: arn:aws:sns:${region}:${account}:alerts`;
      return fromHandler(`User: ${user} is not authorized to perform: ${action} ${cause}`, 403, "AccessDenied");
    },
  };
}

/** To spread into `fail`, beside a filter. */
export const stackFailures = {
  /** A resource's own error, with a request id and a request token. */
  resource: (message = "Simulated failure."): Failure => ({
    reason: () => fromHandler(message, 400, "GeneralServiceException"),
  }),
  /** The same in the older form, with S3's ids, which are not UUIDs. */
  bucket: (message = "The specified bucket is not valid."): Failure => ({
    reason: () =>
      `ResourceLogicalId:Bucket, ResourceType:AWS::S3::Bucket, ResourceStatusReason:${message} (Service: Amazon S3; ` +
      `Status Code: 400; Error Code: InvalidRequest; Request ID: ${randomBytes(8).toString("hex").toUpperCase()}; ` +
      `S3 Extended Request ID: ${randomBytes(56).toString("base64")}; Proxy: null).`,
  }),
  /** Waiting never cures this. */
  explicitDeny: () => denial("with an explicit deny in a service control policy"),
  /** A policy that is missing, or too new to have spread. */
  notAuthorized: () => denial("because no identity-based policy allows the SNS:CreateTopic action"),
  /** An execution role that is missing, or too new to have spread. */
  missingRole: (role = "AWSCloudFormationStackSetExecutionRole"): Failure => ({
    beforeStack: true,
    reason: ({ account }) =>
      `Account ${account} should have '${role}' role with trust relationship to Role 'AWSCloudFormationStackSetAdministrationRole'.`,
  }),
};
