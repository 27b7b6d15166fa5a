// A provider's `envVarMappings` option, which the SDK sends to the engine and keeps nowhere.
// It is read from the request. A stack transformation would miss a provider in a module that is imported before this
// package, and every provider of an inline program, which imports the package before it has a stack.
import * as pulumi from "@pulumi/pulumi";
import { peek } from "./peek";
import { descendantsOf, monitorPrototype } from "./sdk";

type Mappings = Record<string, string>;

interface Request {
  getType(): string;
  /** Older SDKs lack the option. */
  getEnvvarmappingsMap?(): { toArray(): [string, string][] };
}
type Callback = (error: unknown, response?: { getUrn(): string }) => void;

// On the monitor, which is one for each run, since a component library may bring its own copy of this package.
const MAPPINGS_BY_URN = Symbol.for("pulumi-aws-orderly:env-var-mappings");
const IS_WATCHED = Symbol.for("pulumi-aws-orderly:watched");

interface Monitor {
  registerResource: (this: Monitor, request: Request, callback: Callback, ...rest: unknown[]) => unknown;
  [MAPPINGS_BY_URN]?: Map<string, Mappings>;
  [IS_WATCHED]?: true;
}

const currentMonitor = () => pulumi.runtime.getMonitor() as Monitor | undefined;

function watch(monitor: Monitor | undefined): void {
  if (!monitor || monitor[IS_WATCHED]) return;
  monitor[IS_WATCHED] = true;
  const register = monitor.registerResource;
  monitor.registerResource = function (request, callback, ...rest) {
    if (request.getType() !== "pulumi:providers:aws") return register.call(this, request, callback, ...rest);
    const mappings = Object.fromEntries(request.getEnvvarmappingsMap?.().toArray() ?? []);
    const record: Callback = (error, response) => {
      if (response) (this[MAPPINGS_BY_URN] ??= new Map()).set(response.getUrn(), mappings);
      callback(error, response);
    };
    return register.call(this, request, record, ...rest);
  };
}

// The class serves runs that have yet to begin. A run that has begun may use another copy of the SDK.
watch(monitorPrototype as Monitor);
watch(currentMonitor());
const madeBeforeImport = new WeakSet(descendantsOf(pulumi.runtime.getStackResource()));

/** `"unseen"` if the provider's request had already left when this package was loaded. */
export async function envVarMappingsOf(provider: pulumi.ProviderResource): Promise<Mappings | "unseen"> {
  const monitor = currentMonitor();
  const urn = String((await peek(provider.urn)).value);
  return monitor?.[MAPPINGS_BY_URN]?.get(urn) ?? (madeBeforeImport.has(provider) ? "unseen" : {});
}
