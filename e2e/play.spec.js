// Real runs, and the faults of speed, input and restart that games like this one are known for.

import { expect, test } from "@playwright/test";
import { PHONE, openGame, solve, verify } from "./support/game.js";
import { playARun, watchForTrouble } from "./support/sites.js";

/** The flap ticks of the run that has just ended, as its link tells them. */
async function flapsFlown(game) {
  await game.shows({ phase: "over" });
  return (await verify(await game.sharedLink())).flaps;
}

async function takeOff(game) {
  await game.key();
  await game.key();
  await game.shows({ phase: "playing" });
}

test("a run on the real clock ends on the board, with no errors", async ({ page }) => {
  const trouble = watchForTrouble(page);
  await page.goto("./");
  await playARun(page);
  await expect(page.getByRole("button", { name: "Play again" })).toBeVisible();
  expect(trouble).toEqual([]);
});

for (const rules of ["classic", "drift"]) {
  test(`a ${rules} run by keyboard verifies on the command line with the score shown`, async ({ page }) => {
    const run = await solve(rules, 5, 11);
    const game = await openGame(page, `?rules=${rules}&seed=5`);
    await game.play(run);
    await game.shows({ rules, best: 11 });
    await expect(page.locator("#board")).toHaveText(/Bronze medal\s*Score\s*11\s*Best\s*11\s*New best!/);
    expect(await verify(await game.sharedLink())).toMatchObject({ rules, seed: 5, score: 11, flaps: run.flaps });
  });
}

test("a run by mouse, and the best score after a reload", async ({ page }) => {
  const game = await openGame(page, "?seed=5");
  await game.play(await solve("classic", 5, 3), { press: game.click });
  await game.play(await solve("classic", 5, 1), { press: game.click });
  await expect(page.locator("#new-best")).toBeHidden();
  await game.reload();
  await game.shows({ phase: "title", best: 3 });
  await page.getByRole("button", { name: "Drift" }).click();
  await game.shows({ rules: "drift", best: 0 });
});

test("the speed is the same at 30, 144 and 240 frames a second", async ({ page }) => {
  const run = await solve("classic", 5, 2);
  const game = await openGame(page, "?seed=5");
  for (const hertz of [30, 144, 240]) {
    await game.play(run, { hertz });
    expect(await flapsFlown(game)).toEqual(run.flaps);
  }
});

test("Space, Up, W and other letters flap; a held key, a digit and a shortcut don't", async ({ page }) => {
  const game = await openGame(page);
  await takeOff(game);
  await game.pass(4);
  for (const key of ["ArrowUp", "w", "Shift+J", "7", "Control+b"]) {
    await game.pass(100);
    await page.keyboard.press(key);
  }
  for (let repeat = 0; repeat < 3; repeat++) {
    await game.pass(100);
    await page.keyboard.down("Space");
  }
  await page.keyboard.up("Space");
  await game.pass(3000);
  expect(await flapsFlown(game)).toEqual([0, 12, 24, 36, 72]);
});

test("play keeps Space and the context menu from the browser, and leaves it its shortcuts", async ({ page }) => {
  const game = await openGame(page);
  await page.evaluate(() => {
    window.taken = {};
    const note = (event) => (window.taken[event.code ?? event.type] = event.defaultPrevented);
    for (const type of ["keydown", "contextmenu"]) addEventListener(type, note);
  });
  await takeOff(game);
  await page.keyboard.press("Control+f");
  await page.mouse.click(30, 200, { button: "right" });
  await page.locator("#score").dblclick({ force: true });
  expect(await page.evaluate(() => window.taken)).toMatchObject({ Space: true, contextmenu: true, KeyF: false });
  expect(await page.evaluate(() => String(getSelection()))).toBe("");
});

test("a press changes the picture in the next frame", async ({ page }) => {
  const game = await openGame(page);
  await takeOff(game);
  await game.pass(650);
  await game.nextFrame();
  const falling = await game.bird();
  await game.key();
  await game.nextFrame();
  expect((await game.bird()).y).toBeLessThan(falling.y);
});

