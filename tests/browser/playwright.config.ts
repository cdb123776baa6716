import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "../../scripts/chromium";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  reporter: "list",
  projects: [
    { name: "page", testIgnore: "hosts/**" },
    { name: "hosts", testMatch: "hosts/*.spec.ts", timeout: 900_000 },
  ],
  use: {
    actionTimeout: 90_000,
    launchOptions: chromiumOptions(),
    viewport: { width: 1280, height: 800 },
    locale: "en",
  },
});
