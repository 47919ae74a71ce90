// Tries `wingbeat serve --domain` against pebble, an ACME authority for tests, all on loopback.
// It needs Debian's `pebble` and `openssl`: cargo xtask build && node e2e/https.js

import { execFileSync, spawn } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "node:tls";
import { chromium, expect } from "@playwright/test";
import { launchOptions } from "./support/chromium.js";
import { openRacer } from "./support/racer.js";
import { startWingbeat } from "./support/servers.js";

const [AUTHORITY_PORT, TLS_PORT, PLAIN_PORT] = [24000, 24001, 24002];
/** A certificate is renewed when two thirds of its life are over. */
const LIFE_SECONDS = 30;
const SLOWLY = { timeout: 60_000 };

const folder = await mkdtemp(join(tmpdir(), "wingbeat-https-"));
const [certificate, privateKey, settings] = ["pebble.pem", "pebble.key", "pebble.json"].map((name) => join(folder, name));
/** @type {(() => unknown)[]} */
const cleanUps = [() => rm(folder, { recursive: true })];

async function startPebble() {
  const subject = ["-subj", "/CN=pebble", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", privateKey, "-out", certificate, ...subject], { stdio: "ignore" });
  const pebble = { listenAddress: `127.0.0.1:${AUTHORITY_PORT}`, certificate, privateKey, tlsPort: TLS_PORT, certificateValidityPeriod: LIFE_SECONDS };
  await writeFile(settings, JSON.stringify({ pebble }));
  const child = spawn("pebble", ["-config", settings], { env: { ...process.env, PEBBLE_VA_NOSLEEP: "1" } });
  await once(child, "spawn");
  child.stdout.resume();
  cleanUps.push(() => child.kill());
  return child;
}

/** @param {number} port */
async function startServer(port) {
  const authority = [`--acme-directory=https://127.0.0.1:${AUTHORITY_PORT}/dir`, `--acme-root=${certificate}`];
  const args = ["--domain=localhost", "--host=127.0.0.1", `--http-port=${PLAIN_PORT}`, ...authority];
  const server = await startWingbeat({ args, port, data: join(folder, "data") });
  cleanUps.push(server.stop);
  return server;
}

async function servedCertificate() {
  const socket = connect({ host: "127.0.0.1", port: TLS_PORT, servername: "localhost", rejectUnauthorized: false });
  await once(socket, "secureConnect");
  const served = new X509Certificate(socket.getPeerCertificate().raw);
  socket.destroy();
  return served;
}

/** @param {X509Certificate} trusted */
async function raceInABrowser(trusted) {
  const key = createHash("sha256").update(trusted.publicKey.export({ type: "spki", format: "der" })).digest("base64");
  const options = launchOptions();
  const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), `--ignore-certificate-errors-spki-list=${key}`] });
  cleanUps.push(() => browser.close());
  const ada = await openRacer(browser, `http://localhost:${PLAIN_PORT}/`);
  expect(ada.page.url()).toBe(`https://localhost:${TLS_PORT}/`);
  const bo = await openRacer(browser, `${ada.page.url()}#room=${await ada.create("Ada")}`);
  await bo.page.locator("#race-name").fill("Bo");
  await bo.page.locator("#race-name").press("Enter");
  await bo.isAt("lobby");
  await ada.page.getByRole("button", { name: "Start race" }).press("Enter");
  await bo.isAt("standings");
  await ada.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
}

try {
  const pebble = await startPebble();
  let server = await startServer(TLS_PORT + 10);
  await expect.poll(server.log, SLOWLY).toContain("the authority couldn't reach this server");
  console.log("On a port that the authority doesn't call, the log names the cause.");
  await server.stop();

  server = await startServer(TLS_PORT);
  await expect.poll(server.log, SLOWLY).toContain("got and stored a new certificate");
  const first = await servedCertificate();
  await expect.poll(async () => (await servedCertificate()).serialNumber, SLOWLY).not.toBe(first.serialNumber);
  await expect.poll(() => server.log().split("got and stored").length).toBe(3);
  const renewed = await servedCertificate();
  console.log("It got a certificate, and renewed it.");

  pebble.kill();
  await server.stop();
  server = await startServer(TLS_PORT);
  await expect.poll(server.log, SLOWLY).toContain("the authority can't be reached");
  expect((await servedCertificate()).serialNumber).toBe(renewed.serialNumber);
  console.log("The certificate survived a restart and a failed renewal.");

  await raceInABrowser(renewed);
  console.log("A browser was sent on to HTTPS, raced, and stored the game for offline play.");
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
