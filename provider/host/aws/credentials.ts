import { parseDuration } from "../schedule/duration";
import { learnSecrets } from "../engine/secrets";
import { stackConfig } from "../engine/stack-config";
import { RequestBudget } from "./budget";
import { clientConfig, httpOptions, underBudget, type Credentials } from "./clients";
import { KEY_VARIABLES, mappedVariable, profileOf, unsupportedMappings, variable } from "./environment";
import { proxyRefusal } from "./proxy";
import type { ConnectionSettings } from "./settings";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and most runs never need it
const providers = () => require("@aws-sdk/credential-providers") as typeof import("@aws-sdk/credential-providers");

/** Why these settings cannot be honoured, if so. Falling back to the ambient account is never an answer. */
export function refusalOf(settings: ConnectionSettings): string | undefined {
  const { keys, unsupported } = settings;
  const wayOut = "Use a profile, assumeRoles or the AWS_* environment variables instead";
  if (unsupported) return `cannot honour the aws provider's ${unsupported.join(", ")}. ${wayOut}`;
  if (keys === "provider")
    return `cannot use accessKey, secretKey or token from an aws.Provider without storing them in state. ${wayOut}`;
  if (keys === "config" && !(stackConfig("aws:accessKey") && stackConfig("aws:secretKey"))) {
    return (
      "did not receive aws:accessKey and aws:secretKey from the stack's config. Set both. Pulumi passes them on " +
      `only from 3.139, and not to a pulumi-nodejs provider that your program declares. ${wayOut}`
    );
  }
  return mappingsRefusal(settings) ?? proxyRefusal(settings);
}

function mappingsRefusal(settings: ConnectionSettings): string | undefined {
  if (settings.providerUnseen) {
    return (
      "cannot tell whether the aws provider has envVarMappings, since it was registered before pulumi-aws-orderly " +
      "was loaded. Import the package at the top of the program"
    );
  }
  const cannot = "cannot honour the aws provider's envVarMappings";
  const unsupported = unsupportedMappings(settings);
  if (unsupported.length > 0)
    return `${cannot} to ${unsupported.join(", ")}. Map keys or AWS_PROFILE, or use assumeRoles`;
  if (settings.profile) return undefined;
  const [hasId, hasSecret] = KEY_VARIABLES.map((name) => variable(settings, name) !== undefined);
  if (mapsKeys(settings)) {
    return hasId && hasSecret
      ? undefined
      : `${cannot}: they leave AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY unset. Set both`;
  }
  if (profileOf(settings) && hasId) {
    return (
      `${cannot} to AWS_PROFILE while AWS_ACCESS_KEY_ID is set, since the provider itself would use the keys. ` +
      "Unset them, or set the provider's profile"
    );
  }
  return undefined;
}

function mapsKeys(settings: ConnectionSettings): boolean {
  return KEY_VARIABLES.some((name) => mappedVariable(settings, name));
}

function staticKeys([accessKeyId = "", secretAccessKey = "", sessionToken]: (string | undefined)[]): Credentials {
  const keys = { accessKeyId, secretAccessKey, sessionToken };
  learnSecrets(keys);
  return keys;
}

/** The credentials with which the first role, if any, is assumed. `undefined` leaves it to the client's own chain. */
function sourceCredentials(settings: ConnectionSettings): Credentials {
  if (settings.keys) return staticKeys(["aws:accessKey", "aws:secretKey", "aws:token"].map(stackConfig));
  if (!settings.profile && mapsKeys(settings)) return staticKeys(KEY_VARIABLES.map((name) => variable(settings, name)));
  // The clients that fetch credentials, such as SSO's, do not all inherit the proxy from the client that asks.
  const requestHandler = httpOptions(settings);
  const profile = profileOf(settings);
  // The usual chain would pass over a profile that it cannot use, and go on to the machine's own role.
  if (profile) return providers().fromIni({ profile, clientConfig: { requestHandler } });
  if (!requestHandler.httpsAgent && !settings.assumeRoles?.length) return undefined;
  return providers().fromNodeProviderChain({ clientConfig: { requestHandler } });
}

export function credentialsFor(settings: ConnectionSettings, region: string): Credentials {
  const refusal = refusalOf(settings);
  if (refusal) throw new Error(`The connection ${refusal}.`);
  const { assumeRoles = [] } = settings;
  return assumeRoles.reduce<Credentials>(
    (masterCredentials, role) =>
      providers().fromTemporaryCredentials({
        masterCredentials,
        clientConfig: clientConfig("sts", settings, settings.stsRegion ?? region, undefined),
        clientPlugins: [
          { applyToStack: (middlewareStack) => void underBudget({ middlewareStack }, new RequestBudget()) },
        ],
        params: {
          RoleArn: role.roleArn,
          RoleSessionName: role.sessionName ?? "pulumi-aws-orderly",
          ExternalId: role.externalId,
          DurationSeconds: role.duration ? Math.round(parseDuration(role.duration) / 1_000) : undefined,
          Policy: role.policy,
          PolicyArns: role.policyArns?.map((arn) => ({ arn })),
          SourceIdentity: role.sourceIdentity,
          Tags: role.tags && Object.entries(role.tags).map(([Key, Value]) => ({ Key, Value })),
          TransitiveTagKeys: role.transitiveTagKeys,
        },
      }),
    sourceCredentials(settings),
  );
}
