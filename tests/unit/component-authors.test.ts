// A component library's own unit tests: the classes under `pulumi.runtime.setMocks`, with no engine.
import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import * as orderly from "../../index";

const CLASSES = ["StackSet", "StackSetInstance", "StackInstances", "AutoScalingGroup", "AppStreamFleet"];
let declared: Record<string, pulumi.runtime.MockResourceArgs>;

const valueOf = (output: pulumi.Output<unknown>) => new Promise((resolve) => output.apply(resolve));

function mock(preview = false) {
  declared = {};
  const newResource = (resource: pulumi.runtime.MockResourceArgs) => {
    declared[resource.name] = resource;
    return { id: resource.id || `${resource.name}-id`, state: { ...resource.inputs, region: "mock-region-1" } };
  };
  return pulumi.runtime.setMocks({ newResource, call: () => ({}) }, "project", "stack", preview);
}

beforeEach(() => mock());
// Resolves once every resource has reached the mocks.
afterEach(() => pulumi.runtime.disconnect());

describe.each(CLASSES)("%s", (className) => {
  const Class = orderly[className];

  test.each([false, true])("shows the mocks its inputs and takes their outputs (preview: %s)", async (preview) => {
    await mock(preview);
    const operationPreferences = { pollInterval: "5s" };
    const resource = new Class("made", { operationPreferences });
    expect(await valueOf(resource.region)).toBe("mock-region-1");
    expect(declared.made).toMatchObject({
      type: `pulumi-nodejs:dynamic/orderly:${className}`,
      inputs: { operationPreferences },
    });
  });

  test("get hands the mocks its id", async () => {
    const found = Class.get("found", "the-id");
    expect(await valueOf(found.region)).toBe("mock-region-1");
    expect([declared.found.id, await valueOf(found.id)]).toEqual(["the-id", "the-id"]);
  });

  test("isInstance knows its own, even from another copy of the package", async () => {
    let copy;
    jest.isolateModules(() => {
      jest.doMock("@pulumi/pulumi", () => pulumi);
      copy = require("../../index");
    });
    const resource = new Class("made", {});
    expect(resource).not.toBeInstanceOf(copy[className]);
    const classes = [...CLASSES, "StackSetDeployment"];
    expect(classes.filter((name) => copy[name].isInstance(resource))).toEqual([className]);
    expect([undefined, null, {}].filter(Class.isInstance)).toEqual([]);
    await valueOf(resource.urn);
  });

  test("an @pulumi/aws child keeps the provider, which the resource itself is not sent to", async () => {
    const provider = new aws.Provider("sweden", { region: "eu-north-1" });
    const parent = new Class("made", {}, { provider });
    await valueOf(new aws.sns.Topic("child", {}, { parent }).urn);
    expect(declared.child.provider).toContain("pulumi:providers:aws::sweden");
    expect(declared.made.provider).toBe("");
  });
});

test("a constructor leaves stack traces as they were, for transformations and for the program", () => {
  const { stackTraceLimit } = Error;
  const seen = [];
  const look = () => void seen.push(Error.stackTraceLimit);
  new orderly.StackSet("made", { templateBody: "{}" }, { transformations: [look] });
  look();
  expect(() => new orderly.StackSet("refused", {}, { aliases: 1 } as never)).toThrow("aliases");
  look();
  expect(seen).toEqual([stackTraceLimit, stackTraceLimit, stackTraceLimit]);
});

test("a component's transformations reach the resources inside it, and their secrets stay secret", async () => {
  const addTag: pulumi.ResourceTransformation = ({ resource, props, opts }) =>
    orderly.StackSet.isInstance(resource)
      ? { props: { ...props, tags: { key: pulumi.secret("hush") } }, opts }
      : undefined;
  const args = { templateBody: "{}", groups: { all: { regions: ["eu-west-1"] } } };
  const { stackSet } = new orderly.StackSetDeployment("made", args, { transformations: [addTag] });
  expect(await valueOf(stackSet.tags)).toEqual({ key: "hush" });
  expect(await pulumi.isSecret(stackSet.tags)).toBe(true);
});

test("declaring resources loads neither the AWS SDK nor zod", () => {
  const loaded: string[] = [];
  jest.isolateModules(() => {
    jest.doMock("@pulumi/pulumi", () => pulumi);
    for (const name of Object.keys(require("../../package.json").dependencies)) {
      jest.doMock(name, () => (loaded.push(name), {}), { virtual: true });
    }
    expect(Object.keys(require("../../index"))).toEqual(expect.arrayContaining(CLASSES));
  });
  expect(loaded).toEqual([]);
});
