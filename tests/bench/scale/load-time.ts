import { execFileSync } from "node:child_process";
import { CHECKOUT } from "../../support/sandbox";

const SAMPLES = 11;
const SCRIPT = `
  require("@pulumi/pulumi");
  const startedAt = performance.now();
  require("pulumi-aws-orderly");
  process.stdout.write(String(performance.now() - startedAt));`;

export interface LoadTime {
  milliseconds: number;
  /** Under 20 ms. */
  met: boolean;
}

/** The median time that a program takes to load the package, once it has @pulumi/pulumi. */
export function loadTime(): LoadTime {
  const sample = () => Number(execFileSync(process.execPath, ["-e", SCRIPT], { cwd: CHECKOUT, encoding: "utf8" }));
  const milliseconds = Array.from({ length: SAMPLES }, sample).sort((a, b) => a - b)[Math.floor(SAMPLES / 2)];
  return { milliseconds, met: milliseconds < 20 };
}
