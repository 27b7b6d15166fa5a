const { setImmediate: realTurn } = require("node:timers/promises");

// A program that throws ends its run while the Pulumi SDK is still preparing its earlier resources. That takes only
// promises, so one turn finishes it before jest clears the SDK's globals.
afterAll(() => realTurn());
