// Readies a fresh clone for `npm start` and `npm test`. It runs before the dependencies exist, so it loads none.
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ensurePulumi } = require("./pulumi-cli");

const root = path.join(__dirname, "..");
const run = (command) => execSync(command, { cwd: root, stdio: "inherit" });

function installDependencies() {
  const modules = path.join(root, "node_modules");
  // A link's target belongs to another checkout, and `npm ci` would empty it.
  if (fs.lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (!matchesLockFile()) run("npm ci --include=dev --no-audit --no-fund");
}

/** Compares the lock file with npm's own record of what it installed. Optional packages vary by platform. */
function matchesLockFile() {
  const record = path.join(root, "node_modules", ".package-lock.json");
  if (!fs.existsSync(record)) return false;
  const installed = require(record).packages;
  return Object.entries(require("../package-lock.json").packages).every(
    ([location, { version, optional }]) => !location || optional || installed[location]?.version === version,
  );
}

installDependencies();
run("npm run --silent build");
ensurePulumi();
