// Flies nebez/floppybird, whose state is in global variables. It reads no layout, so that it
// adds nothing to the game's own cost.

/** @type {import("./index.js").Driver} */
export default {
  recognises: (html) => html.includes("<title>Floppy Bird</title>"),
  controls() {
    const game = /** @type {any} */ (window);
    const PHASES = /** @type {const} */ (["waiting", "playing", "over"]);
    const CRUISING_HEIGHT = 200;
    /** A flap lifts the bird by 42 of the 66 pixels that a gap leaves it. */
    const FLAP_BELOW_GAP_TOP = 53;
    const phase = () => PHASES[game.currentstate] ?? "loading";
    return {
      phase,
      showsFlap: () => game.rotation < -32,
      fly(_now, pressSpace) {
        const gapTop = parseFloat(game.pipes[0]?.[0].firstChild.style.height ?? CRUISING_HEIGHT);
        const isLow = game.position + game.velocity > gapTop + FLAP_BELOW_GAP_TOP;
        if (phase() === "waiting" || (phase() === "playing" && isLow)) pressSpace();
      },
    };
  },
};
