// What a second of flight costs, and how evenly its frames come.

import { setTimeout as sleep } from "node:timers/promises";
import { getReady, withPage } from "./browser.js";

/** By now pipes are on screen, and what loads after the first flap has loaded. */
const WARM_UP_MILLIS = 4000;
const MEASURED_MILLIS = 6000;
/** A frame and a half at 60 Hz. */
const LATE_MILLIS = 25;
const MOST_TRIES = 4;

/** @typedef {import("./browser.js").Browser} Browser */

/**
 * Only an unbroken flight counts: after a crash it starts afresh.
 * @param {Browser} browser
 * @param {import("./drivers/index.js").Site} site
 * @param {import("./browser.js").Screen} screen
 */
export async function measurePlay(browser, site, screen) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const figures = await withPage(browser, screen, async (page, devTools) => {
      const probe = await getReady(page, site);
      await devTools.send("Performance.enable");
      await probe.evaluate((probe) => probe.fly());
      await sleep(WARM_UP_MILLIS);
      await probe.evaluate((probe) => void (probe.frameTimes = []));
      const before = await readMeters(browser, devTools);
      await sleep(MEASURED_MILLIS);
      const after = await readMeters(browser, devTools);
      const [phase, times] = await probe.evaluate(
        (probe) => /** @type {const} */ ([probe.phase(), probe.frameTimes]),
      );
      if (phase !== "playing") return undefined;

      /** @param {string} meter */
      const millisPerSecond = (meter) =>
        (1000 * (after[meter] - before[meter])) / (after.Timestamp - before.Timestamp);
      const gaps = times.slice(1).map((time, index) => time - times[index]);
      return {
        mainThread: millisPerSecond("TaskDuration"),
        mainThreadCpu: millisPerSecond("ThreadTime"),
        browserCpu: millisPerSecond("AllProcesses"),
        framesPerSecond: (1000 * gaps.length) / (times[gaps.length] - times[0]),
        percentLate: (100 * gaps.filter((gap) => gap > LATE_MILLIS).length) / gaps.length,
      };
    });
    if (figures) return figures;
  }
  throw new Error(`${site.name} crashed in ${MOST_TRIES} flights. Is the machine too busy?`);
}

/**
 * @param {Browser} browser
 * @param {import("@playwright/test").CDPSession} devTools
 * @returns {Promise<Record<string, number>>} in seconds
 */
async function readMeters(browser, devTools) {
  const system = await browser.newBrowserCDPSession();
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  await system.detach();
  const { metrics } = await devTools.send("Performance.getMetrics");
  return {
    ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])),
    AllProcesses: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  };
}
