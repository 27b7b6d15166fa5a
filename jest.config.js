module.exports = {
  roots: ["<rootDir>/tests"],
  testMatch: ["**/*.test.ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "esnext" } }] },
  testEnvironment: require.resolve("./tests/support/environment.js"),
  testSequencer: "<rootDir>/tests/support/sequencer.js",
  globalSetup: "<rootDir>/tests/support/global-setup.js",
  setupFiles: [require.resolve("./tests/support/lazy-sdk.js")],
  setupFilesAfterEnv: ["<rootDir>/tests/support/teardown.js"],
  // Engine tests spend much of their time waiting on simulated operations, so two cores carry more than two files.
  maxWorkers: 4,
  // What finished files leave in a worker's heap slows its garbage collection.
  workerIdleMemoryLimit: "700MB",
  // Freeing that heap can take a worker longer than the default half second, which would be reported as a leak.
  workerGracefulExitTimeout: 5_000,
  maxConcurrency: 2,
  testTimeout: 180_000,
  slowTestThreshold: 120,
};
