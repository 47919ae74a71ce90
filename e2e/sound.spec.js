// Real presses, real Web Audio: what starts, what stops, and what reaches the speakers.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { installAudioProbe } from "./support/audio-probe.js";
import { ROOT } from "./support/servers.js";
import { exportSite, test as base } from "./support/sites.js";

const THEME = join(ROOT, "e2e/fixtures/sounds");
const PHRASE_SECONDS = 8.64;
/** The effects and the default music. A world's tune is made only when it is wanted. */
const SOUNDS_AT_START = 21;

const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript(installAudioProbe);
    await use(page);
    expect(errors).toEqual([]);
  },
});

// Each of these takes a page or a frame.
const inPhase = (page, phase) => expect(page.locator("#game")).toHaveAttribute("data-phase", phase);
const press = (page, key = "Space") => page.locator("#game").press(key);
const probe = (page, read) => expect.poll(() => page.evaluate(read), { intervals: [50] });
const sources = (page) => page.evaluate(() => window.probe.sources);
const named = async (page, name) => (await sources(page)).filter((source) => source.name === name);
const started = (page) => probe(page, () => window.probe.sources.map((source) => source.name));
const contextState = (page) => probe(page, () => window.probe.context.state);
const level = (page) => probe(page, () => window.probe.level());
const hold = (page, on) => page.evaluate((on) => window.probe.holdInFlight(on), on);
const stillPlaying = async (page) =>
  (await sources(page)).filter(({ ended, stopsIn }) => !ended && stopsIn === null);

async function loaded(page) {
  await inPhase(page, "title");
  await probe(page, () => window.probe.loaded.length).toBe(SOUNDS_AT_START);
}

async function open(page, url = "./") {
  await page.goto(url);
  await loaded(page);
}

async function getReady(page) {
  // A slow machine may wake the output too late for the sound of the press that woke it.
  await press(page, "Shift");
  await contextState(page).toBe("running");
  await press(page);
  await inPhase(page, "ready");
}

/** Starts a run whose bird hangs in the air until `hold(page, false)`. */
async function takeOff(page) {
  await getReady(page);
  await hold(page, true);
  await press(page);
  await inPhase(page, "playing");
}

async function crash(page) {
  await hold(page, false);
  await inPhase(page, "over");
}

async function musicIsHeard(page) {
  await expect.poll(async () => (await stillPlaying(page)).map(({ loop }) => !!loop)).toEqual([true]);
  await level(page).toBeGreaterThan(0.01);
}

test("a run sounds each of its moments, and nothing before the first press", async ({ page }) => {
  await open(page);
  expect(await sources(page)).toEqual([]);
  await takeOff(page);
  await musicIsHeard(page);
  await crash(page);
  await started(page).toEqual(["swoosh", "music", "flap", "hit", "game_over"]);
  await level(page).toBe(0);
});

test("the effects of every run are made before the Journey's", async ({ page }) => {
  await open(page);
  const first = await page.evaluate(() => window.probe.loaded.slice(0, 7));
  expect(first).toEqual(["flap", "point", "hit", "fall", "swoosh", "medal", "game_over"]);
});

test("a flap starts in the task of its press, over the last one, at its own pitch", async ({ page }) => {
  await open(page);
  await takeOff(page);
  const counts = await page.evaluate(async () => {
    const counts = [];
    for (const key of ["a", "b", "c"]) {
      document.getElementById("game").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await Promise.resolve();
      counts.push(window.probe.sources.filter(({ name }) => name === "flap").length);
    }
    return counts;
  });
  expect(counts).toEqual([2, 3, 4]);
  const flaps = await named(page, "flap");
  expect(flaps.map(({ stopsIn }) => stopsIn)).toEqual([null, null, null, null]);
  expect(new Set(flaps.map(({ rate }) => rate)).size).toBe(4);
});

test("music pauses in place, stops at the crash, and moves on for the next run", async ({ page }) => {
  await open(page);
  await takeOff(page);
  await musicIsHeard(page);
  await press(page, "p");
  await level(page).toBe(0);
  await press(page, "p");
  await musicIsHeard(page);
  await crash(page);
  await started(page).toContain("game_over");
  await expect(async () => {
    await page.locator("#restart").click();
    await expect(page.locator("#game")).toHaveAttribute("data-phase", "ready", { timeout: 500 });
  }).toPass();
  await press(page);
  await inPhase(page, "over");

  const [first, resumed, next, ...others] = await named(page, "music");
  expect(others).toEqual([]);
  expect(first).toMatchObject({ offset: 0, loop: [0, 8 * PHRASE_SECONDS], ended: true });
  expect(resumed.offset).toBeGreaterThan(0);
  expect(resumed.offset).toBeLessThan(resumed.started - first.started);
  expect(resumed.ended).toBe(true);
  expect(next.offset).toBeGreaterThan(resumed.offset);
  expect(next.offset / PHRASE_SECONDS).toBeCloseTo(Math.round(next.offset / PHRASE_SECONDS));
});

test("M is silent at once and is remembered; the button brings sound back", async ({ page }) => {
  await open(page);
  await takeOff(page);
  await musicIsHeard(page);
  await press(page, "m");
  expect(await stillPlaying(page)).toEqual([]);
  expect((await named(page, "music"))[0].stopsIn).toBeLessThan(0.021);
  await contextState(page).toBe("suspended");

  await open(page);
  await hold(page, true);
  await press(page);
  await press(page);
  await inPhase(page, "playing");
  expect(await sources(page)).toEqual([]);
  await press(page, "p");
  await page.locator("#mute").click();
  await press(page, "p");
  await musicIsHeard(page);
});

