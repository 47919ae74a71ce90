// Runs the synthesiser off the main thread, in a second instance of the client.

/**
 * @typedef {object} Order
 * @property {string} js The absolute URL of the module's bindings.
 * @property {WebAssembly.Module} module The module, which the page has already compiled.
 * @property {string[]} names The sounds or tunes to make. Each is answered in turn with its samples.
 */

/** @param {Order} order */
async function fill({ js, module, names }) {
  /** @type {{default: (options: object) => Promise<unknown>, render: (name: string) => Float32Array}} */
  const bindings = await import(js);
  await bindings.default({ module_or_path: module });
  for (const name of names) {
    const samples = bindings.render(name);
    postMessage(samples, { transfer: [samples.buffer] });
  }
}

// A rejection alone would not reach the page, which is waiting.
onmessage = (event) => fill(event.data).catch((error) => reportError(error));
