// Starts the game, then fetches what the first flap doesn't need. It is inlined into the page,
// so that it can explain a download that fails.

/**
 * @typedef {{ js: string, wasm: string, css?: string }} Module
 * @typedef {Record<string, Record<string, string>>} Words
 * @typedef {object} Config
 * @property {{ game: Module, sound: Module, menus: Module, online?: Module }} modules
 * @property {Words} words
 * @property {string} moreWords
 * @property {string} serviceWorker
 */

/** @type {Config} */
const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
Object.assign(window, { wingbeat: config });

/** @param {string} path */
const address = (path) => new URL(path, document.baseURI).href;

/** @param {"no_webassembly" | "from_file" | "download_failed" | "crashed"} cause */
function fail(cause) {
  document.documentElement.dataset.failure ??= cause;
  document.getElementById("game")?.removeAttribute("data-phase");
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @param {string} href */
function addStyleSheet(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

/**
 * @param {Module} module
 * @returns {Promise<() => void>} what starts it
 */
async function load({ js, wasm, css }) {
  const parts = [import(address(js)), download(wasm), css && addStyleSheet(css)];
  const [bindings, binary] = await Promise.all(parts);
  await bindings.default({ module_or_path: binary });
  return bindings.start;
}

async function loadMoreWords() {
  /** @type {Words} */
  const more = await (await download(config.moreWords)).json();
  for (const tag in more) Object.assign(config.words[tag], more[tag]);
}

async function loadMenus() {
  const { menus, online } = config.modules;
  const parts = /** @type {const} */ ([load(menus), online && load(online), loadMoreWords()]);
  const [startMenus, startOnline] = await Promise.all(parts);
  return () => {
    startMenus();
    startOnline?.();
  };
}

/** @param {unknown} error */
function playOnWithout(error) {
  console.warn(error);
  const message = document.createElement("p");
  message.textContent = config.words[document.documentElement.lang]["game.extras_failed"];
  document.getElementById("toast")?.replaceChildren(message);
}

/** @param {unknown} error */
function notePanic(error) {
  // A panic traps; a failed `unwrap_throw` throws from the bindings instead.
  const fromGame = error instanceof Error && error.stack?.includes(address(config.modules.game.js));
  if (fromGame || error instanceof WebAssembly.RuntimeError) fail("crashed");
}

async function main() {
  document.getElementById("reload")?.addEventListener("click", () => location.reload());
  if (typeof WebAssembly !== "object") return fail("no_webassembly");
  if (location.protocol === "file:") return fail("from_file");
  addEventListener("error", (event) => notePanic(event.error));
  addEventListener("unhandledrejection", (event) => notePanic(event.reason));

  // A link's run is read by the menus, and the title screen must not get in before it.
  const linked = location.hash ? loadMenus() : undefined;
  let cause = /** @type {"download_failed" | "crashed"} */ ("download_failed");
  try {
    const [start] = await Promise.all([load(config.modules.game), linked?.catch(() => {})]);
    cause = "crashed";
    start();
  } catch (error) {
    console.error(error);
    return fail(cause);
  }

  if (!linked) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const extras = [load(config.modules.sound), linked ?? loadMenus()];
  await Promise.all(extras.map((extra) => extra.then((start) => start()).catch(playOnWithout)));
  try {
    await navigator.serviceWorker.register(config.serviceWorker);
  } catch {
    // Plain HTTP and sandboxed frames have none: the game then just needs the network to start.
  }
}

main();
