// Themes as a host uses them. Mistakes in a theme are tested in crates/site.

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, runWingbeat } from "./support/servers.js";
import { exportSite, playARun, test, untilStored, watchForTrouble, writeFolder } from "./support/sites.js";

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
  const frame = ['<svg viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="red"/><desc>', "</desc></svg>"];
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
