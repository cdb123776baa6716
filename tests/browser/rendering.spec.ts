// What the figure does and does not do in a frame. How fast it does it is for `make bench`.

import { drag, expect, openAlone, panel, plot, set, snapshot, test } from "./support";
import { trackTasks, waitUntilIdle } from "./waiting";

test.beforeEach(async ({ page }) => {
  await trackTasks(page);
  await page.addInitScript(() => {
    window.counts = { frames: 0, paints: {} };
    const { requestAnimationFrame } = window;
    window.requestAnimationFrame = (callback) => {
      counts.frames++;
      return requestAnimationFrame(callback);
    };
    const { clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      counts.paints[this.canvas.closest("[data-panel]").dataset.panel] = true;
      clearRect.apply(this, area);
    };
  });
});

/** How many frames an action asks for, and which panels it repaints. */
async function countsDuring(figure, act) {
  await waitUntilIdle(figure);
  await figure.evaluate(() => Object.assign(counts, { frames: 0, paints: {} }));
  await act();
  await waitUntilIdle(figure);
  return figure.evaluate(() => counts);
}

test("idling and hovering use no frames and paint nothing", async ({ page, site }) => {
  const figure = await openAlone(page, site, "points=2048");
  const box = await plot(figure, "heatmap").boundingBox();
  const hover = () => page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 20 });
  expect(await countsDuring(figure, hover)).toEqual({ frames: 0, paints: {} });
  await expect(figure.locator(".mark")).toHaveCount(4);
});

test("turning repaints only the shapes", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  expect((await countsDuring(figure, () => set(figure, { yaw: 5 }))).paints).toEqual({
    cloud: true,
    output: true,
  });
});

test("at 100,000 points the output is exact at once, and the heatmap is marked until it is", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site, "points=100000");
  const atOnce = await figure.evaluate((element) => {
    element.set({ temperature: 0 });
    const stale = [...element.shadowRoot.querySelectorAll("[data-stale]")].map(
      (it) => it.dataset.panel,
    );
    return { stale, total: element.shadowRoot.querySelector(".lit").textContent };
  });
  expect(atOnce.stale).toEqual(["heatmap"]);
  await expect(figure.locator("[data-stale]")).toHaveCount(0);
  const z = await figure.evaluate((element) => element.snapshot().output[2]);
  expect(atOnce.total).toContain(`−${(-z).toFixed(2)})`);
});

test("a small heatmap never blinks out of date, however slow the machine", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site, "points=2048");
  const marked = await figure.evaluate((element) => {
    // Every step of work then seems to use up the frame.
    let now = performance.now();
    performance.now = () => (now += 50);
    element.set({ temperature: 2 });
    return element.shadowRoot.querySelectorAll("[data-stale]").length;
  });
  expect(marked).toBe(0);
});

test("all of Y for a large cloud waits to be asked, shows progress and can be cancelled", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site, "points=100000 panels=outputs");
  await figure.getByRole("button", { name: "Compute all outputs" }).click();
  await expect.poll(() => figure.locator("progress").evaluate((it) => it.value)).toBeGreaterThan(0);
  await figure.getByRole("button", { name: "Cancel" }).click();
  await waitUntilIdle(figure);
  await expect(figure.getByRole("button", { name: "Compute all outputs" })).toBeVisible();
  await expect(panel(figure, "outputs")).not.toContainText("Their spread");

  await set(figure, { points: 3000, temperature: "inf" });
  await figure.getByRole("button", { name: "Compute all outputs" }).click();
  await expect(panel(figure, "outputs")).toContainText("is 0.000");
  expect((await snapshot(figure)).ids).toHaveLength(3000);
});

test("a drag of the slider resizes no canvas, parses no HTML, and ends on the right numbers", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await drag(page, figure.locator("[name=temperature]"), 20, 0);
  await page.evaluate(() => {
    window.writes = [];
    for (const [{ prototype }, name] of [
      [HTMLCanvasElement, "width"],
      [Element, "innerHTML"],
    ]) {
      const { set } = Object.getOwnPropertyDescriptor(prototype, name);
      Object.defineProperty(prototype, name, {
        set(value) {
          writes.push(name);
          set.call(this, value);
        },
      });
    }
  });
  await drag(page, figure.locator("[name=temperature]"), 120, 0);
  const { output, settings } = await snapshot(figure);
  expect(settings.temperature).toBeGreaterThan(5);
  await expect(figure.locator(".lit")).toContainText(`${Math.abs(output[2]).toFixed(2)})`);
  expect(await page.evaluate(() => writes)).toEqual([]);
});
