// From a photo and a logo to a site, and from an empty sky to a shared course.

import { readFile, readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible, findAwkwardControls } from "./support/access.js";
import { Game, PHONE, installClock, openGame, solveLevel, verify } from "./support/game.js";
import { ROOT } from "./support/servers.js";
import { exportSite, playARun, test, untilStored, watchForTrouble } from "./support/sites.js";
import { Studio, drawLogo, drawPhoto, openStudio, unpack } from "./support/studio.js";

const TABS = ["art", "look", "game", "sounds", "courses", "download"];

test.use({ viewport: { width: 1280, height: 720 } });
test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

/** Runs in the page. The main channel of the bird's art near its top and its bottom, as 0 to 2. */
async function huesOfBird() {
  const src = getComputedStyle(document.documentElement).getPropertyValue("--art-bird-mid").split('"')[1];
  const picture = Object.assign(new Image(), { src });
  await picture.decode();
  const pen = new OffscreenCanvas(100, 100).getContext("2d");
  pen.drawImage(picture, 0, 0, 100, 100);
  const hue = (y) => [...pen.getImageData(50, y, 1, 1).data.slice(0, 3)].map((it, _, all) => it === Math.max(...all)).indexOf(true);
  return [hue(12), hue(88)];
}

async function filesIn(folder) {
  const entries = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [relative(folder, path), await readFile(path, "base64")])));
}

test("a photo and a logo become a site that plays on a static host, also offline", async ({ browser, staticHost }, { outputDir }) => {
  const home = await staticHost(await exportSite("with-studio"));
  const page = await browser.newPage(PHONE);
  const [photo, logo, trouble] = [await drawPhoto(page), await drawLogo(page), watchForTrouble(page)];
  await page.goto(home.url);
  await untilStored(page);
  expect(home.requests.filter((path) => /studio|workshop/.test(path))).toEqual([]);
  await page.locator("#open-more").click();
  await page.getByRole("link", { name: "Make your own" }).press("Enter");

  const studio = new Studio(page);
  await studio.chooseArt("bird", photo);
  await studio.chooseArt("logo", logo);
  await studio.open("look");
  await page.getByRole("button", { name: "The Harbour" }).tap();
  await page.getByRole("button", { name: "Match my logo" }).tap();
  await expect(studio.preview.locator("#play")).toHaveCSS("background-color", "rgb(255, 122, 26)");
  await studio.open("game");
  await page.getByLabel("The game's name").fill("Bagel Dash");
  await page.getByLabel("A line under it").fill("<b>Fresh</b> daily");
  await page.getByLabel("Daily").uncheck();
  await expect(studio.preview.locator("#tagline")).toHaveText("<b>Fresh</b> daily");
  await page.getByLabel("Where that line leads").fill("bagel.example");
  await expect(studio.preview.getByRole("link", { name: "bagel.example" })).toBeVisible();
  await expect(page.getByLabel("Where that line leads")).toBeFocused();
  await studio.hand("drop", "#panel-card", { name: "flap.ogg", mimeType: "audio/ogg", buffer: await readFile(join(ROOT, "crates/site/tests/fixtures/theme-v1/sounds/flap.ogg")) });
  await expect(page.locator("#sound-file")).toHaveText("flap.ogg");

  await page.reload();
  await studio.open("download");
  await page.getByLabel("The game's address").fill("bagel.itch.io/dash");
  const [site, theme] = [await studio.download("#save-site", outputDir), await studio.download("#save-theme", outputDir)];
  expect(site).toMatch(/bagel-dash-site\.zip$/);
  const files = { ...(await unpack(site, join(outputDir, "site"))), ...(await unpack(theme, join(outputDir, "theme"))) };
  expect(Object.keys(files).filter((path) => Buffer.from(files[path]).includes("SecretCam"))).toEqual([]);

  const [made, exported] = [await filesIn(join(outputDir, "site")), await filesIn(await exportSite("exported", theme))];
  const differing = Object.keys({ ...made, ...exported }).filter((path) => made[path] !== exported[path]);
  expect(differing.sort()).toEqual([".wingbeat-export.json", "theme.zip"]);

  expect(Buffer.from(made["index.html"], "base64").toString()).toContain('"publicAddress":"https://bagel.itch.io/dash"');

  const [host, player] = [await staticHost(join(outputDir, "site"), { path: "/promo/2027/" }), await browser.newPage(PHONE)];
  const playersTrouble = watchForTrouble(player);
  await player.goto(host.url);
  await untilStored(player);
  expect([...trouble, ...playersTrouble]).toEqual([]);
  await host.stop();
  await player.reload();
  await expect(player).toHaveTitle("Bagel Dash");
  await expect(player.locator("#open-map")).toBeVisible();
  await expect(player.locator("#open-daily")).toBeHidden();
  expect(await player.evaluate(huesOfBird)).toEqual([2, 1]);
  await playARun(player);
  await expect(player.locator("#board-line")).toHaveAttribute("href", "https://bagel.example/");
});

