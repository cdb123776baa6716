// The lesson page on a slow phone, driven by touch.

import type { Browser, CDPSession, Page } from "@playwright/test";
import { head, inNewPage, LESSON, NOTES, percent, row, url } from "./harness";
import { median } from "./median";

export const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
export const SLOWDOWN = 4;
const ROUNDS = 3;

type Xy = [x: number, y: number];

/** A finger that reports sixty times a second, whether or not the page keeps up. */
async function touch(session: CDPSession, steps: number, at: (share: number) => Xy): Promise<void> {
  const send = (type: "touchStart" | "touchMove", [x, y]: Xy): Promise<unknown> =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  await send("touchStart", at(0));
  const moves = [];
  for (let step = 1; step <= steps; step++) {
    moves.push(send("touchMove", at(step / steps)));
    await new Promise((done) => setTimeout(done, 1000 / 60));
  }
  await Promise.all(moves);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Frames a second while a finger goes to and fro on an element of the main figure. */
async function drag(page: Page, session: CDPSession, selector: string): Promise<number> {
  const box = await page.locator(`#main ${selector}`).boundingBox();
  if (!box) throw new Error(`${selector} is not on show.`);
  const watch = await page.evaluateHandle(() => bench.watchFrames());
  await touch(session, 180, (share) => [
    box.x + box.width * (0.5 + 0.45 * Math.sin(4.5 * Math.PI * share)),
    box.y + box.height / 2,
  ]);
  return watch.evaluate((stop) => stop());
}

async function visit(page: Page): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript(() => addEventListener("DOMContentLoaded", () => bench.watchTasks()));
  await page.goto(url + LESSON);
  await page.locator("#main .summary:not(:empty)").waitFor({ state: "attached" });
  await page.waitForTimeout(1000);
  const loading = await page.evaluate(() => bench.longestTask());

  const idle = await page.evaluate(() => bench.animate("idle"));
  const slider = await drag(page, session, "[name=temperature]");
  const turning = await drag(page, session, "[data-panel=cloud] .plot");

  await page.evaluate(() => bench.longestTask());
  const atEnd = (): boolean => scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  for (let swipe = 0; !(await page.evaluate(atEnd)); swipe++) {
    if (swipe > 100) throw new Error("The page does not scroll.");
    await touch(session, 20, (share) => [3, 650 - 500 * share]);
  }
  const scrolling = await page.evaluate(() => bench.longestTask());
  const idleRate = idle.frames / idle.seconds;
  return [loading, scrolling, slider / idleRate, turning / idleRate];
}

export async function phone(browser: Browser): Promise<void> {
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(await inNewPage(browser, NOTES, visit, PHONE));
  }
  head(
    `A phone: 390 px, pixel ratio 3, CPU slowed ${SLOWDOWN}×`,
    "longest task, loading",
    "longest task, scrolling",
    "frames, dragging T",
    "frames, turning the shape",
  );
  const [loading, scrolling, ...shares] = [0, 1, 2, 3].map((i) =>
    median(rounds.map((it) => it[i])),
  );
  const task = (longest: number): string => (longest ? `${longest.toFixed(0)} ms` : "under 50 ms");
  row(task(loading), task(scrolling), ...shares.map(percent));
}
