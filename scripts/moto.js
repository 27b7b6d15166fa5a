const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { findOnPath } = require("./pulumi-cli");

// The list of moto's gaps in docs/architecture.md is for this version.
const VERSION = "5.1.22";
const installRoot = path.join(__dirname, "..", ".cache", `moto-${VERSION}`);
const run = (program, ...args) => execFileSync(program, args, { stdio: "inherit" });

/** Returns the path of moto's server, which it installs, once, under .cache/. */
exports.ensureMoto = () => {
  const server = path.join(installRoot, "bin", "moto_server");
  const finished = path.join(installRoot, "installed");
  if (fs.existsSync(finished)) return server;

  console.log(`Installing moto in ${installRoot}`);
  fs.rmSync(installRoot, { recursive: true, force: true });
  if (findOnPath("micromamba")) {
    const fromCondaForge = ["--override-channels", "--channel", "conda-forge", `moto=${VERSION}`];
    run("micromamba", "create", "--yes", "--quiet", "--prefix", installRoot, ...fromCondaForge);
  } else if (findOnPath("python3")) {
    run("python3", "-m", "venv", installRoot);
    const pip = path.join(installRoot, "bin", "pip");
    run(pip, "install", "--quiet", "--disable-pip-version-check", `moto[server]==${VERSION}`);
  } else {
    throw new Error("The tests need moto. Put micromamba or python3 on PATH, so that it can be installed.");
  }
  fs.writeFileSync(finished, "");
  return server;
};
