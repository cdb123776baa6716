import type { Browser } from "@playwright/test";
import { head, inNewPage, NOTES, row } from "./harness";
import { median } from "./median";

const ROUNDS = 21;
/** At first, the browser is still closing the last page and starting a process for the next. */
const PAUSES = { "at once": 0, "after half a second": 500 };

export async function start(browser: Browser): Promise<void> {
  head(
    "From requesting the script, in milliseconds",
    "requested",
    "our first picture",
    "TF.js's first result",
    "ORT's first result",
    "ours / TF.js",
  );
  for (const [when, pause] of Object.entries(PAUSES)) {
    const times = { ours: [] as number[], tfjs: [] as number[], onnxruntime: [] as number[] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const who of ["ours", "tfjs", "onnxruntime"] as const) {
        const time = await inNewPage(browser, NOTES, async (page) => {
          await page.waitForTimeout(pause);
          return page.evaluate((it) => bench.start(it), who);
        });
        times[who].push(time);
      }
    }
    const [ours, tfjs, onnxruntime] = Object.values(times).map(median);
    const ratio = `${(ours / tfjs).toFixed(2)}×`;
    row(when, ...[ours, tfjs, onnxruntime].map((it) => it.toFixed(0)), ratio);
  }
}
