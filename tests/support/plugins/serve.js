const grpc = require("@grpc/grpc-js");

/** Starts a Pulumi plugin: serves `handlers` (request in, response out) on loopback and prints the port. */
exports.serve = (service, handlers) => {
  const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
  const methods = Object.entries(handlers).map(([name, handle]) => [
    name,
    (call, reply) =>
      Promise.resolve(call.request)
        .then(handle)
        .then((response) => reply(null, response), reply),
  ]);
  server.addService(service, Object.fromEntries(methods));
  server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(String(port));
  });
};
