import { AwsError, type Call, type Service } from "./service";

export const DEFAULT_ACCOUNT = "111111111111";

interface Identity {
  account: string;
  arn: string;
  expiresAt: number;
}

/** STS, and the register of access keys that every service's callers are looked up in. */
export class Sts implements Service {
  readonly signingName = "sts";
  readonly wire = {
    protocol: "query",
    version: "2011-06-15",
    namespace: "https://sts.amazonaws.com/doc/2011-06-15/",
  } as const;

  private readonly identities = new Map<string, Identity>();

  constructor() {
    this.addCredentials("test", DEFAULT_ACCOUNT);
  }

  /** Makes an access key valid, or valid again. Any secret goes with it. */
  addCredentials(accessKeyId: string, account: string, expiresAt = Infinity): void {
    this.identities.set(accessKeyId, { account, arn: `arn:aws:iam::${account}:user/simulated`, expiresAt });
  }

  /** Expires one key, or with no argument every key that AssumeRole has issued so far. */
  expire(accessKeyId?: string): void {
    for (const [key, identity] of this.identities) {
      if (accessKeyId ? key === accessKeyId : identity.arn.includes(":assumed-role/")) identity.expiresAt = -Infinity;
    }
  }

  accountOf(accessKeyId: string): string | undefined {
    return this.identities.get(accessKeyId)?.account;
  }

  hasExpired(accessKeyId: string): boolean {
    return this.identities.get(accessKeyId)!.expiresAt <= Date.now();
  }

  handle({ action, input, account, accessKeyId }: Call & { accessKeyId: string }): object {
    if (action === "AssumeRole") return this.assumeRole(input);
    if (action !== "GetCallerIdentity") throw new AwsError("InvalidAction", `${action} is not simulated`);
    return { Account: account, Arn: this.identities.get(accessKeyId)!.arn, UserId: `AIDA${account}` };
  }

  private assumeRole({ RoleArn, RoleSessionName = "", DurationSeconds = 3600 }: any): object {
    const [, partition, account, role] = /^arn:([\w-]+):iam::(\d{12}):role\/(?:.*\/)?(.+)$/.exec(RoleArn) ?? [];
    if (!account) throw new AwsError("ValidationError", `${RoleArn} is invalid`);
    if (!/^[\w+=,.@-]{2,64}$/.test(RoleSessionName)) {
      throw new AwsError("ValidationError", `Value '${RoleSessionName}' at 'roleSessionName' is invalid`);
    }
    if (!(DurationSeconds >= 900 && DurationSeconds <= 43_200)) {
      throw new AwsError("ValidationError", `Value '${DurationSeconds}' at 'durationSeconds' is out of range`);
    }
    const accessKeyId = `simulated-session-${this.identities.size}`;
    const arn = `arn:${partition}:sts::${account}:assumed-role/${role}/${RoleSessionName}`;
    const expiresAt = Date.now() + DurationSeconds * 1000;
    this.identities.set(accessKeyId, { account, arn, expiresAt });
    return {
      Credentials: {
        AccessKeyId: accessKeyId,
        SecretAccessKey: "simulated-secret",
        SessionToken: "simulated-token",
        Expiration: new Date(expiresAt),
      },
      AssumedRoleUser: { Arn: arn, AssumedRoleId: `AROA${account}:${RoleSessionName}` },
    };
  }
}