test("saved volumes and the guide tone take effect", async ({ page }) => {
  const settings = { music_volume: 0, effects_volume: 50, guide_tone: true };
  const save = JSON.stringify({ version: 1, best: { classic: 0, drift: 0 }, settings });
  await open(page, "./?seed=9");
  await getReady(page);
  const [usual] = await named(page, "swoosh");
  await page.evaluate((save) => localStorage.setItem("wingbeat.save", save), save);

  await open(page, "./?seed=9");
  await takeOff(page);
  await crash(page);
  await started(page).toEqual(["swoosh", "flap", "guide", "hit", "game_over"]);
  const [swoosh, , guide] = await sources(page);
  expect(swoosh.gain / usual.gain).toBeCloseTo((50 / 80) ** 2);
  expect(guide.ended).toBe(true);
  // The bird ended on the ground, below the gap.
  expect(guide.hertz).toBeLessThan(400);
});

test("sound returns after an interruption, without what was missed", async ({ page }) => {
  await open(page);
  await takeOff(page);
  await musicIsHeard(page);
  // As in a phone call: the output stops, and requests to start it go unanswered.
  await page.evaluate(async () => {
    window.probe.context.resume = () => new Promise(() => {});
    await window.probe.context.suspend();
  });
  await expect.poll(() => stillPlaying(page)).toEqual([]);
  for (let flap = 0; flap < 3; flap++) await press(page);
  await page.evaluate(() => delete window.probe.context.resume);
  await press(page);
  await musicIsHeard(page);
  const flapsSince = (await named(page, "flap")).length - 1;
  expect(flapsSince).toBeLessThanOrEqual(1);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("sound starts when the first finger lifts", async ({ page }) => {
    // As on a phone, where a finger coming down is not yet permission.
    await page.addInitScript(() => {
      window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          this.suspend();
        }
        resume() {
          const allowed = ["pointerup", "touchend"].includes(window.event?.type);
          return allowed ? super.resume() : new Promise(() => {});
        }
      };
    });
    await open(page);
    await contextState(page).toBe("suspended");
    await page.touchscreen.tap(200, 300);
    await contextState(page).toBe("running");
    await hold(page, true);
    await page.touchscreen.tap(200, 300);
    await musicIsHeard(page);
  });
});

test("sound that arrives in mid-run joins in with no further press", async ({ page }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await page.route(/client[^/]*\.wasm/, (route) => arrival.then(() => route.continue()));
  await page.goto("./");
  await inPhase(page, "title");
  await hold(page, true);
  await press(page);
  await press(page);
  await inPhase(page, "playing");
  arrive();
  await musicIsHeard(page);
  await started(page).toEqual(["music"]);
});

test("without Web Audio the game plays on, and says nothing of it", async ({ page }) => {
  const messages = [];
  page.on("console", (message) => messages.push(message.text()));
  await page.addInitScript(() => {
    // Notes that the game has looked, and found nothing.
    Object.defineProperty(window, "AudioContext", { get: () => void (window.looked = true) });
  });
  await page.goto("./");
  await probe(page, () => window.looked).toBe(true);
  await press(page);
  await press(page);
  await inPhase(page, "over");
  expect(messages.filter((text) => /audio|sound/i.test(text))).toEqual([]);
});

test("the synthesiser runs under a sub-path in a sandboxed frame", async ({ page, staticHost }) => {
  const site = await exportSite("site");
  await writeFile(join(site, "blog.html"), '<iframe sandbox="allow-scripts" src="./" height="600"></iframe>');
  const host = await staticHost(site, { headers: { "access-control-allow-origin": "*" } });
  await page.goto(`${host.url}blog.html`);
  const frame = page.frames()[1];
  await loaded(frame);
  expect(await frame.evaluate(() => origin)).toBe("null");
  await takeOff(frame);
  await musicIsHeard(frame);
});

test.describe("a theme", () => {
  test("plays the first file that decodes, else the built-in sound", async ({ page, wingbeat }) => {
    const skipped = [];
    // As in a browser that can't decode them.
    await page.context().route(/(flap|hit)-[^/]*\.ogg/, (route) => route.fulfill({ body: "no sound" }));
    page.on("console", (message) => message.text().includes("skipped") && skipped.push(message));
    await open(page, (await wingbeat({ args: ["--theme", THEME] })).url);
    await takeOff(page);
    await musicIsHeard(page);
    await crash(page);
    await started(page).toEqual(["chime.ogg", "loop.mp3", "whistle.mp3", "hit", "game_over"]);
    const [swoosh, , flap] = await sources(page);
    expect(swoosh.gain / flap.gain).toBeCloseTo(0.2 / 0.4);
    expect(skipped).toHaveLength(2);
  });

  test("loops an MP3 without its padding", async ({ page, wingbeat }) => {
    await open(page, (await wingbeat({ args: ["--theme", THEME] })).url);
    await takeOff(page);
    await musicIsHeard(page);
    const [{ seconds, offset, loop }] = await stillPlaying(page);
    expect(seconds).toBeGreaterThan(1.08 + 0.03);
    expect(offset).toBe(loop[0]);
    expect(Math.abs(loop[1] - loop[0] - 1.08)).toBeLessThan(0.005);
  });
});
