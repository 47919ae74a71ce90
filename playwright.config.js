import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium.js";

// Workers read this file again, and inherit what the first process put in the environment.
process.env.WINGBEAT_TEST_RUN ??= String(process.pid);

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.js",
  // A folder and a port for each run, so that several can share a checkout.
  outputDir: `e2e/test-results/${process.env.WINGBEAT_TEST_RUN}`,
  globalSetup: "./e2e/support/shared-server.js",
  // Some tests play in real time, and more than two at once would starve each other on a small machine.
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: process.env.WINGBEAT_URL,
    launchOptions: launchOptions(),
    locale: "en-US",
    // With no GPU, each pixel costs processor time. A test of a layout sets its own size.
    viewport: { width: 640, height: 480 },
    screenshot: "only-on-failure",
  },
});
