// A racer in a browser context of their own. A race runs on the server's real clock, so a pilot in
// the page presses the keys. It holds the page's clock, so that a stall can't make a press late.

import { expect } from "@playwright/test";
import { TICK, openMode, solve, withoutSound } from "./game.js";

/** Runs in the page. */
function installPilot(tickMillis) {
  /** Few frames, since several pages share the processor with the server. */
  const FRAME_MILLIS = 60;
  const pilot = (window.pilot = { start: null, flaps: [] });
  const realNow = performance.now.bind(performance);
  const waiting = [];
  let [time, lastFrame] = [realNow(), 0];
  performance.now = () => time;
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  // It learns the start exactly as the game does: from the quickest answer to a join or a ping.
  let clock = { roundTrip: Infinity };
  let serverStart, askedAt;
  window.WebSocket = class extends WebSocket {
    send(data) {
      const { join, ping } = JSON.parse(data);
      if (join || ping) askedAt = time;
      super.send(data);
    }

    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        catchUp();
        const { welcome, pong, race } = JSON.parse(data);
        const [answer, roundTrip] = [welcome ?? pong, time - askedAt];
        if (answer && roundTrip < clock.roundTrip) clock = { offset: answer.now - (askedAt + time) / 2, roundTrip };
        serverStart = race?.start ?? serverStart;
      });
    }
  };

  function frame() {
    lastFrame = time;
    for (const callback of waiting.splice(0)) callback(time);
  }

  function catchUp() {
    const now = realNow();
    const timeOf = (tick) => pilot.start + (tick + 0.5) * tickMillis;
    if (document.querySelector("[data-counting]")) pilot.start ??= serverStart - clock.offset;
    // Take-off needs a frame, before the first flap.
    if (pilot.start !== null && time < timeOf(0) && timeOf(0) <= now) {
      time = timeOf(0);
      frame();
    }
    while (pilot.start !== null && timeOf(pilot.flaps[0]) <= now && document.querySelector("[data-phase=playing]")) {
      time = Math.max(time, timeOf(pilot.flaps.shift()));
      const press = new KeyboardEvent("keydown", { key: " ", bubbles: true });
      document.body.dispatchEvent(Object.defineProperty(press, "timeStamp", { value: time }));
    }
    time = now;
    if (now - lastFrame >= FRAME_MILLIS) frame();
  }
  setInterval(catchUp, 10);
}

export async function openRacer(browser, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 360, height: 640 }, locale: "en-US", ...options });
  const racer = new Racer(await context.newPage());
  await context.addInitScript(withoutSound);
  await context.addInitScript(installPilot, TICK.classic);
  await racer.page.goto(address);
  await racer.page.locator("#open-race").waitFor({ state: "attached" });
  return racer;
}

class Racer {
  #onRace = () => {};

  constructor(page) {
    this.page = page;
    this.root = page.locator("#game");
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => {
        const { race } = JSON.parse(payload);
        if (race) this.#onRace(race);
      });
    });
  }

  async create(name) {
    await openMode(this.page, "race");
    await this.page.locator("#race-name").fill(name);
    await this.page.locator("#race-create").click();
    await this.isAt("lobby");
    return (await this.page.locator("#room-code").textContent()).replace(" ", "");
  }

  /** From a room's link, or with a `code` from the title. */
  async join(name, code) {
    if (code) {
      await openMode(this.page, "race");
      await this.page.locator("#race-code").fill(code);
    }
    await this.page.locator("#race-name").fill(name);
    await this.page.keyboard.press("Enter");
    await expect(this.root).toHaveAttribute("data-mode", "race");
  }

  /** Sets the pilot to score `pipes` in the next race. By default it flies until `giveUp`. */
  async willScore(pipes = 40) {
    await this.page.evaluate(() => (window.pilot.start = null));
    const race = new Promise((resolve) => (this.#onRace = resolve));
    this.run = race.then(async ({ seed }) => {
      const run = await solve("classic", seed, pipes);
      await this.page.evaluate((flaps) => (window.pilot.flaps = flaps), run.flaps.slice(1));
      return run;
    });
  }

  /** Stops flapping, having passed at least `pipes`, and resolves to the score on the page. */
  async giveUp(pipes) {
    const score = async () => Number(await this.root.getAttribute("data-score"));
    await expect.poll(score).toBeGreaterThanOrEqual(pipes);
    await this.page.evaluate(() => (window.pilot.flaps = []));
    await expect(this.root).toHaveAttribute("data-phase", "over");
    return score();
  }

  isAt(stage) {
    return expect(this.root).toHaveAttribute("data-stage", stage, { timeout: 30_000 });
  }

  seesRoster(names) {
    return expect(this.page.locator("#room-roster bdi")).toHaveText(names);
  }

  /** The place, name and score of each line. */
  async standings() {
    await this.isAt("standings");
    const read = (lines) => lines.map((line) => ["i", "bdi", "b"].map((it) => line.querySelector(it).textContent).join(" "));
    return this.page.locator("#room-standings li").evaluateAll(read);
  }

  close() {
    return this.page.context().close();
  }
}
