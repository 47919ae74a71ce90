// Runs the studio's workshop off the main thread, and keeps the draft's files in IndexedDB.

/**
 * @typedef {object} JobRequest
 * @property {{ js: string, wasm: string }} module The absolute URLs of the workshop.
 * @property {Uint8Array} job
 * @property {File} [file] The one that comes with the job.
 * @property {string[]} needs The ids of the files that the draft and its Undo have.
 * @property {boolean} mayDelete Whether files that have long been unused may go.
 * @property {string[]} game The URLs of the game's modules and licences, if the job needs them.
 *
 * @typedef {object} Workshop
 * @property {() => string[]} ids
 * @property {(id: string) => Uint8Array} file
 * @property {(id: string, bytes: Uint8Array) => void} restore
 * @property {(file: Uint8Array) => void} add_to_game
 * @property {(job: Uint8Array, file: Uint8Array) => Uint8Array} work
 * @property {() => string[]} output_paths
 * @property {(place: number) => Uint8Array} take_output
 *
 * @typedef {object} LastUsed See src/expiry.rs.
 * @property {(stored: string[], inUse: string[], today: number) => string[]} update
 * @property {() => string} to_json
 */

/** The one key among the files that is no file's id. */
const LAST_USED = "last-used";
const DAY = 24 * 60 * 60 * 1000;

/** @type {{ default(options: object): Promise<void>, Workshop: new () => Workshop, LastUsed: new (json: string) => LastUsed }} */
let bindings;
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

/** Starts a transaction, during which no other tab can touch the files. */
async function openFiles() {
  if (!database) {
    const request = indexedDB.open("wingbeat.studio", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    database = resultOf(request);
  }
  return (await database).transaction("files", "readwrite").objectStore("files");
}

/**
 * @param {Workshop} workshop
 * @param {JobRequest} request
 */
async function restoreFiles(workshop, { needs }) {
  for (const id of needs.filter((id) => !workshop.ids().includes(id))) {
    const bytes = await resultOf((await openFiles()).get(id));
    if (bytes) workshop.restore(id, bytes);
  }
}

/**
 * Stores each file that this tab holds, and deletes those that no tab has used for a while.
 * @param {Workshop} workshop
 * @param {JobRequest} request
 */
async function storeFiles(workshop, { mayDelete }) {
  const files = await openFiles();
  const [keys, record] = [files.getAllKeys(), files.get(LAST_USED)];
  record.onsuccess = () => {
    const stored = keys.result.map(String).filter((key) => key !== LAST_USED);
    const lastUsed = new bindings.LastUsed(record.result ?? "");
    const expired = lastUsed.update(stored, mayDelete ? workshop.ids() : [...stored, ...workshop.ids()], Date.now() / DAY);
    for (const id of expired) files.delete(id);
    for (const id of workshop.ids().filter((id) => !stored.includes(id))) files.put(workshop.file(id), id);
    if (lastUsed.to_json() !== record.result) files.put(lastUsed.to_json(), LAST_USED);
  };
  await resultOf(record);
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {JobRequest} request */
async function runJob(request) {
  if (!workshop) {
    bindings = await import(request.module.js);
    await bindings.default({ module_or_path: request.module.wasm });
    workshop = new bindings.Workshop();
  }
  await restoreFiles(workshop, request).catch(console.warn);
  for (const part of await Promise.all(request.game.map(download))) workshop.add_to_game(part);
  // A file that can't be read, as a folder can't, is refused as an empty one.
  const file = await request.file?.arrayBuffer().catch(console.warn);
  const outcome = workshop.work(request.job, new Uint8Array(file ?? new ArrayBuffer(0)));
  const outputs = workshop.output_paths().map((path, place) => [path, workshop?.take_output(place)]);
  const isStored = await storeFiles(workshop, request).then(() => true, () => workshop?.ids().length === 0);
  postMessage({ outcome, outputs, isStored });
}

// A rejection alone would not reach the page, which is waiting.
onmessage = (event) => runJob(event.data).catch((error) => reportError(error));
