// For tests that make sites of their own.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test as base } from "@playwright/test";
import { runWingbeat, startStaticHost, startWingbeat } from "./servers.js";

/** A fixture that starts servers, and stops them all after the test. */
// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
const stoppedAfterwards = (start) => async ({}, use) => {
  const started = [];
  await use(async (...args) => {
    started.push(await start(...args));
    return started.at(-1);
  });
  await Promise.all(started.map((server) => server.stop()));
};

export const test = base.extend({
  staticHost: stoppedAfterwards(startStaticHost),
  wingbeat: stoppedAfterwards(startWingbeat),
});

/** Writes `{path: content}` into a folder of the test's, and returns the folder. */
export async function writeFolder(name, files) {
  const folder = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** Exports the site into a folder of the test's, and returns the folder. */
export async function exportSite(name, theme) {
  const folder = test.info().outputPath(name);
  await runWingbeat("export", folder, ...(theme ? ["--theme", theme] : []));
  return folder;
}

/** From the title to a crash. `view` is a page or a frame. */
export async function playARun(view) {
  const game = view.locator("#game");
  for (const phase of ["title", "ready"]) {
    await expect(game).toHaveAttribute("data-phase", phase);
    await game.press("Space");
  }
  await expect(game).toHaveAttribute("data-phase", "over");
}

/** Waits until all modules are loaded and the site is stored, which comes last. */
export function untilStored(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Collects a page's errors and warnings, breaches of the content security policy among them. */
export function watchForTrouble(page) {
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => {
    const isOurWarning = message.type() === "warning" && message.args().length > 0;
    if (message.type() === "error" || isOurWarning) trouble.push(message.text());
  });
  return trouble;
}

/** Has the browser look for a new service worker now, and returns the state that it ends in. */
export function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
    }
    return worker.state;
  });
}
