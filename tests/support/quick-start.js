// Preloaded into the Node processes of a test's CLI run. Most of such a run's CPU goes on loading parts of the Pulumi
// SDK that it never calls, so these load on first use instead. Only the SDK's own imports are affected.
const Module = require("node:module");
const path = require("node:path");

// Pulumi kills its plugins, so they never get to write their compiled code at exit.
Module.enableCompileCache(path.join(__dirname, "../../.cache/compiled"));
setInterval(Module.flushCompileCache, 500).unref();

const SDK = `${path.sep}${path.join("@pulumi", "pulumi")}${path.sep}`;
const RARELY_USED =
  /\/typescript-shim$|^\.\/(automation|provider)$|^@npmcli\/arborist$|^@opentelemetry\/(?!api$)|^(js-yaml|fdir|normalize-package-data)$/;

const load = Module._load;
Module._load = function (request, parent, ...rest) {
  const loadNow = () => load.call(this, request, parent, ...rest);
  if (!parent?.filename?.includes(SDK)) return loadNow();
  // Maps stack traces to the SDK's TypeScript sources, at the cost of parsing a source map for each file on a stack.
  if (request === "source-map-support/register") return {};
  // The runner starts V8's debugger for serializing closures. That works as well if it starts on first use.
  if (request === "../../runtime/closure/v8Hooks") return { isInitializedAsync: async () => {} };
  if (!RARELY_USED.test(request)) return loadNow();
  let loaded;
  return new Proxy({}, { get: (_, key) => key === "__esModule" || (loaded ??= loadNow())[key] });
};
