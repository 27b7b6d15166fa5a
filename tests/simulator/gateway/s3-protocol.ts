import { randomUUID } from "node:crypto";
import { toXml } from "./query-protocol";
import type { Exchange, WireRequest } from "./wire";

const VERBS: Record<string, string> = { PUT: "Put", HEAD: "Head", GET: "Get", DELETE: "Delete" };

/** S3's REST protocol, as far as calls on one whole object need it. */
export function s3Exchange({ method, path, headers, body }: WireRequest): Exchange {
  const [, bucketInHost] = /^(.+)\.s3[.-]/.exec(String(headers.host)) ?? [];
  const steps = path.split("?")[0].split("/").slice(1).map(decodeURIComponent);
  const Bucket = bucketInHost ?? steps.shift();
  const Key = steps.join("/");
  const requestId = randomUUID();
  return {
    action: `${VERBS[method] ?? method}${Key ? "Object" : "Bucket"}`,
    input: {
      Bucket,
      Key,
      Body: body,
      ExpectedBucketOwner: headers["x-amz-expected-bucket-owner"],
      ChecksumSHA256: headers["x-amz-checksum-sha256"],
    },
    succeed: ({ ETag, ContentLength = 0 }: any) => ({
      status: 200,
      headers: { etag: ETag, "content-length": String(ContentLength), "x-amz-request-id": requestId },
      body: "",
    }),
    // The reply to a HEAD has no body, so the client learns only the status.
    fail: ({ status, code, message }) => ({
      status,
      headers: { "content-type": "application/xml", "x-amz-request-id": requestId },
      body: method === "HEAD" ? "" : toXml({ Error: { Code: code, Message: message, RequestId: requestId } }),
    }),
  };
}
