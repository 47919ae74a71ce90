// Installing, starting with no network, and updates. "Offline" here means that the host is gone.

import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { openGame } from "./support/game.js";
import { ROOT } from "./support/servers.js";
import { exportSite, playARun, test, untilStored, update, watchForTrouble, writeFolder } from "./support/sites.js";

const DEEP_SEA = join(ROOT, "themes/deep-sea");

/** A WAV of 8-bit samples, the last 16 of which are `text`. */
function soundSpelling(text) {
  const header = "RIFF\x34\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x10\0\0\0";
  return Buffer.from(header + text.padEnd(16), "latin1");
}

/** What the open page gets for that sound. */
const spelling = (page) => page.evaluate(async () => (await (await fetch(window.wingbeat.sounds.medal.files[0])).text()).slice(-16).trim());

/** Exports a release that differs from any other in its page, its manifest and one asset. */
async function release(title, folder = "site") {
  const theme = await writeFolder(`theme ${title}`, {
    "theme.toml": `title = "${title}"\nsounds.medal = "medal.wav"`,
    "medal.wav": soundSpelling(title),
  });
  return exportSite(folder, theme);
}

/** Opens the game, and returns its release as the page, the manifest and the asset give it. */
async function start(page, url) {
  await page.goto(url);
  await expect(page.locator("#game")).toHaveAttribute("data-phase", "title");
  const seen = await page.evaluate(async () => [document.title, (await (await fetch("manifest.webmanifest")).json()).name]);
  return [...new Set([...seen, await spelling(page)])];
}

test("after one visit, a themed game under a sub-path starts with no network", async ({ page, staticHost }) => {
  const host = await staticHost(await exportSite("site", DEEP_SEA));
  await page.goto(host.url);
  await untilStored(page);
  await host.stop();

  const later = await page.context().newPage();
  await page.close();
  const trouble = watchForTrouble(later);
  const modules = new Set();
  later.on("response", (response) => response.url().endsWith(".wasm") && modules.add(response.url()));
  await later.goto(`${host.url}index.html?rules=drift`);
  await expect(later).toHaveTitle("Deep Sea");
  await playARun(later);
  await expect(later.locator("#game")).toHaveAttribute("data-rules", "drift");
  await expect.poll(() => modules.size).toBe(await later.evaluate(() => Object.keys(window.wingbeat.modules).length));
  expect(trouble).toEqual([]);
});

test("on a host that refuses the folder's address, the game is stored, starts as an app and mends links", async ({ page, staticHost }) => {
  const quirk = (path, response) => /[/)]$/.test(path) && response.writeHead(403).end("Forbidden");
  const host = await staticHost(await release("One"), { quirk });
  await start(page, `${host.url}index.html`);
  await untilStored(page);
  const appStart = await page.evaluate(async () => (await (await fetch("manifest.webmanifest")).json()).start_url);
  expect(appStart).toBe("./index.html");
  // The first is where a copy starts that was installed from an earlier release.
  for (const refused of [host.url, `${host.url})`]) {
    expect(await start(page, `${refused}?lang=en#top`)).toEqual(["One"]);
    await expect(page).toHaveURL(new RegExp(`^${host.url}index.html\\?lang=en`));
  }
  await host.stop();
  expect(await start(page, `${host.url}%23top?rules=drift`)).toEqual(["One"]);
  await expect(page).toHaveURL(`${host.url}index.html?rules=drift#top`);
});

test("Chromium finds the game installable", async ({ playwright, launchOptions, baseURL }) => {
  // A private window can't install anything, so this one has a profile.
  const profile = await mkdtemp(join(tmpdir(), "wingbeat-profile-"));
  const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(baseURL);
    await untilStored(page);
    const devTools = await context.newCDPSession(page);
    expect(await devTools.send("Page.getAppManifest")).toMatchObject({ errors: [] });
    expect(await devTools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  } finally {
    await context.close();
    await rm(profile, { recursive: true });
  }
});

test("a new release comes with the next start, despite the host's caching, and stays", async ({ page, staticHost }) => {
  const host = await staticHost(await release("One"), { headers: { "cache-control": "max-age=600" } });
  expect(await start(page, host.url)).toEqual(["One"]);
  await untilStored(page);

  await release("Two");
  expect(await start(page, host.url)).toEqual(["Two"]);
  expect(await update(page)).toBe("activated");
  await host.stop();
  expect(await start(page, host.url)).toEqual(["Two"]);
});

