// Runs as links: sharing, challenges and the viewer.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { openGame, solve, verify } from "./support/game.js";
import { ROOT } from "./support/servers.js";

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
  const game = await openGame(page, `?fbclid=x%23r=${rival.code}`);
  await game.shows({ phase: "ready", rules: "drift" });
  await expect(page.getByText("Score to beat: 2")).toBeVisible();
  await game.showsGhosts();
  await game.fly(await solve("drift", 9, 1));
  await expect(page.locator("#board")).toContainText("Your rival won, 2 to 1.");

  await game.pass(1000);
  expect(await verify(await game.sharedLink())).toMatchObject({ rules: "drift", seed: 9, score: 1 });

  await page.locator("#home").click();
  await expect(page).toHaveURL(/\/\?fbclid=x$/);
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

test("Back goes back one screen at a time, and a message shows over a dialog", async ({ page }) => {
  const game = await openGame(page);
  await page.evaluate((code) => (location.hash = `watch=${code}`), GOLDEN[0].code);
  await page.locator("#viewer-share").click();
  await page.evaluate(() => {
    localStorage.setItem("wingbeat.save", "{");
    dispatchEvent(new Event("storage"));
  });
  await expect(page.locator("#share-dialog #toast")).toContainText("damaged");
  await page.goBack();
  await expect(page.locator("#share-dialog")).toBeHidden();
  await game.shows({ mode: "watch" });
  await page.goBack();
  await game.shows({ phase: "title" });
  await page.goBack();
  expect(page.url()).toBe("about:blank");
});

test.describe("Share", () => {
  async function shareARun(page) {
    const game = await openGame(page, "?seed=5");
    await game.play(await solve("classic", 5, 1));
    await page.getByRole("button", { name: "Share", exact: true }).click();
    return page.locator("#share-link").inputValue();
  }

  test("uses the share sheet where there is one, for the link and for the card as a file", async ({ page }) => {
    await page.addInitScript(() => Object.assign(navigator, { share: async (data) => (window.shared = data), canShare: () => true }));
    const link = await shareARun(page);
    await expect.poll(() => page.evaluate(() => window.shared)).toEqual({ text: `Can you beat 1 in Wingbeat? ${link}` });
    await page.locator("#share-card[src]").waitFor();
    await page.getByRole("button", { name: "Share picture" }).press("Enter");
    const describe = () => window.shared.files?.map(({ name, type, size }) => [name, type, size > 10_000]);
    await expect.poll(() => page.evaluate(describe)).toEqual([["score.png", "image/png", true]]);
    await expect(page.getByRole("button", { name: "Copy", exact: true })).toBeVisible();
  });

  test("else the clipboard, and saves a score card", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const link = await shareARun(page);
    await expect(page.getByText("Link copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

    await expect(page.locator("#share-card")).toHaveJSProperty("naturalWidth", 1200);
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save picture" }).press("Enter");
    const picture = await readFile(await (await download).path());
    expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 1200]);
  });
});
