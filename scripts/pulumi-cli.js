const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const installRoot = path.join(__dirname, "..", ".cache", "pulumi");

const findOnPath = (program) =>
  process.env.PATH.split(path.delimiter)
    .map((directory) => path.resolve(directory, program))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());

exports.findOnPath = findOnPath;

/** Returns the path of a Pulumi CLI: the one on PATH, or else one that it installs, once, under .cache/. */
exports.ensurePulumi = async () => {
  const cli = findOnPath("pulumi") ?? path.join(installRoot, "bin", "pulumi");
  if (fs.existsSync(cli)) return cli;

  console.log(`Installing the Pulumi CLI in ${installRoot}`);
  fs.rmSync(installRoot, { recursive: true, force: true });
  if (findOnPath("micromamba")) {
    const fromCondaForge = ["--override-channels", "--channel", "conda-forge", "pulumi-core"];
    execFileSync("micromamba", ["create", "--yes", "--quiet", "--prefix", installRoot, ...fromCondaForge], {
      stdio: "inherit",
    });
  } else {
    await require("@pulumi/pulumi/automation").PulumiCommand.install({ root: installRoot });
  }
  return cli;
};
