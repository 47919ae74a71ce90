// Flies a run that `wingbeat solve` has worked out, by giving each press the time of its tick.

/** @type {import("./index.js").Driver} */
export default {
  recognises: (html) => html.includes("wingbeat") && html.includes('id="stage"'),
  /** @param {{flaps: number[], tickMillis: number}} plan */
  controls({ flaps, tickMillis }) {
    /** As in the game, a longer gap between frames counts as one ordinary frame. */
    const [LONGEST_FRAME, ORDINARY_FRAME] = [101, 1000 / 60];
    /** @type {Record<string, import("./index.js").Phase>} */
    const PHASES = { title: "waiting", ready: "waiting", playing: "playing", over: "over" };
    const phase = () => PHASES[document.getElementById("game")?.dataset.phase ?? ""] ?? "loading";
    let [tookOff, lastFrame, next] = [0, 0, 0];

    /** A run starts when the game reads the clock, so the clock stands still for that press. */
    function takeOff(/** @type {number} */ now, /** @type {() => void} */ pressSpace) {
      const realNow = performance.now;
      performance.now = () => now;
      pressSpace();
      performance.now = realNow;
      [tookOff, next] = [now, 1];
    }

    return {
      phase,
      showsFlap() {
        const birds = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".pose"));
        const widths = [...birds].map((bird) => new DOMMatrix(bird.style.transform));
        return widths.some(({ a, b }) => Math.hypot(a, b) > 1.055);
      },
      fly(now, pressSpace) {
        const gap = now - lastFrame;
        lastFrame = now;
        if (next === 0) return takeOff(now, pressSpace);
        if (gap > LONGEST_FRAME) return void (tookOff += gap - ORDINARY_FRAME);
        const due = () => tookOff + (flaps[next] + 0.5) * tickMillis;
        for (; due() <= now; next++) pressSpace(due());
      },
    };
  },
};
