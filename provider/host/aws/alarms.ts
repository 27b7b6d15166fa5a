// Gates a change on CloudWatch alarms. No call that changes our resources watches them, so the client must.
import { chunk } from "es-toolkit/array/chunk";
import type * as cloudWatch from "@aws-sdk/client-cloudwatch";
import { collect, listed } from "../collections";
import { messageOf, Stopped, withoutFullStop } from "../schedule/cut-short";
import { parseDuration } from "../schedule/duration";
import { SharedReads } from "../schedule/shared-reads";
import { alsoStoppedBy, untilStopped } from "../schedule/stop";
import type { Task } from "../schedule/task";
import type { Pause } from "../schedule/wait";
import { perConnection, type Aws } from "./connection";

/** An alarm kept a change from starting or going on. */
export class AlarmStopped extends Error {}

const NAMES_PER_CALL = 100;
/** The shortest period that an alarm can have. */
const POLL_MS = 10_000;
const ARN = /^arn:[\w-]+:cloudwatch:(?<region>[\w-]+):(?<account>\d{12}):alarm:(?<name>.+)$/s;

/** Each alarm's state, by name. */
const states = perConnection((aws) => {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need it
  const sdk = require("@aws-sdk/client-cloudwatch") as typeof cloudWatch;
  const client = aws.client("cloudwatch", sdk.CloudWatchClient);
  const describe = (AlarmNames: string[]) =>
    collect(
      sdk.paginateDescribeAlarms({ client }, { AlarmNames, AlarmTypes: Object.values(sdk.AlarmType) }),
      (page) => [...(page.MetricAlarms ?? []), ...(page.CompositeAlarms ?? []), ...(page.LogAlarms ?? [])],
    );
  return new SharedReads<string>({
    async fetch(names) {
      const alarms = (await Promise.all(chunk(names, NAMES_PER_CALL).map(describe))).flat();
      return new Map(alarms.map(({ AlarmName = "", StateValue = "" }) => [AlarmName, StateValue]));
    },
  });
});

/** Why the change must not go on, if it must not. An alarm that cannot be read is never taken for OK. */
async function objection(aws: Aws, alarms: readonly string[], pause?: Pause): Promise<string | undefined> {
  const read = async (alarm: string) => {
    const { region = aws.region, account = aws.account, name = alarm } = ARN.exec(alarm)?.groups ?? {};
    return account === aws.account ? states(aws.inRegion(region)).read(name, pause) : undefined;
  };
  try {
    const found = await Promise.all(alarms.map(read));
    const having = (state?: string) => alarms.filter((_, index) => found[index] === state).map((name) => `"${name}"`);
    const [missing, firing] = [having(undefined), having("ALARM")];
    if (missing.length > 0) {
      return (
        `operationPreferences.alarms: account ${aws.account} has no alarm ${listed(missing)}. A name is looked up in ` +
        `${aws.region}; for another region, give the ARN.`
      );
    }
    if (firing.length === 0) return undefined;
    return `The alarm ${listed(firing)} is firing. To ship the fix for it, take it off operationPreferences.alarms.`;
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return `The alarms could not be read, which takes cloudwatch:DescribeAlarms: ${withoutFullStop(messageOf(error))}.`;
  }
}

/**
 * Runs `work` unless one of the task's `operationPreferences.alarms` is firing. One that fires meanwhile stops the work
 * as Ctrl-C would. Throws `AlarmStopped` in both cases. A revert is never gated.
 */
export async function gatedByAlarms<Result>(
  aws: Aws,
  { preferences, isRevert }: Pick<Task, "preferences"> & { isRevert?: boolean },
  work: () => Promise<Result>,
): Promise<Result> {
  const { alarms = [], pollInterval } = preferences;
  if (alarms.length === 0 || isRevert) return work();
  const before = await objection(aws, alarms);
  if (before) throw new AlarmStopped(`Not started. ${before}`);

  const [fired, ended] = [new AbortController(), new AbortController()];
  const ms = pollInterval === undefined ? POLL_MS : parseDuration(pollInterval);
  let reason: string | undefined;
  const watch = async () => {
    while (!reason) reason = await untilStopped(ended.signal, () => objection(aws, alarms, { ms, aloneMs: ms }));
    fired.abort();
  };
  // It ends only with the work or with the run, and either reports for itself.
  watch().catch(() => {});
  try {
    const result = await alsoStoppedBy(fired.signal, work);
    reason ??= await objection(aws, alarms);
    if (reason) throw new Stopped();
    return result;
  } catch (error) {
    if (!reason || !(error instanceof Stopped)) throw error;
    const seen = error.status === undefined ? [] : [`Last seen: ${error.status}.`];
    throw new AlarmStopped([`Stopped. ${reason}`, ...seen, ...error.undone].join(" "));
  } finally {
    ended.abort();
  }
}
