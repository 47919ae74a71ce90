// Leaderboards, over plain HTTP.

import { expect } from "@playwright/test";
import { expectAccessible } from "./support/access.js";
import { openDailyCourse, openMode } from "./support/game.js";
import { plugInGamepad } from "./support/gamepad.js";
import { fillBoards, openOnline, pickName, reach, test, topRows } from "./support/online.js";

const MARKUP = "<img src=x>&amp;";

test.use({ viewport: { width: 360, height: 640 } });

const crowd = (count, score) => Array.from({ length: count }, (_, index) => [`Bird ${index}`, score]);

test("a run stays private until its player picks a name, which they can change and delete", async ({ page, server }) => {
  const sent = [];
  page.on("request", (request) => /api\/(runs|player)/.test(request.url()) && sent.push(request.method()));
  const game = await openOnline(page, server.address);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await game.flySolo(1);
  await expect(page.locator("#rank-note")).toContainText("Join the ranks");
  await page.locator("#over-ranks").click();
  await expect(page.locator("#ranks-status")).toContainText("Nobody is on this board yet");
  await expectAccessible(page);
  expect(sent).toEqual([]);

  await page.getByRole("button", { name: "Pick a name" }).click();
  for (const [name, reason] of [
    ["x".repeat(21), "at most 20 characters"],
    ["\u202eadA", "direction"],
  ]) {
    await page.locator("#name-field").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.locator("#name-status")).toContainText(reason);
  }
  await expectAccessible(page);
  await page.locator("#name-field").fill(`  ${MARKUP} `);
  await page.locator("#name-save").click();
  await expect(page.locator("#ranks-list [aria-current] bdi")).toHaveText([MARKUP]);
  await expect(page.locator("#rank-note")).toHaveText("Your all-time rank: 1 of 1");

  await page.getByRole("button", { name: "Change" }).click();
  await page.locator("#name-field").fill("小鸟 طائر");
  await page.keyboard.press("Enter");
  await expect(page.locator("#ranks-list bdi")).toHaveText(["小鸟 طائر"]);

  await page.getByRole("button", { name: "Change" }).click();
  await page.locator("#name-delete").click();
  await expectAccessible(page);
  await game.pass(500);
  expect(await topRows(server)).toEqual([["小鸟 طائر", 1]]);
  await page.locator("#name-confirm").click();
  await expect(page.locator("#ranks-status")).toContainText("Nobody is on this board yet");
  await expect(page.getByRole("button", { name: "Pick a name" })).toBeVisible();
  expect(await topRows(server)).toEqual([]);
});

test("a board shows its top and the rows round you, to watch or race, and the daily course has a flock", async ({ page, server }) => {
  const filled = fillBoards(server, [[MARKUP, 3], ...crowd(14, 2), ...crowd(90, 1)]);
  const game = await openOnline(page, server.address);
  await pickName(page, "Ada");
  await filled;

  await openDailyCourse(page);
  await expect(page.locator("#flock-place")).toHaveText("Place 101 of 101");
  await game.showsGhosts();
  await game.flyDaily(2);
  await expect(page.locator("#flock-place")).toHaveText("Place 16 of 101");
  await expect(page.locator("#rank-note")).toHaveText("Your rank today: 16 of 106");
  await expectAccessible(page);

  await page.locator("#over-ranks").click();
  await expect(page.locator("#ranks-today")).toHaveAttribute("aria-pressed", "true");
  const ranks = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16, 17, 18, 19];
  await expect(page.locator("#ranks-list i")).toHaveText(ranks.map(String));
  await expect(page.locator("#ranks-list [aria-current]")).toContainText("Ada");
  await expect(page.locator("#ranks-list [aria-current]")).toBeInViewport();
  await expectAccessible(page);
  await page.setViewportSize({ width: 844, height: 390 });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(page.locator("#ranks-list li")).toHaveCount(60);
  await page.locator("#ranks-drift").click();
  await expect(page.locator("#ranks-status")).toContainText("Nobody has flown today's course");
  await page.locator("#ranks-classic").click();
  await page.locator("#ranks-all-time").click();

  await page.locator("#ranks-list [data-watch]").first().click();
  await game.shows({ mode: "watch" });
  await expect(page.locator("#viewer-banner")).toContainText(MARKUP.slice(0, 11));
  await game.pass(9000, 10);
  await game.shows({ phase: "over", score: 3 });
  await page.locator("#home").click();
  await openMode(page, "ranks");
  await page.locator("#ranks-list [data-race]").first().click();
  await expect(page.locator("#challenge-banner")).toHaveText("Score to beat: 3");
  await game.showsGhosts();
});

test("play goes on while the server is away, and its runs arrive after a reload", async ({ page, server }) => {
  const game = await openOnline(page, server.address);
  await pickName(page, "Ada");
  await server.stop();
  await game.flySolo(2);
  await expect(page.locator("#rank-note")).toHaveText("The server can't be reached. Your run will be sent later.");
  await page.locator("#over-ranks").click();
  await expect(page.locator("#ranks-status")).toHaveText("The server can't be reached.");

  await page.goto("about:blank");
  await server.start();
  expect(await topRows(server)).toEqual([]);
  await page.goto(server.address);
  await expect.poll(() => topRows(server)).toEqual([["Ada", 2]]);
});

test("a gamepad alone picks a name, and a keyboard alone reads the boards, even with storage blocked", async ({ page, server }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await openOnline(page, server.address);
  const press = await plugInGamepad(page);
  const pressAll = async (...buttons) => {
    for (const button of buttons) await press(button);
  };
  await reach(page, () => press("down"), "open-more");
  await press("accept");
  await reach(page, () => press("down"), "open-ranks");
  await pressAll("accept", "up", "accept", "accept", "right", "accept", "down", "accept");
  await expect(page.locator("#ranks-own-name")).toHaveText("BA");
  await press("back");

  await reach(page, () => page.keyboard.press("Tab"), "open-more");
  await page.keyboard.press("Enter");
  await reach(page, () => page.keyboard.press("Tab"), "open-ranks");
  await page.keyboard.press("Enter");
  await reach(page, () => page.keyboard.press("Tab"), "ranks-today");
  await page.keyboard.press("Space");
  await expect(page.locator("#ranks-status")).toContainText("Nobody has flown today's course");
});
