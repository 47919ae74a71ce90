// A walk through the screens, in any language.

import { openGame, openMode, solve, solveLevel } from "./game.js";

/** Yields the name of each screen of solo play while it is on show. */
export async function* tour(page) {
  const run = await solve("classic", 5, 2);
  const game = await openGame(page, "?seed=5");
  const click = (id) => page.locator(`#${id}`).click();
  const close = () => page.locator("dialog[open] [data-close]").click();

  await game.pass(3400);
  yield "title";
  await click("open-settings");
  yield "settings";
  await close();
  await game.key();
  await game.pass(300);
  yield "ready";
  await game.fly(run, { until: 215 });
  yield "playing";
  await click("pause");
  await game.pass(50);
  yield "paused";
  await click("home");
  await game.play(run);
  yield "over";
  await click("share");
  await page.locator("#share-card[src]").waitFor();
  yield "share";
  await close();
  await click("watch-again");
  await game.pass(1000);
  await click("viewer-hurtbox");
  await click("viewer-forward");
  await game.pass(50);
  yield "viewer";

  await click("home");
  await openMode(page, "history");
  yield "history";
  await page.locator("#history-list button").last().click();
  await game.showsGhosts();
  yield "challenge";
  await game.fly(await solve("classic", 5, 1));
  await game.pass(1500);
  yield "challenge-over";

  await click("home");
  await click("ruleset");
  await click("open-daily");
  yield "daily-level";
  await page.locator("#daily-endless").press("Enter");
  await game.pass(300);
  yield "daily";
  await click("home");
  await openMode(page, "practice");
  await game.pass(300);
  yield "practice";
  await game.key();
  await game.pass(4000);
  yield "practice-over";
}

/** The same for the Journey and the birds. */
export async function* journeyTour(page) {
  const game = await openGame(page);
  const click = (id) => page.locator(`#${id}`).click();
  await click("open-more");
  yield "more";
  await page.locator("#open-birds").press("Enter");
  yield "birds";
  await page.keyboard.press("Escape");
  await click("open-map");
  yield "map";
  await page.locator("#map button").first().press("Enter");
  await game.pass(300);
  yield "level-ready";
  await game.key();
  await game.pass(5000, 20);
  yield "level-crashed";
  await game.key();
  await game.fly(await solveLevel("1-1"), { hertz: 20 });
  await game.pass(2500, 20);
  yield "level-finished";
}

/** The same for an unfinished run, and for the screens that need our server. */
export async function* onlineTour(page) {
  const run = await solve("classic", 5, 2);
  const game = await openGame(page, "?seed=5");
  const click = (id) => page.locator(`#${id}`).click();
  await game.key();
  await game.fly(run, { until: 330, hertz: 20 });
  await game.reload();
  await page.locator("#offer").waitFor();
  yield "offer";
  await openMode(page, "ranks");
  await click("ranks-name");
  await page.locator("#name-field").fill("Wilhelmina Wong");
  yield "name";
  await page.keyboard.press("Enter");
  await page.locator("#ranks-dialog[data-named]").waitFor();
  yield "ranks";
  await page.keyboard.press("Escape");
  await openMode(page, "race");
  yield "entrance";
  await click("race-create");
  await game.shows({ stage: "lobby" });
  yield "lobby";
}
