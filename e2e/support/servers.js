// Runs the built `wingbeat`, and a plain static host. Both listen on a free port of loopback.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import mime from "mime";

export const ROOT = join(import.meta.dirname, "../..");
export const BINARY = process.env.WINGBEAT_BIN ?? join(ROOT, "target/debug/wingbeat");
/** A program for another system comes after the words that launch it, such as `["wine"]`. */
const [COMMAND, ...FIRST_ARGS] = [...JSON.parse(process.env.WINGBEAT_LAUNCHER ?? "[]"), BINARY];

/**
 * Runs a command of `wingbeat` and returns what it printed. Rejects if it fails.
 * @param {string[]} args
 */
export async function runWingbeat(...args) {
  return (await promisify(execFile)(COMMAND, [...FIRST_ARGS, ...args], { maxBuffer: Infinity })).stdout;
}

/**
 * Starts `wingbeat serve`. To restart one, pass the `port` that it had and a `data` of your own.
 * @param {object} [options]
 * @param {string[]} [options.args] More arguments, such as `--theme`.
 * @param {number} [options.port]
 * @param {string} [options.browser] A program for it to open as its browser.
 * @param {string} [options.data] By default a temporary folder, which `stop` removes.
 */
export async function startWingbeat({ args = [], port = 0, browser, data } = {}) {
  const folder = data ?? (await mkdtemp(join(tmpdir(), "wingbeat-")));
  const env = { ...process.env, BROWSER: browser, WINGBEAT_NO_OPEN: String(!browser) };
  const child = spawn(COMMAND, [...FIRST_ARGS, "serve", `--port=${port}`, `--data=${folder}`, ...args], { env });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));

  /** @param {NodeJS.Signals} [signal] */
  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    await closed;
    if (!data) await rm(folder, { recursive: true, force: true });
  }

  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const url = String(line).match(/https?:\S+/)?.[0];
  if (!url) {
    await stop();
    throw new Error(`wingbeat serve didn't start: ${log}`);
  }
  return { url, port: Number(new URL(url).port), data: folder, pid: child.pid, log: () => log, stop };
}

/**
 * Serves a folder as a static host does: read anew for each request, with no rewriting. Where there
 * is a FILE.gz, it is sent for FILE. For a missing file it sends the folder's 404.html.
 * @param {string} folder
 * @param {object} [options]
 * @param {string} [options.path] Where the folder appears, with a slash at both ends.
 * @param {number} [options.port]
 * @param {Record<string, string>} [options.headers] Sent with each file.
 * @param {(path: string, response: import("node:http").ServerResponse) => unknown} [options.quirk]
 *   May answer a request itself, and then returns something.
 */
export async function startStaticHost(folder, { path = "/games/bird/", port = 0, headers = {}, quirk } = {}) {
  /** @type {string[]} The path of each request so far. */
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    requests.push(pathname);
    if (quirk?.(pathname, response)) return;
    const file = join(folder, pathname.slice(path.length), pathname.endsWith("/") ? "index.html" : "");
    const gzipped = existsSync(`${file}.gz`);
    const stored = gzipped ? `${file}.gz` : file;
    const body = pathname.startsWith(path) && (await readFile(stored).catch(() => null));
    if (body && gzipped) response.setHeader("content-encoding", "gzip");
    if (!body) {
      const page = await readFile(join(folder, "404.html")).catch(() => "Not found");
      return response.writeHead(404, { "content-type": "text/html" }).end(page);
    }
    const type = mime.getType(file) ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...headers }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());

  async function stop() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }

  return { url: `http://127.0.0.1:${address.port}${path}`, port: address.port, requests, stop };
}
