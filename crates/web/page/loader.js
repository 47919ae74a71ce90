// Starts the game, then fetches what the first flap doesn't need. It is inlined into the page,
// so that it can explain a download that fails.
/* global addWords, download, packedStarter, wasm_bindgen */

/**
 * @typedef {{ js: string, wasm: string }} Module
 * @typedef {Module & { words: string, styles: string }} HostModule
 * @typedef {{ start(handover?: Uint8Array): void, show_again(): void }} Client
 * @typedef {object} Config
 * @property {{ client: Module, host?: HostModule }} modules
 * @property {Words} words
 * @property {Record<string, string>} moreWords The menus' words, by language.
 * @property {string} moreStyles
 * @property {Record<string, string>} sheets
 * @property {string} serviceWorker
 */

/** @type {Config} */
const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
Object.assign(window, { wingbeat: config });

/** A host's screen has a module of its own, in place of the client. */
const host = /[?&](screen|kiosk)(=|&|$)/.test(location.search) ? config.modules.host : undefined;

/** Chromium doesn't tell a page that it was cut off. One that takes this long probably was. */
const PATIENCE_MS = 15_000;

/** @param {"no_slash" | "download_failed" | "crashed"} cause */
function fail(cause) {
  document.documentElement.dataset.failure ??= cause;
  document.getElementById("game")?.removeAttribute("data-phase");
}

/** @param {string} href */
function addStyleSheet(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

async function untilEndOfPage() {
  const timer = setTimeout(fail, PATIENCE_MS, "download_failed");
  await new Promise((ended) => document.addEventListener("readystatechange", ended));
  clearTimeout(timer);
  // The line may only have been slow.
  delete document.documentElement.dataset.failure;
}

async function unpackStarter() {
  const gzipped = Uint8Array.from(atob(packedStarter), (letter) => letter.charCodeAt(0));
  const binary = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(binary).arrayBuffer() });
  return wasm_bindgen;
}

/** @param {Module} module */
async function load({ js, wasm }) {
  const [bindings, binary] = await Promise.all([import(new URL(js, document.baseURI).href), download(fetch(wasm))]);
  await bindings.default({ module_or_path: binary });
  return bindings;
}

/** @param {string} tag */
const addLanguage = (tag) => addWords(config.words, config.moreWords[tag]);

/**
 * With no network, English may be all that the service worker has.
 * @param {string[]} tags
 */
async function addLanguages(tags) {
  const results = await Promise.allSettled(tags.map(addLanguage));
  if (results.every(({ status }) => status === "rejected")) await addLanguage("en");
}

/** Until a module has read the save, the player's language is unknown. After a visit, it is one of those stored. */
async function possibleLanguages() {
  const tags = Object.keys(config.moreWords);
  const lookUps = tags.map(async (tag) => caches.match(config.moreWords[tag], { ignoreVary: true }));
  // Plain HTTP and sandboxed frames have no caches.
  const copies = await Promise.all(lookUps).catch(() => []);
  const stored = tags.filter((_, place) => copies[place]);
  return stored.length > 0 ? stored : tags;
}

/** @param {string[]} files */
async function keepOffline(files) {
  (await navigator.serviceWorker.ready).active?.postMessage(files);
}

/**
 * @param {string[]} languages Those that it may start in.
 * @returns {Promise<Client | undefined>}
 */
async function loadClient(languages) {
  const parts = [load(host ?? config.modules.client), addLanguages(languages), addStyleSheet(config.moreStyles)];
  if (host) parts.push(addWords(config.words, host.words), addStyleSheet(host.styles));
  try {
    const [client] = await Promise.all(parts);
    addEventListener("wantslanguage", (event) => {
      const tag = Reflect.get(event, "detail");
      addLanguage(tag).then(client.show_again, console.warn);
      keepOffline([config.moreWords[tag]]).catch(console.info);
    });
    return client;
  } catch (error) {
    console.warn(error);
  }
}

/** @param {unknown} error */
function notePanic(error) {
  // A panic traps, and a failed `unwrap_throw` throws from the bindings.
  const isFromModule = error instanceof Error && error.stack?.includes("wasm-function");
  if (isFromModule || error instanceof WebAssembly.RuntimeError) fail("crashed");
}

/**
 * At an address that lacks its last slash, the game has looked for its files one folder up.
 * Returns whether that was the case.
 */
async function mendLastSlash() {
  const { origin, pathname, search, hash } = location;
  const folder = `${origin}${pathname}/`;
  const reply = /(\/|\.html)$/.test(pathname) ? undefined : await fetch(folder).catch(console.error);
  if (!reply?.ok) return false;
  // The host would send us back here for ever.
  if (reply.redirected) fail("no_slash");
  else location.replace(folder + search + hash);
  return true;
}

/** Starts with the starter, and goes on with the client as soon as that has arrived. */
async function play() {
  // Only the client reads a link, and the title screen must not get in before it.
  const isLinked = host || /#.|%(25)?23|[?&]level=/.test(location.href);
  const [linked] = await Promise.all([isLinked && possibleLanguages().then(loadClient), untilEndOfPage()]);
  if (linked) return linked.start();
  if (isLinked && (await mendLastSlash())) return;
  if (host) return fail("download_failed");

  const starter = await unpackStarter().catch(console.error);
  if (!starter) return fail("download_failed");
  starter.start();
  // Its client has failed already.
  if (isLinked) return starter.play_on_alone();

  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const client = await loadClient([document.documentElement.lang]);
  if (document.documentElement.dataset.failure) return;
  if (client) client.start(starter.hand_over());
  else if (!(await mendLastSlash())) starter.play_on_alone();
}

function untilFirstFlight() {
  return new Promise((flown) => {
    const observer = new MutationObserver(() => document.querySelector("[data-phase=playing]") && flown(observer.disconnect()));
    observer.observe(document.body, { subtree: true, attributeFilter: ["data-phase"] });
  });
}

async function main() {
  // The prelude has found that the game can't run here.
  if (document.documentElement.dataset.failure) return;
  addEventListener("error", (event) => notePanic(event.error));
  addEventListener("unhandledrejection", (event) => notePanic(event.reason));

  const isInUse = host ?? untilFirstFlight();
  try {
    await play();
  } catch (error) {
    console.error(error);
    return fail("crashed");
  }
  try {
    await navigator.serviceWorker.register(config.serviceWorker);
    await keepOffline([config.moreWords[document.documentElement.lang]]);
    // A visitor who only looks in is spared the art of the worlds and the birds.
    await isInUse;
    await keepOffline(Object.values({ ...config.sheets, ...host }));
  } catch {
    // Plain HTTP and sandboxed frames have none: the game then just needs the network to start.
  }
}

main();
