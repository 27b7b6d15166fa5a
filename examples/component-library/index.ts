import * as pulumi from "@pulumi/pulumi";
import { StackInstances, StackSet, StackSetDeployment, StackSetInstance } from "pulumi-aws-orderly";
import { alertTopic, auditLog, auditRole } from "./templates";

export interface LandingZoneArgs {
  /** The account that receives alerts and audits the others. */
  securityAccount: pulumi.Input<string>;
  stagingAccounts: pulumi.Input<string>[];
  productionAccounts: pulumi.Input<string>[];
  /** The regions in use. Global resources go in the first. */
  regions: [string, ...string[]];
}

/** What every account of the company gets: an audit role, an audit log in each region, and somewhere to send alerts. */
export class LandingZone extends pulumi.ComponentResource {
  readonly stackSetNames: pulumi.Output<string[]>;

  constructor(name: string, args: LandingZoneArgs, options?: pulumi.ComponentResourceOptions) {
    super("example:index:LandingZone", name, {}, options);
    const { securityAccount, stagingAccounts, productionAccounts, regions } = args;
    // Through `parent`, the caller's providers, protect and transforms reach every resource below.
    const asChild = { parent: this };

    // One resource for each region. They are deployed together, in one operation.
    const alerts = new StackSet(`${name}-alerts`, { templateBody: alertTopic }, asChild);
    for (const region of regions) {
      const target = { accountId: securityAccount, stackSetInstanceRegion: region };
      new StackSetInstance(`${name}-alerts-${region}`, { stackSet: alerts, ...target }, asChild);
    }

    // One resource for many accounts.
    const roles = new StackSet(
      `${name}-roles`,
      { templateBody: auditRole, parameters: { SecurityAccount: securityAccount }, capabilities: ["CAPABILITY_IAM"] },
      asChild,
    );
    new StackInstances(
      `${name}-roles`,
      { stackSet: roles, accounts: [...stagingAccounts, ...productionAccounts], regions: [regions[0]] },
      asChild,
    );

    // A set and its groups of instances in one declaration.
    const logs = new StackSetDeployment(
      `${name}-logs`,
      {
        templateBody: auditLog,
        groups: {
          staging: { accounts: stagingAccounts, regions, parameterOverrides: { RetentionDays: 7 } },
          production: { accounts: productionAccounts, regions, retainStacks: true },
        },
      },
      asChild,
    );

    this.stackSetNames = pulumi.all([alerts.name, roles.name, logs.stackSet.name]);
    this.registerOutputs({ stackSetNames: this.stackSetNames });
  }
}
