// What a frame costs the main thread, beside a bare canvas that draws about as much.

import type { Browser, Page } from "@playwright/test";
import { head, inNewPage, LESSON, NOTES, percent, row } from "./harness";
import type { Animation } from "./in-page";
import { median } from "./median";

const ROUNDS = 9;

interface Cost {
  milliseconds: number;
  framesPerSecond: number;
}

/** Counts all of the main thread's tasks: script, style, layout and painting. */
async function cost(page: Page, animation: Animation): Promise<Cost> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busySeconds = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  };
  const before = await busySeconds();
  const { frames, seconds } = await page.evaluate((it) => bench.animate(it), animation);
  const busy = (await busySeconds()) - before;
  await session.detach();
  return { milliseconds: (1000 * busy) / frames, framesPerSecond: frames / seconds };
}

export async function frames(browser: Browser): Promise<void> {
  head(
    "Main-thread milliseconds a frame, and frames delivered",
    "points",
    "bare canvas",
    "T changes",
    "ratio",
    "delivered",
    "the shape turns",
    "delivered",
  );
  for (const points of [127, 2048, 100_000]) {
    const rounds = await inNewPage(browser, NOTES, (notes) =>
      inNewPage(browser, LESSON, async (lesson) => {
        const all = [];
        for (let round = 0; round < ROUNDS; round++) {
          const bare = await cost(notes, "bare");
          await lesson.evaluate((it) => bench.settle(it), points);
          const slider = await cost(lesson, "slider");
          await lesson.evaluate((it) => bench.settle(it), points);
          all.push({ bare, slider, turning: await cost(lesson, "turning") });
        }
        return all;
      }),
    );
    type Round = (typeof rounds)[number];
    const typical = (of: (round: Round) => number): number => median(rounds.map(of));
    const time = (of: Animation): string => typical((it) => it[of].milliseconds).toFixed(1);
    const delivered = (of: Animation): string =>
      percent(typical((it) => it[of].framesPerSecond / it.bare.framesPerSecond));
    row(
      points.toLocaleString("en"),
      time("bare"),
      time("slider"),
      `${typical((it) => it.slider.milliseconds / it.bare.milliseconds).toFixed(1)}×`,
      delivered("slider"),
      time("turning"),
      delivered("turning"),
    );
  }
}
