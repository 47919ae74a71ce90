// What every screen owes to everyone.

import { expect } from "@playwright/test";
import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Runs in the page. Names each control that is too small, off the screen, covered or overfull. */
function findAwkwardControls() {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const controls = [...scope.querySelectorAll("button, input, select, a")];
  const awkward = controls.filter((control) => {
    if (!control.checkVisibility({ visibilityProperty: true })) return false;
    if (scope !== document) control.scrollIntoView({ block: "center" });
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    const onScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const onTop = control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    const spills = control.matches("button") && control.scrollWidth > Math.ceil(width);
    return Math.min(width, height) < 43.99 || !onScreen || !onTop || spills;
  });
  return awkward.map((control) => control.id || control.textContent);
}

/** Checks the screen on show with axe-core, and measures its controls. */
export async function expectAccessible(page) {
  await expect.poll(() => page.evaluate(findAwkwardControls)).toEqual([]);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate((runOnly) => {
    // Colours in the middle of a fade say nothing about contrast.
    const ending = document.getAnimations().filter((it) => it.effect.getComputedTiming().endTime < 5000);
    for (const animation of ending) animation.finish();
    return window.axe.run({ runOnly, preload: false });
  }, WCAG_22_AA);
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}
