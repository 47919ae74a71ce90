// Wingbeat among 100 ghosts.

const GHOSTS = 100;
/** The place of `AddGhosts` in `Command` (crates/game/src/messages.rs). */
const ADD_GHOSTS = 7;

/** @type {(number: number) => number[]} */
const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)]);

/**
 * @param {import("./drivers/index.js").Site} site
 * @param {number[]} flaps
 * @returns {import("./drivers/index.js").Site}
 */
export function amongGhosts(site, flaps) {
  const path = [flaps.length, ...flaps].flatMap(varint);
  const ghosts = Array.from({ length: GHOSTS }, (_, id) => [id, 0, id, ...path, 0]);
  return {
    ...site,
    name: `${site.name}, ${GHOSTS} ghosts`,
    async open(page) {
      await site.open?.(page);
      await page.evaluate(
        (bytes) =>
          document.dispatchEvent(new CustomEvent("wingbeat-command", { detail: new Uint8Array(bytes) })),
        [ADD_GHOSTS, GHOSTS, ...ghosts.flat()],
      );
      await page.locator("#ghosts").waitFor();
    },
  };
}
