// `make bench`. Arguments choose among its parts: kernel, frames, start.

import { cpus } from "node:os";
import { type Browser, chromium, type Page } from "@playwright/test";
import { build } from "esbuild";
import sirv from "sirv";
import { chromiumOptions } from "../chromium";
import { listen } from "../static-server";
import type { measure, Shape, Timings } from "./in-page";
import { median } from "./median";
import { models } from "./models";

declare const bench: { measure: typeof measure };

const SHAPES = [
  [256, 4],
  [1024, 4],
  [1024, 16],
  [1024, 64],
  [4096, 4],
  [4096, 64],
  [16384, 4],
];
/** The figure's own widths, and sizes that fill no lane or tile. */
const ODD_SHAPES: Shape[] = [
  [1024, 4, 3],
  [1021, 5, 7],
  [1021, 63, 61],
];

const bundle = await build({
  entryPoints: ["scripts/bench/in-page.ts"],
  bundle: true,
  globalName: "bench",
  write: false,
});
const folders = { dist: sirv("dist"), peers: sirv("scripts/bench/node_modules", { dev: true }) };
const { url, server } = await listen((request, response) => {
  const [, folder, ...rest] = (request.url ?? "").split("/");
  request.url = `/${rest.join("/")}`;
  if (folder === "dist" || folder === "peers") folders[folder](request, response);
  else if (folder === "model") response.end(models(Number(rest[1]))[rest[0]]);
  else
    response
      .setHeader("content-type", "text/html")
      .end("<!doctype html><body><h1>Course notes</h1><p>Some text.");
});

async function inNewPage<T>(
  browser: Browser,
  path: string,
  act: (page: Page) => Promise<T>,
): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url + path);
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  const result = await act(page);
  await page.close();
  return result;
}

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function head(title: string, ...cells: string[]): void {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => "---"));
}

async function timeKernel(page: Page, shape: Shape): Promise<Timings> {
  const timings = await page.evaluate((it) => bench.measure.kernel(it), shape);
  for (const [name, { error }] of Object.entries(timings)) {
    if (!(error <= (name === "ours" ? 1e-5 : 1e-3)))
      throw new Error(`${name} is off by ${error} at ${shape}`);
  }
  return timings;
}

async function kernel(browser: Browser): Promise<void> {
  const ratios: number[] = [];
  const shapes = [...SHAPES.map(([n, d]): Shape => [n, d, d]), ...ODD_SHAPES];
  for (const [index, shape] of shapes.entries()) {
    const { ours, cold, ...peers } = await inNewPage(browser, "", (page) =>
      timeKernel(page, shape),
    );
    const times = Object.values(peers).map((peer) => peer.nanoseconds);
    const ratio = Math.min(...times) / ours.nanoseconds;
    if (index < SHAPES.length) ratios.push(ratio);
    if (index === 0) {
      head(
        "Kernel, in nanoseconds a query–key pair",
        "n, d_k, d_v",
        "ours",
        ...Object.keys(peers),
        "fastest peer / ours",
        "our error",
        "T = 0.05 / T = 1",
      );
    }
    const [shown, slowdown] = [
      [ours.nanoseconds, ...times],
      cold.nanoseconds / ours.nanoseconds,
    ] as const;
    row(
      shape.join(", "),
      ...shown.map((it) => it.toFixed(2)),
      `${ratio.toFixed(2)}×`,
      ours.error.toExponential(1),
      slowdown.toFixed(2),
    );
  }
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`\nGeometric mean of the first ${ratios.length}: ${mean.toFixed(2)}×`);
}

async function frames(browser: Browser): Promise<void> {
  head(
    "Frames delivered, as a share of an idle page's",
    "points",
    "dragging the slider",
    "turning the shape",
  );
  for (const points of [127, 2048, 100_000]) {
    const runs = await inNewPage(browser, "dist/index.html", async (page) => {
      const once = (): ReturnType<typeof measure.frames> =>
        page.evaluate((it) => bench.measure.frames(it), points);
      return [await once(), await once(), await once()];
    });
    const share = (of: "slider" | "turning"): string =>
      `${(100 * median(runs.map((run) => run[of] / run.idle))).toFixed(0)}%`;
    row(points.toLocaleString("en"), share("slider"), share("turning"));
  }
}

async function start(browser: Browser): Promise<void> {
  const times = { ours: [] as number[], tfjs: [] as number[], onnxruntime: [] as number[] };
  for (let round = 0; round < 9; round++) {
    for (const who of ["ours", "tfjs", "onnxruntime"] as const) {
      times[who].push(
        await inNewPage(browser, "", (page) => page.evaluate((it) => bench.measure.start(it), who)),
      );
    }
  }
  head(
    "From requesting the script, in milliseconds",
    "our first picture",
    "TF.js's first result",
    "ORT's first result",
  );
  row(...Object.values(times).map((it) => median(it).toFixed(0)));
}

const browser = await chromium.launch(chromiumOptions());
console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model}`);
const chosen = process.argv.slice(2);
try {
  for (const [name, part] of Object.entries({ kernel, frames, start })) {
    if (chosen.length === 0 || chosen.includes(name)) await part(browser);
  }
} finally {
  await browser.close();
  server.close();
}
