// `cargo xtask screenshots`: plays the built game, and takes the picture that the README shows.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/chromium.js";
import { PHONE, openGame, solve } from "../e2e/support/game.js";
import { ROOT, startWingbeat } from "../e2e/support/servers.js";

const OUTPUT = join(ROOT, "docs/images/screens.jpg");
const SEED = 5;

/** @type {((page: import("@playwright/test").Page) => Promise<void>)[]} */
const SCENES = [
  async function title(page) {
    // The autopilot's course is a random one.
    await page.addInitScript((seed) => (Math.random = () => seed / 2 ** 40), SEED);
    const game = await openGame(page);
    for (const name of ["Drift", "Classic"]) await page.getByRole("button", { name }).click();
    await game.pass(3330);
  },
  async function challengeByDay(page) {
    const rival = await solve("classic", SEED, 12);
    const game = await openGame(page, `#r=${rival.code}`);
    await game.showsGhosts();
    // An early last flap parts the bird from the ghost.
    const until = 1271;
    const flaps = [...rival.flaps.filter((/** @type {number} */ tick) => tick < until - 20), until - 20];
    await game.fly({ ...rival, flaps }, { until });
  },
  async function driftAtDusk(page) {
    const game = await openGame(page, `?rules=drift&seed=${SEED}`);
    await game.key();
    await game.fly(await solve("drift", SEED, 20), { until: 4960 });
  },
  async function boardAtNight(page) {
    const game = await openGame(page, `?seed=${SEED}`);
    await game.play(await solve("classic", SEED, 32));
  },
];

const server = await startWingbeat();
const browser = await chromium.launch(launchOptions());
try {
  let pictures = "";
  for (const scene of SCENES) {
    const page = await browser.newPage({ ...PHONE, deviceScaleFactor: 2, baseURL: server.url, locale: "en-US" });
    await scene(page);
    const picture = await page.screenshot({ animations: "disabled" });
    pictures += `<img width="390" style="border-radius: 24px" src="data:image/png;base64,${picture.toString("base64")}">`;
    await page.close();
  }
  const sheet = await browser.newPage();
  await sheet.setContent(`<main style="display: flex; gap: 16px; padding: 16px; width: max-content; background: #2b2347">${pictures}</main>`);
  await sheet.locator("main").screenshot({ path: OUTPUT, quality: 88 });
  console.log(`Wrote ${OUTPUT}`);
} finally {
  await browser.close();
  await server.stop();
}
