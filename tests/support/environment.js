// Jest's Node environment on an ordinary global object. Jest's own intercepts each use of a global, even `Object`.
// That also turns off its clean-up of globals, so the config limits a worker's memory instead.
const vm = require("node:vm");
const { TestEnvironment } = require("jest-environment-node");

module.exports = class extends TestEnvironment {
  constructor(...args) {
    const { createContext } = vm;
    vm.createContext = () => createContext(vm.constants.DONT_CONTEXTIFY);
    try {
      super(...args);
    } finally {
      vm.createContext = createContext;
    }
  }
};
