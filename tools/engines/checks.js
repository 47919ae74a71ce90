// What must hold in every engine. Each check returns a few words on what it saw.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { TICK, solve, verify } from "../../e2e/support/game.js";
import { ROOT } from "../../e2e/support/servers.js";

const GOLDEN_REPLAYS = join(ROOT, "crates/sim/tests/fixtures/golden-replays.json");
const PIPES = 6;
/** The viewer plays this much of a replay's end, after seeking through the rest. */
const TICKS_PLAYED = 1600;

/** @typedef {import("./player.js").Player} Player */

/** @type {Record<string, (player: Player) => Promise<string>>} */
export const CHECKS = {
  "a run on the real clock": playOnRealClock,
  "a planned run of classic": (player) => playPlannedRun(player, "classic"),
  "a planned run of drift": (player) => playPlannedRun(player, "drift"),
  "the golden replays": watchGoldenReplays,
  "the best score after a reload": keepBestScore,
};

/** @param {Player} player */
async function playOnRealClock(player) {
  await player.open("?rules=classic");
  await player.window.press("Space");
  await player.untilPhase("ready");
  const presses = 3;
  for (let press = 0; press < presses; press++) await player.window.press("Space");
  await player.untilPhase("over");
  const run = await verify(await player.share());
  assert.equal(run.flaps.length, presses);
  assert.equal(run.score, await player.score());
  return `${presses} presses, ${run.ticks} ticks`;
}

/**
 * @param {Player} player
 * @param {"classic" | "drift"} rules
 */
async function playPlannedRun(player, rules) {
  const plan = await solve(rules, 7, PIPES);
  await player.open(`?rules=${rules}&seed=${plan.seed}`);
  await player.stopClock();
  await player.window.press("Space");
  await player.fly(plan);
  await player.untilPhase("over");
  await player.pass(1500);
  assert.equal(await player.score(), PIPES);
  const run = await verify(await player.share());
  assert.deepEqual([run.score, run.ticks, run.flaps], [PIPES, plan.ticks, plan.flaps]);
  return `${run.flaps.length} presses, each on its tick, score ${run.score}`;
}

/** @param {Player} player */
async function watchGoldenReplays(player) {
  /** @type {(import("./player.js").Run & {name: string, code: string})[]} */
  const replays = JSON.parse(await readFile(GOLDEN_REPLAYS, "utf8"));
  const seekBar = `document.getElementById("viewer-seek")`;
  for (const { name, rules, score, ticks, code } of replays) {
    await player.open(`#watch=${code}`);
    await player.stopClock();
    await player.window.evaluate(`Object.assign(${seekBar}, { value: ${Math.max(0, ticks - TICKS_PLAYED)} })
      .dispatchEvent(new Event("input", { bubbles: true }))`);
    await player.pass((TICKS_PLAYED + 10) * TICK[rules]);
    await player.untilPhase("over");
    const seen = [await player.score(), await player.window.evaluate(`Number(${seekBar}.value)`)];
    assert.deepEqual({ name, seen }, { name, seen: [score, ticks] });
  }
  return `${replays.length} end with their score and tick`;
}

/** @param {Player} player */
async function keepBestScore(player) {
  await player.open("?rules=drift");
  const best = await player.window.evaluate(`document.getElementById("game").dataset.best`);
  assert.equal(Number(best), PIPES);
  return best;
}
