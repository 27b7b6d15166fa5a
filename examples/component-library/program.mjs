// What a team that installs the library writes. It never imports pulumi-aws-orderly itself.
import { LandingZone } from "@example/landing-zone";

const zone = new LandingZone("company", {
  securityAccount: "222222222222",
  stagingAccounts: ["333333333333"],
  productionAccounts: ["444444444444", "555555555555"],
  regions: ["eu-west-1", "us-east-1"],
});

export const stackSetNames = zone.stackSetNames;
