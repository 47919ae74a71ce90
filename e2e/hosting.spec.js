// The game as hosts serve it: by `wingbeat serve`, from a static host, and inside a frame.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { parse } from "acorn";
import { pickName } from "./support/online.js";
import { ROOT } from "./support/servers.js";
import { exportSite, playARun, test, untilStored, watchForTrouble, writeFolder } from "./support/sites.js";

test("our server's policy allows the whole game, and no script that is added", async ({ page, baseURL }) => {
  const trouble = watchForTrouble(page);
  const hosts = new Set();
  page.on("request", (request) => hosts.add(new URL(request.url()).host));
  await page.goto("./");
  await untilStored(page);
  await playARun(page);
  expect(trouble).toEqual([]);
  expect([...hosts].filter(Boolean)).toEqual([new URL(baseURL).host]);

  const ran = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBe(false);
});

test("an export plays under a sub-path, and asks for nothing but its own files", async ({ page, staticHost }) => {
  const path = "/~me/my%20games/bird/";
  const host = await staticHost(await exportSite("site"), { path });
  const trouble = watchForTrouble(page);
  await page.goto(host.url);
  await untilStored(page);
  await playARun(page);
  await expect(page.locator("#open-race, #open-ranks")).toHaveCount(0);
  expect(host.requests.filter((request) => !request.startsWith(path))).toEqual([]);
  expect(trouble).toEqual([]);
});

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  async function leadsTo(page, from, to) {
    const arrival = page.waitForEvent("framenavigated", (frame) => frame.url() === to);
    await Promise.all([page.goto(from, { waitUntil: "commit" }), arrival]);
  }

  test("a mangled address leads to the game with its link, and no further", async ({ page, staticHost, baseURL }) => {
    const host = await staticHost(await exportSite("site"));
    await leadsTo(page, `${baseURL}%23room=123456`, `${baseURL}index.html#room=123456`);
    await expect(page.locator("#race-dialog")).toBeVisible();
    await leadsTo(page, `${baseURL}/other.test/).`, `${baseURL}index.html`);
    await leadsTo(page, `${host.url}index.html%2523r=a/b?lang=en`, `${host.url}index.html?lang=en#r=a/b`);
    await leadsTo(page, `${host.url}a/b/).#r=c`, `${host.url}index.html#r=c`);
  });

  test("where the game itself is missing, the not-found page stays", async ({ page, staticHost }) => {
    const files = { "manifest.webmanifest": '{"scope": "./"}', "404.html": await readFile(join(await exportSite("site"), "404.html")) };
    const host = await staticHost(await writeFolder("broken", files));
    await page.goto(`${host.url}index.html`, { waitUntil: "networkidle" });
    await expect(page.getByText("nothing at this address")).toBeVisible();
    expect(host.requests).toHaveLength(2);
  });

  test("an address without its last slash gets it, or the card says why not", async ({ page, staticHost }) => {
    const site = await exportSite("site");
    let stripsSlash = false;
    function quirk(path, response) {
      if (path === "/games/bird") return response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(join(site, "index.html")));
      return stripsSlash && path === "/games/bird/" && response.writeHead(302, { location: "/games/bird" }).end();
    }
    const { url } = await staticHost(site, { quirk });
    await leadsTo(page, `${url.slice(0, -1)}?rules=drift`, `${url}?rules=drift`);
    await expect(page.locator("#game")).toHaveAttribute("data-rules", "drift");
    stripsSlash = true;
    await page.goto(url);
    await expect(page.getByText("must end in a slash")).toBeVisible();
  });

  test("behind a proxy's password, a player can take a name", async ({ browser, baseURL }) => {
    const proxy = createServer((request, response) => {
      const { method, url, headers } = request;
      if (headers.authorization !== `Basic ${btoa("ada:open")}`) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      request.pipe(forward(baseURL, { method, path: url, headers }, relay).on("error", () => response.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    // At this size no button appears under the one before it, where a quick click would be ignored.
    const viewport = { width: 844, height: 390 };
    const page = await browser.newPage({ viewport, httpCredentials: { username: "ada", password: "open" } });
    try {
      await page.goto(`http://127.0.0.1:${proxy.address().port}/`);
      await pickName(page, "Ada");
    } finally {
      await page.close();
      proxy.close().closeAllConnections();
    }
  });
});

test.describe("in a frame, the game plays and tells the page around it", () => {
  const SANDBOX = 'sandbox="allow-scripts"';

  async function playFramed(page, staticHost, url, attributes) {
    const html = `<link rel="icon" href="data:,">
      <script>heard = []; onmessage = (event) => heard.push(event.data)</script>
      <iframe ${attributes} src="${url}" width="400" height="600"></iframe>`;
    const blog = await staticHost(await writeFolder("blog", { "index.html": html }));
    const trouble = watchForTrouble(page);
    await page.goto(blog.url);
    await playARun(page.frameLocator("iframe"));
    await expect.poll(() => page.evaluate(() => window.heard)).toMatchObject([
      { source: "wingbeat", type: "start", rules: "classic", score: 0 },
      { source: "wingbeat", type: "over", rules: "classic", score: 0 },
    ]);
    expect(trouble).toEqual([]);
  }

  test("from another origin", ({ page, staticHost, baseURL }) => playFramed(page, staticHost, baseURL, ""));

  test("in a sandbox without storage", ({ page, staticHost, baseURL }) =>
    playFramed(page, staticHost, baseURL, SANDBOX));

  test("in a sandbox, from a static host that allows any origin", async ({ page, staticHost }) => {
    const headers = { "access-control-allow-origin": "*" };
    const host = await staticHost(await exportSite("site"), { headers });
    await playFramed(page, staticHost, host.url, SANDBOX);
  });
});

test("no download names the machine that built it", async () => {
  const site = await exportSite("site");
  const [, packed] = (await readFile(join(site, "index.html"), "utf8")).match(/packedStarter="(.+?)"/);
  const downloads = { starter: gunzipSync(Buffer.from(packed, "base64")) };
  for (const name of await readdir(join(site, "assets"))) downloads[name] = await readFile(join(site, "assets", name));
  for (const [name, content] of Object.entries(downloads)) {
    expect([`${ROOT}/`, ".cargo/", ".rustup/"].filter((path) => content.includes(path)), name).toEqual([]);
  }
});

test.describe("minifying changes no meaning", () => {
  const read = (path) => readFile(join(ROOT, "crates", path), "utf8");

  /** The syntax tree, without positions. */
  function meaning(script) {
    const tree = parse(script, { ecmaVersion: "latest", sourceType: "module" });
    return JSON.stringify(tree, (key, value) => (key === "start" || key === "end" ? undefined : value), 1);
  }

  test("of scripts", async ({ page, request }) => {
    await page.goto("./");
    const config = await page.evaluate(() => window.wingbeat);
    const served = async (url) => (await request.get(url)).text();
    for (const [minified, ...sources] of [
      [await page.locator("#config + script").textContent(), "web/page/prelude.js"],
      [await page.locator("#config + script + script").textContent(), "web/page/downloads.js", "web/page/loader.js"],
      [(await served("404.html")).split(/<\/?script>/)[1], "web/page/not-found.js"],
      [await served(config.modules.client.worker), "web/worker.js"],
      [(await served(config.serviceWorker)).replace(/^const RELEASE=.*/, ""), "site/service-worker.js"],
    ]) {
      expect(meaning(minified), sources.at(-1)).toEqual(meaning((await Promise.all(sources.map(read))).join("")));
    }
  });
});
