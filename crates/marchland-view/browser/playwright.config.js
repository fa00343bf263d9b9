import { defineConfig } from "@playwright/test";
import { launchOptions } from "./programs.js";

export default defineConfig({
  outputDir: "../../../target/page",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  projects: [
    { name: "viewer", testIgnore: "studio.spec.js" },
    { name: "studio", testMatch: "studio.spec.js" },
  ],
  // These only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions,
    viewport: { width: 900, height: 640 },
    // Most of the work is software rendering. With a quarter of the pixels, the layout and the clicks are the same.
    deviceScaleFactor: 0.5,
    actionTimeout: 60_000,
  },
});
