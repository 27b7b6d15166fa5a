import { parseDuration } from "../schedule/duration";
import { learnSecrets } from "../engine/secrets";
import { stackConfig } from "../engine/stack-config";
import { RequestBudget } from "./budget";
import { clientConfig, underBudget, type Credentials } from "./clients";
import type { ConnectionSettings } from "./settings";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and most runs never need it
const providers = () => require("@aws-sdk/credential-providers") as typeof import("@aws-sdk/credential-providers");

/** Why these settings cannot be honoured, if so. Falling back to the ambient account is never an answer. */
export function refusalOf({ keys, unsupported }: ConnectionSettings): string | undefined {
  const wayOut = "Use a profile, assumeRoles or the AWS_* environment variables instead";
  if (unsupported) return `cannot honour the aws provider's ${unsupported.join(", ")}. ${wayOut}`;
  if (keys === "provider")
    return `cannot use accessKey, secretKey or token from an aws.Provider without storing them in state. ${wayOut}`;
  if (keys === "config" && !(stackConfig("aws:accessKey") && stackConfig("aws:secretKey"))) {
    return `did not receive aws:accessKey and aws:secretKey from the stack's config; that takes both keys and Pulumi 3.139 or later. ${wayOut}`;
  }
  return undefined;
}

function keysFromConfig(): Credentials {
  const keys = {
    accessKeyId: stackConfig("aws:accessKey") ?? "",
    secretAccessKey: stackConfig("aws:secretKey") ?? "",
    sessionToken: stackConfig("aws:token"),
  };
  learnSecrets(keys);
  return keys;
}

/** `undefined` leaves it to the SDK's usual chain. */
export function credentialsFor(settings: ConnectionSettings, region: string): Credentials {
  const refusal = refusalOf(settings);
  if (refusal) throw new Error(`The connection ${refusal}.`);
  const { keys, profile, assumeRoles = [] } = settings;
  // The usual chain would pass over a profile that it cannot use, and go on to the machine's own role.
  const first = keys ? keysFromConfig() : profile ? providers().fromIni({ profile }) : undefined;
  if (assumeRoles.length === 0) return first;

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
    first ?? providers().fromNodeProviderChain(),
  );
}
