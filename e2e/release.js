// Uses a release's program as a host would, to find what differs between systems: paths, locks and
// being killed. `cargo xtask try` runs it.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { withoutSound } from "./support/game.js";
import { openOnline, pickName, plainAddress, plainHostLaunchOptions, topRows } from "./support/online.js";
import { openRacer } from "./support/racer.js";
import { ROOT, runWingbeat, startWingbeat } from "./support/servers.js";

const folder = await mkdtemp(join(tmpdir(), "Zoë's 小鸟 "));
const [data, backup, theme, site] = ["data", "backup.db", "theme", "site"].map((name) => join(folder, name));
const browser = await chromium.launch(plainHostLaunchOptions());
/** @type {Awaited<ReturnType<typeof startWingbeat>> | undefined} */
let server;

/** @param {string[]} args */
const admin = (...args) => runWingbeat("admin", ...args, `--data=${data}`);

async function verifyGoldenReplays() {
  const goldens = JSON.parse(await readFile(join(ROOT, "crates/sim/tests/fixtures/golden-replays.json"), "utf8"));
  for (const { code, score, ticks } of goldens) {
    expect(JSON.parse(await runWingbeat("verify", "--json", code))).toMatchObject({ score, ticks });
  }
}

/** @param {string} address */
async function race(address) {
  const ada = await openRacer(browser, address);
  const bo = await openRacer(browser, address);
  await bo.join("Bo", await ada.create("Ada"));
  await ada.willScore(2);
  await bo.willScore(1);
  await ada.page.getByRole("button", { name: "Start race" }).press("Enter");
  expect(await bo.standings()).toEqual(["1 Ada 2", "2 Bo 1"]);
  await Promise.all([ada.close(), bo.close()]);
}

/** @param {string} address */
async function flyForTheBoard(address) {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, locale: "en-US" });
  await page.addInitScript(withoutSound);
  const game = await openOnline(page, address);
  await pickName(page, "Zoë");
  await game.flySolo(1);
  await expect(page.locator("#rank-note")).toHaveText("Your all-time rank: 1 of 1");
  await page.close();
}

try {
  await verifyGoldenReplays();
  expect(await runWingbeat("licences")).toContain("Mozilla Public License");
  console.log("Every golden replay has its result.");

  server = await startWingbeat({ data });
  await race(plainAddress(server.port));
  await flyForTheBoard(plainAddress(server.port));
  console.log("Two browsers raced, and a third put a score on the board.");

  expect(await runWingbeat("--no-open", `--data=${data}`)).toContain(`already running at ${server.url}`);
  await admin("backup", backup);
  await expect(admin("restore", backup)).rejects.toThrow("stop it first");
  console.log("A second start found the first, and a backup was made beside it.");

  await server.stop("SIGKILL");
  server = await startWingbeat({ data, port: server.port });
  expect(await topRows(server)).toEqual([["Zoë", 1]]);
  console.log("The score survived a kill and a restart on the same port.");

  const [id] = (await admin("list", "Zoë")).match(/\d+/) ?? [""];
  await admin("remove", id, "--for-good");
  expect(await topRows(server)).toEqual([]);
  await server.stop();
  await admin("restore", backup);
  expect(await admin("export")).toContain("Zoë");
  console.log("A restore brought a deleted player back.");

  await runWingbeat("theme", "new", theme);
  for (let time = 0; time < 2; time++) await runWingbeat("export", site, `--theme=${theme}`);
  expect(await readFile(join(site, "licences.txt"), "utf8")).toContain("wasm-bindgen");
  console.log("It wrote a theme, and exported a site over an earlier one.");
} finally {
  await browser.close();
  await server?.stop();
  await rm(folder, { recursive: true, maxRetries: 5 });
}
