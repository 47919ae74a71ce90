// Wingbeat on the daily course among 100 ghosts, from a real `wingbeat serve`. Only the reply with
// the flock is made up: the server would refuse a hundred runs of the autopilot as copies.

import { randomUUID } from "node:crypto";
import { startWingbeat } from "../../e2e/support/servers.js";
import wingbeat from "./drivers/wingbeat.js";
import { planRun } from "./sites.js";

const GHOSTS = 100;
const DAY_MILLIS = 86_400_000;

/**
 * Lends out such a site.
 * @template T
 * @param {(site: import("./drivers/index.js").Site) => Promise<T>} use
 */
export async function withFlock(use) {
  const { url, stop } = await startWingbeat();
  try {
    const plan = await planRun(await dailySeed(url));
    const run = { name: "Leader", score: plan.score, replay: plan.code };
    const runs = Array.from({ length: GHOSTS }, (_, index) => ({ ...run, rank: index + 1 }));
    return await use({
      name: `Wingbeat, ${GHOSTS} ghosts`,
      url,
      driver: wingbeat,
      plan,
      async open(page) {
        await page.route("**/api/flocks/**", (route) => route.fulfill({ json: { players: GHOSTS, runs } }));
        await page.goto(url);
        await page.locator("#open-daily").click();
        await page.locator("#daily-endless").press("Enter");
        await page.locator("#flock-place", { hasText: String(GHOSTS + 1) }).waitFor({ state: "attached" });
        await page.locator("#ghosts").waitFor();
      },
    });
  } finally {
    await stop();
  }
}

/**
 * @param {string} url
 * @returns {Promise<number>}
 */
async function dailySeed(url) {
  const response = await fetch(`${url}api/tickets`, {
    method: "POST",
    headers: { "wingbeat-secret": randomUUID(), "content-type": "application/json" },
    body: JSON.stringify({ ruleset: "classic", day: Math.floor(Date.now() / DAY_MILLIS) }),
  });
  return (await response.json()).tickets[0].seed;
}
