// Each test file loads the Pulumi SDK anew. These parts of it, which bring in a whole compiler, load on first use.
const lazily = (name) => new Proxy({}, { get: (_, key) => key === "__esModule" || jest.requireActual(name)[key] });

for (const name of ["@pulumi/pulumi/typescript-shim", "@pulumi/pulumi/automation"]) {
  jest.doMock(name, () => lazily(name));
}
