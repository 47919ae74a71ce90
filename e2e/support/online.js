// @ts-nocheck
// A server for each test, under a name that is no secure context, and players to fill its boards.

import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as base, expect } from "@playwright/test";
import { launchOptions } from "./chromium.js";
import { TICK, openGame, openMode, solve } from "./game.js";
import { startWingbeat } from "./servers.js";

const PLAIN_HOST = "classroom.test";
const DAY = 24 * 60 * 60 * 1000;

export const today = () => Math.floor(Date.now() / DAY);
export const plainAddress = (port) => `http://${PLAIN_HOST}:${port}/`;

export function plainHostLaunchOptions() {
  const options = launchOptions();
  return { ...options, args: [...options.args, `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`] };
}

export const test = base.extend({
  launchOptions: [plainHostLaunchOptions(), { scope: "worker" }],

  /** It keeps its port and its data when it is stopped and started again. */
  // eslint-disable-next-line no-empty-pattern
  async server({}, use) {
    const data = await mkdtemp(join(tmpdir(), "wingbeat-"));
    let running = await startWingbeat({ data });
    const { url, port } = running;
    await use({
      url,
      port,
      data,
      address: plainAddress(port),
      stop: () => running.stop(),
      start: async () => (running = await startWingbeat({ data, port })),
    });
    await running.stop();
    await rm(data, { recursive: true });
  },
});

export async function callApi(server, method, route, { secret = randomUUID(), body } = {}) {
  const headers = { "wingbeat-secret": secret, "content-type": "application/json" };
  const response = await fetch(`${server.url}api/${route}`, { method, headers, body: JSON.stringify(body) });
  return response.json();
}

/** The names and scores on the all-time board of Classic, by the server's own account. */
export async function topRows(server) {
  return (await callApi(server, "GET", "boards/classic")).top.map(({ name, score }) => [name, score]);
}

/**
 * Puts each `[name, score]` on today's board of Classic, and so on the all-time one, in that order.
 * Scores above 3 must differ, or the server takes the runs for copies.
 */
export async function fillBoards(server, rows) {
  const entrants = [];
  for (const [name, score] of rows) {
    const secret = randomUUID();
    await callApi(server, "PUT", "player", { secret, body: { name } });
    const body = { ruleset: "classic", day: today() };
    entrants.push({ secret, score, ...(await callApi(server, "POST", "tickets", { secret, body })).tickets[0] });
  }
  const runs = new Map();
  for (const { secret, score, seed, token } of entrants) {
    if (!runs.has(score)) runs.set(score, await solve("classic", seed, score));
    const submit = () => callApi(server, "POST", "runs", { secret, body: { ticket: token, replay: runs.get(score).code } });
    // It is refused until its ticket is as old as the run is long.
    await expect.poll(submit, { intervals: [200], timeout: 30_000 }).toMatchObject({ score });
  }
}

/** Opens the game and waits for its tickets of Classic. */
export async function openOnline(page, address) {
  let game, random, daily, issued;

  async function getsTickets(act) {
    const isFor = (request, day) => request.ruleset === "classic" && request.day === day;
    const reply = (day) =>
      page.waitForResponse((it) => it.url().endsWith("api/tickets") && isFor(it.request().postDataJSON(), day));
    const replies = [null, today(), today() + 1].map((day) => reply(day).then((it) => it.json()));
    await act();
    [random, daily] = (await Promise.all(replies)).map(({ tickets }) => tickets.map(({ seed }) => seed));
    issued = Date.now();
  }

  /** From the ready screen, scores `pipes`. The crash waits for the real clock. */
  async function flyOn(seed, pipes) {
    const run = await solve("classic", seed, pipes);
    const until = run.ticks - 5;
    await game.fly(run, { until, hertz: 20 });
    await sleep(issued + run.ticks * TICK.classic - Date.now());
    await game.pass(1500, 20);
    await game.shows({ phase: "over", score: pipes });
  }

  await getsTickets(async () => (game = await openGame(page, address)));
  return Object.assign(game, {
    async flySolo(pipes) {
      await game.key();
      await flyOn(random.shift(), pipes);
    },
    flyDaily: (pipes) => flyOn(daily[0], pipes),
  });
}

/** From the title or the game-over board. */
export async function pickName(page, name) {
  const onBoard = page.locator("#over-ranks");
  await ((await onBoard.isVisible()) ? onBoard.click() : openMode(page, "ranks"));
  // A second click on the same spot would count as a double tap.
  await page.locator("#ranks-name").press("Enter");
  await page.locator("#name-field").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.locator("#ranks-own-name")).toHaveText(name);
  await page.keyboard.press("Escape");
  await page.locator("#game").focus();
}

/** Repeats `step` until the control `id` has the focus. */
export async function reach(page, step, id) {
  const focused = () => step().then(() => page.evaluate(() => document.activeElement.id));
  await expect.poll(focused, { intervals: [0] }).toBe(id);
}
