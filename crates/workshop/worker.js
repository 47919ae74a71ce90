// Runs the studio's workshop off the main thread, and keeps the draft's files in IndexedDB.

/**
 * @typedef {object} JobRequest
 * @property {{ js: string, wasm: string }} module The absolute URLs of the workshop.
 * @property {Uint8Array} job
 * @property {File} [file] The one that comes with the job.
 * @property {string[]} needs The ids of the draft's files.
 * @property {boolean} sweeps Whether all other stored files may go.
 * @property {string[]} game The URLs of the game's modules, if the job needs them.
 *
 * @typedef {object} Workshop
 * @property {() => string[]} ids
 * @property {(id: string) => Uint8Array} file
 * @property {(id: string, bytes: Uint8Array) => void} restore
 * @property {(file: Uint8Array) => void} add_to_game
 * @property {(job: Uint8Array, file: Uint8Array) => Uint8Array} work
 * @property {() => string[]} output_paths
 * @property {(place: number) => Uint8Array} take_output
 */

/** @type {Workshop | undefined} */
let workshop;
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    // A full disk shows only when the transaction ends.
    if (request.transaction) request.transaction.oncomplete = () => resolve(request.result);
    else request.onsuccess = () => resolve(request.result);
    request.transaction?.addEventListener("abort", reject);
    request.onerror = reject;
  });
}

/**
 * @template T
 * @param {(files: IDBObjectStore) => IDBRequest<T>} ask
 */
async function askStore(ask) {
  if (!database) {
    const request = indexedDB.open("wingbeat.studio", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    database = resultOf(request);
  }
  return resultOf(ask((await database).transaction("files", "readwrite").objectStore("files")));
}

/**
 * @param {Workshop} workshop
 * @param {JobRequest} request
 */
async function restoreFiles(workshop, { needs, sweeps }) {
  for (const id of /** @type {string[]} */ (await askStore((files) => files.getAllKeys()))) {
    if (sweeps && !needs.includes(id)) await askStore((files) => files.delete(id));
    if (needs.includes(id) && !workshop.ids().includes(id)) workshop.restore(id, await askStore((files) => files.get(id)));
  }
}

/**
 * Also those that another tab has swept away, since Undo may bring them back.
 * @param {Workshop} workshop
 */
async function storeFiles(workshop) {
  const stored = await askStore((files) => files.getAllKeys());
  for (const id of workshop.ids()) {
    if (!stored.includes(id)) await askStore((files) => files.put(workshop.file(id), id));
  }
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {JobRequest} request */
async function fill(request) {
  if (!workshop) {
    const bindings = await import(request.module.js);
    await bindings.default({ module_or_path: request.module.wasm });
    workshop = /** @type {Workshop} */ (new bindings.Workshop());
  }
  await restoreFiles(workshop, request).catch(console.warn);
  for (const part of await Promise.all(request.game.map(download))) workshop.add_to_game(part);
  // A file that can't be read, as a folder can't, is refused as an empty one.
  const file = await request.file?.arrayBuffer().catch(console.warn);
  const outcome = workshop.work(request.job, new Uint8Array(file ?? new ArrayBuffer(0)));
  const outputs = workshop.output_paths().map((path, place) => [path, workshop?.take_output(place)]);
  const isStored = await storeFiles(workshop).then(() => true, () => workshop?.ids().length === 0);
  postMessage({ outcome, outputs, isStored });
}

// A rejection alone would not reach the page, which is waiting.
onmessage = (event) => fill(event.data).catch((error) => reportError(error));
