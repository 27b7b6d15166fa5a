// For `npm run faults`. Memory grows with each schedule, so they run in blocks, between which a worker is replaced.
const { transform, testEnvironment, setupFiles, testTimeout } = require("../../jest.config");

const BLOCKS = 10;
const SEEDS_PER_BLOCK = 100;

module.exports = {
  testTimeout,
  verbose: false,
  maxWorkers: 2,
  workerIdleMemoryLimit: "300MB",
  projects: Array.from({ length: BLOCKS }, (_, index) => {
    const [first, last] = [index * SEEDS_PER_BLOCK + 1, (index + 1) * SEEDS_PER_BLOCK];
    return {
      displayName: `${first} to ${last}`,
      rootDir: __dirname,
      testMatch: ["<rootDir>/block.ts"],
      transform,
      testEnvironment,
      setupFiles,
      globals: { SEEDS: { first, last } },
    };
  }),
};
