// The part of the benchmark that runs inside the page. Every site carries the same one.

/** @typedef {ReturnType<typeof makeProbe>} Probe */

/** @param {import("./drivers/index.js").Controls | undefined} controls */
function makeProbe(controls) {
  const phase = () => controls?.phase() ?? (document.readyState === "loading" ? "loading" : "waiting");

  /** @param {number} [stamp] */
  function pressSpace(stamp) {
    for (const type of ["keydown", "keyup"]) {
      const key = { key: " ", code: "Space", keyCode: 32, bubbles: true, cancelable: true };
      const event = new KeyboardEvent(type, key);
      if (stamp) Object.defineProperty(event, "timeStamp", { value: stamp });
      document.body.dispatchEvent(event);
    }
  }

  /** @type {(now: number) => void} */
  let beforeFrame = () => {};
  // Asked for before any of the page's own, so it runs first in each frame.
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    beforeFrame(now);
  });

  /** @type {Promise<number>} */
  const inputWorks = new Promise((resolve) => {
    const check = () => phase() !== "loading" && (resolve(performance.now()), stop());
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, attributes: true, childList: true });
    const timer = setInterval(check, 10);
    const stop = () => (observer.disconnect(), clearInterval(timer));
  });

  return {
    phase,
    inputWorks,
    /** @type {number[]} */
    frameTimes: [],
    /** @type {number[]} For each flap, the frames that it took to show. */
    framesToShow: [],
    /** @type {number[]} */
    crashToFlying: [],

    fly() {
      beforeFrame = (now) => {
        this.frameTimes.push(now);
        controls?.fly(now, pressSpace);
      };
    },

    watchPresses() {
      /** @type {number | undefined} */
      let frames;
      /** @type {number | undefined} */
      let crashedAt;
      const notePress = () => {
        if (phase() === "playing" && !controls?.showsFlap()) frames ??= 0;
      };
      addEventListener("keydown", notePress, { capture: true });

      // An observer that has just been set is called after layout, just before the paint.
      const beforePaint = new ResizeObserver(() => {
        beforePaint.disconnect();
        if (phase() === "over") crashedAt ??= performance.now();
        if (phase() !== "playing") return void (frames = undefined);
        if (crashedAt) this.crashToFlying.push(performance.now() - crashedAt);
        crashedAt = undefined;
        if (frames === undefined) return;
        frames += 1;
        if (!controls?.showsFlap()) return;
        this.framesToShow.push(frames);
        frames = undefined;
      });
      beforeFrame = () => beforePaint.observe(document.documentElement);
    },
  };
}

/**
 * Gives `page` a `window.probe` for `site` from its next load on.
 * @param {import("@playwright/test").Page} page
 * @param {import("./drivers/index.js").Site} site
 */
export async function addProbe(page, { driver, plan }) {
  // The text of a method is no expression.
  const source = String(driver?.controls).replace(/^controls\(/, "function (");
  const controls = `(${source})?.(${JSON.stringify(plan)})`;
  await page.addInitScript(`window.probe = (${makeProbe})(${controls})`);
}

/**
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<import("@playwright/test").JSHandle<Probe>>}
 */
export function probeOf(page) {
  return page.evaluateHandle("window.probe");
}
