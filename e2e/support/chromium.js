// Finds the Chromium that the tests and tools drive.

import { chromium } from "@playwright/test";
import which from "which";

/** The headless shell needs a quarter less processor time than the whole browser. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * Options for Playwright's `launch`: WINGBEAT_CHROMIUM, else one on PATH, else Playwright's own.
 * @returns {{executablePath: string, args: string[]}}
 */
export function launchOptions() {
  const setting = process.env.WINGBEAT_CHROMIUM;
  const candidates = setting ? [setting] : [...NAMES, chromium.executablePath()];
  const executablePath = candidates.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) {
    throw new Error(`Found no Chromium as ${candidates.join(", ")}. Run \`cargo xtask test\`.`);
  }
  return { executablePath, args: ["--disable-quic"] };
}
