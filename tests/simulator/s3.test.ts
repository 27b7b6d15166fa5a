import { S3 } from "@aws-sdk/client-s3";
import { DEFAULT_ACCOUNT } from ".";
import { A, clientConfig, createSet, describeSet, refused, sim, TEMPLATE, WEST } from "./cloudformation/spec-kit";

const s3 = new S3(clientConfig());
const object = { Bucket: "templates", Key: "a b/ö.yaml" };
const fromUrl = (TemplateURL: string) => createSet({ TemplateBody: undefined, TemplateURL });

test("an object is stored whole, and its head tells its size", async () => {
  const bucket = sim.s3.addBucket("templates");
  await refused(s3.headObject(object), "NotFound", 404);
  const { ETag } = await s3.putObject({ ...object, Body: "Malmö", ExpectedBucketOwner: DEFAULT_ACCOUNT });
  expect(await s3.headObject(object)).toMatchObject({ ETag, ContentLength: 6 });
  expect(bucket.objects).toEqual(new Map([[object.Key, "Malmö"]]));
  expect(sim.writes().map(({ action }) => action)).toEqual(["PutObject"]);
});

test.each<[string, object, object, number]>([
  ["NoSuchBucket", {}, { Bucket: "other" }, 404],
  ["PermanentRedirect", { region: WEST }, {}, 301],
  ["AccessDenied", { account: A }, { ExpectedBucketOwner: DEFAULT_ACCOUNT }, 403],
  ["AccessDenied", { denied: ["s3:PutObject"] }, {}, 403],
  ["BadDigest", {}, { ChecksumSHA256: "eA==" }, 400],
])("a put is refused with %s for the bucket %j and the input %j", async (code, options, input, status) => {
  const bucket = sim.s3.addBucket("templates", options);
  await refused(s3.putObject({ ...object, Body: "x", ...input }), code, status);
  expect(bucket.objects.size).toBe(0);
});

test("a caller who may not list the bucket is denied the head of an absent object", async () => {
  sim.s3.addBucket("templates", { denied: ["s3:ListBucket"] });
  await expect(s3.headObject(object)).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
});

test("throttling is S3's own SlowDown", async () => {
  sim.inject({ action: "PutObject", fault: "throttle" });
  await refused(s3.putObject({ ...object, Body: "x" }), "SlowDown", 503);
});

describe("a TemplateURL", () => {
  const holding = (content: string, options = {}) =>
    sim.s3.addBucket("templates", { region: WEST, objects: new Map([["a/t.yaml", content]]), ...options });
  const url = "https://s3.eu-west-1.amazonaws.com/templates/a/t.yaml";

  test.each([
    url,
    "https://templates.s3.eu-west-1.amazonaws.com/a/t.yaml",
    "https://templates.s3.amazonaws.com/a/t.yaml",
  ])("%s is read from the bucket", async (form) => {
    holding(TEMPLATE);
    await fromUrl(form);
    expect((await describeSet()).TemplateBody).toBe(TEMPLATE);
  });

  test("may hold 1 MB and no more", async () => {
    holding(TEMPLATE.padEnd(1024 * 1024 + 1));
    await expect(fromUrl(url)).rejects.toThrow("may not exceed");
    holding(TEMPLATE.padEnd(1024 * 1024));
    await fromUrl(url);
  });

  test.each([
    [{ denied: ["s3:GetObject"] }, "S3 error: Access Denied"],
    [{ objects: new Map() }, "S3 error: The specified key does not exist"],
    [{ region: "us-east-1" }, "S3 error: The bucket you are attempting to access"],
  ])("is refused if the bucket has %j", async (options, message) => {
    holding(TEMPLATE, options);
    await expect(fromUrl(url)).rejects.toMatchObject({
      name: "ValidationError",
      message: expect.stringMatching(message),
    });
  });
});
