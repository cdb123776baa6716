import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "../../scripts/chromium";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  reporter: "list",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1280, height: 800 }, locale: "en" },
});
