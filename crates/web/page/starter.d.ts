// What the page's last script defines. crates/wingbeat/src/site.rs puts it together.

/** The starter's module, gzipped and then in base64. */
declare const packedStarter: string;

/** Its bindings. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  start(): void;
  hand_over(): Uint8Array;
  play_on_alone(): void;
};
