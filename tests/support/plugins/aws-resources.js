// The five @pulumi/aws resources that this package can take over, reduced to a create and a delete in the simulator.
const { setTimeout: sleep } = require("node:timers/promises");

const cloudFormation = () => new (require("@aws-sdk/client-cloudformation").CloudFormation)();
const autoScaling = () => new (require("@aws-sdk/client-auto-scaling").AutoScaling)();
const appStream = () => new (require("@aws-sdk/client-appstream").AppStream)();

async function until(isDone) {
  for (let looks = 0; looks < 600; looks++, await sleep(50)) if (await isDone()) return;
  throw new Error(`Gave up waiting for ${isDone}`);
}

async function changeInstances(action, request) {
  const client = cloudFormation();
  let started;
  const unlessBusy = (error) => (error.name === "OperationInProgressException" ? undefined : Promise.reject(error));
  await until(async () => (started = await client[action](request).catch(unlessBusy)));
  const operation = { StackSetName: request.StackSetName, OperationId: started.OperationId };
  await until(async () => (await client.describeStackSetOperation(operation)).StackSetOperation.Status === "SUCCEEDED");
}

const instances = (idOf, targetsOf) => ({
  async create(inputs) {
    await changeInstances("createStackInstances", { StackSetName: inputs.stackSetName, ...targetsOf(inputs) });
    return idOf(inputs);
  },
  delete: (state) =>
    changeInstances("deleteStackInstances", {
      StackSetName: state.stackSetName,
      RetainStacks: false,
      ...targetsOf(state),
    }),
});

const fleetReaches = (client, name, state) =>
  until(async () => (await client.describeFleets({ Names: [name] })).Fleets[0].State === state);

/** By type token. `create` returns the id. */
module.exports = {
  "aws:cloudformation/stackSet:StackSet": {
    async create({ name, templateBody }) {
      await cloudFormation().createStackSet({ StackSetName: name, TemplateBody: templateBody });
      return name;
    },
    arnOf: async (StackSetName) => (await cloudFormation().describeStackSet({ StackSetName })).StackSet.StackSetARN,
    delete: ({ name }) => cloudFormation().deleteStackSet({ StackSetName: name }),
  },
  "aws:cloudformation/stackSetInstance:StackSetInstance": instances(
    ({ stackSetName, accountId, stackSetInstanceRegion }) => [stackSetName, accountId, stackSetInstanceRegion].join(),
    ({ accountId, stackSetInstanceRegion }) => ({ Accounts: [accountId], Regions: [stackSetInstanceRegion] }),
  ),
  "aws:cloudformation/stackInstances:StackInstances": instances(
    ({ stackSetName }) => `${stackSetName},SELF,`,
    ({ accounts, regions }) => ({ Accounts: accounts, Regions: regions }),
  ),
  "aws:autoscaling/group:Group": {
    async create({ name, minSize, maxSize, launchTemplate, vpcZoneIdentifiers }) {
      await autoScaling().createAutoScalingGroup({
        AutoScalingGroupName: name,
        MinSize: minSize,
        MaxSize: maxSize,
        LaunchTemplate: { LaunchTemplateName: launchTemplate.name, Version: launchTemplate.version },
        VPCZoneIdentifier: vpcZoneIdentifiers.join(),
        HealthCheckGracePeriod: 300,
      });
      return name;
    },
    arnOf: async (name) =>
      (await autoScaling().describeAutoScalingGroups({ AutoScalingGroupNames: [name] })).AutoScalingGroups[0]
        .AutoScalingGroupARN,
    delete: ({ name }) => autoScaling().deleteAutoScalingGroup({ AutoScalingGroupName: name, ForceDelete: true }),
  },
  "aws:appstream/fleet:Fleet": {
    async create({ name, imageName, instanceType, computeCapacity }) {
      const client = appStream();
      await client.createFleet({
        Name: name,
        ImageName: imageName,
        InstanceType: instanceType,
        ComputeCapacity: { DesiredInstances: computeCapacity.desiredInstances },
      });
      await client.startFleet({ Name: name });
      await fleetReaches(client, name, "RUNNING");
      return name;
    },
    arnOf: async (name) => (await appStream().describeFleets({ Names: [name] })).Fleets[0].Arn,
    async delete({ name }) {
      const client = appStream();
      await client.stopFleet({ Name: name });
      await fleetReaches(client, name, "STOPPED");
      await client.deleteFleet({ Name: name });
    },
  },
};
