// `cargo xtask bench`: measures Wingbeat's exported site, and any others beside it.

import { mkdtemp, rm } from "node:fs/promises";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runWingbeat } from "../../e2e/support/servers.js";
import { DESKTOP, withBrowser } from "./browser.js";
import { loadDrivers } from "./drivers/index.js";
import { PART_NAMES, runPart } from "./report.js";
import { hostSite } from "./sites.js";

const USAGE = `Usage: cargo xtask bench [OPTION...] [SITE_FOLDER...]
  --only PART    one of ${PART_NAMES.join(", ")}; may be repeated
  --rounds N     how many runs each median is of (3)
  --driver FILE  how to play another site; see docs/PERFORMANCE.md`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string", multiple: true, default: PART_NAMES },
      rounds: { type: "string", default: "3" },
      driver: { type: "string", multiple: true, default: [] },
      help: { type: "boolean" },
    },
  });
  const unknown = values.only.find((part) => !PART_NAMES.includes(part));
  if (unknown !== undefined) throw new Error(`There is no part "${unknown}".\n${USAGE}`);
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error(`--rounds needs a count.\n${USAGE}`);
  return { ...values, rounds: Number(values.rounds), folders: positionals };
}

async function main() {
  const { only, rounds, driver, folders, help } = readOptions();
  if (help) return console.log(USAGE);
  const drivers = await loadDrivers(driver);
  const scratch = await mkdtemp(join(tmpdir(), "wingbeat-bench-"));
  const sites = [];
  try {
    const ours = join(scratch, "Wingbeat");
    await runWingbeat("export", ours);
    for (const [index, folder] of [ours, ...folders].entries()) {
      sites.push(await hostSite(folder, join(scratch, String(index)), drivers));
    }
    for (const { name } of sites.filter((site) => !site.driver)) {
      console.error(`No driver knows how to play ${name}, so only its first visit is measured.`);
    }
    const machine = `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)} at the start`;
    const version = await withBrowser(DESKTOP, async (browser) => browser.version());
    console.log(`Headless Chromium ${version} on ${machine}. Medians of ${rounds}.`);
    for (const part of only) console.log(`\n${await runPart(part, sites, rounds)}`);
  } finally {
    await Promise.all(sites.map((site) => site.stop()));
    await rm(scratch, { recursive: true, force: true });
  }
}

await main().catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
