import type { Browser } from "@playwright/test";
import { head, inNewPage, NOTES, row } from "./harness";
import { median } from "./median";

const ROUNDS = 21;

export async function start(browser: Browser): Promise<void> {
  const times = { ours: [] as number[], tfjs: [] as number[], onnxruntime: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const who of ["ours", "tfjs", "onnxruntime"] as const) {
      times[who].push(
        await inNewPage(browser, NOTES, (page) => page.evaluate((it) => bench.start(it), who)),
      );
    }
  }
  head(
    "From requesting the script, in milliseconds",
    "our first picture",
    "TF.js's first result",
    "ORT's first result",
    "ours / TF.js",
  );
  const [ours, tfjs, onnxruntime] = Object.values(times).map(median);
  row(...[ours, tfjs, onnxruntime].map((it) => it.toFixed(0)), `${(ours / tfjs).toFixed(2)}×`);
}
