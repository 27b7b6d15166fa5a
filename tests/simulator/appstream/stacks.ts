import { oneOf, page, refuseCombinationIf, required } from "./input";
import type { Actions } from "./region";

/** Every stack exists; only its associations and sessions are modelled. */
export const stackActions: Actions = {
  AssociateFleet(input, region) {
    required(input, "FleetName", "StackName");
    const fleet = region.fleet(input.FleetName);
    region.write("AssociateFleet", input.FleetName, undefined, () => fleet.stacks.add(input.StackName));
  },

  DisassociateFleet(input, region) {
    required(input, "FleetName", "StackName");
    const fleet = region.fleet(input.FleetName);
    region.write("DisassociateFleet", input.FleetName, undefined, () => fleet.stacks.delete(input.StackName));
  },

  ListAssociatedStacks(input, { fleets, world }) {
    required(input, "FleetName");
    const { items, NextToken } = page(input, fleets.get(input.FleetName)?.stacks ?? [], String, world.options.pageSize);
    return { Names: items, NextToken };
  },

  ListAssociatedFleets(input, { fleets, world }) {
    required(input, "StackName");
    const names = [...fleets].filter(([, fleet]) => fleet.stacks.has(input.StackName)).map(([name]) => name);
    const { items, NextToken } = page(input, names, String, world.options.pageSize);
    return { Names: items, NextToken };
  },

  DescribeSessions(input, { fleets }) {
    required(input, "FleetName", "StackName");
    const { FleetName, StackName, AuthenticationType = "API", Limit = 20, UserId } = input;
    oneOf("authenticationType", AuthenticationType, ["API", "SAML", "USERPOOL", "AWS_AD"]);
    refuseCombinationIf(Limit < 1 || Limit > 50, "Limit must be between 1 and 50.");
    refuseCombinationIf(UserId && !input.AuthenticationType, "UserId needs an AuthenticationType.");
    const fleet = fleets.get(FleetName);
    const views = (fleet?.sessions ?? [])
      .filter((session) => session.stack === StackName && session.authenticationType === AuthenticationType)
      .map(({ id, connected, startAt }) => ({
        Id: id,
        UserId: `user-${id.slice(0, 8)}`,
        StackName,
        FleetName,
        State: "ACTIVE",
        ConnectionState: connected ? "CONNECTED" : "NOT_CONNECTED",
        StartTime: new Date(startAt),
        MaxExpirationTime: new Date(startAt + 1000 * fleet!.settings.MaxUserDurationInSeconds),
        AuthenticationType,
      }))
      .filter((view) => (UserId ?? view.UserId) === view.UserId);
    const { items, NextToken } = page(input, views, ({ Id }) => Id, Limit);
    return { Sessions: items, NextToken };
  },
};