test("a course is drawn, finished, shared, raced in a second browser and remixed", async ({ page, browser, staticHost }, { outputDir }) => {
  const [{ url }, trouble] = [await staticHost(await exportSite("site")), watchForTrouble(page)];
  await page.addInitScript(installClock);
  const studio = await openStudio(page, url);
  await studio.open("courses");
  await page.mouse.move(...(await studio.pointAt(480, 60)));
  await page.mouse.down();
  await page.mouse.move(...(await studio.pointAt(470, 90)), { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByLabel("Height", { exact: true })).toHaveValue(/^18[2-6]$/);
  await page.locator("#kinds").getByRole("button", { name: "Tunnel" }).click();
  await page.getByLabel("Gap", { exact: true }).fill("20");
  await expect(page.locator("#verdict")).toContainText("can't get past");
  await expect(page.locator("#stuck")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(page.locator("#verdict")).toContainText("gets through");
  await expect(page.locator("#course-link")).toBeHidden();

  const run = await solveLevel(await studio.download("#course-save", outputDir));
  const trial = new Game(page.frame({ url: /studio-preview/ }));
  await page.getByRole("button", { name: "Fly it" }).click();
  await studio.previewHasHeard();
  await trial.loaded();
  await trial.fly(run, { press: () => page.keyboard.press("Space") });
  await expect(page.locator("#course-link")).toBeVisible();
  const link = await page.locator("#course-link").inputValue();
  expect(link).toBe(`${url}index.html#c=${run.code}`);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["wingbeat.studio"]);

  const friend = await browser.newPage(PHONE);
  const race = await openGame(friend, link);
  await race.shows({ mode: "challenge" });
  await race.showsGhosts();
  await race.fly(run, { press: race.tap });
  await race.pass(2500);
  expect(await verify(await race.sharedLink())).toMatchObject({ finished: true, flaps: run.flaps });
  await friend.getByRole("link", { name: "Remix" }).press("Enter");
  await expect(friend.locator("#course-pieces > *")).toHaveCount(4);
  await friend.getByRole("button", { name: "From here" }).tap();
  await expect(friend.locator("#preview")).toBeVisible();
  await friend.goBack();
  await expect(friend.locator("#strip")).toBeVisible();
  await friend.goBack();
  await expect(friend.locator("#game")).toHaveAttribute("data-mode", "challenge");
  expect(trouble).toEqual([]);
});

test("on a phone, a finger drags a piece, and scrolls from a slider without setting it", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ ...PHONE, baseURL });
  const [studio, height] = [await openStudio(page), page.getByLabel("Height", { exact: true })];
  await studio.open("courses");
  await studio.swipe(await studio.pointAt(490, 60), await studio.pointAt(490, 120));
  await expect(height).toHaveValue(/^16\d$/);
  await studio.settled();

  const [before, { x, y, width }] = [await height.inputValue(), await height.boundingBox()];
  await studio.swipe([x + width - 20, y + 20], [x + width - 20, y - 130]);
  await expect.poll(async () => (await height.boundingBox()).y).toBeLessThan(y - 50);
  await expect(height).toHaveValue(before);
  await page.close();
});

