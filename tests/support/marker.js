// The smallest AWS resource with a name and tags. It asks STS who is calling wherever a real one would call its
// service, and records its writes as a toy does. Plain JavaScript, so that both engines load it.
const fs = require("node:fs");
const path = require("node:path");

// The package does not export its AWS layer, so this takes it from whichever copy, built or source, is in use.
const core = path.dirname(require.resolve("pulumi-aws-orderly/provider"));
const { OrderlyResource, queuePreferences, z } = require("pulumi-aws-orderly/provider");

exports.Marker = class Marker extends OrderlyResource {
  constructor(name, args, options) {
    const definition = require(`${core}/program/aws-definition`).awsDefinition("Marker", {
      properties: ["name", "region", "account", "tagsAll"],
      derivedOutputs: { tagsAll: ["tags", "__tagging"] },
    });
    super({ ...definition, lifecycle: { module: __filename, export: "lifecycle" } }, name, args, options);
  }
};

Object.defineProperty(exports, "lifecycle", {
  get() {
    const { GetCallerIdentityCommand, STSClient } = require("@aws-sdk/client-sts");
    const { awsFields, defineAwsLifecycle } = require(`${core}/host/aws/lifecycle`);
    const { claimsHere } = require(`${core}/host/aws/claims`);
    const { declaredTags, visibleTags } = require(`${core}/host/aws/tags`);

    async function call(verb, inputs, { session }) {
      const { Account } = await session.client("sts", STSClient).send(new GetCallerIdentityCommand());
      const id = [inputs.name, Account, session.region].join(",");
      if (verb) fs.appendFileSync(path.join(process.env.TOY_FOLDER, "writes"), `${verb} ${id}\n`);
      return { id, inputs, outputs: { account: Account, tagsAll: visibleTags(declaredTags(inputs), inputs) } };
    }

    return defineAwsLifecycle({
      fields: {
        ...awsFields,
        name: z.string().optional(),
        shape: z.string().optional(),
        tags: z.record(z.string(), z.string()).optional(),
        operationPreferences: queuePreferences.optional(),
      },
      replaceOn: ["name", "shape"],
      idFields: ["name"],
      generateName: (name, suffix) => `${name}-${suffix}`,
      create: (inputs, context) => call("create", inputs, context),
      adopt: (_id, inputs, context) => call(undefined, inputs, context),
      read: ({ inputs }, context) => call(undefined, inputs, context),
      update: (_saved, inputs, context) => call("update", inputs, context),
      async delete({ inputs }, context) {
        for (const claim of context.claims("orderly:Marker")) {
          if (claim.inputs.name !== inputs.name || !(await claimsHere(claim, context))) continue;
          return context.warn(`Kept, because "${claim.name}" still declares it.`);
        }
        await call("delete", inputs, context);
      },
    });
  },
});
