// Themes as a host uses them. Mistakes in a theme are tested in crates/site.

import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, runWingbeat } from "./support/servers.js";
import { exportSite, playARun, test, untilStored, watchForTrouble, writeFolder } from "./support/sites.js";

const FIXTURES = join(ROOT, "crates/site/tests/fixtures");

const variable = (page, name) =>
  page.evaluate((name) => getComputedStyle(document.documentElement).getPropertyValue(name), name);

/** Decodes a piece of art as the page does, and returns its size and the colours along its middle. */
async function lookAt(page, name, shares = []) {
  return page.evaluate(
    async ([value, shares]) => {
      const image = Object.assign(new Image(), { src: value.slice('url("'.length, -'")'.length) });
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      const colours = shares.map((share) => context.getImageData(share * width, height / 2, 1, 1).data.join());
      return { width, height, colours };
    },
    [await variable(page, `--art-${name}`), shares],
  );
}

/** A PNG as a browser saves it, of one colour or of noise. */
async function png(page, side, colour) {
  const url = await page.evaluate(([side, colour]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const image = new ImageData(side, side);
    let seed = 1;
    const noise = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;
    image.data.forEach((_, index) => (image.data[index] = colour?.[index % 4] ?? noise()));
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas.toDataURL();
  }, [side, colour]);
  return Buffer.from(url.split(",")[1], "base64");
}

