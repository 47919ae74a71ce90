// The two big screens. Their racers and players are programs.

import { scoring, seatBot, shows } from "../../e2e/support/hosts.js";
import { fillBoards } from "../../e2e/support/online.js";

const NAMES = ["Wren", "Robin", "Finch", "Swift", "Lark", "Kite", "Tern", "Jay", "Dove", "Crane", "Pipit", "Heron"];

/** @type {import("./main.js").Scene[]} */
export const HOSTING = [
  async function race(page, server) {
    await page.goto("?screen=room");
    await shows(page, "lobby");
    const code = String(await page.locator("#hall-code").textContent()).replace(" ", "");
    for (const [place, name] of NAMES.entries()) {
      // Each is a little early or late, so that they part.
      const astray = (/** @type {number} */ tick, /** @type {number} */ flap) => tick && tick + ((place * 5 + flap * place) % 9) - 4;
      await seatBot(server.url, code, name, async (race) => (await scoring(8)(race)).map(astray));
    }
    await page.getByRole("button", { name: "Start race" }).click();
    await page.locator("#ghost-field .name").first().waitFor();
    await page.waitForTimeout(9000);
  },
  async function board(page, server) {
    await fillBoards(server, [1, 2, 2, 3, 3, 4, 7, 22].map((score, place) => [NAMES[place], score]));
    await page.goto("?screen=board");
    await page.locator("#live-rows bdi").first().waitFor();
    await page.waitForTimeout(5000);
  },
];
