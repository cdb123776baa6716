import { defineConfig } from "@playwright/test";
import { chromiumOptions, onPath } from "../../scripts/chromium";

// The full browser builds its own window for every test, which costs more than most tests do.
const headlessShell = !process.env.CHROMIUM && onPath("chromium-headless-shell");

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  workers: 2,
  // These only end a test that has hung. No test asserts how long something takes.
  timeout: 600_000,
  expect: { timeout: 90_000 },
  reporter: "list",
  projects: [
    {
      name: "page",
      testIgnore: "hosts/**",
      use: {
        launchOptions: headlessShell ? { executablePath: headlessShell } : chromiumOptions(),
        // Tests of animation and of smooth scrolling turn it back on.
        reducedMotion: "reduce",
      },
    },
    {
      name: "hosts",
      testMatch: "hosts/*.spec.ts",
      timeout: 900_000,
      use: { launchOptions: chromiumOptions() },
    },
  ],
  use: { actionTimeout: 90_000, viewport: { width: 1280, height: 800 }, locale: "en" },
});
