// Preloaded into a CLI run whose operations are counted. The engine sends its calls one by one, and on a busy machine a
// gap between two can outlast the quiet spell that closes a batch. So the dynamic host is handed the creates and
// deletes of stack instances in waves, each once all of its calls have come. WAVES has their sizes.
const { createRequire } = require("node:module");

const { Server } = createRequire(require.resolve("@pulumi/pulumi"))("@grpc/grpc-js");
const sizes = JSON.parse(process.env.WAVES);
const held = [];

const inWaves = (handle) => (call, reply) => {
  if (!call.request.getUrn().includes(":StackSetInstance::")) return handle(call, reply);
  if (held.push(() => handle(call, reply)) < sizes[0]) return;
  sizes.shift();
  for (const release of held.splice(0)) release();
};

const { addService } = Server.prototype;
Server.prototype.addService = function (service, host) {
  for (const verb of ["create", "delete"]) host[verb] &&= inWaves(host[verb].bind(host));
  return addService.call(this, service, host);
};
