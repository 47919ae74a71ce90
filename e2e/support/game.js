// @ts-nocheck
// Plays the game by real key, mouse and touch events, on a clock that only the test moves. A run
// then comes out the same however busy the machine is.

import { expect } from "@playwright/test";
import { runWingbeat } from "./servers.js";

export const TICK = { classic: 1000 / 120, drift: 7.5, breeze: 1000 / 120 };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Runs in the page. Until `takeOver`, the clock is the real one, so that the page can load. */
export function installClock() {
  const [realNow, realFrame] = [performance.now.bind(performance), requestAnimationFrame];
  const stampOf = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const waiting = [];
  const runFrame = (time) => waiting.splice(0).forEach((callback) => callback(time));
  const clock = {
    now: null,
    frames: 0,
    takeOver: () => (clock.now = Math.ceil(realNow())),
    /** Moves on by `millis`, with a frame wherever a screen of this rate would draw one. */
    async pass(millis, hertz = 60) {
      const end = clock.now + millis;
      for (let frame = Math.floor((clock.now * hertz) / 1000 + 1e-6) + 1; ; frame++) {
        if ((frame * 1000) / hertz > end) break;
        clock.now = (frame * 1000) / hertz;
        clock.frames += waiting.length;
        runFrame(clock.now);
        await Promise.resolve();
      }
      clock.now = end;
    },
  };
  window.clock = clock;
  performance.now = () => clock.now ?? realNow();
  window.requestAnimationFrame = (callback) => {
    if (waiting.push(callback) === 1) realFrame((time) => clock.now === null && runFrame(time));
    return 0;
  };
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return clock.now ?? stampOf.call(this);
    },
  });
}

/** Runs in the page. Making the music takes a core for seconds, which most tests can spare it. */
export function withoutSound() {
  delete window.AudioContext;
}

/** What `wingbeat verify` says of a code or link, with the `code` and the `json` as printed. */
export async function verify(code) {
  const json = await runWingbeat("verify", code, "--json");
  return { code, json, ...JSON.parse(json) };
}

/** A run that scores `pipes` and then crashes. */
export async function solve(rules, seed, pipes) {
  const code = await runWingbeat("solve", `--rules=${rules}`, `--seed=${seed}`, `--pipes=${pipes}`);
  return verify(code.trim());
}

/** A level's stored three-star run. */
export async function solveLevel(id) {
  return verify((await runWingbeat("solve", `--level=${id}`)).trim());
}

/** From the title, opens a mode that is under More. A second click could count as a double tap. */
export async function openMode(page, mode) {
  await page.locator("#open-more").click();
  await page.locator(`#open-${mode}`).press("Enter");
}

/** From the title, gets ready for today's endless course. */
export async function openDailyCourse(page) {
  await page.locator("#open-daily").click();
  await page.locator("#daily-endless").press("Enter");
}

/** Opens the game, waits for its menus, and stops the clock. */
export async function openGame(page, address = "./", { untilWhole = true, sound = false } = {}) {
  if (!sound) await page.addInitScript(withoutSound);
  await page.addInitScript(`window.clock || (${installClock})()`);
  const game = new Game(page);
  await page.goto(address);
  await game.loaded(untilWhole);
  return game;
}

export class Game {
  constructor(page) {
    this.page = page;
    this.root = page.locator("#game");
  }

  async loaded(untilWhole = true) {
    await this.page.locator(untilWhole ? "#open-settings" : "[data-phase]").waitFor({ state: "attached" });
    // The loader goes on after a frame, which must be a real one.
    if (!untilWhole) await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    await this.page.evaluate(() => window.clock.takeOver());
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  pass(millis, hertz) {
    return this.page.evaluate((args) => window.clock.pass(...args), [millis, hertz]);
  }

  /** Stops just after it, so that what is drawn is the present. */
  nextFrame() {
    return this.page.evaluate(() => window.clock.pass(1000 / 60 - (window.clock.now % (1000 / 60)) + 0.001));
  }

  framesDrawn() {
    return this.page.evaluate(() => window.clock.frames);
  }

  key = () => this.page.keyboard.press("Space");
  click = () => this.page.mouse.click(30, 200);
  tap = () => this.page.touchscreen.tap(30, 200);

  /** Waits until `#game` has these `data-` attributes. */
  async shows(state) {
    for (const [name, value] of Object.entries(state)) {
      await expect(this.root).toHaveAttribute(`data-${name}`, String(value));
    }
  }

  /** Waits until a ghost is drawn, which is once its art has loaded. */
  async showsGhosts() {
    const isDrawnOn = (canvas) =>
      !canvas.hidden && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await expect.poll(() => this.nextFrame().then(() => this.page.locator("#ghosts").evaluate(isDrawnOn))).toBe(true);
  }

  /** From the ready screen, flies `run` up to tick `until`, pressing in the middle of each tick. By default that is at least a frame past its end. */
  async fly(run, { press = this.key, hertz = 60, speed = 1, until = run.ticks + Math.max(5, 140 / hertz) } = {}) {
    await this.shows({ phase: "ready" });
    const tick = TICK[run.rules] / speed;
    let time = 0;
    await press();
    for (const flap of run.flaps.filter((flap) => flap > 0 && flap < until)) {
      await this.pass((flap + 0.5 - time) * tick, hertz);
      time = flap + 0.5;
      await press();
    }
    await this.pass((until - time) * tick, hertz);
  }

  /** From the title or the board, flies `run` and waits for the board to settle. */
  async play(run, options = {}) {
    await (options.press ?? this.key)();
    await this.fly(run, options);
    await this.shows({ phase: "over", score: run.score });
    await this.pass(1500);
  }

  /** The link that Share gives for the last run. */
  async sharedLink() {
    await this.page.locator("#share:visible, #share-back:visible").click();
    const link = await this.page.locator("#share-link").inputValue();
    await this.page.keyboard.press("Escape");
    await this.root.focus();
    return link;
  }

  /** Where the bird is drawn. */
  bird() {
    return this.page.evaluate(() => {
      const boxes = [...document.querySelectorAll(".bird")].map((it) => it.getBoundingClientRect());
      const { x, y, width, height } = boxes.find((box) => box.x > -999);
      return { x: x + width / 2, y: y + height / 2 };
    });
  }
}
