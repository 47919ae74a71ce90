// Runs as links: sharing, challenges and the viewer.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { openGame, solve, verify } from "./support/game.js";
import { ROOT } from "./support/servers.js";

const VERSION_2_CODE = "WAgEqUHzgj449z";
const GOLDEN = JSON.parse(await readFile(join(ROOT, "crates/sim/tests/fixtures/golden-replays.json"), "utf8"));

test("each golden replay ends at the same tick and score as it does natively", async ({ page }) => {
  const game = await openGame(page);
  const seekBar = page.locator("#viewer-seek");
  for (const { code, rules, score, ticks } of GOLDEN) {
    await page.evaluate((code) => (location.hash = `watch=${code}`), code);
    await expect(seekBar).toHaveAttribute("max", String(ticks));
    await seekBar.fill(String(ticks - 3));
    await game.shows({ phase: "playing" });
    await game.pass(100);
    await game.shows({ phase: "over", rules, score, best: 0 });
  }
});

test("a challenge shows the ghost and the score to beat, says who won, and offers a link back", async ({ page }) => {
  const rival = await solve("drift", 9, 2);
  const game = await openGame(page, `#r=${rival.code}`);
  await game.shows({ phase: "ready", rules: "drift" });
  await expect(page.getByText("Score to beat: 2")).toBeVisible();
  await game.showsGhosts();
  await game.fly(await solve("drift", 9, 1));
  await expect(page.locator("#board")).toContainText("Your rival won, 2 to 1.");

  await game.pass(500);
  await game.play(await solve("drift", 9, 3));
  await expect(page.locator("#board")).toContainText("You won, 3 to 2!");
  expect(await verify(await game.sharedLink())).toMatchObject({ rules: "drift", seed: 9, score: 3 });

  await page.locator("#home").click();
  await expect(page).toHaveURL(/\/$/);
});

test("the viewer pauses, steps, seeks, changes speed and shows the hurtbox", async ({ page }) => {
  const run = await solve("classic", 5, 4);
  const game = await openGame(page, `#watch=${run.code}`);
  const seekBar = page.getByRole("slider", { name: "Position" });
  await game.shows({ mode: "watch" });
  await seekBar.fill("100");
  await page.getByRole("button", { name: "One frame forward" }).click();
  await game.shows({ phase: "paused" });
  await page.keyboard.press("Shift+ArrowLeft");
  await game.pass(500);
  await expect(seekBar).toHaveValue("103");

  await page.getByRole("button", { name: "Show the hurtbox" }).click();
  const [hurtbox, bird] = [await page.locator("#hurtbox").boundingBox(), await game.bird()];
  expect(hurtbox.y + hurtbox.height / 2).toBeCloseTo(bird.y, 0);
  expect(hurtbox.width / hurtbox.height).toBeCloseTo(36 / 28, 1);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("4×");
  await page.getByRole("button", { name: "Play or pause" }).click();
  await game.pass(1000);
  expect(Math.abs((await seekBar.inputValue()) - (103 + 480))).toBeLessThan(10);
  await game.pass(1000);
  await game.shows({ phase: "over", score: 4, best: 0 });
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => /save|history/.test(key)))).toEqual([]);
});

test("Watch that again shows the crash, and leads back to play", async ({ page }) => {
  const run = await solve("classic", 5, 3);
  const game = await openGame(page, "?seed=5");
  await game.play(run);
  await page.getByRole("button", { name: "Watch that again" }).click();
  await expect(page.locator("#viewer-seek")).toHaveValue(String(run.ticks - 300));
  await game.pass(2600);
  await game.shows({ mode: "watch", phase: "over", score: 3 });
  await page.getByRole("button", { name: "Play again" }).click();
  await game.shows({ mode: "solo", phase: "ready" });
});

test("the viewer's controls leave the ground in view on small screens", async ({ page }) => {
  const game = await openGame(page, `#watch=${(await solve("classic", 5, 0)).code}`);
  await game.pass(3000);
  for (const [width, height] of [[320, 568], [360, 780], [390, 664], [844, 390], [1440, 900]]) {
    await page.setViewportSize({ width, height });
    await expect(async () => {
      await game.nextFrame();
      expect((await game.bird()).y + 10).toBeLessThan((await page.locator("#viewer").boundingBox()).y);
    }).toPass();
  }
});

test("Back from a link leads to the title", async ({ page }) => {
  const game = await openGame(page);
  await page.evaluate((code) => (location.hash = `r=${code}`), GOLDEN[0].code);
  await game.shows({ mode: "challenge" });
  await page.goBack();
  await game.shows({ phase: "title" });
});

test("a link survives what chat apps do to it", async ({ page }) => {
  const { code } = await solve("classic", 5, 6);
  const [head, tail] = [code.slice(0, 12), code.slice(12)];
  for (const address of [
    `#r=${head}%20${tail}`,
    `#r=${head}%0D%0A${tail}`,
    `#r%3D${code}`,
    `#r=${code}).`,
    `?utm_source=chat#r=${code}&fbclid=IwAR0`,
  ]) {
    await page.goto("about:blank");
    await openGame(page, address);
    await expect(page.getByText("Score to beat: 6"), address).toBeVisible();
  }
});

test("each kind of bad link gets its own message, and the game stays playable", async ({ page }) => {
  const { code } = await solve("classic", 5, 6);
  const game = await openGame(page);
  for (const [bad, message] of [
    [code.slice(0, -6), "cut off"],
    [code.slice(0, 9) + (code[9] === "a" ? "b" : "a") + code.slice(10), "altered"],
    [VERSION_2_CODE, "newer version"],
    [code.slice(0, 8) + "a".repeat(300_000), "too long"],
    ["hello", "holds no run"],
  ]) {
    await page.evaluate((bad) => (location.hash = `r=${bad}`), bad);
    await expect(page.locator("#toast")).toContainText(message);
  }
  await game.key();
  await game.shows({ phase: "ready", mode: "solo" });
});

test.describe("Share", () => {
  async function shareARun(page) {
    const game = await openGame(page, "?seed=5");
    await game.play(await solve("classic", 5, 1));
    await page.getByRole("button", { name: "Share", exact: true }).click();
    return page.locator("#share-link").inputValue();
  }

  test("uses the share sheet where there is one", async ({ page }) => {
    await page.addInitScript(() => (navigator.share = async (data) => (window.shared = data)));
    const url = await shareARun(page);
    await expect.poll(() => page.evaluate(() => window.shared)).toEqual({ url, text: "Can you beat 1 in Wingbeat?" });
  });

  test("else the clipboard, and saves a score card", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const link = await shareARun(page);
    await expect(page.getByText("Link copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

    await expect(page.locator("#share-card")).toHaveJSProperty("naturalWidth", 1200);
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save picture" }).click();
    const picture = await readFile(await (await download).path());
    expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 1200]);
  });

  test("else selects the link", async ({ page }) => {
    await page.addInitScript(() => delete Navigator.prototype.clipboard);
    const link = await shareARun(page);
    await expect(page.getByText("Copy the selected link")).toBeVisible();
    expect(await page.evaluate(() => String(getSelection()))).toBe(link);
  });
});
