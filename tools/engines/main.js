// `cargo xtask engines [ENGINE...]`: plays the game in Chromium, Firefox and WebKit.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ROOT, startWingbeat } from "../../e2e/support/servers.js";
import { ENGINES } from "./browsers.js";
import { CHECKS } from "./checks.js";
import { Player } from "./player.js";
import { saveScreens } from "./screens.js";

const SCREENSHOTS = join(ROOT, "target/engines");

/**
 * Runs one step. A failure is reported, and the other steps still run.
 * @param {string} name
 * @param {() => Promise<string | {skipped: string} | void>} step
 */
async function attempt(name, step) {
  try {
    const seen = await step();
    if (typeof seen === "string") console.log(`  ok      ${name}: ${seen}`);
    else if (seen) console.log(`  skipped ${name}: ${seen.skipped}`);
  } catch (error) {
    console.log(`  FAILED  ${name}: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}

/**
 * @param {string} engine
 * @param {string} site
 */
async function tryEngine(engine, site) {
  const window = await ENGINES[engine]();
  try {
    console.log(`${engine} ${window.version}`);
    const player = new Player(window, site);
    for (const [name, check] of Object.entries(CHECKS)) await attempt(name, () => check(player));
    await attempt("screenshots", async () => {
      await saveScreens(player, join(SCREENSHOTS, engine));
      return SCREENSHOTS;
    });
  } finally {
    await window.close();
  }
}

const known = Object.keys(ENGINES);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!wanted.every((engine) => known.includes(engine))) {
  console.error(`Usage: cargo xtask engines [${known.join("] [")}]`);
  process.exit(2);
}

// Leaving by `exit` lets each browser be ended.
process.once("SIGINT", () => process.exit(130));
await mkdir(SCREENSHOTS, { recursive: true });
const server = await startWingbeat();
try {
  for (const engine of wanted) await attempt(engine, () => tryEngine(engine, server.url));
} finally {
  await server.stop();
}
