// @ts-nocheck
// Works the studio as its maker does, and makes the files that they would bring.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { withoutSound } from "./game.js";

/** Opens the studio of the site at `url`, and waits for its preview and its workshop. */
export async function openStudio(page, url = "./", { sound = false } = {}) {
  if (!sound) await page.addInitScript(withoutSound);
  await page.goto(`${url}studio/`);
  const studio = new Studio(page);
  await studio.settled();
  return studio;
}

export class Studio {
  constructor(page) {
    this.page = page;
    this.preview = page.frameLocator("#preview");
  }

  async settled() {
    await this.preview.locator("#game[data-phase]").waitFor({ state: "attached" });
    await this.page.locator("#studio[data-tab]:not([data-busy])").waitFor();
  }

  /** A key press can overtake the studio's messages to the preview. Those keep their order, so this waits for one more. */
  previewHasHeard() {
    const sendLast = ({ contentWindow }) =>
      new Promise((heard) => {
        contentWindow.addEventListener("message", ({ data }) => data.isLast && heard());
        contentWindow.postMessage({ isLast: true });
      });
    return this.page.locator("#preview").evaluate(sendLast);
  }

  open(tab) {
    return this.page.locator(`#tabs [data-text="studio.${tab}"]`).click();
  }

  /** `file` is a path, or a `name`, a `mimeType` and a `buffer`. */
  async choose(button, file) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.locator(button).click();
    await (await chooser).setFiles(file);
  }

  async chooseArt(slot, file) {
    await this.page.locator(`#art-tiles [data-art="${slot}"]`).click();
    await this.choose("#art-choose", file);
    await expect(this.page.locator("#art-file")).toHaveText(file.name);
  }

  /** Sends an element a `drop` or a `paste` of files, and of `texts` by their types. Returns whether the browser may go on with it. */
  hand(type, selector, files, texts = {}) {
    const send = (target, [type, files, texts]) => {
      const held = new DataTransfer();
      for (const [kind, text] of Object.entries(texts)) held.setData(kind, text);
      for (const [name, type, base64] of files) held.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name, { type }));
      const options = { bubbles: true, cancelable: true, dataTransfer: held, clipboardData: held };
      return target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
    };
    const encoded = [files].flat().map(({ name, mimeType, buffer }) => [name, mimeType, buffer.toString("base64")]);
    const target = typeof selector === "string" ? this.page.locator(selector) : selector;
    return target.evaluate(send, [type, encoded, texts]);
  }

  /** Returns the path of what the button downloads. */
  async download(button, folder) {
    const started = this.page.waitForEvent("download");
    await this.page.locator(button).click();
    const path = join(folder, (await started).suggestedFilename());
    await (await started).saveAs(path);
    return path;
  }

  /** Where a point of the course is on the screen. */
  async pointAt(x, y) {
    const { x: left, y: top, width, height } = await this.page.locator("#strip").boundingBox();
    const cursor = Number(await this.page.locator("#cursor").inputValue());
    return [left + width / 2 + ((x - cursor) * height) / 480, top + (y * height) / 480];
  }

  /** Drags a finger from one point of the screen to another. */
  async swipe(start, end) {
    const screen = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...points) => screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await touch("touchStart", start);
    for (const share of [0.5, 1]) await touch("touchMove", start.map((it, axis) => it + share * (end[axis] - it)));
    await touch("touchEnd");
  }
}

/** Unpacks a zip into `folder`, and returns its files by their paths. */
export async function unpack(zip, folder) {
  const files = unzipSync(await readFile(zip));
  for (const [path, bytes] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
  }
  return files;
}

async function draw(page, name, mimeType, [width, height], shapes) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`;
  const encode = async ([svg, mimeType]) => {
    const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await picture.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    return canvas.toDataURL(mimeType).split(",")[1];
  };
  return { name, mimeType, buffer: Buffer.from(await page.evaluate(encode, [svg, mimeType]), "base64") };
}

/** Blue and orange, on white. */
export function drawLogo(page) {
  const shapes = `<rect width="1200" height="600" fill="#fff"/><rect x="60" y="110" width="1080" height="380" rx="190" fill="#1546c8"/>
    <circle cx="255" cy="300" r="92" fill="none" stroke="#ff7a1a" stroke-width="96"/>
    <text x="440" y="362" font-size="180" font-weight="bold" font-family="sans-serif" fill="#fff" textLength="610" lengthAdjust="spacingAndGlyphs">BAGEL</text>`;
  return draw(page, "logo.png", "image/png", [1200, 600], shapes);
}

/** A ginger cat in 12 megapixels, between a blue sky and green grass. As a phone's does, it lies on its side and names its camera. */
export async function drawPhoto(page) {
  const shapes = `<g transform="translate(0 3000) rotate(-90)"><path d="M0 0h3000v2000H0z" fill="#48a0ff"/><path d="M0 2000h3000v2000H0z" fill="#30a040"/>
    <path d="M600 1900 640 900l640 460h440l640-460 40 1000z" fill="#e08a30"/><ellipse cx="1500" cy="2100" rx="1000" ry="850" fill="#f0a040"/>
    <path d="M1130 1880v120M1870 1880v120" stroke="#222" stroke-width="210" stroke-linecap="round"/><path d="M1370 2220h260l-130 170z" fill="#d55"/>
    <path d="M1240 2520q180 110 260-110 80 220 260 110" fill="none" stroke="#222" stroke-width="55" stroke-linecap="round"/></g>`;
  const { buffer, ...file } = await draw(page, "IMG_0042.jpg", "image/jpeg", [4000, 3000], shapes);
  const exif = Buffer.from("Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0SecretCam", "latin1");
  return { ...file, buffer: Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2]), exif, buffer.subarray(2)]) };
}
