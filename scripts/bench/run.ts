// `make bench`. Arguments choose among its parts.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../chromium";
import { frames } from "./frames";
import { server } from "./harness";
import { kernel } from "./kernel";
import { phone } from "./phone";
import { race } from "./race";
import { saved } from "./saved";
import { start } from "./start";
import { training } from "./training";

const browser = await chromium.launch(chromiumOptions());
console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model}`);
const chosen = process.argv.slice(2);
try {
  const parts = { kernel, frames, phone, start, training, race, saved };
  for (const [name, part] of Object.entries(parts)) {
    if (chosen.length === 0 || chosen.includes(name)) await part(browser);
  }
} finally {
  await browser.close();
  server.close();
}
