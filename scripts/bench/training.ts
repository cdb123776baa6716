import type { Browser } from "@playwright/test";
import { build } from "esbuild";
import { head, inNewPage, NOTES, row } from "./harness";
import type * as InPage from "./in-page-training";
import { median } from "./median";

const ROUNDS = 5;

declare const trainers: typeof InPage;

export async function training(browser: Browser): Promise<void> {
  const entryPoints = ["scripts/bench/in-page-training.ts"];
  const bundle = await build({ entryPoints, bundle: true, globalName: "trainers", write: false });
  const times: Record<InPage.Who, number[]> = { ours: [], "jax-js": [], "TF.js": [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const who of ["ours", "jax-js", "TF.js"] as const) {
      const time = await inNewPage(browser, NOTES, async (page) => {
        await page.addScriptTag({ content: bundle.outputFiles[0].text });
        return page.evaluate((it) => trainers.millisecondsAStep(it), who);
      });
      times[who].push(time);
    }
  }
  const [ours, ...peers] = Object.values(times).map(median);
  head(
    "Training the model attention, in milliseconds a step",
    ...Object.keys(times),
    "faster peer / ours",
  );
  row(...[ours, ...peers].map((it) => it.toFixed(2)), `${(Math.min(...peers) / ours).toFixed(1)}×`);
}
