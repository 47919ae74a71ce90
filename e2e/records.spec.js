// The daily course, practice and the history, on a static host.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { openGame, solve, verify } from "./support/game.js";
import { ROOT } from "./support/servers.js";
import { exportSite, test as base } from "./support/sites.js";

const BACKUP_V1 = join(ROOT, "crates/game/tests/fixtures/backup-v1.json");

const test = base.extend({
  site: async ({ staticHost }, use) => use((await staticHost(await exportSite("site"))).url),
});

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Fixes the date, for as long as the page lives. */
function setDate(page, date) {
  return page.evaluate((time) => (Date.now = () => time), Date.parse(date));
}

/** From the ready screen, drops to the ground, and returns the run. */
async function fall(game) {
  await game.shows({ phase: "ready" });
  await game.key();
  await game.pass(5000);
  await game.shows({ phase: "over" });
  const link = await game.sharedLink();
  return verify(link);
}

/** Seeds can be too large for a JavaScript number. */
const exactSeed = (run) => run.json.match(/"seed": ?(\d+)/)[1];

test("the daily course is one for the world, keeps its best and a streak, and ends at midnight UTC", async ({ page, browser, site }) => {
  const game = await openGame(page, site);
  await setDate(page, "2027-03-01T23:59:30Z");
  await button(page, "Daily").click();
  await expect(page.locator("#banner")).toContainText("Next course in 0:30");
  const seed = exactSeed(await fall(game));

  const elsewhere = await browser.newPage({ timezoneId: "Asia/Tokyo", locale: "en-US" });
  const other = await openGame(elsewhere, site);
  await setDate(elsewhere, "2027-03-01T01:00:00Z");
  await button(elsewhere, "Daily").click();
  expect(exactSeed(await fall(other))).toBe(seed);
  await elsewhere.close();

  await game.play(await solve("classic", seed, 2));
  await game.key();
  await expect(page.locator("#banner")).toContainText("Today's best: 2 · 1-day streak");
  await game.showsGhosts();

  const run = await solve("classic", seed, 3);
  const pressAfterMidnight = () => game.key().then(() => setDate(page, "2027-03-02T00:00:10Z"));
  await game.fly(run, { press: pressAfterMidnight });
  await game.shows({ phase: "over", score: 3 });
  await game.pass(500);
  await game.key();
  await expect(page.locator("#banner")).toContainText("Today's course · 1-day streak");
  expect(exactSeed(await fall(game))).not.toBe(seed);
  await expect(page.locator("#board")).toContainText("2-day streak");
});

test("practice is slower, draws the arc, retries from the last pipe, and sets no record", async ({ page, site }) => {
  await page.addInitScript(() => (Math.random = () => 5 / 2 ** 40));
  const game = await openGame(page, site);
  await button(page, "Practice").click();
  await button(page, "50%").click();
  await expect(page.locator("#arc-dots")).toBeVisible();
  await game.fly(await solve("classic", 5, 3), { speed: 0.5 });
  await game.shows({ phase: "over", score: 3, best: 0 });
  expect(await verify(await game.sharedLink())).toMatchObject({ practice: true, score: 3 });

  await button(page, "Retry from last pipe").click();
  await game.pass(1250);
  await game.shows({ phase: "playing" });
  expect(Number(await game.root.getAttribute("data-score"))).toBeGreaterThan(0);

  await game.reload();
  await button(page, "History").click();
  await expect(page.getByText("No runs yet")).toBeVisible();
});

test("the history counts runs, charts them, and opens the best to watch or race", async ({ page, site }) => {
  const game = await openGame(page, `${site}?seed=5`);
  for (const pipes of [1, 3, 0]) await game.play(await solve("classic", 5, pipes));
  await game.reload();
  await button(page, "History").click();
  await expect(page.locator("#history-totals")).toContainText(/Runs\s*3\s*Pipes\s*4/);
  await expect(page.getByRole("img", { name: "1, 3, 0" })).toBeVisible();
  await expect(page.locator("#history-list b")).toHaveText(["3", "1"]);

  await button(page, "Watch").first().click();
  await game.shows({ mode: "watch" });
  await page.locator("#home").click();
  await button(page, "History").click();
  await button(page, "Race it").last().click();
  await expect(page.getByText("Score to beat: 1")).toBeVisible();
});

test("importing merges, exporting carries it all, and a bad file changes nothing", async ({ page, browser, site }) => {
  const game = await openGame(page, `${site}?seed=5`);
  await game.play(await solve("classic", 5, 2));
  await page.locator("#home").click();
  await button(page, "History").click();
  const importFile = (view, buffer) => view.locator("#history-file").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer });
  const stored = () => page.evaluate(() => ({ ...localStorage }));

  const [before, backup] = [await stored(), await readFile(BACKUP_V1)];
  for (const [bad, message] of [
    [backup.subarray(0, 500), "cut off or damaged"],
    [Buffer.from("score,date\n"), "not a backup"],
    [Buffer.alloc(4_000_001), "too large"],
  ]) {
    await importFile(page, bad);
    await expect(page.locator("#history-status")).toContainText(message);
  }
  expect(await stored()).toEqual(before);

  await importFile(page, Buffer.from(`\uFEFF${String(backup).replaceAll("\n", "\r\n")}`));
  await expect(page.locator("#history-list b")).toHaveText(["120", "6", "4", "2"]);
  const download = page.waitForEvent("download");
  await button(page, "Export").click();

  const elsewhere = await browser.newPage({ locale: "en-US" });
  const other = await openGame(elsewhere, site);
  await button(elsewhere, "History").click();
  await importFile(elsewhere, await readFile(await (await download).path()));
  await expect(elsewhere.locator("#history-runs")).toHaveText("4");
  await other.shows({ best: 120 });
  await elsewhere.close();
});
