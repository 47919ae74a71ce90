// The classroom's recipe in docs/CLASSROOM.md, step by step.

import { readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/access.js";
import { openMode, withoutSound } from "./support/game.js";
import { HALL, downloadLines, scan, scoring, seatBot, shows } from "./support/hosts.js";
import { openRacer } from "./support/racer.js";
import { test, watchForTrouble } from "./support/sites.js";

test.use({ viewport: { width: 1280, height: 720 } });
test.beforeEach(({ page }) => page.addInitScript(withoutSound));
test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");
const codeOf = async (page) => (await page.locator("#hall-code").textContent()).replace(" ", "");

test("a class flies a series from a projector", async ({ page, browser, wingbeat }) => {
  const options = { args: ["--host", "0.0.0.0"], data: test.info().outputPath("data") };
  const [server, trouble] = [await wingbeat(options), watchForTrouble(page)];
  await page.goto(server.url);
  await openMode(page, "race");
  await page.getByRole("link", { name: "Host a race on a big screen" }).press("Enter");
  await shows(page, "lobby");

  const [link, code] = [await scan(page), await codeOf(page)];
  expect(link).toMatch(new RegExp(`^http://(?!127\\.|localhost).+:${server.port}/#room=${code}$`));
  const ada = await openRacer(browser, link);
  await ada.page.locator("#race-name").fill("sh1t");
  await ada.page.keyboard.press("Enter");
  await expect(ada.page.locator("#race-status")).toContainText("doesn't show that name");
  await ada.join("Ada");
  await expect(ada.page.locator("#room-start")).toBeHidden();
  await seatBot(server.url, code, "Ms Lily", scoring(2));
  for (const name of ["ms lily", "<b>Oaf</b>"]) await seatBot(server.url, code, name);

  await press(page, "ms lily 2");
  await page.keyboard.type("Sam");
  await page.keyboard.press("Enter");
  await press(page, "Ada");
  await press(page, "Remove");
  await expect(ada.page.locator("#race-status")).toHaveText("The host has removed you from this room.");
  await press(page, "Undo removal");
  await expect(page.locator("#hall-undo")).toHaveText("Undo renaming");
  await ada.page.locator("#race-join").click();
  await ada.isAt("lobby");
  await press(page, "<b>Oaf</b>");
  await press(page, "Remove");
  await press(page, "Lock");
  await ada.seesRoster(["Ada", "Ms Lily", "Sam"]);
  await page.reload();
  await expect(page.locator("#hall-rows bdi")).toHaveText(["Ada", "Ms Lily", "Sam"]);
  await expect(page.getByText("The room is locked")).toBeVisible();

  await press(page, "Set up");
  await page.getByLabel("Seconds in a round").selectOption("10");
  await page.getByLabel("Rounds").selectOption("1");
  await page.keyboard.press("Escape");
  await ada.willScore(1);
  await page.getByRole("button", { name: "Start race" }).dblclick();
  await expect(page.locator("#ghost-field .name")).toHaveText([/^Ada/, /^Ms Lily/, "Sam"]);
  await expect(ada.page.locator("#race-hint")).toHaveText("Flap to fly on!");
  await ada.page.keyboard.press("Space");
  await expect(ada.root).not.toHaveAttribute("data-gliding");
  await shows(page, "podium");
  expect((await ada.standings()).at(-1)).toBe("3 Sam 1");
  await expect(page.locator("#podium bdi").last()).toHaveText("Sam");

  const lines = await downloadLines(page.locator("#hall-export"));
  expect([lines[0], lines[3]]).toEqual(["\uFEFFseries,rank,name,points,pipes,round 1", "1,3,Sam,1,0,1"]);
  expect(trouble).toEqual([]);

  await server.stop("SIGKILL");
  await expect(page.locator("#hall-trouble")).toHaveText("Connection lost. Trying again…");
  await wingbeat({ ...options, port: server.port });
  await expect(page.locator("#hall-trouble")).toBeEmpty();
  await expect(ada.page.locator("#room-status")).toHaveText("Final points");
  for (const button of ["Set up", "End the room", "Yes"]) await press(page, button);
  await page.locator("#just-ended-export").waitFor();
  await page.reload();
  expect(await downloadLines(page.locator("#just-ended-export"))).toEqual(lines);
  await press(page, "Open again");
  await shows(page, "podium");
  expect(await codeOf(page)).toBe(code);
});

test("fifty names fit a hall's screen, which says when phones can't reach it", async ({ page, wingbeat }) => {
  const server = await wingbeat();
  await page.setViewportSize(HALL);
  await page.goto(`${server.url}?screen=room`);
  await expect(page.locator("#unreachable")).toContainText("wingbeat serve --host 0.0.0.0");
  await expectAccessible(page);
  const code = await codeOf(page);
  for (let number = 1; number <= 50; number++) await seatBot(server.url, code, `Marguerite ${number}`);
  const names = page.locator("#hall-rows bdi");
  await expect(names).toHaveCount(50);
  const isLegible = (name) => {
    const [own, card] = [name, name.closest(".card")].map((it) => it.getBoundingClientRect());
    return name.scrollWidth <= name.clientWidth && own.bottom <= card.bottom && parseFloat(getComputedStyle(name).fontSize) >= 32;
  };
  expect(await page.evaluate(`[...document.querySelectorAll("#hall-rows bdi")].every(${isLegible})`)).toBe(true);

  await press(page, "Marguerite 1");
  await page.keyboard.type("WWW Wolfeschlegelste");
  await page.keyboard.press("Enter");
  await expect(names.first()).toHaveText("WWW Wolfeschlegelste");
  const isWhole = (name) => name.scrollWidth <= name.clientWidth && name.offsetHeight <= name.closest("li").offsetHeight;
  expect(await names.first().evaluate(isWhole)).toBe(true);

  await press(page, "Set up");
  await page.getByLabel("Generated names").check();
  await expect(names.filter({ hasText: /\d/ })).toHaveCount(0);
  await server.stop();
  await expect(page.locator("#hall-trouble")).toHaveText("Connection lost. Trying again…");
});

test("a phone is kept awake in a lobby, and a player downloads nothing of the hosts'", async ({ browser, baseURL }) => {
  const { page } = await openRacer(browser, baseURL);
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      // As Safari does, at its strictest.
      if (window.event?.type !== "pointerup") throw new DOMException("", "NotAllowedError");
      window.locks++;
      return { released: false, release: () => window.locks-- };
    };
  });
  await page.reload();
  await openMode(page, "race");
  await page.locator("#race-name").fill("Ada");
  await page.keyboard.press("Enter");
  await page.locator("#room-status").click();
  await expect.poll(() => page.evaluate("locks")).toBe(1);
  await page.locator("#home").click();
  await expect.poll(() => page.evaluate("locks")).toBe(0);
  const stored = await page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    return (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url);
  });
  for (const files of [requests, stored]) {
    expect(files.filter((url) => /assets\/(client|host)-.*wasm/.test(url)).join()).toMatch(/^(?!.*host-).*client-/);
  }
});

