// Readies a fresh clone for `npm start` and `npm test`. It runs before the dependencies exist, so it loads none.
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ensureMoto } = require("./moto");
const { ensurePulumi } = require("./pulumi-cli");

const root = path.join(__dirname, "..");
const run = (command, cwd = root) => execSync(command, { cwd, stdio: "inherit" });

function installDependencies(folder, flags) {
  const modules = path.join(folder, "node_modules");
  // A link's target belongs to another checkout, and `npm ci` would empty it.
  if (fs.lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (!matchesLockFile(folder)) run(`npm ci --no-audit --no-fund ${flags}`, folder);
}

/** Compares the lock file with npm's own record of what it installed. Optional packages vary by platform. */
function matchesLockFile(folder) {
  const record = path.join(folder, "node_modules", ".package-lock.json");
  if (!fs.existsSync(record)) return false;
  const installed = require(record).packages;
  return Object.entries(require(path.join(folder, "package-lock.json")).packages).every(
    ([location, { version, optional }]) =>
      !location.startsWith("node_modules/") || optional || installed[location]?.version === version,
  );
}

installDependencies(root, "--include=dev");
run("npm run --silent build");
// The tests run this example too. Azure's SDK is its dependency alone, and `npm start` need not wait for it.
if (process.argv.includes("--examples")) {
  const example = path.join(root, "examples", "azure-firewall-policy");
  installDependencies(example, "--ignore-scripts");
  run("npm run --silent build", example);
}
if (process.argv.includes("--moto")) ensureMoto();
ensurePulumi();
