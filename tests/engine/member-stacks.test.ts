// What happens inside a set's stacks, through the real CLI.
import { Simulator } from "../simulator";
import { type Libraries, Project } from "../support";

const [SECURITY, WORKLOAD] = ["222222222222", "333333333333"];
const simulators: Simulator[] = [];
afterAll(() => Promise.all(simulators.map((sim) => sim.close())));

async function setUp(options = {}) {
  const sim = new Simulator({ cloudFormation: { stackMs: 0, operationMs: 0 } });
  simulators.push(sim);
  return { sim, project: await Project.create({ endpoint: await sim.listen(), ...options }) };
}

test("the example feeds one set's output into another, whose drift a refresh finds", async () => {
  const { sim, project } = await setUp({ name: "chained-stack-sets" });
  project.example("chained-stack-sets");
  project.config({ "chained-stack-sets:securityAccount": SECURITY, "chained-stack-sets:accounts": [WORKLOAD] });
  await project.up("--skip-preview=false");
  const settings = sim.cloudFormation.stackSets().find(({ name }) => name.startsWith("settings"))!;
  const [{ parameters }] = settings.stackInstances();
  expect(parameters).toEqual({ TopicArn: `arn:aws:sns:eu-west-1:${SECURITY}:alerts` });

  settings.editStackInstance(WORKLOAD, "eu-west-1", { drifted: true });
  expect((await project.refresh()).warnings()).toContain(`${WORKLOAD}/eu-west-1: Marker (/Value)`);
});

test("a set with its own execution role names the resource that failed", async () => {
  const { sim, project } = await setUp();
  const ou = sim.organizations.addOu();
  sim.organizations.addAccount(WORKLOAD, ou);
  const culprit = { LogicalResourceId: "Culprit", ResourceType: "AWS::IAM::Role", ResourceStatusReason: "Bad policy" };
  sim.cloudFormation.setFailedEvents([culprit]);
  sim.cloudFormation.fail();
  const program = ({ orderly }: Libraries, ou: string) => {
    const stackSet = new orderly.StackSet("set", {
      templateBody: "Resources: { Topic: { Type: AWS::SNS::Topic } }",
      permissionModel: "SERVICE_MANAGED",
      autoDeployment: { enabled: false },
      executionRoleName: "stacksets-exec-custom-set",
      executionRoleTemplateBody: "Resources: { Role: { Type: AWS::IAM::Role } }",
      memberRoleName: "Reader",
    });
    new orderly.StackInstances("all", { stackSet, deploymentTargets: { organizationalUnitIds: [ou] } });
  };
  expect((await project.program(program, ou).fails.up()).errors()).toContain("Culprit (AWS::IAM::Role): Bad policy");
  expect(sim.callsTo("CreateStackSet")[0].input.ExecutionRoleTemplateBody).toContain("AWS::IAM::Role");
});
