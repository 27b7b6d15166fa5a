// The smallest AWS resource: it asks STS who is calling, once a minute, as often as it is told to.
import { GetCallerIdentityCommand, STSClient } from "@aws-sdk/client-sts";
import { OrderlyResource, pauseFor, z } from "../../../provider";
import { awsFields, defineAwsLifecycle } from "../../../provider/host/aws/lifecycle";
import { awsDefinition } from "../../../provider/program/aws-definition";

export class Caller extends OrderlyResource {
  constructor(name: string, args: object) {
    const definition = awsDefinition("Caller", { properties: [] });
    super({ ...definition, lifecycle: { module: __filename, export: "lifecycle" } }, name, args);
  }
}

export const lifecycle = defineAwsLifecycle({
  fields: { ...awsFields, calls: z.int() },
  async create(inputs, context) {
    for (let call = 0; call < inputs.calls; call++) {
      await pauseFor(context, 60_000, "resting");
      await context.session.client("sts", STSClient).send(new GetCallerIdentityCommand());
    }
    return { id: context.name, inputs, outputs: {} };
  },
  read: async (saved) => saved,
  update: async (saved, inputs) => ({ ...saved, inputs }),
  async delete() {},
});
