import type { Browser } from "@playwright/test";
import { head, inNewPage, NOTES, row } from "./harness";
import { median } from "./median";
import { inPlainPages } from "./plain-browser";

const ROUNDS = 21;
const CONTENDERS = ["ours", "tfjs", "onnxruntime"] as const;

function report(browser: string, times: number[]): void {
  const [ours, tfjs, onnxruntime] = CONTENDERS.map((_, who) =>
    median(times.filter((_, turn) => turn % CONTENDERS.length === who)),
  );
  const ratio = `${(ours / tfjs).toFixed(2)}×`;
  row(browser, ...[ours, tfjs, onnxruntime].map((it) => it.toFixed(0)), ratio);
}

export async function start(browser: Browser): Promise<void> {
  head(
    "From requesting the script, in milliseconds",
    "browser",
    "our first picture",
    "TF.js's first result",
    "ORT's first result",
    "ours / TF.js",
  );
  const turns = Array.from({ length: ROUNDS }, () => CONTENDERS).flat();
  report("on its own", await inPlainPages(turns.map((who) => `bench.start("${who}")`)));

  // An attached debugger slows TensorFlow.js more than it slows us.
  const times: number[] = [];
  for (const who of turns) {
    times.push(
      await inNewPage(browser, NOTES, (page) => page.evaluate((it) => bench.start(it), who)),
    );
  }
  report("under Playwright", times);
}
