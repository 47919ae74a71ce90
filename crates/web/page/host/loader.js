// Starts the host's page, which lies one folder below the game.
/* global addWords */

/** @type {{ modules: { host: Record<string, string> }, words: Words, moreWords: Record<string, string> }} */
const settings = JSON.parse(document.getElementById("config")?.textContent ?? "");
Object.assign(window, { wingbeat: settings });

/** @param {string} path */
const inGame = (path) => new URL(`../${path}`, document.baseURI).href;

async function startPage() {
  const { js, wasm, words } = settings.modules.host;
  const moreWords = [...Object.values(settings.moreWords), words].map((path) => addWords(settings.words, inGame(path)));
  const [bindings] = await Promise.all([import(inGame(js)), ...moreWords]);
  await bindings.default({ module_or_path: inGame(wasm) });
  bindings.start_page();
}

startPage().catch((error) => {
  console.error(error);
  document.documentElement.dataset.failure = "download_failed";
});
