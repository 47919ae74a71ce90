// Real runs, and the faults of speed, input and restart that games like this one are known for.

import { expect, test } from "@playwright/test";
import { PHONE, installClock, openGame, solve, verify } from "./support/game.js";

/** The flap ticks of the run that has just ended, as its link tells them. */
async function flapsFlown(game) {
  await game.shows({ phase: "over" });
  return (await verify(await game.sharedLink())).flaps;
}

/** Where the field is, in CSS pixels. A wide screen shows more of the course than this. */
function fieldOf(page) {
  return page.locator("#game").evaluate(({ style }) => {
    const [left, width] = ["--field-left", "--field-width"].map((name) => parseFloat(style.getPropertyValue(name)));
    return { left, width };
  });
}

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Each step is a type of event, and the fingers that are down after it. */
async function touch(page, ...steps) {
  const devTools = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of steps) await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
}

async function takeOff(game) {
  await game.key();
  await game.key();
  await game.shows({ phase: "playing" });
}

test("a run by keyboard verifies on the command line, and one by mouse is kept over a reload", async ({ page }) => {
  const run = await solve("drift", 5, 11);
  const game = await openGame(page, "?rules=drift&seed=5");
  await game.play(run, { hertz: 144 });
  await expect(page.locator("#board")).toHaveText(/Bronze medal\s*Score\s*11\s*Best\s*11\s*New best!/);
  expect(await verify(await game.sharedLink())).toMatchObject({ rules: "drift", seed: 5, score: 11, flaps: run.flaps });

  await page.locator("#home").click();
  for (const rules of ["breeze", "classic"]) {
    await page.locator("#ruleset").click();
    await game.shows({ rules });
  }
  await game.play(await solve("classic", 5, 2), { press: game.click, hertz: 30 });
  await game.click();
  await expect(page.locator("#last-run")).toHaveText("Last run 2");
  await game.reload();
  await game.shows({ phase: "title", rules: "classic", best: 2 });
});

test("a run that a reload cuts short is offered again, and goes on from where it was", async ({ page }) => {
  const game = await openGame(page, "?seed=5");
  await game.key();
  await game.fly(await solve("classic", 5, 4), { until: 420 });
  const bird = await game.nextFrame().then(() => game.bird());
  await game.reload();
  await game.shows({ phase: "title", best: 2 });
  await expect(page.locator("#offer")).toContainText("Unfinished run: 2");
  await page.locator("#offer-resume").click();
  await game.pass(100);
  await game.shows({ phase: "paused", score: 2, counting: "" });
  expect(Math.abs((await game.bird()).y - bird.y)).toBeLessThan(8);
});

test("in a frame, a click on the game brings the keyboard back from the page round it", async ({ page, baseURL }) => {
  await page.addInitScript(installClock);
  await page.setContent(`<body style="height:300vh"><p>Blog</p><iframe src="${baseURL}" width="400" height="600"></iframe>`);
  const [frame, root] = [page.frames()[1], page.frameLocator("iframe").locator("#game")];
  await frame.locator("#open-settings").waitFor();
  await frame.evaluate(() => window.clock.takeOver());
  for (const phase of ["ready", "playing"]) {
    await page.mouse.click(60, 300);
    await expect(root).toHaveAttribute("data-phase", phase);
  }
  await page.getByText("Blog").click();
  await expect(root).toHaveAttribute("data-phase", "paused");
  await page.mouse.click(60, 300);
  await frame.evaluate(() => window.clock.pass(1300));
  await page.keyboard.press("p");
  await expect(root).toHaveAttribute("data-phase", "paused");
});

