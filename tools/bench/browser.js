// The browser, and the two screens that are measured.

import { chromium } from "@playwright/test";
import { launchOptions } from "../../e2e/support/chromium.js";
import { addProbe, probeOf } from "./probe.js";

/** @typedef {import("@playwright/test").Browser} Browser */
/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("./drivers/index.js").Site} Site */
/** @typedef {{viewport: {width: number, height: number}, deviceScaleFactor: number}} Screen */

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2 };
export const DESKTOP = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 };

/** Other sites may name third parties. No request leaves this machine. */
const ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

/**
 * Lends out a browser. The flag makes the pixel ratio real: an emulated one is drawn at 1.
 * @template T
 * @param {Screen} screen
 * @param {(browser: Browser) => Promise<T>} use
 */
export async function withBrowser(screen, use) {
  const { executablePath, args } = launchOptions();
  const ratio = `--force-device-scale-factor=${screen.deviceScaleFactor}`;
  const flags = [...args, ratio, ONLY_LOOPBACK, "--no-proxy-server"];
  const browser = await chromium.launch({ executablePath, args: flags });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/**
 * Lends out a page with an empty cache and no storage.
 * @template T
 * @param {Browser} browser
 * @param {Screen} screen
 * @param {(page: Page, devTools: import("@playwright/test").CDPSession) => Promise<T>} use
 */
export async function withPage(browser, screen, use) {
  const context = await browser.newContext(screen);
  try {
    const page = await context.newPage();
    return await use(page, await context.newCDPSession(page));
  } finally {
    await context.close();
  }
}

/**
 * Opens `site` to where the next press takes off, and returns its probe.
 * @param {Page} page
 * @param {Site} site
 */
export async function getReady(page, site) {
  await addProbe(page, site);
  await (site.open ? site.open(page) : page.goto(site.url));
  const probe = await probeOf(page);
  await probe.evaluate((probe) => probe.inputWorks);
  // A real key lets the page make sound.
  await page.keyboard.press("Digit0");
  return probe;
}
