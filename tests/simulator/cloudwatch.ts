import { AwsError, type Call, type Service } from "./service";

interface Alarm {
  state: "OK" | "ALARM" | "INSUFFICIENT_DATA";
  region: string;
  type: "MetricAlarm" | "CompositeAlarm";
}

/** CloudWatch's DescribeAlarms, by name. Tests set each alarm's state. */
export class CloudWatch implements Service {
  readonly signingName = "monitoring";
  readonly wire = { protocol: "json", targetPrefix: "GraniteServiceVersion20100801" } as const;
  private readonly alarms = new Map<string, Alarm>();

  /** Makes the alarm, or changes it. */
  setAlarm(name: string, state: Alarm["state"], more: Partial<Alarm> = {}): void {
    this.alarms.set(name, { region: "us-east-1", type: "MetricAlarm", ...this.alarms.get(name), state, ...more });
  }

  handle({ action, input, account, region }: Call): object {
    if (action !== "DescribeAlarms") throw new AwsError("UnknownOperationException", `${action} is not simulated`);
    const { AlarmNames = [...this.alarms.keys()], AlarmTypes = ["MetricAlarm"] } = input;
    if (AlarmNames.length > 100) throw new AwsError("ValidationError", "AlarmNames must have at most 100 members");
    const ofType = (type: string) =>
      AlarmNames.flatMap((AlarmName: string) => {
        const alarm = this.alarms.get(AlarmName);
        if (alarm?.region !== region || alarm.type !== type || !AlarmTypes.includes(type)) return [];
        const AlarmArn = `arn:aws:cloudwatch:${region}:${account}:alarm:${AlarmName}`;
        return { AlarmName, AlarmArn, StateValue: alarm.state };
      });
    return { MetricAlarms: ofType("MetricAlarm"), CompositeAlarms: ofType("CompositeAlarm") };
  }
}
