// The lessons' races, from a press of Train to its end.

import type { Browser, Page } from "@playwright/test";
import { head, inNewPage, percent, row } from "./harness";
import { PHONE, SLOWDOWN } from "./phone";

async function watch(page: Page, rate: number): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate });
  const train = page.locator("point-attention").nth(1).locator(".play");
  await train.evaluate((button) => button.scrollIntoView(false));
  const idle = await page.evaluate(() => bench.animate("idle"));
  await train.click();
  const { seconds, frames, longest } = await page.evaluate(async () => {
    const figure = document.querySelectorAll("point-attention")[1];
    const began = await new Promise(requestAnimationFrame);
    let [frames, last, longest] = [0, began, 0];
    // Asking in every frame would be a cost of its own.
    while (frames % 10 !== 0 || figure.getSettings().trained < 2000) {
      const now = await new Promise(requestAnimationFrame);
      [frames, longest, last] = [frames + 1, Math.max(longest, now - last), now];
    }
    return { seconds: (last - began) / 1000, frames, longest };
  });
  const delivered = frames / seconds / (idle.frames / idle.seconds);
  return [seconds.toFixed(0), percent(delivered), `${longest.toFixed(0)} ms`];
}

export async function race(browser: Browser): Promise<void> {
  head(
    "A race, from Train to its end",
    "race",
    "device",
    "seconds",
    "frames delivered",
    "longest frame",
  );
  for (const [name, lesson] of [
    ["three models on rooms", "dist/learn.html"],
    ["four orders on sentences", "dist/order.html"],
  ]) {
    row(name, "desktop", ...(await inNewPage(browser, lesson, (page) => watch(page, 1))));
    row(
      name,
      "phone",
      ...(await inNewPage(browser, lesson, (page) => watch(page, SLOWDOWN), PHONE)),
    );
  }
}