test("the draft outlasts a bad file, a cut network, a reload and a second tab", async ({ page, context }) => {
  const logo = await drawLogo(page);
  await context.route("**/workshop-*.wasm", (route) => route.abort());
  const studio = await openStudio(page, "./", { sound: true });
  await expect(page.locator("#notice")).toContainText("didn't arrive");
  await context.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await studio.hand("drop", '#art-tiles [data-art="logo"]', logo);
  await expect(studio.preview.locator("h1")).toHaveCSS("background-image", /data:image/);

  await studio.hand("paste", "body", { ...logo, name: "<i>half</i>.png", buffer: logo.buffer.subarray(0, 900) });
  await expect(page.locator("#notice")).toContainText("<i>half</i>.png can't be used as a picture.");
  await expect(page.locator("#art-file")).toHaveText("logo.png");
  await expectAccessible(page, { mayScroll: true });
  await page.reload();
  await expect(studio.preview.locator("h1")).toHaveCSS("background-image", /data:image/);

  const other = await openStudio(await context.newPage());
  await other.open("game");
  await other.page.getByLabel("A line under it").fill("From next door");
  await page.bringToFront();
  await expect(studio.preview.locator("#tagline")).toHaveText("From next door");
  await page.locator("body").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  await expect(page.locator("#art-file")).toHaveText("");
  await expect(studio.preview.locator("#tagline")).toHaveText("From next door");

  expect(await studio.hand("paste", "#link-url", logo, { "text/plain": "From a document" })).toBe(true);
  await studio.hand("drop", studio.preview.locator("body"), [{ ...logo, name: "sun.png" }, logo]);
  await expect(page.locator("#art-tiles [data-own]")).toHaveText(["Logo", "Sun"]);

  await context.setOffline(true);
  await studio.open("game");
  await page.getByRole("button", { name: "Drift" }).click();
  await page.getByLabel("A line under it").fill("Offline");
  await expect(studio.preview.locator("#tagline")).toHaveText("Offline");
  await context.setOffline(false);
  await expect(studio.preview.locator("#game")).toHaveAttribute("data-rules", "drift");

  await studio.open("sounds");
  await page.getByRole("button", { name: "Point" }).click();
  await expect(page.locator("#sound-name")).toHaveText("Point");
  await expect(page.locator("#sound-hear")).toHaveAttribute("aria-pressed", "false");
  await expect(page.locator("#notice")).toBeHidden();
});

test("every tab can be read and reached, in every language and on any screen", async ({ browser, baseURL }) => {
  for (const [locale, width, height] of [["en-US", 320, 568], ["zh-CN", 800, 360], ["zh-TW", 1280, 800]]) {
    const page = await browser.newPage({ locale, viewport: { width, height }, baseURL, hasTouch: width < 1000 });
    const [logo, studio] = [await drawLogo(page), await openStudio(page)];
    await studio.chooseArt("bird", logo);
    for (const tab of TABS) {
      await studio.open(tab);
      if (tab === "courses") await page.locator('#kinds [data-art="gate"]').click();
      await studio.settled();
      // A strip that stays at the top covers what is scrolled under it.
      await page.locator("#strip").evaluate((strip) => getComputedStyle(strip).position === "sticky" && (strip.style.position = "relative"));
      if (locale === "en-US") await expectAccessible(page, { mayScroll: true });
      else expect(await page.evaluate(findAwkwardControls, true)).toEqual([]);
      expect(await page.locator("[data-text]:empty").count()).toBe(0);
    }
    await page.close();
  }
});
