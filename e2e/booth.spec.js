// The booth's recipe in docs/HOSTING.md, step by step, and the rest of the host's page.

import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/access.js";
import { PHONE, TICK, installClock, openGame, solve, verify, withoutSound } from "./support/game.js";
import { downloadLines, scan, shows } from "./support/hosts.js";
import { fillBoards, test as onlineTest } from "./support/online.js";
import { runWingbeat } from "./support/servers.js";
import { test, watchForTrouble } from "./support/sites.js";

const PRIZE = "Win a <kite>! The top score at five takes home the big red one that hangs over our stand, with a hundred metres of string and a bag.";

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");
const hostLink = async (server) => (await runWingbeat("admin", "link", "--data", server.data)).trim();

/** Opens a kiosk on a clock that the test moves. `visit` flies one try, and goes on to the name. */
async function openKiosk(browser, link) {
  const page = await (await browser.newContext({ ...PHONE, locale: "en-US" })).newPage();
  await page.addInitScript(installClock);
  const reply = page.waitForResponse("**/api/tickets");
  const game = await openGame(page, link, { untilWhole: false });
  const [seeds, issued] = [(await (await reply).json()).tickets.map(({ seed }) => seed), Date.now()];
  async function visit(name, pipes) {
    const run = await solve("classic", seeds.shift(), pipes);
    await expect(page.locator("#kiosk-play")).toBeEnabled();
    await game.key();
    await game.fly(run, { hertz: 20 });
    await game.pass(1600, 20);
    await expect(page.locator("#host-name")).toBeFocused();
    await expect(page.locator("#host-name")).toHaveValue("");
    await expectAccessible(page);
    // The server takes no run in less time than it lasts.
    await sleep(issued + run.ticks * TICK.classic - Date.now());
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
    await shows(page, "placed");
    await game.pass(5000, 1);
    return page.locator("#kiosk-code").textContent();
  }
  return { page, game, visit };
}

test.describe("in Kolkata, with a decimal comma", () => {
  test.use({ timezoneId: "Asia/Kolkata", locale: "en-DE", viewport: { width: 1280, height: 720 } });
  test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

  test("a booth serves visitors through a restart of its server, and finds its winner", async ({ page, browser, wingbeat }) => {
    const options = { args: ["--host", "0.0.0.0"], data: test.info().outputPath("data") };
    const [server, trouble] = [await wingbeat(options), watchForTrouble(page)];
    await page.context().addInitScript(withoutSound);
    await page.goto(await hostLink(server));
    await press(page, "New event");
    await page.getByLabel("Name", { exact: true }).fill("Kite Fair");
    await page.getByLabel("End", { exact: true }).fill("2099-01-01T18:00");
    await page.getByLabel("Prize line").fill(PRIZE);
    await page.getByLabel("Tries at a kiosk").selectOption("1");
    await page.getByLabel("Count only runs from kiosks that I open").check();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save" }).dblclick();
    await expect(page.locator("#events li")).toHaveText([/Kite Fair.*On now.*Asia\/(Kolkata|Calcutta)/s]);

    await press(page, "Kiosks");
    await press(page, "Open a kiosk");
    const kiosk = await openKiosk(browser, await scan(page));
    expect([page.url(), kiosk.page.url()].join()).not.toContain("key");
    await page.keyboard.press("Escape");
    const [board] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Board", exact: true }).click()]);
    await expect(board.locator("#live-prize")).toHaveText(PRIZE);
    expect(await board.locator("#live-offer").evaluate((card) => card.scrollHeight - card.clientHeight)).toBe(0);
    expect(await scan(board)).toMatch(/^http:\/\/(?!127\.).+\/\?rules=classic$/);
    expect(trouble).toEqual([]);

    await kiosk.visit("=1+1", 1);
    await expect(kiosk.page.locator("#kiosk-rank")).toHaveText("1");
    await expect(board.locator("#live-rows bdi")).toHaveText(["=1+1"]);
    await press(kiosk.page, "Next player");
    await kiosk.page.goBack();
    await shows(kiosk.page, "welcome");
    await expect(kiosk.page.locator("a:visible, button:visible")).toHaveText(["Play"]);

    await server.stop();
    const code = await kiosk.visit("李小龍", 2);
    await expect(kiosk.page.locator("#kiosk-note")).toContainText("Your run is saved here");
    await expect(board.locator("#live-status")).toContainText("Trying again");
    const address = kiosk.page.url();
    await kiosk.page.goto("about:blank");
    await wingbeat({ ...options, port: server.port });
    await kiosk.page.goto(address);
    await expect(board.locator("#live-rows bdi")).toHaveText(["李小龍", "=1+1"]);
    await expect(board.locator("#game")).toHaveAttribute("data-score", "2");
    await board.close();

    await page.getByLabel("Name or claim code").fill("nobody");
    await press(page, "Results");
    await expect(page.getByLabel("Name or claim code")).toHaveValue("");
    await page.reload();
    await expect(page.locator("#players li").first()).toContainText(`李小龍${code}`);
    const lines = await downloadLines(page.locator("#export"));
    expect(lines[0]).toBe("\uFEFFrank;name;score;local time;claim code;link;ruleset");
    const [first, second] = lines.slice(1).map((line) => line.split(";"));
    expect([first[1], first[4], second[1], (await verify(first[5])).score]).toEqual(["李小龍", code, "'=1+1", 2]);
    expect(Math.abs(Date.parse(`${first[3]}+05:30`) - Date.now())).toBeLessThan(300_000);
    const printed = await runWingbeat("admin", "export", "--event", "kite fair", "--data", server.data);
    expect(printed).toContain(first.slice(0, 5).join());
  });
});

