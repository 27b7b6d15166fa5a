// Preloaded into a run's Node processes. Pulumi kills the provider without warning, so it records its peak as it goes.
const fs = require("node:fs");

let recorded = 0;
setInterval(() => {
  const { maxRSS } = process.resourceUsage();
  if (maxRSS === recorded || !process.argv[1]?.includes("dynamic-provider")) return;
  recorded = maxRSS;
  fs.appendFileSync(process.env.PEAK_MEMORY_FILE, `${maxRSS}\n`);
}, 20).unref();
