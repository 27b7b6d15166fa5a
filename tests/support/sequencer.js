// Starts the files that run the real CLI first. One of them, started last, would keep the suite waiting for minutes.
const { default: Sequencer } = require("@jest/test-sequencer");

const SLOWEST_FIRST = [/engine.(packaging|stack-sets|component-authors)/, /acceptance|faults/, /engine/, /./];
const rankOf = (test) =>
  SLOWEST_FIRST.findIndex((pattern) => pattern.test(test.path.slice(__dirname.lastIndexOf("tests"))));

module.exports = class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
};
