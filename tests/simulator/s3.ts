import { createHash } from "node:crypto";
import { AwsError, type Call, type Service } from "./service";
import { DEFAULT_ACCOUNT } from "./sts";

export interface Bucket {
  name: string;
  account: string;
  region: string;
  /** Content by key. */
  objects: Map<string, string>;
  /** The IAM actions that callers lack. */
  denied: ("s3:PutObject" | "s3:GetObject" | "s3:ListBucket")[];
}

/** A virtual-hosted or a path-style URL: the bucket if it is in the host, the region if any, the domain and the path. */
const OBJECT_URL = /^https:\/\/(?:([^/]+)\.)?s3(?:[.-]([a-z0-9-]+))?\.(amazonaws\.com(?:\.cn)?)\/(.+)$/;

const WRONG_ENDPOINT =
  "The bucket you are attempting to access must be addressed using the specified endpoint. " +
  "Please send all future requests to this endpoint.";

/** S3's PutObject and HeadObject, for text. Any account may use a bucket, as if its policy allowed that. */
export class S3 implements Service {
  readonly signingName = "s3";
  readonly wire = { protocol: "s3" } as const;

  private readonly buckets = new Map<string, Bucket>();

  addBucket(name: string, options: Partial<Bucket> = {}): Bucket {
    const bucket = { name, account: DEFAULT_ACCOUNT, region: "us-east-1", objects: new Map(), denied: [], ...options };
    this.buckets.set(name, bucket);
    return bucket;
  }

  handle({ action, input, region }: Call): object {
    if (action !== "PutObject" && action !== "HeadObject") {
      throw new AwsError("NotImplemented", `${action} is not simulated`);
    }
    const bucket = this.bucketAt(input.Bucket, region);
    if ((input.ExpectedBucketOwner ?? bucket.account) !== bucket.account) throw accessDenied();
    if (action === "HeadObject") {
      const content = contentOf(bucket, input.Key);
      return { ETag: entityTag(content), ContentLength: Buffer.byteLength(content) };
    }
    if (bucket.denied.includes("s3:PutObject")) throw accessDenied();
    if (Buffer.byteLength(input.Key) > 1024) throw new AwsError("KeyTooLongError", "Your key is too long");
    const checksum = createHash("sha256").update(input.Body).digest("base64");
    if ((input.ChecksumSHA256 ?? checksum) !== checksum) {
      throw new AwsError("BadDigest", "The SHA256 you specified did not match the calculated checksum.");
    }
    bucket.objects.set(input.Key, input.Body);
    return { ETag: entityTag(input.Body) };
  }

  /** What another service gets when it fetches a URL with the caller's rights. */
  read(url: string): string {
    const [, bucketInHost, region, domain, path] = OBJECT_URL.exec(url) ?? [];
    if (!path) throw new AwsError("InvalidURI", "The URL is not that of an object in S3.");
    const steps = path.split("/").map(decodeURIComponent);
    const bucket = this.bucketAt(bucketInHost ?? steps.shift(), region);
    if (bucket.region.startsWith("cn-") !== domain.endsWith(".cn")) throw noSuchBucket();
    return contentOf(bucket, steps.join("/"));
  }

  private bucketAt(name: string, region: string | undefined): Bucket {
    const bucket = this.buckets.get(name);
    if (!bucket) throw noSuchBucket();
    if ((region ?? bucket.region) !== bucket.region) throw new AwsError("PermanentRedirect", WRONG_ENDPOINT, 301);
    return bucket;
  }
}

function contentOf({ objects, denied }: Bucket, key: string): string {
  const content = objects.get(key);
  // Only a caller who may list the bucket learns that a key is absent.
  if (denied.includes(content === undefined ? "s3:ListBucket" : "s3:GetObject")) throw accessDenied();
  if (content === undefined) throw new AwsError("NoSuchKey", "The specified key does not exist.", 404);
  return content;
}

const accessDenied = () => new AwsError("AccessDenied", "Access Denied", 403);
const noSuchBucket = () => new AwsError("NoSuchBucket", "The specified bucket does not exist", 404);
const entityTag = (content: string) => `"${createHash("md5").update(content).digest("hex")}"`;
