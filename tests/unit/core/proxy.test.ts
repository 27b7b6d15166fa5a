// Proxies, under the real SDK and over real sockets.
import { connect } from "../../../provider/host/aws/connection";
import { proxyFor } from "../../../provider/host/aws/proxy";
import { redact } from "../../../provider/host/engine/secrets";
import { Simulator } from "../../simulator";
import { proxiable, startProxy } from "../../support/proxy";
import { simulatedAwsEnvironment } from "../../support/sandbox";

describe("a connection", () => {
  let simulator: Simulator;
  let proxy: Awaited<ReturnType<typeof startProxy>>;

  beforeEach(async () => {
    simulator = new Simulator();
    proxy = await startProxy(await simulator.listen());
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    await Promise.all([proxy.close(), simulator.close()]);
  });

  /** `PROXY` stands for the proxy's address. */
  function connectWith(given: { env?: object; settings?: object }, endpoint = proxiable(simulator.endpoint)) {
    const { env, settings } = JSON.parse(JSON.stringify(given).replace(/\bPROXY\b/g, proxy.address));
    const quiet = {
      AWS_CONFIG_FILE: "no-such-file",
      AWS_SHARED_CREDENTIALS_FILE: "no-such-file",
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    };
    jest.replaceProperty(process, "env", { ...simulatedAwsEnvironment(endpoint), ...quiet, ...env });
    return connect({ endpoint, ...settings }, "us-east-1");
  }

  test.each([
    [{ env: { HTTP_PROXY: "http://PROXY" } }, 1],
    [{ env: { http_proxy: "PROXY" } }, 1],
    [{ env: { HTTP_PROXY: "not a URL" }, settings: { httpProxy: "http://PROXY" } }, 1],
    [{ env: { FAR: "http://PROXY" }, settings: { envVarMappings: { FAR: "HTTP_PROXY" } } }, 1],
    [{ env: { HTTPS_PROXY: "http://PROXY" } }, 0],
    [{ env: { HTTP_PROXY: "http://PROXY", NO_PROXY: "0.0.0.0" } }, 0],
    [{ env: { HTTP_PROXY: "http://PROXY" }, settings: { noProxy: "*" } }, 0],
  ])("over HTTP with %j makes %i requests through it", async (given, count) => {
    await connectWith(given);
    expect([simulator.count(), proxy.requests.length]).toEqual([1, count]);
  });

  test.each([
    { env: { HTTPS_PROXY: "http://PROXY" } },
    { settings: { httpsProxy: "http://PROXY" } },
    { settings: { httpProxy: "http://PROXY" } },
  ])("over HTTPS with %j asks it for a tunnel, and fails if it is refused one", async (given) => {
    const failure = connectWith(given, proxiable(simulator.endpoint).replace("http:", "https:"));
    await expect(failure).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
    expect([proxy.requests.map(({ method }) => method), simulator.count()]).toEqual([["CONNECT"], 0]);
  });

  test("assumes its roles through it, with a password that messages mask", async () => {
    const assumeRoles = [{ roleArn: "arn:aws:iam::222222222222:role/deploy" }];
    await connectWith({ env: { HTTP_PROXY: "http://me:hunter%402@PROXY" }, settings: { assumeRoles } });
    expect(proxy.requests).toMatchObject([
      { login: "me:hunter@2", body: expect.stringContaining("AssumeRole") },
      { login: "me:hunter@2", body: expect.stringContaining("GetCallerIdentity") },
    ]);
    expect(redact("hunter%402 or hunter@2")).toBe("[secret] or [secret]");
  });
});

test.each([
  ["sts.example.com", "example.com", false],
  ["example.com", "other.test, EXAMPLE.com", false],
  ["sts.example.com", ".example.com", false],
  ["sts.example.com", "*.example.com", false],
  ["example.com", ".example.com", true],
  ["badexample.com", "example.com", true],
  ["example.com", "example.com:443", false],
  ["example.com", "example.com:8443", true],
  ["192.0.2.7", "192.0.2.0/24", false],
  ["192.0.2.7", "192.0.2.8,192.0.2.0/99,", true],
  ["[2001:db8::1]", "2001:db8::/32", false],
  ["localhost", "", false],
  ["127.0.0.1", "", false],
  ["[::1]", "", false],
])("whether %s with NO_PROXY %j is proxied: %s", (host, noProxy, isProxied) => {
  expect(proxyFor(new URL(`https://${host}`), { https: "proxy", noProxy })).toBe(isProxied ? "proxy" : undefined);
});
