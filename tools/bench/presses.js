// A player who keeps pressing a real key, through crash after crash.

import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, getReady, withPage } from "./browser.js";
import { median } from "./table.js";

const PRESSES = 200;
const SHORTEST_PAUSE_MILLIS = 95;
/** The pauses differ by up to this much, so that presses fall in every part of a frame. */
const SPREAD_MILLIS = 17;

/**
 * @param {import("./browser.js").Browser} browser
 * @param {import("./drivers/index.js").Site} site
 */
export function measurePresses(browser, site) {
  return withPage(browser, PHONE, async (page) => {
    const probe = await getReady(page, site);
    await probe.evaluate((probe) => probe.watchPresses());
    for (let press = 0; press < PRESSES; press++) {
      const pause = SHORTEST_PAUSE_MILLIS + ((press * 7) % SPREAD_MILLIS);
      await Promise.all([page.keyboard.press("Space"), sleep(pause)]);
    }
    const [frames, restarts] = await probe.evaluate((it) => [it.framesToShow, it.crashToFlying]);
    return {
      flaps: frames.length,
      percentInNextFrame: (100 * frames.filter((count) => count === 1).length) / frames.length,
      framesToShow: median(frames),
      crashToFlying: median(restarts),
    };
  });
}
