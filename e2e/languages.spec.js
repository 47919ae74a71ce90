import { expect, test } from "@playwright/test";
import { openGame, solve } from "./support/game.js";

for (const [locale, language] of Object.entries({ "fr-FR": "en", "zh-CN": "zh-Hans", "zh-HK": "zh-Hant" })) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale });

    test(`gets ${language}`, async ({ page }) => {
      await openGame(page);
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expect(page.locator("#open-practice")).toHaveText({ en: "Practice", "zh-Hans": "练习", "zh-Hant": "練習" }[language]);
    });
  });
}

test("?lang= beats the browser, and the setting takes effect at once and is kept", async ({ page }) => {
  const game = await openGame(page, "?lang=zh-Hans");
  await expect(page.locator("#play")).toHaveText(/^\p{Script=Han}+$/u);
  await page.locator("#open-settings").click();
  await page.locator("#setting-language").selectOption("zh-Hant");
  await expect(page.locator("#open-practice")).toHaveText("練習");
  await game.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hant");
});

test("a change of language reaches a challenge under way", async ({ page }) => {
  const game = await openGame(page, `#r=${(await solve("classic", 5, 2)).code}`);
  await game.key();
  await page.keyboard.press("p");
  await page.locator("#open-settings").click();
  await page.locator("#setting-language").selectOption("zh-Hans");
  await expect(page.locator("#challenge-banner")).toHaveText(/^\p{Script=Han}.*2/u);
});