test("the browser that the program opens can let the network in and reach the host's page, and no other can", async ({ page, browser, wingbeat }) => {
  const [program, opened] = ["browser", "opened"].map((name) => test.info().outputPath(name));
  await writeFile(program, `#!/bin/sh\necho "$1" > "${opened}"\n`, { mode: 0o700 });
  const data = test.info().outputPath("data");
  const server = await wingbeat({ browser: program, data });
  const address = () => readFile(opened, "utf8").catch(() => "");
  await expect.poll(address).toContain(server.url);
  await page.setViewportSize(HALL);
  await page.goto(await address());
  await expect(page).toHaveURL(server.url);

  const stranger = await (await browser.newContext()).newPage();
  await stranger.goto(await address());
  await stranger.goto(`${server.url}?screen=room`);
  await expect(stranger.locator("#unreachable")).toBeVisible();
  await expect(stranger.locator("#let-network-in, #hall-hosts-page").filter({ visible: true })).toHaveCount(0);

  await page.goto(`${server.url}?screen=room`);
  await expect(page.locator("#private")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Let this network in");
  await expect(page.locator("#hall-help")).toContainText("firewall");
  await expect(page.locator("#untried")).toBeVisible();
  await expectAccessible(page);
  const link = await scan(page);
  const ada = await openRacer(browser, link);
  await ada.page.locator("#race-name").fill("Ada");
  await ada.page.locator("#race-name").press("Enter");
  await expect(page.locator("#hall-rows bdi")).toHaveText("Ada");
  await expect(page.locator("#hall-help, #untried").filter({ visible: true })).toHaveCount(0);

  await server.stop();
  await wingbeat({ data, port: server.port });
  const answers = () => fetch(new URL("healthz", link)).then(({ ok }) => ok, () => false);
  await expect.poll(answers, { timeout: 20_000 }).toBe(true);

  const [hostsPage] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Host's page" }).click()]);
  await expect(hostsPage.locator("#last-backup")).toContainText("Last backup");
  await expect(hostsPage).toHaveURL(`${server.url}host/`);
});
