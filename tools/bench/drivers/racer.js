// Flies a live race of Wingbeat. It learns the start as the game does, from the room's socket.

/** @type {Pick<import("./index.js").Driver, "controls">} */
export default {
  /** @param {{tickMillis: number}} plan */
  controls({ tickMillis }) {
    /** @type {(seed: number) => Promise<number[]>} The benchmark gives the page this function. */
    const flapsFor = (seed) => /** @type {any} */ (window).flapsFor(seed);
    /** How far the server's clock is ahead, by the quickest ping. */
    let clock = { offset: 0, roundTrip: Infinity };
    let pingedAt = 0;
    /** @type {number[]} When each press is due. */
    let presses = [];
    let someoneCrashed = false;

    /** @param {MessageEvent<string>} message */
    async function hear({ data }) {
      if (data.startsWith('{"flaps"')) return;
      const now = performance.now();
      const { pong, race, out } = JSON.parse(data);
      if (pong && now - pingedAt < clock.roundTrip) {
        clock = { offset: pong.now - (pingedAt + now) / 2, roundTrip: now - pingedAt };
      }
      if (out) someoneCrashed = true;
      if (!race) return;
      const start = race.start - clock.offset;
      presses = (await flapsFor(race.seed)).map((tick) => start + (tick + 0.5) * tickMillis);
    }

    window.WebSocket = class extends WebSocket {
      /** @param {string | URL} url */
      constructor(url) {
        super(url);
        this.addEventListener("message", hear);
      }

      /** @param {string} data */
      send(data) {
        if (data.startsWith('{"ping"')) pingedAt = performance.now();
        super.send(data);
      }
    };

    return {
      phase() {
        const phase = document.getElementById("game")?.dataset.phase;
        if (someoneCrashed || phase === "over") return "over";
        return phase === "playing" ? phase : "waiting";
      },
      showsFlap: () => false,
      fly(now, pressSpace) {
        while (presses[0] <= now) pressSpace(presses.shift());
      },
    };
  },
};