test("an update leaves an open game in its run, with its own files", async ({ page, staticHost }) => {
  const host = await staticHost(await release("One"));
  await start(page, host.url);
  await untilStored(page);
  const game = page.locator("#game");
  await game.press("Space");
  await expect(game).toHaveAttribute("data-phase", "ready");
  // In one task, so that the bird can't crash between the two.
  await game.evaluate((game) => {
    for (const key of [" ", "p"]) game.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await expect(game).toHaveAttribute("data-phase", "paused");

  await release("Two");
  expect(await update(page)).toBe("activated");
  await host.stop();
  await expect(game).toHaveAttribute("data-phase", "paused");
  expect(await spelling(page)).toBe("One");
});

for (const [fault, isMissing] of [
  ["an asset", (path) => path.includes("medal-")],
  ["its page", (path) => path.endsWith("index.html")],
]) {
  test(`a release that was uploaded without ${fault} is not stored`, async ({ page, staticHost }) => {
    const site = await release("One");
    const host = await staticHost(site);
    await start(page, host.url);
    await untilStored(page);

    await cp(await release("Two", "next"), site, { recursive: true, filter: (path) => !isMissing(path) });
    expect(await update(page)).toBe("redundant");
    await host.stop();
    expect(await start(page, host.url)).toEqual(["One"]);
    expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  });
}

test("old releases are cleared away, but not another game on the same host", async ({ page, staticHost }) => {
  await release("One", "host");
  await release("Other", "host/other");
  const host = await staticHost(test.info().outputPath("host"));
  for (const url of [`${host.url}other/`, host.url]) {
    await start(page, url);
    await untilStored(page);
  }
  for (const title of ["Two", "Three", "Four"]) {
    await release(title, "host");
    expect(await update(page)).toBe("activated");
  }
  expect(await page.evaluate(() => caches.keys())).toHaveLength(3);
  await host.stop();
  expect(await start(page, `${host.url}other/`)).toEqual(["Other"]);
  expect(await start(page, host.url)).toEqual(["Four"]);
});

test("a host that never answers doesn't keep the game from starting", async ({ page, staticHost }) => {
  const host = await staticHost(await release("One"));
  await start(page, host.url);
  await untilStored(page);
  await host.stop();

  const sockets = [];
  const silent = createServer((socket) => sockets.push(socket));
  await once(silent.listen(host.port, "127.0.0.1"), "listening");
  try {
    expect(await start(page, host.url)).toEqual(["One"]);
    expect(sockets).not.toHaveLength(0);
  } finally {
    silent.close();
    sockets.forEach((socket) => socket.destroy());
  }
});

test("with our server gone the game starts, and the API fails instead of answering stale", async ({ page, wingbeat }) => {
  const server = await wingbeat();
  const ask = () =>
    page.evaluate(() =>
      Promise.all(["healthz", "api/openapi.json"].map((url) => fetch(url).then(({ status }) => status, () => "failed"))),
    );
  await page.goto(server.url);
  await untilStored(page);
  expect(await ask()).toEqual([200, 200]);

  await server.stop();
  await page.reload();
  await playARun(page);
  expect(await ask()).toEqual(["failed", "failed"]);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-HK" });

  test("only the player's language is fetched, and with no network it and English still work", async ({ page, context }) => {
    const fetched = [];
    page.on("request", (request) => fetched.push(...(request.url().match(/(?<=words-).*(?=-)/) ?? [])));
    const game = await openGame(page);
    const practice = page.locator("#open-practice");
    await expect(practice).toHaveText("練習");
    expect(fetched).toEqual(["zh-Hant"]);
    await expect.poll(() => page.evaluate(async () => Boolean(await caches.match(window.wingbeat.moreWords["zh-Hant"])))).toBe(true);

    await context.setOffline(true);
    await game.reload();
    await expect(practice).toHaveText("練習");
    await page.locator("#open-settings").click();
    await page.locator("#setting-language").selectOption("en");
    await expect(practice).toHaveText("Practice");
  });
});
