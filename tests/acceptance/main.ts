// `npm run acceptance`. See README.md.
import { readSettings } from "./settings";
import { runSuite } from "./suite";

async function main(): Promise<void> {
  const settings = readSettings(process.argv.slice(2));
  const interruption = new AbortController();
  // The terminal sends Ctrl-C to Pulumi as well, which lets its running calls finish. This process stays to clean up.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interruption.abort(new Error("Interrupted.")));
  await runSuite(settings, interruption.signal);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
