// What the player is told when the browser, the network or storage lets the game down.

import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { openGame, solve } from "./support/game.js";
import { exportSite, playARun } from "./support/sites.js";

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

test("opened as a file, the page says to use a server", async ({ page }) => {
  await page.goto(`${pathToFileURL(await exportSite("site"))}/index.html`);
  await expect(page.getByText("can't start from a file")).toBeVisible();
});

test("a failed download is told, and Reload tries again", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto("./");
  await expect(page.getByText("could not be loaded")).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload" }).click();
  await playARun(page);
});

test("if only the menus fail to download, the game plays on", async ({ page }) => {
  await page.route("**/menus*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.locator("#toast")).toContainText("didn't download");
  await playARun(page);
});

test("a panic is told", async ({ page }) => {
  const game = await openGame(page);
  // Bytes that are no command: a bug of the kind that makes the game panic.
  await page.evaluate(() => {
    document.dispatchEvent(new CustomEvent("wingbeat-command", { detail: Uint8Array.of(255) }));
  });
  await expect(page.getByText("Something went wrong")).toBeVisible();
  await expect(game.root).not.toHaveAttribute("data-phase");
});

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
  damaged: () => localStorage.setItem("wingbeat.save", '{"version":1,"be'),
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

test("trouble with storage is told in the player's language", async ({ page }) => {
  await page.addInitScript(BROKEN_STORAGE.blocked);
  await openGame(page, "?lang=zh-Hant");
  await expect(page.locator("#toast")).toHaveText(/\p{Script=Han}/u);
});

test("two tabs keep each other's best", async ({ page, context }) => {
  const first = await openGame(page, "?seed=5");
  const second = await openGame(await context.newPage(), "?seed=5");
  await second.play(await solve("classic", 5, 3));
  await first.shows({ best: 3 });
  await page.bringToFront();
  await first.play(await solve("classic", 5, 1));
  await first.reload();
  await first.shows({ best: 3 });
});
