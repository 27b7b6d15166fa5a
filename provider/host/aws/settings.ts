import { z } from "zod";
import { duration } from "../schedule/duration";
import { regionName } from "../schedule/preferences";

export const accountId = z
  .string({
    error: ({ input }) =>
      typeof input === "number"
        ? "must be a string: as a number, an account id may have lost its leading zeros"
        : undefined,
  })
  .regex(/^\d{12}$/, "must be an account id of 12 digits");

export { regionName };

const strings = z.array(z.string());
const stringMap = z.record(z.string(), z.string());

const assumeRole = z.strictObject({
  roleArn: z.string().startsWith("arn:", "must be a role's ARN"),
  ...z
    .object({
      sessionName: z.string(),
      externalId: z.string(),
      duration,
      policy: z.string(),
      policyArns: strings,
      sourceIdentity: z.string(),
      tags: stringMap,
      transitiveTagKeys: strings,
    })
    .partial().shape,
});

/** The `aws` input. */
export const connectionInput = z
  .strictObject({
    region: regionName,
    profile: z.string().min(1),
    assumeRoles: z.array(assumeRole),
    endpoint: z.url(),
    allowedAccountIds: z.array(accountId),
  })
  .partial();

/** The `aws` input laid over the provider or the stack's config, as the class sends it in `__aws`. */
export const connectionSettings = z
  .object({
    ...connectionInput.shape,
    forbiddenAccountIds: z.array(accountId),
    endpoints: z.array(stringMap),
    stsRegion: regionName,
    useFipsEndpoint: z.boolean(),
    useDualstackEndpoint: z.boolean(),
    httpProxy: z.string(),
    httpsProxy: z.string(),
    noProxy: z.string(),
    /** The provider's option: from the variable that is set to the one that it stands for. Names only. */
    envVarMappings: stringMap,
    /** The provider was registered before the package was loaded, so its options are not known. */
    providerUnseen: z.boolean(),
    /** Where access keys were given. */
    keys: z.enum(["provider", "config"]),
    unsupported: strings,
  })
  .partial();

export type ConnectionSettings = z.output<typeof connectionSettings>;

/** `pulumi config set --path` stores what looks like a number or a boolean as one. */
const configText = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** `defaultTags` and `ignoreTags`, as the class sends them in `__tagging`. */
export const tagSettings = z
  .object({
    defaultTags: z.object({ tags: z.record(z.string(), configText).optional() }),
    ignoreTags: z.object({ keys: strings, keyPrefixes: strings }).partial(),
  })
  .partial();

export type TagSettings = z.output<typeof tagSettings>;
