// Starts the game beside the studio's controls, and changes its theme while it runs.
/* global addWords */

/**
 * @typedef {object} Theme See crates/site/src/overrides.rs.
 * @property {string} scenery
 * @property {string} styles
 * @property {string[]} words
 * @property {string} config
 * @property {[string, Uint8Array<ArrayBuffer>][]} sounds
 */

/** What is empty, or would lead away from the draft or from the course on trial. */
const IDLE = `#tagline:empty, #board-line:empty, #share, #share-back, #open-studio, #open-settings,
  [data-finish-line]:not([data-level]) :is(#home, #level-map)`;

const builtIn = document.getElementById("config")?.textContent ?? "";
const plain = JSON.parse(builtIn);
const menuStyles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: plain.moreStyles });
/** @type {{ start(): void, cue(what: string): void }} */
let game;
/** @type {string | undefined} */
let startedWith;

/** A trial leaves no mark on the player's records or on the Back button, and takes no keys from a field. */
function keepToItself() {
  const kept = new Map();
  const storage = { getItem: kept.get.bind(kept), setItem: kept.set.bind(kept) };
  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { value: storage });
  history.pushState = history.replaceState = history.back = () => {};
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}

/** The page's policy allows no new style sheet, so the theme is the last rule of the menus' one. */
function setRules(rules = "") {
  const sheet = /** @type {CSSStyleSheet} */ (menuStyles.sheet);
  if (startedWith) sheet.deleteRule(sheet.cssRules.length - 1);
  sheet.insertRule(`@media all{${IDLE}{display:none!important}${rules}}`, sheet.cssRules.length);
}

/** @param {Theme} theme */
function applyTheme({ scenery, styles, words: [title, tagline, line, url] }) {
  // A world's sheet comes later, and must not paint over the theme's own art.
  setRules(`:root:root:root{${scenery}}${styles}`);
  const parts = { "#title-screen h1": title, "#tagline": tagline, "#board-line": line };
  for (const [selector, textContent] of Object.entries(parts)) {
    Object.assign(document.querySelector(selector) ?? {}, { textContent });
  }
  if (url) document.getElementById("board-line")?.setAttribute("href", url);
  else document.getElementById("board-line")?.removeAttribute("href");
}

/** With no network, a reload would put the browser's error page in place of the game. */
async function startAfresh() {
  const reply = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(console.info);
  if (reply?.ok && window.ononline) location.reload();
}

/** @param {Theme | null} theme */
function update(theme) {
  const own = JSON.parse(theme?.config ?? "{}");
  // The game reads its settings only once.
  const settings = JSON.stringify({ ...JSON.parse(builtIn), ...own });
  window.ononline = startedWith && startedWith !== settings ? startAfresh : null;
  if (window.ononline) startAfresh();
  if (theme) applyTheme(theme);
  else setRules();
  if (startedWith) return;

  startedWith = settings;
  const files = new Map(theme?.sounds.map(([path, bytes]) => [`./${path}`, URL.createObjectURL(new Blob([bytes]))]));
  for (const sound of Object.values(own.sounds ?? {})) {
    // The game tells an MP3 by the end of its address.
    sound.files = sound.files.map((/** @type {string} */ path) => `${files.get(path)}#${path}`);
  }
  Object.assign(window, { wingbeat: Object.assign(plain, own, { hasOwnLandscape: true }) });
  game.start();
}

async function startPreview() {
  keepToItself();
  const [bindings, binary] = await Promise.all([
    import(new URL(plain.modules.client.js, document.baseURI).href),
    fetch(plain.modules.client.wasm),
    ...Object.values(plain.moreWords).map((url) => addWords(plain.words, url)),
    new Promise((onload, onerror) => document.head.append(Object.assign(menuStyles, { onload, onerror }))),
  ]);
  await bindings.default({ module_or_path: binary });
  game = bindings;

  addEventListener("finished", (event) => parent.postMessage({ finished: Reflect.get(event, "detail") }, "/"));
  addEventListener("message", ({ data, origin }) => {
    if (origin !== location.origin) return;
    if ("theme" in data) update(data.theme);
    else if ("cue" in data && startedWith) game.cue(data.cue);
  });
  // Left to itself, the browser would open a dropped file in place of the game.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    parent.postMessage({ files: [...(event.dataTransfer?.files ?? [])] }, "/");
  });
  parent.postMessage({ isReady: true }, "/");
}

startPreview().catch((error) => {
  console.error(error);
  document.documentElement.dataset.failure ??= "download_failed";
});
