// Watches a page's use of Web Audio from inside, as `window.probe`. Add it with `addInitScript`.

export function installAudioProbe() {
  // A buffer has no name, but each sound has a length of its own. Decoders add a little to it.
  const SECONDS = {
    flap: 0.14,
    swoosh: 0.26,
    hit: 0.3,
    "whistle.mp3": 0.38,
    fall: 0.5,
    point: 0.55,
    "chime.ogg": 0.8,
    "loop.mp3": 1.1,
    medal: 1.3,
    game_over: 1.8,
    music: 69.12,
  };
  function nameOf(buffer) {
    const distance = (name) => Math.abs(SECONDS[name] - buffer.duration);
    return Object.keys(SECONDS).sort((a, b) => distance(a) - distance(b))[0];
  }
  const probe = { context: null, loaded: [], sources: [], level, holdInFlight };
  window.probe = probe;

  function after(type, method, note) {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      const result = original.apply(this, args);
      note(this, args, result);
      return result;
    };
  }

  let analyser;
  window.AudioContext = class extends AudioContext {
    constructor(...args) {
      super(...args);
      probe.context = this;
      analyser = new AnalyserNode(this, { fftSize: 1024 });
    }
  };
  after(AudioBuffer, "copyToChannel", (buffer, [part, , start]) => {
    if (start + part.length === buffer.length) probe.loaded.push(nameOf(buffer));
  });
  after(BaseAudioContext, "decodeAudioData", (_, __, decoded) =>
    decoded.then((buffer) => probe.loaded.push(nameOf(buffer))).catch(() => {}),
  );

  const feeds = new WeakMap();
  after(AudioNode, "connect", (node, [target]) => {
    feeds.set(node, target);
    if (target === probe.context.destination) node.connect(analyser);
  });

  const records = new WeakMap();
  function noteStart(node, [, offset = 0]) {
    const record = {
      name: node.buffer ? nameOf(node.buffer) : "guide",
      started: performance.now() / 1000,
      offset,
      gain: feeds.get(node).gain.value,
      rate: node.playbackRate?.value,
      loop: node.loop ? [node.loopStart, node.loopEnd] : null,
      seconds: node.buffer?.duration,
      get hertz() {
        return node.frequency?.value;
      },
      /** How long after being told to stop it falls silent. */
      stopsIn: null,
      ended: false,
    };
    node.addEventListener("ended", () => (record.ended = true));
    records.set(node, record);
    probe.sources.push(record);
  }
  after(AudioBufferSourceNode, "start", noteStart);
  after(AudioScheduledSourceNode, "start", noteStart);
  after(AudioScheduledSourceNode, "stop", (node, [when]) => {
    records.get(node).stopsIn = when - node.context.currentTime;
  });

  /** The highest sample that has just gone to the speakers. */
  function level() {
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  }

  let holding = false;
  /** While on, a flying bird gets no frames, so it can't crash however slow the test is. */
  function holdInFlight(on) {
    holding = on;
  }
  const requestFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    requestFrame(function attempt(time) {
      const held = holding && document.getElementById("game").dataset.phase === "playing";
      return held ? requestFrame(attempt) : callback(time);
    });
}
