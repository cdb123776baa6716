import { writeFileSync } from "node:fs";
import { expect, expectClose, open, settle, shareOf, snapshot, test } from "../support";
import { withBrowser } from "./webdriver";

const FIGURE =
  'const figure = document.querySelector("point-attention"), root = figure.shadowRoot;';

for (const name of ["Firefox", "WebKit"]) {
  test(`the main flow works in ${name}`, ({ site }, info) =>
    withBrowser(name, async (call) => {
      const evaluate = (code) =>
        call("/execute/sync", { script: `${FIGURE} return ${code}`, args: [] });
      const state = () => evaluate("figure.set({}).then(() => figure.snapshot())");
      const mouse = async (selector, ...moves) => {
        const box = await evaluate(
          `root.querySelector('${selector}').getBoundingClientRect().toJSON()`,
        );
        const to = (dx) => ({
          type: "pointerMove",
          x: Math.round(box.x + box.width / 2 + dx),
          y: Math.round(box.y + box.height / 2),
        });
        const actions = [
          to(0),
          { type: "pointerDown", button: 0 },
          ...moves.map(to),
          { type: "pointerUp", button: 0 },
        ];
        await call("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      };
      await call("/url", { url: `${site.url}index.html` });
      expectClose((await state()).output, [-0.058054, -0.138053, -0.837839], 1e-6);

      await mouse(".picks button:last-child");
      await expect.poll(async () => shareOf(await state(), "back")).toBeGreaterThan(0.9);
      await mouse("[data-panel=heatmap] .plot");
      await expect.poll(async () => shareOf(await state(), "seat")).toBeGreaterThan(0.5);
      const { query } = await state();
      const arrowDown = ["keyDown", "keyUp"].map((type) => ({ type, value: "\uE015" }));
      await call("/actions", { actions: [{ type: "key", id: "keys", actions: arrowDown }] });
      await mouse("[data-panel=cloud] .plot", 20, 40);
      await expect
        .poll(async () => (await state()).settings)
        .toMatchObject({ query: query + 1, yaw: 12 });
      await mouse("[name=temperature]", 40, 260);
      await expect.poll(async () => (await state()).settings.temperature).toBe("inf");

      const painted = `[...root.querySelectorAll("canvas")].map((it) => it.getContext("2d").getImageData(0, 0, it.width, it.height).data.filter(Boolean).length > 2000)`;
      expect(await evaluate(painted)).toEqual([true, true, true, true]);
      writeFileSync(
        info.outputPath(`${name}.png`),
        await call("/screenshot", undefined, "GET"),
        "base64",
      );
      expect(
        await evaluate(`figure.load("0 0 0\\n1 1 1").then(() => figure.snapshot().ids)`),
      ).toEqual([1, 2]);
    }));
}

test("a training link gives the same predictions in all three browsers", async ({ page, site }) => {
  const url = `${site.url}embed.html?scene=room&room=4&model=attention&seed=3&trained=2000`;
  const figure = await open(page, url);
  await settle(figure);
  const { learning } = await snapshot(figure);
  expect(learning.accuracy).toBeGreaterThan(0.9);
  for (const name of ["Firefox", "WebKit"]) {
    await withBrowser(name, async (call) => {
      await call("/url", { url });
      const script = `${FIGURE} return figure.set({}).then(() => figure.snapshot().learning)`;
      const theirs = await call("/execute/sync", { script, args: [] });
      expect(theirs.predictions, name).toEqual(learning.predictions);
      expectClose([theirs.accuracy, theirs.loss], [learning.accuracy, learning.loss]);
    });
  }
});