onlineTest("on a phone, the host's page needs its key, and renames, bans, removes and undoes", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const filled = fillBoards(server, [["Ada", 1], ["Bo", 1]]);
  await page.goto(`${server.address}host#key=${"x".repeat(32)}`);
  await expect(page.locator("#page-trouble")).toContainText("That key is wrong");
  await expect(page.locator("#cards")).toBeHidden();
  await expectAccessible(page);
  const link = await hostLink(server);
  await page.getByLabel("Link or key").fill(` ${link} `);
  await page.keyboard.press("Enter");
  await filled;

  await press(page, "Edit \u2068Ada\u2069");
  await page.locator("#host-name").fill("<i>Di</i>");
  await expectAccessible(page);
  await press(page, "Rename");
  await press(page, "Edit \u2068<i>Di</i>\u2069");
  await press(page, "Ban");
  await expect(page.locator("#players [data-banned] bdi")).toHaveText("<i>Di</i>");
  await press(page, "Edit \u2068Bo\u2069");
  await press(page, "Remove");
  await press(page, "Yes");
  await expect(page.locator("#players bdi")).toHaveText(["<i>Di</i>"]);
  await page.reload();
  await expectAccessible(page);
  await page.locator("#changes li", { hasText: "Removed" }).getByRole("button", { name: "Undo" }).dblclick();
  await expect(page.locator("#players bdi", { hasText: "Bo" })).toBeVisible();
  await page.getByLabel("Which players").selectOption("Banned players");
  await expect(page.locator("#players bdi")).toHaveText(["<i>Di</i>"]);

  await press(page, "Word lists");
  await page.getByLabel("Also refuse").fill("acme");
  await press(page, "Save");
  await expect(page.locator("#words-dialog")).toBeHidden();
  await page.reload();
  await press(page, "Word lists");
  await expect(page.getByLabel("Also refuse")).toHaveValue("acme");
  await page.keyboard.press("Escape");

  await press(page, "Host's key");
  await press(page, "Replace the key");
  await press(page, "Yes");
  await expect(page.locator("#key-link")).toBeVisible();
  const [shown, printed] = [await page.locator("#key-link").inputValue(), await hostLink(server)].map((it) => new URL(it).hash);
  expect([shown === printed, link.endsWith(printed)]).toEqual([true, false]);
});
