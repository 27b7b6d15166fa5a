// How a template travels to CloudFormation: in the request, or through S3 if it is too large for that.
import type * as s3 from "@aws-sdk/client-s3";
import { createHash } from "node:crypto";
import { messageOf, Stopped } from "../../../../provider";
import type { Aws } from "../../../../provider/aws";

const MAX_BODY_BYTES = 51_200;

/** Why a template cannot be sent in a request, and the way out. */
export function tooLargeToSend(text: string): string | undefined {
  const bytes = Buffer.byteLength(text);
  if (bytes <= MAX_BODY_BYTES) return undefined;
  const wayOut =
    bytes - (text.match(/\r\n/g)?.length ?? 0) <= MAX_BODY_BYTES
      ? "It would fit with LF in place of its CRLF line endings"
      : "Name a templateBucket to send it through";
  return `is ${bytes} bytes, over AWS's limit of ${MAX_BODY_BYTES}. ${wayOut}`;
}

/** The request, with a large `TemplateBody` uploaded under its content hash and replaced by its URL. */
export async function withTemplateUploaded<Request extends { TemplateBody?: string; TemplateURL?: string }>(
  aws: Aws,
  Bucket: string | undefined,
  request: Request,
): Promise<Request> {
  const { TemplateBody: Body } = request;
  if (Bucket === undefined || Body === undefined || !tooLargeToSend(Body)) return request;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need it
  const { S3Client, PutObjectCommand } = require("@aws-sdk/client-s3") as typeof s3;
  class PathStyleClient extends S3Client {
    constructor(config: s3.S3ClientConfig) {
      super({ ...config, forcePathStyle: true });
    }
  }
  const Key = `pulumi-aws-orderly/${createHash("sha256").update(Body).digest("hex")}.template`;
  try {
    await aws
      .client("s3", PathStyleClient)
      .send(new PutObjectCommand({ Bucket, Key, Body, ExpectedBucketOwner: aws.account }));
  } catch (cause) {
    if (cause instanceof Stopped) throw cause;
    throw new Error(
      `templateBucket: could not upload the template to ${Bucket}: ${messageOf(cause)} Nothing was changed. The ` +
        `bucket must be in account ${aws.account} and ${aws.region}, and allow s3:PutObject.`,
      { cause },
    );
  }
  const domain = aws.region.startsWith("cn-") ? "amazonaws.com.cn" : "amazonaws.com";
  return { ...request, TemplateBody: undefined, TemplateURL: `https://s3.${aws.region}.${domain}/${Bucket}/${Key}` };
}