test("Space, Up, W and other letters flap; a held key, a digit and a shortcut don't", async ({ page }) => {
  const [run, game] = await Promise.all([solve("classic", 5, 2), openGame(page, "?seed=5")]);
  const keys = ["ArrowUp", "w", "Shift+J", "Space"];
  const press = async () => {
    keys.push(keys.shift());
    if (keys[0] === "Space") for (const step of ["down", "down", "down", "up"]) await page.keyboard[step]("Space");
    else await page.keyboard.press(keys[0]);
    for (const key of ["7", "Control+b"]) await page.keyboard.press(key);
  };
  await game.key();
  await game.fly(run, { press });
  await game.pass(1500);
  expect(run.flaps.length).toBeGreaterThan(keys.length);
  expect(await flapsFlown(game)).toEqual(run.flaps);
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
      // Not the 300 of five seconds. A sound that has only now loaded may ask for one.
      expect((await game.framesDrawn()) - frames).toBeLessThan(12);

      await game.key();
      await expect(page.locator("#countdown")).toHaveText("3");
      await game.pass(1190);
      expect((await game.bird()).y).toBeCloseTo(bird.y, 0);
      await game.pass(50);
      await game.shows({ phase: "playing" });
    });
  }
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

  test("turning it in mid-run pauses, and keeps the whole field on screen", async ({ page }) => {
    const game = await openGame(page);
    await takeOff(game);
    for (const [width, height] of [[844, 390], [320, 568], [390, 844]]) {
      await page.setViewportSize({ width, height });
      await expect(async () => {
        await game.nextFrame();
        const [field, ground] = await Promise.all([fieldOf(page), page.locator("#ground").boundingBox()]);
        expect(field.left).toBeGreaterThanOrEqual(0);
        expect(field.left + field.width).toBeLessThanOrEqual(width);
        expect(ground.y).toBeLessThan(height - 20);
        expect(ground.y + ground.height).toBeGreaterThanOrEqual(height);
        expect(ground.x + ground.width).toBeGreaterThanOrEqual(width);
      }).toPass();
    }
    await game.shows({ phase: "paused" });
  });

  test("Pause works under a second finger, and a double tap hits nothing that has appeared", async ({ page }) => {
    const game = await openGame(page);
    // With both clocks stopped, two taps are as quick as can be on any machine.
    await page.evaluate((now) => void (Date.now = () => now), Date.now());
    const play = await middleOf(page, "#play");
    await touch(page, ["touchStart", play], ["touchEnd"], ["touchStart", play], ["touchEnd"]);
    await game.shows({ phase: "ready" });
    await game.key();
    await game.shows({ phase: "playing" });
    const [thumb, pause] = [{ x: 100, y: 600, id: 0 }, { ...(await middleOf(page, "#pause")), id: 1 }];
    await touch(page, ["touchStart", thumb], ["touchStart", thumb, pause], ["touchEnd"]);
    await game.shows({ phase: "paused" });
    await game.key();
    await game.pass(1300);

    await touch(page, ["touchStart", pause], ["touchEnd"]);
    await game.shows({ phase: "paused" });
    await touch(page, ["touchStart", pause], ["touchEnd"]);
    await page.locator("#open-settings").tap();
    await expect(page.locator("#setting-sound")).toBeChecked();
  });

  test("in a dialog, a pinch zooms nothing, and scrolling from a slider leaves it as it was", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 400 });
    await openGame(page);
    await page.locator("#open-settings").tap();
    await page.locator("#setting-music").hover();
    const { x, y } = await middleOf(page, "#setting-music");
    const strokes = [1, 2, 3, 4, 5].map((step) => 20 * step);
    await touch(page, ["touchStart", { x: x - 40, y }], ...strokes.map((up) => ["touchMove", { x: x - 40, y: y - up }]), ["touchEnd"]);
    await expect.poll(() => page.locator("#settings-dialog .body").evaluate((it) => it.scrollTop)).toBeGreaterThan(0);
    await expect(page.locator("#setting-music")).toHaveValue("80");

    const fingers = (apart) => [{ x: 120 - apart, y: 200, id: 0 }, { x: 140 + apart, y: 200, id: 1 }];
    await touch(page, ["touchStart", ...fingers(0)], ...strokes.map((apart) => ["touchMove", ...fingers(apart)]), ["touchEnd"]);
    expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  });

  test("the field and the buttons keep clear of a notch", async ({ page, context }) => {
    const insets = { top: 60, bottom: 30, left: 50, right: 0 };
    await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
    const game = await openGame(page);
    await game.key();
    await game.nextFrame();
    expect((await fieldOf(page)).left).toBeGreaterThanOrEqual(50);
    const home = await page.locator("#home").boundingBox();
    expect(home.x).toBeGreaterThan(50);
    expect(home.y).toBeGreaterThan(60);
  });
});
