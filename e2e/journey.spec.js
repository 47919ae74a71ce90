// The Journey and its birds, on a static host.

import { expect } from "@playwright/test";
import { openGame, openMode, solve, solveLevel, verify } from "./support/game.js";
import { exportSite, playARun, test, untilStored, update, watchForTrouble, writeFolder } from "./support/sites.js";

test("a finished level gives stars, a link and the next level, and all of it survives a reload", async ({ page }) => {
  const game = await openGame(page);
  const stops = page.locator("#map button");
  await page.locator("#open-map").click();
  await expect(stops.nth(1)).toBeDisabled();
  await stops.first().press("Enter");
  await game.shows({ level: "1-1", phase: "ready" });
  await game.key();
  await game.pass(5000, 20);
  await game.shows({ phase: "over", stars: 0 });

  await game.key();
  await game.fly(await solveLevel("1-1"), { hertz: 20 });
  await game.pass(1500, 20);
  await game.shows({ phase: "over", stars: 3 });
  expect(await verify(await game.sharedLink())).toMatchObject({ level: "1-1", finished: true, stars: 3 });
  await game.key();
  await game.shows({ level: "1-2", phase: "ready" });

  await page.locator("#home").click();
  await game.reload();
  await page.locator("#open-map").click();
  await expect(page.locator("#map-stars")).toHaveText("3");
  await expect(stops.nth(1)).toBeEnabled();
  await expect(stops.nth(2)).toBeDisabled();
});

test("the first flight stores all the art, an update keeps it, and the studio says that it needs the network", async ({ page, staticHost }) => {
  const host = await staticHost(await exportSite("site"));
  const landscape = () => page.locator("#far").evaluate((it) => getComputedStyle(it).backgroundImage);
  const storedSheets = () =>
    page.evaluate(async () => {
      const newest = await caches.open((await caches.keys()).at(-1));
      return (await newest.keys()).flatMap(({ url }) => url.match(/(orchard|harbour|canyon|clockwork|starfall|map|birds)-/)?.[1] ?? []);
    });
  await page.goto(host.url);
  await untilStored(page);
  const usual = await landscape();
  expect(await storedSheets()).toEqual([]);
  await playARun(page);
  await expect.poll(storedSheets).toHaveLength(7);

  // A sky of its own changes every world's sheet.
  await exportSite("site", await writeFolder("theme", { "theme.toml": 'title = "Two"\nskies.day = { top = "#123456", middle = "#123456", horizon = "#123456" }' }));
  expect(await update(page)).toBe("activated");
  await host.stop();
  const trouble = watchForTrouble(page);
  await page.goto(`${host.url}?level=3-2`);
  await expect(page).toHaveTitle("Two");
  await expect.poll(landscape).not.toBe(usual);
  expect(trouble).toEqual([]);

  await page.goto(`${host.url}studio/index.html`);
  await expect(page.locator("#toast")).toContainText("needs the network");
});

test("a beginner is offered Breeze, and its pipes earn a bird to fly as", async ({ page }) => {
  const game = await openGame(page, "?seed=5");
  const picture = () => page.locator(".bird.mid").evaluate((it) => getComputedStyle(it).backgroundImage);
  const landscape = () => page.locator("#far").evaluate((it) => getComputedStyle(it).backgroundImage);
  const [usual, home] = [await picture(), await landscape()];
  const crash = await solve("classic", 5, 0);
  for (let run = 0; run < 3; run++) await game.play(crash, { hertz: 20 });
  await expect(page.locator("#share")).toBeHidden();
  await page.locator("#help-breeze").click();
  await game.shows({ rules: "breeze", phase: "ready" });
  await game.fly(await solve("breeze", 5, 25), { hertz: 12 });
  await game.pass(1500, 20);
  await expect(page.locator("#stage")).toHaveAttribute("data-travel", "harbour");
  await expect.poll(landscape).not.toBe(home);
  await page.locator("#new-bird-choose").click();
  await expect.poll(() => game.nextFrame().then(picture)).not.toBe(usual);

  await game.reload();
  await openMode(page, "birds");
  await expect(page.locator("#birds [aria-pressed=true]")).toHaveCount(1);
  await expect.poll(picture).not.toBe(usual);
  await expect(page.locator("#open-birds .portrait")).toHaveCSS("background-image", await picture());
});
