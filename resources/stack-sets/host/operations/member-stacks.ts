// Reads the stacks in member accounts, which no administrator's call shows.
import { CloudFormationClient } from "@aws-sdk/client-cloudformation";
import { AssumeRoleCommand, STSClient } from "@aws-sdk/client-sts";
import { Semaphore } from "es-toolkit/promise/semaphore";
import { rememberAnswer } from "../../../../provider";
import { perConnection, type Aws } from "../../../../provider/aws";

const reading = new Semaphore(25);
const RENEW_WITHIN_MS = 5 * 60_000;

const sessions = perConnection(() => new Map<string, ReturnType<typeof assume>>());

async function assume(aws: Aws, RoleArn: string) {
  const request = new AssumeRoleCommand({ RoleArn, RoleSessionName: "pulumi-aws-orderly" });
  const { Credentials: given } = await aws.client("sts", STSClient).send(request);
  const {
    AccessKeyId: accessKeyId = "",
    SecretAccessKey: secretAccessKey = "",
    SessionToken: sessionToken,
  } = given ?? {};
  return { accessKeyId, secretAccessKey, sessionToken, expiration: given?.Expiration };
}

/** One session for each account serves all its regions. */
async function sessionOf(aws: Aws, roleArn: string) {
  const current = () => rememberAnswer(sessions(aws), roleArn, () => assume(aws, roleArn));
  if (Number((await current()).expiration) - Date.now() < RENEW_WITHIN_MS) sessions(aws).delete(roleArn);
  return current();
}

/** Reads in a stack's own account and region. The caller's account takes no role. */
export async function inMemberAccount<Result>(
  aws: Aws,
  memberRoleName: string | undefined,
  stackId: string,
  read: (client: CloudFormationClient) => Promise<Result>,
): Promise<Result> {
  const [, partition, , region = "", account = ""] = stackId.split(":");
  if (account !== aws.account && memberRoleName === undefined) {
    throw new Error(`It takes a role in account ${account}. Name one as the stack set's memberRoleName.`);
  }
  await reading.acquire();
  try {
    if (account === aws.account) return await read(aws.inRegion(region).client("cloudformation", CloudFormationClient));
    const session = await sessionOf(aws, `arn:${partition}:iam::${account}:role/${memberRoleName}`);
    const client = aws.as(account, region, session).client("cloudformation", CloudFormationClient);
    return await read(client).finally(() => client.destroy());
  } finally {
    reading.release();
  }
}