test("a new theme, edited and saved on Windows, plays with its own files", async ({ page, wingbeat }, info) => {
  const theme = info.outputPath("my theme");
  await runWingbeat("theme", "new", theme);
  const edited = (await readFile(join(theme, "theme.toml"), "utf8"))
    .replace('"Wingbeat"', '"Mein Vögelchen"')
    .replace('# bird = "art/my-mascot.png"', "bird = 'art\\mascot.png'");
  await writeFile(join(theme, "theme.toml"), `\ufeff${edited.replaceAll("\n", "\r\n")}`);
  await writeFile(join(theme, "art/mascot.png"), await png(page, 1000, [0, 0, 255, 255]));
  await copyFile(join(theme, "sounds/point.wav"), join(theme, "sounds/flap.wav"));

  const trouble = watchForTrouble(page);
  const sounds = new Set();
  page.on("response", (response) => response.url().endsWith(".wav") && sounds.add(response.url()));
  await page.goto((await wingbeat({ args: ["--theme", theme] })).url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Mein Vögelchen");
  await playARun(page);
  for (const pose of ["up", "mid", "down", "hit"]) {
    const { colours } = await lookAt(page, `bird-${pose}`, [0.05, 0.5, 0.95]);
    expect(colours).toEqual(["0,0,0,0", "0,0,255,255", "0,0,0,0"]);
  }
  await expect.poll(() => [...sounds]).toEqual([expect.stringContaining("/flap-")]);
  expect(trouble).toEqual([]);
});

test("the example theme changes what it names, in the same boxes, and keeps the rest", async ({ page, wingbeat }) => {
  await page.goto("./");
  const names = [...(await page.content()).matchAll(/--art-([\w-]+):url/g)].map((match) => match[1]);
  const survey = (look) => Promise.all(names.map(look));
  const before = await survey((name) => variable(page, `--art-${name}`));
  const boxes = await survey((name) => lookAt(page, name));

  await page.goto((await wingbeat({ args: ["--theme", join(ROOT, "themes/deep-sea")] })).url);
  await expect(page).toHaveTitle("Deep Sea");
  const after = await survey((name) => variable(page, `--art-${name}`));
  const kept = names.filter((_, index) => before[index] === after[index]);
  expect(kept).toContain("medal-gold");
  expect(kept.filter((name) => /bird|pipe|ground/.test(name))).toEqual([]);
  expect(await survey((name) => lookAt(page, name))).toEqual(boxes);
  expect(await variable(page, "--highlight")).toBe("#ffc145");
  expect(await variable(page, "--ink")).toBe("#0b2545");
  await playARun(page);
});

test("art at the limits of size still reaches the page", async ({ page, wingbeat }) => {
  const frame = ['<svg viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="red" font-family="', '"/></svg>'];
  const theme = await writeFolder("theme", {
    "theme.toml": 'art = { stars = "noise.png", pipe = "long.svg" }',
    "noise.png": await png(page, 600),
    "long.svg": frame.join("#".repeat(512 * 1024 - frame.join("").length)),
  });
  await page.goto((await wingbeat({ args: ["--theme", theme] })).url);
  expect(await lookAt(page, "stars")).toMatchObject({ width: 600, height: 600 });
  expect(await lookAt(page, "pipe", [0, 0.99])).toMatchObject({ colours: ["255,0,0,255", "255,0,0,255"] });
});

// On a static host, where no content security policy helps.
test("a theme's text stays text, and its SVG runs no script", async ({ page, staticHost }) => {
  const title = "</title></script><img src=x onerror=ran=1>&amp;";
  const theme = await writeFolder("theme", {
    "theme.toml": `title = "${title}"\nart.bird = "bird.svg"`,
    "bird.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 54 40" onload="top.ran = 1">
      <style>@import "leak.css";</style><script>top.ran = 1; fetch("leak")</script>
      <circle cx="27" cy="20" r="9" fill="lime"/></svg>`,
  });
  const host = await staticHost(await exportSite("site", theme));
  await page.goto(host.url);
  await untilStored(page);
  await expect(page).toHaveTitle(title);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await playARun(page);
  expect(await lookAt(page, "bird-mid", [0.5])).toMatchObject({ colours: ["0,255,0,255"] });
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  expect(host.requests.filter((path) => /leak|\/x$|\.svg$/.test(path))).toEqual([]);
});

test.describe("the game and its icon show a bird as the browser shows its file", () => {
  /** The share of pixels in which the game's art and the icon differ from the file itself. */
  async function differences(page, site, file, proportion) {
    const name = (await readdir(join(site, "assets"))).find((name) => name.startsWith("icon-512"));
    const icon = `data:image/png;base64,${await readFile(join(site, "assets", name), "base64")}`;
    const [, art] = (await readFile(join(site, "index.html"), "utf8")).match(/--art-bird-down:url\("(.*?)"\)/);
    return page.evaluate(async ([file, art, icon, proportion]) => {
      async function paint(src, [width, height], place = [0, 0, width, height]) {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.fillStyle = "#94d6f2";
        context.fillRect(0, 0, width, height);
        context.drawImage(image, ...place);
        return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      }
      async function difference(src, size, margin) {
        const height = Math.min(size[1] - 2 * margin, (size[0] - 2 * margin) / proportion);
        const place = [(size[0] - height * proportion) / 2, (size[1] - height) / 2, height * proportion, height];
        const [shown, right] = [await paint(src, size), await paint(file, size, place)];
        const apart = (one, other, shift) => Math.abs(((one >>> shift) & 255) - ((other >>> shift) & 255)) > 24;
        const wrong = shown.filter((pixel, at) => [0, 8, 16].some((shift) => apart(pixel, right[at], shift)));
        return wrong.length / (place[2] * place[3]);
      }
      return { game: await difference(art, [216, 160], 0), icon: await difference(icon, [512, 512], 87) };
    }, [file, art, icon, proportion]);
  }

  async function expectAlike(page, name, type, content, proportion, isInIcon = true) {
    const theme = await writeFolder(name, { "theme.toml": 'art.bird = "bird"', bird: content });
    const file = `data:image/${type};base64,${Buffer.from(content).toString("base64")}`;
    const { game, icon } = await differences(page, await exportSite(`${name} site`, theme), file, proportion);
    // Edges are smoothed in different ways.
    expect.soft(game, `${name} in the game`).toBeLessThan(0.04);
    if (isInIcon) expect.soft(icon, `${name} in the icon`).toBeLessThan(0.04);
  }

  const svg = (root, content) => `<svg xmlns="http://www.w3.org/2000/svg" ${root}>${content}</svg>`;
  const SQUARE = 'viewBox="0 0 24 24"';
  const FLAG = '<path d="M2 2h20L2 22z"/><path d="M-30 0h28v24h-28zM26 0h28v24H26z" fill="green"/>';
  const QUARTERS = ["0 0", "12 0", "0 12", "12 12"].map((corner) => `<path d="M${corner}h12v12h-12z"/>`).join("");

  /** By name: the file, its width to its height, and false where the command warns that icons differ. */
  const DRAWINGS = {
    "in rem": [svg('width="3rem" height="1.5rem"', '<rect width="2rem" height="1em" fill="red"/>'), 2],
    "in millimetres": [svg('width="8mm" height="16mm"', FLAG), 0.5],
    "in shares": [svg(`width="100%" height="100%" ${SQUARE}`, '<circle cx="50%" cy="50%" r="40%"/>'), 1],
    "wider than its view": [svg(`width="48" height="24" ${SQUARE} preserveAspectRatio="xMinYMid"`, FLAG), 2],
    "cut by its page": [svg(`width="48" height="24" ${SQUARE} preserveAspectRatio="xMidYMin slice"`, FLAG), 2],
    "with a styled root": [svg(`${SQUARE} style="width:1em;height:1em;color:red;fill:currentColor"`, FLAG), 1],
    "with a background": [svg('viewBox="-4 0 28 14" style="background:gold"', FLAG), 2],
    "flipped at its root": [svg(`width="800" height="800" ${SQUARE} transform="scale(-1 1)"`, FLAG), 1],
    "half clear": [svg(SQUARE, `<style>svg{opacity:.5} :root > path{fill:red}</style>${FLAG}`), 1],
    "with newer styles": [
      svg(SQUARE, `<g>${QUARTERS}</g><style>
        path:not(:first-child) { fill: oklch(60% 0.15 30) }
        g > :nth-child(2n) { fill: color-mix(in srgb, blue, white) !important }
        path + path ~ :last-of-type { fill: red; transform: translate(12px, -4px) rotate(0.1turn) }
        @media screen { :is(g) path { fill: var(--none, hsl(50deg 100% 50%)) } }
        @media (prefers-color-scheme: dark) { path { fill: white !important } }</style>`),
      1,
      false,
    ],
    "with text, some of it off the page": [
      svg(SQUARE, `<style>.big { font: bold 14px serif }</style><text x="40" y="9">A note</text>
        <text class="big"><tspan x="-6" y="11">WWW and so on</tspan><tspan x="0" dy="12" fill="red">MMM</tspan></text>`),
      1,
      false,
    ],
    "with variables in copies": [
      svg(SQUARE, `<symbol id="a"><circle cx="6" cy="12" style="r:6px;fill:var(--tint)"/></symbol>
        <use href="#a" style="--tint:red"/><use href="#a" x="12" style="--b:blue;--tint:var(--b)"/>`),
      1,
    ],
    "with effects": [
      svg(SQUARE, `<filter id="f"><feGaussianBlur stdDeviation=".5"/></filter>
        <pattern id="p" width="12" height="12" patternUnits="userSpaceOnUse"><path d="M0 0h6v12H0z"/></pattern>
        <linearGradient id="g"><stop stop-color="red"/><stop offset="1" style="stop-color:#00f8"/></linearGradient>
        <path d="M0 0h24v12H0z" style="fill:url(#p)"/><circle cx="12" cy="15" r="8" fill="url(#g)" filter="url(#f)"/>`),
      1,
    ],
    "tiny, and turned at its root": [
      svg('viewBox="0 0 1.5 1" style="transform:rotate(180deg)"', '<path d="M0 0h1.5L0 1z"/>'),
      1.5,
    ],
  };

  test("of an SVG, whatever its units and styles", async ({ page }) => {
    const turned = await readFile(join(FIXTURES, "photos/turned.jpg"), "base64");
    const inner = encodeURIComponent(svg(SQUARE, `<style>:root{--a:red}path{fill:var(--a)}</style>${FLAG}`));
    const drawings = {
      ...DRAWINGS,
      "in em": [await readFile(join(FIXTURES, "svg-em/bird.svg")), 1],
      "with a shape off its page": [await readFile(join(FIXTURES, "svg-icon/bird.svg")), 0.5],
      "with a photo": [svg('viewBox="0 0 300 400"', `<image href="data:image/jpeg;base64,${turned}"/>`), 0.75],
      "with an SVG": [svg(SQUARE, `<image x="4" width="16" height="16" href="data:image/svg+xml,${inner}"/>`), 1],
    };
    for (const [name, [content, proportion, isInIcon]] of Object.entries(drawings)) {
      await expectAlike(page, name, "svg+xml", content, proportion, isInIcon);
    }
  });

  test("of a photo, whatever its format and colours", async ({ page }) => {
    for (const name of await readdir(join(FIXTURES, "photos"))) {
      const type = name.split(".")[1].replace("jpg", "jpeg");
      await expectAlike(page, name, type, await readFile(join(FIXTURES, "photos", name)), 0.75);
    }
  });
});

test("a sound is the same without its tags, and a WAV in a codec that browsers lack plays", async ({ page, wingbeat }) => {
  const tagged = await readdir(join(FIXTURES, "tagged"));
  const names = "point hit fall swoosh medal game_over berry mover gate tunnel fast slow".split(" ");
  const files = { "adpcm.wav": await readFile(join(FIXTURES, "adpcm-wav/flap.wav")) };
  for (const file of tagged) files[file] = await readFile(join(FIXTURES, "tagged", file));
  const keys = tagged.map((file, place) => `${names[place]} = "${file}"`);
  const theme = await writeFolder("theme", { ...files, "theme.toml": `[sounds]\nflap = "adpcm.wav"\n${keys.join("\n")}` });
  await page.goto((await wingbeat({ args: ["--theme", theme] })).url);

  const hear = (name, original) =>
    page.evaluate(async ([name, original]) => {
      const decode = async (bytes) => (await new OfflineAudioContext(1, 1, 24000).decodeAudioData(bytes)).getChannelData(0);
      const served = await decode(await (await fetch(window.wingbeat.sounds[name].files[0])).arrayBuffer());
      const right = original ? await decode(new Uint8Array(original).buffer) : served;
      // Behind an ID3v1 tag, the browser overlooks how much of an MP3's last frame is padding.
      const isWhole = served.length > right.length - 1152;
      return { seconds: served.length / 24000, isWhole, isSame: served.every((sample, at) => sample === right[at]) };
    }, [name, original]);
  expect((await hear("flap")).seconds).toBeCloseTo(0.5, 1);
  for (const [place, file] of tagged.entries()) {
    const { isWhole, isSame } = await hear(names[place], [...files[file]]);
    expect({ file, isWhole, isSame }).toEqual({ file, isWhole: true, isSame: true });
  }
});
