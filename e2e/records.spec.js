// The day's level and course, practice and the history, on a static host.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { openDailyCourse, openGame, openMode, solve, solveLevel, verify } from "./support/game.js";
import { ROOT } from "./support/servers.js";
import { exportSite, test as base } from "./support/sites.js";

const BACKUP_V1 = join(ROOT, "crates/scenarios/tests/fixtures/backup-v1.json");
const COURSE_OF_13_DECEMBER = 153280858756195;

const test = base.extend({
  site: async ({ staticHost }, use) => use((await staticHost(await exportSite("site"))).url),
});

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the day's level is flown, shared as a few lines, and found again in the calendar", async ({ browser, site }) => {
  const page = await browser.newPage({ timezoneId: "America/Los_Angeles", locale: "en-US", permissions: ["clipboard-read", "clipboard-write"] });
  await page.addInitScript((time) => void (Date.now = () => time), Date.parse("2027-01-05T01:00:00Z"));
  const game = await openGame(page, site);
  await button(page, "Daily").click();
  await expect(page.locator("#daily-dialog")).toContainText(/No\. 9.*Clockwork Town.*Tuesday, Jan 5.*Next level in 23:00:00/s);
  await expect(page.locator("#calendar button")).toHaveCount(9);
  await page.locator("#daily-fly").press("Enter");
  await game.shows({ level: "daily-9" });
  const run = await solveLevel("daily-9");
  await game.fly(run, { hertz: 12 });
  await game.pass(1500, 20);
  await game.shows({ phase: "over", stars: 3 });

  await page.locator("#share").click();
  await expect(page.locator("#share-status")).toContainText("Copied");
  const lines = `Wingbeat No. 9\nFinished on try 1. Stars: 3 of 3.\n🏁⭐⭐⭐\n${site}#r=${run.code}`;
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(lines);
  await expect(page.locator("#share-lines")).toHaveValue(lines);

  await page.goto(site);
  await game.loaded();
  await expect(page.locator("#streak")).toHaveAccessibleName("1-day streak");
  await page.locator("#open-daily").click();
  await button(page, "Your best").press("Enter");
  await game.shows({ mode: "watch", level: "daily-9" });
  await page.locator("#home").press("Enter");
  await page.locator("#open-daily").press("Enter");
  await button(page, "Thursday, Dec 31, No. 4. Stars: 0 of 3.").press("Enter");
  await page.locator("#daily-fly").press("Enter");
  await game.shows({ level: "daily-4", phase: "ready" });
  await page.close();
});

test("the daily course is one for the world, and keeps its best as a ghost", async ({ browser, site }) => {
  const page = await browser.newPage({ timezoneId: "Asia/Tokyo", locale: "en-US" });
  const game = await openGame(page, site);
  await page.evaluate((time) => void (Date.now = () => time), Date.parse("2026-12-13T23:59:30Z"));
  await openDailyCourse(page);
  await expect(page.locator("#banner")).toContainText("Next course in 0:30");
  await game.fly(await solve("classic", COURSE_OF_13_DECEMBER, 2));
  await game.pass(500);
  await game.key();
  await expect(page.locator("#banner")).toContainText("Today's best: 2 · 1-day streak");
  await game.showsGhosts();
  await expect(page.locator("#ghost-field")).toHaveText("Your best");
  await page.close();
});

test("practice is slower, draws the arc, retries from the last pipe, and sets no record", async ({ page, site }) => {
  await page.addInitScript(() => (Math.random = () => 5 / 2 ** 40));
  const game = await openGame(page, site);
  await openMode(page, "practice");
  await button(page, "50%").click();
  await expect(page.locator("#arc-dots")).toBeVisible();
  await game.fly(await solve("classic", 5, 3), { speed: 0.5 });
  await game.shows({ phase: "over", score: 3, best: 0 });
  expect(await verify(await game.sharedLink())).toMatchObject({ practice: true, score: 3 });

  await button(page, "Retry from last pipe").click();
  await game.pass(1250);
  await game.shows({ phase: "playing" });
  expect(Number(await game.root.getAttribute("data-score"))).toBeGreaterThan(0);
});

test("the history counts runs, charts them, and opens the best to watch or race", async ({ page, site }) => {
  const game = await openGame(page, `${site}?seed=5`);
  for (const pipes of [1, 3, 0]) await game.play(await solve("classic", 5, pipes));
  await game.reload();
  await openMode(page, "history");
  await expect(page.locator("#history-totals")).toContainText(/Runs\s*3\s*Pipes\s*4/);
  await expect(page.getByRole("img", { name: "1, 3, 0" })).toBeVisible();
  await expect(page.locator("#history-list b")).toHaveText(["3", "1"]);

  await button(page, "Watch").first().click();
  await game.shows({ mode: "watch" });
  await page.locator("#home").click();
  await openMode(page, "history");
  await button(page, "Race it").last().click();
  await expect(page.getByText("Score to beat: 1")).toBeVisible();
});

test("a backup goes in and out as a file and as text, and a bad file changes nothing", async ({ page, context, site }) => {
  await page.setViewportSize({ width: 390, height: 500 });
  const game = await openGame(page, `${site}?seed=5`);
  await game.play(await solve("classic", 5, 2));
  await page.locator("#home").click();
  await page.locator("#open-settings").click();
  const importFile = (view, buffer) => view.locator("#backup-file").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer });
  const stored = () => page.evaluate(() => ({ ...localStorage }));

  const [before, backup] = [await stored(), await readFile(BACKUP_V1)];
  for (const [bad, message] of [
    [Buffer.from("score,date\n"), "not a backup"],
    [Buffer.alloc(4_000_001), "too large"],
  ]) {
    await importFile(page, bad);
    await expect(page.locator("#backup-status")).toContainText(message);
    await expect(page.locator("#backup-status")).toBeInViewport({ ratio: 1 });
  }
  expect(await stored()).toEqual(before);

  await importFile(page, Buffer.from(`\uFEFF${String(backup).replaceAll("\n", "\r\n")}`));
  await expect(page.locator("#backup-status")).toContainText("Imported");
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy").click();
  await expect(page.locator("#backup-status")).toContainText("Backup copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await readFile(await (await download).path(), "utf8"));

  await page.evaluate(() => localStorage.clear());
  await game.reload();
  await page.locator("#open-settings").click();
  await page.locator("#backup-text").press("ControlOrMeta+v");
  await game.shows({ best: 120 });
  await page.keyboard.press("Escape");
  await openMode(page, "history");
  await expect(page.locator("#history-list b")).toHaveText(["120", "6", "4", "2"]);
});
