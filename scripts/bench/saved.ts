// What it costs to open a saved figure of BERT-base, beside inspectus on the same weights.

import { execFileSync } from "node:child_process";
import { mkdirSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../chromium";
import { head, row } from "./harness";
import { median } from "./median";

const FOLDER = "target/saved-pages";
const PAGES = ["inspectus-128", "ours-128", "ours-512"];
const ROUNDS = 7;
/** A page rests once it works for under a hundredth of this long. */
const REST_MILLISECONDS = 500;

interface Cost {
  busy: number;
  megabytes: number;
  pick: number;
}

function writePages(): void {
  mkdirSync(FOLDER, { recursive: true });
  const python = `${process.env.POINT_ATTENTION_TOOLS}/torch/bin/python`;
  const packages = "--quiet --upgrade --no-deps --no-index --find-links python/dist".split(" ");
  execFileSync(python, [
    "-m",
    "pip",
    "install",
    ...packages,
    "--target",
    FOLDER,
    "point-attention",
  ]);
  execFileSync(python, ["scripts/bench/pages.py", FOLDER], {
    env: { ...process.env, PYTHONPATH: FOLDER },
  });
}

/** Of the largest renderer process, which is the page's. */
async function residentMegabytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1000;
}

/** From asking for another head until it is drawn. */
function pickMilliseconds(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const [figure, began] = [document.querySelector("point-attention"), performance.now()];
    await figure?.set({ layer: 4, head: 11 });
    return figure ? performance.now() - began : Number.NaN;
  });
}

/** In a new browser, so that nothing is compiled or cached yet. */
async function open(name: string): Promise<Cost> {
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const session = await page.context().newCDPSession(page);
  // Processor time, so that waiting for a core does not count.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(pathToFileURL(`${FOLDER}/${name}.html`).href);
  let [before, busy] = [Number.NEGATIVE_INFINITY, 0];
  while (busy - before > REST_MILLISECONDS / 100) {
    await page.waitForTimeout(REST_MILLISECONDS);
    const { metrics } = await session.send("Performance.getMetrics");
    [before, busy] = [busy, 1000 * (metrics.find((it) => it.name === "TaskDuration")?.value ?? 0)];
  }
  const [error] = await page.pageErrors();
  if (error) throw error;
  const pick = await pickMilliseconds(page);
  const megabytes = await residentMegabytes(browser);
  await browser.close();
  return { busy, megabytes, pick };
}

export async function saved(): Promise<void> {
  writePages();
  const costs = PAGES.map((): Cost[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, name] of PAGES.entries()) costs[index].push(await open(name));
  }
  const typical = (index: number, of: keyof Cost): number =>
    median(costs[index].map((cost) => cost[of]));
  head(
    "Opening a saved page of BERT-base",
    "page",
    "file, MB",
    "main thread, ms",
    "memory, MB",
    "another head, ms",
  );
  for (const [index, name] of PAGES.entries()) {
    const figures = (["busy", "megabytes", "pick"] as const).map((of) => typical(index, of));
    const size = statSync(`${FOLDER}/${name}.html`).size / 1e6;
    row(name, size.toFixed(1), ...figures.map((it) => (Number.isNaN(it) ? "" : it.toFixed(0))));
  }
  console.log(`\ninspectus / ours: ${(typical(0, "busy") / typical(1, "busy")).toFixed(1)}×`);
}