test("someone who keeps pressing is ignored for 0.4 s, and flies again within 0.6 s", async ({ page }) => {
  const game = await openGame(page);
  const run = await solve("classic", 0, 0);
  await game.key();
  await game.fly(run, { until: run.ticks + 2 });
  const phases = [];
  for (let press = 0; press < 6; press++) {
    await game.pass(90);
    await game.key();
    phases.push(await game.root.getAttribute("data-phase"));
  }
  expect(phases).toEqual(["over", "over", "over", "over", "ready", "playing"]);
});

const WAYS_TO_PAUSE = {
  P: (page) => page.keyboard.press("p"),
  Escape: (page) => page.keyboard.press("Escape"),
  "the button": (page) => page.getByRole("button", { name: "Pause" }).click(),
  "losing focus": (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  "hiding the tab": (page) =>
    page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
    }),
};

test("each way of pausing stops all drawing, and play resumes in place after a countdown", async ({ page }) => {
  const game = await openGame(page);
  await takeOff(game);
  for (const [way, pause] of Object.entries(WAYS_TO_PAUSE)) {
    await test.step(way, async () => {
      await pause(page);
      await game.shows({ phase: "paused" });
      await game.pass(50);
      const [frames, bird] = [await game.framesDrawn(), await game.bird()];
      await game.pass(5000);
      // Not the 300 of five seconds. A module that has only now loaded may ask for one.
      expect((await game.framesDrawn()) - frames).toBeLessThan(5);

      await game.key();
      await expect(page.locator("#countdown")).toHaveText("3");
      await game.pass(1190);
      expect((await game.bird()).y).toBeCloseTo(bird.y, 0);
      await game.pass(50);
      await game.shows({ phase: "playing" });
    });
  }
});

test("a rule or seed that makes no sense is named, and the game plays on", async ({ page }) => {
  await openGame(page, "?rules=hard");
  await expect(page.locator("#toast")).toContainText("classic or drift");
  await openGame(page, "?seed=abc");
  await expect(page.locator("#toast")).toContainText("whole number");
  await (await openGame(page, "?utm_source=chat&rules=drift.")).shows({ rules: "drift", phase: "title" });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, deviceScaleFactor: 2 });

  test("each tap is one flap, and the page neither scrolls nor zooms", async ({ page }) => {
    const run = await solve("classic", 5, 3);
    const game = await openGame(page, "?seed=5");
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await game.fly(run, { press: game.tap });
    expect(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale])).toEqual([0, 0, 1]);
    expect(await flapsFlown(game)).toEqual(run.flaps);
  });

  test("turning it in mid-run keeps the run, and the whole field on screen", async ({ page }) => {
    const game = await openGame(page);
    await takeOff(game);
    for (const [width, height] of [[844, 390], [320, 568], [390, 844]]) {
      await page.setViewportSize({ width, height });
      await expect(async () => {
        await game.nextFrame();
        const [lane, ground] = await Promise.all(["#lane", "#ground"].map((it) => page.locator(it).boundingBox()));
        expect(lane.x + lane.width / 2).toBeCloseTo(width / 2, -0.3);
        expect(lane.width).toBeLessThanOrEqual(width);
        expect(ground.y).toBeLessThan(height - 20);
        expect(ground.y + ground.height).toBeGreaterThanOrEqual(height);
        expect(ground.x + ground.width).toBeGreaterThanOrEqual(width);
      }).toPass();
    }
    await game.shows({ phase: "playing" });
  });

  test("the field and the buttons keep clear of a notch", async ({ page, context }) => {
    const insets = { top: 60, bottom: 30, left: 50, right: 0 };
    await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
    const game = await openGame(page);
    await game.key();
    await game.nextFrame();
    expect((await page.locator("#lane").boundingBox()).x).toBeGreaterThanOrEqual(50);
    const home = await page.locator("#home").boundingBox();
    expect(home.x).toBeGreaterThan(50);
    expect(home.y).toBeGreaterThan(60);
  });
});
