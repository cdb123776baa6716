import type { Browser, Page } from "@playwright/test";
import { head, inNewPage, NOTES, row } from "./harness";
import type { Shape, Timings } from "./in-page";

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

async function timeKernel(page: Page, shape: Shape): Promise<Timings> {
  const timings = await page.evaluate((it) => bench.kernel(it), shape);
  for (const [name, { error }] of Object.entries(timings)) {
    if (!(error <= (name === "ours" ? 1e-5 : 1e-3)))
      throw new Error(`${name} is off by ${error} at ${shape}`);
  }
  return timings;
}

export async function kernel(browser: Browser): Promise<void> {
  const ratios: number[] = [];
  const shapes = [...SHAPES.map(([n, d]): Shape => [n, d, d]), ...ODD_SHAPES];
  for (const [index, shape] of shapes.entries()) {
    const { ours, cold, ...peers } = await inNewPage(browser, NOTES, (page) =>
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
