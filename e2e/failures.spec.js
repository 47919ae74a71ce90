// What the player is told when the browser, the network or storage lets the game down.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { parse } from "acorn";
import { openGame, solve, verify } from "./support/game.js";
import { exportSite, playARun, test } from "./support/sites.js";

test.use({ serviceWorkers: "block" });

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the page says so", async ({ page }) => {
    await page.goto("./");
    await expect(page.locator("noscript [lang=en]")).toBeVisible();
  });
});

test("without WebAssembly the page says so", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await expect(page.getByText("needs WebAssembly")).toBeVisible();
});

test.describe("an old browser", () => {
  test.use({ locale: "zh-HK" });

  test("is told so in its language, by a script that it can parse", async ({ page }) => {
    await page.addInitScript(() => delete AbortSignal.timeout);
    await page.goto("./");
    await expect(page.locator("#failure")).toHaveText(/^瀏覽器版本太舊，請更新。\s*重新整理$/, { useInnerText: true });
    await page.goto("?lang=zh");
    await expect(page.getByRole("button")).toHaveText("刷新");
    const prelude = await page.locator("#config + script").textContent();
    expect(() => parse(prelude, { ecmaVersion: 5 })).not.toThrow();
  });

  test("is also one that lacks only the newest of what the game uses", async ({ page }) => {
    await page.addInitScript(() => {
      const lacks = location.search.slice(1);
      const { supports } = CSS;
      delete Navigator.prototype[lacks];
      CSS.supports = (...query) => !query.join().includes(lacks) && supports(...query);
    });
    for (const lacks of ["userActivation", "dvh", ":has"]) {
      await page.goto(`?${lacks}`);
      await expect(page.locator("html")).toHaveAttribute("data-failure", "old_browser");
    }
  });
});

test("opened as a file, the page says to use a server", async ({ page }) => {
  await page.goto(`${pathToFileURL(await exportSite("site"))}/index.html`);
  await expect(page.getByText("can't start from a file")).toBeVisible();
});

test.describe("a page that stops before its end says so", () => {
  /** Returns the first response, and the bytes that it lacks. */
  async function openUnfinished(page, staticHost) {
    const site = await exportSite("site");
    const html = await readFile(join(site, "index.html"));
    let first;
    const quirk = (path, response) => !first && (first = response.writeHead(200, { "content-type": "text/html" }));
    await page.clock.install();
    const visit = page.goto((await staticHost(site, { quirk })).url, { waitUntil: "commit" });
    await expect.poll(() => Boolean(first)).toBe(true);
    first.write(html.subarray(0, -1000));
    await visit;
    await expect.poll(() => page.evaluate(() => "wingbeat" in window)).toBe(true);
    await expect(page.locator("#failure")).toBeHidden();
    await page.clock.fastForward(15_000);
    await expect(page.getByText("could not be loaded")).toBeVisible();
    return [first, html.subarray(-1000)];
  }

  test("and Reload tries again", async ({ page, staticHost }) => {
    const [response] = await openUnfinished(page, staticHost);
    response.destroy();
    await page.getByRole("button", { name: "Reload" }).click();
    await playARun(page);
  });

  test("until the rest arrives", async ({ page, staticHost }) => {
    const [response, rest] = await openUnfinished(page, staticHost);
    response.end(rest);
    await playARun(page);
    await expect(page.locator("#failure")).toBeHidden();
  });
});

test("the page alone is enough to play, and says that the rest is missing", async ({ page }) => {
  await page.route("**/assets/*", (route) => route.abort());
  for (const address of ["./", "?level=1-1"]) {
    await page.goto(address);
    await expect(page.locator("#toast")).toContainText("didn't download");
    await playARun(page);
  }
});

test("a host's screen that fails to download says so", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto("?screen");
  await expect(page.getByText("could not be loaded")).toBeVisible();
});

test("the whole game takes over in mid-run, and the run is the one that was flown", async ({ page }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await page.route("**/client*.wasm", (route) => arrival.then(() => route.continue()));
  const run = await solve("classic", 5, 3);
  const game = await openGame(page, "?seed=5", { untilWhole: false });
  let presses = 0;
  async function press() {
    if (++presses === 6) await Promise.all([arrive(), page.locator("#open-settings").waitFor({ state: "attached" })]);
    await game.key();
  }
  await game.play(run, { press });
  expect(await verify(await game.sharedLink())).toMatchObject({ flaps: run.flaps });
});

for (const module of ["starter", "client"]) {
  test(`a panic of the ${module} is told, and another script's error is not`, async ({ page }) => {
    if (module === "starter") await page.route("**/client*.wasm", () => {});
    const game = await openGame(page, "./", { untilWhole: module === "client" });
    await page.evaluate(() => reportError(new Error("From an app's browser")));
    await game.shows({ phase: "title" });
    // An element that has gone missing: a bug of the kind that makes the game panic.
    await page.evaluate(() => document.getElementById("announcer").remove());
    await game.key();
    await expect(page.getByText("Something went wrong")).toBeVisible();
    await expect(game.root).not.toHaveAttribute("data-phase");
  });
}

const BROKEN_STORAGE = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  full: () => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [trouble, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`${trouble} storage is told, and play goes on with a best score`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    const game = await openGame(page, "?seed=5");
    await game.play(await solve("classic", 5, 1));
    await expect(page.locator("#toast")).toContainText(trouble);
    await game.key();
    await game.shows({ phase: "ready", best: 1 });
  });
}

test("a tab hears of another's best", async ({ page, context }) => {
  const first = await openGame(page, "?seed=5");
  const second = await openGame(await context.newPage(), "?seed=5");
  await second.play(await solve("classic", 5, 3));
  await first.shows({ best: 3 });
});
