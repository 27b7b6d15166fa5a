// Installs the CLI before the workers start, so that they do not race to do it.
module.exports = require("../../scripts/pulumi-cli").ensurePulumi;
