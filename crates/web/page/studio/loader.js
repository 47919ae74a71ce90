// Starts the studio, which lies one folder below the game.
/* global addWords */

/** @typedef {Record<string, string>} Paths */
/** @type {{ modules: Record<string, Paths>, sheets: Paths, words: Words, moreWords: Paths }} */
const studio = JSON.parse(document.getElementById("config")?.textContent ?? "");
Object.assign(window, { wingbeat: studio });

/** @param {string} path */
const besideGame = (path) => new URL(`../${path}`, document.baseURI).href;

async function startStudio() {
  for (const paths of [studio.sheets, studio.moreWords, ...Object.values(studio.modules)]) {
    for (const name in paths) paths[name] = besideGame(paths[name]);
  }
  const { js, wasm, words } = studio.modules.studio;
  const moreWords = [...Object.values(studio.moreWords), words].map((url) => addWords(studio.words, url));
  const [bindings, binary] = await Promise.all([import(js), fetch(wasm), ...moreWords]);
  await bindings.default({ module_or_path: binary });
  bindings.start();
}

startStudio().catch((error) => {
  console.error(error);
  document.documentElement.dataset.failure = "download_failed";
});
