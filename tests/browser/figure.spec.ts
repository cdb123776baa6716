// The main figure: mouse, keys, touch, and the JavaScript interface.

import { cpSync, mkdirSync, readFileSync } from "node:fs";
import {
  clickPoint,
  DARK_ACCENT,
  drag,
  dropFile,
  expect,
  expectClose,
  fileUrl,
  findColour,
  fixture,
  markAfter,
  open,
  openAlone,
  openDataControls,
  panel,
  picture,
  plot,
  repository,
  set,
  settle,
  shareOf,
  snapshot,
  swipe,
  test,
} from "./support";

const PANELS = ["cloud", "heatmap", "row", "output"];
const matmul = (rows, w) =>
  rows.map((h) => w[0].map((_, c) => h.reduce((sum, x, r) => sum + x * w[r][c], 0)));

for (const path of ["index.html", "dist/index.html"]) {
  test(`${path} opens from disk on a leg, and one click shows another summary`, async ({
    page,
  }) => {
    const figure = await open(page, fileUrl(path));
    await expect(page.locator("#unbuilt")).toBeHidden();
    const leg = await snapshot(figure);
    expect([leg.labels[leg.query - 1], leg.settings.temperature]).toEqual(["leg", 1]);
    expect(shareOf(leg, "leg")).toBeGreaterThan(0.9);
    const low = await findColour(figure, "cloud");

    await figure.getByRole("button", { name: "back" }).click();
    await settle(figure);
    const back = await snapshot(figure);
    expect(shareOf(back, "back")).toBeGreaterThan(0.9);
    expect(back.output[2] - leg.output[2]).toBeGreaterThan(1);
    expect(low.y - (await findColour(figure, "cloud")).y).toBeGreaterThan(100);
    await expect(panel(figure, "output")).toContainText(`${back.output[2].toFixed(2)})`);
  });
}

test("before a build, index.html says what to run", async ({ page }, info) => {
  mkdirSync(info.outputPath("www"), { recursive: true });
  for (const path of ["index.html", "www"])
    cpSync(`${repository}/${path}`, info.outputPath(path), { recursive: true });
  await page.goto(fileUrl(info.outputPath("index.html")));
  await expect(page.getByText("make serve").first()).toBeVisible();
});

test("the snapshot follows the formula", async ({ page, site }) => {
  const state = await snapshot(await openAlone(page, site, "query=90 temperature=0.5 shuffle=4"));
  const [q, k, v] = [state.wq, state.wk, state.wv].map((w) => matmul(state.features, w));
  const query = q[state.ids.indexOf(90)];
  const scores = k.map((key) => key.reduce((sum, x, r) => sum + x * query[r], 0) / 2);
  const omega = scores.map((score) => Math.exp(score / 0.5));
  const weights = omega.map((x) => x / omega.reduce((a, b) => a + b));
  expectClose(state.scores, scores);
  expectClose(state.weights, weights);
  expectClose(state.output, matmul([weights], v)[0]);
});

test("the mouse picks, turns and marks", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("attentionchange", (event) =>
      heard.push(event.detail.settings.query),
    );
  });
  await clickPoint(figure, "cloud", 121);
  await clickPoint(figure, "heatmap", 60);
  expect(await page.evaluate(() => heard)).toEqual([121, 60]);

  await plot(figure, "cloud").hover(await markAfter(figure, "cloud", { query: 121 }));
  for (const name of PANELS) await expect(panel(figure, name).locator(".mark")).toHaveCount(1);

  const before = await picture(figure, "cloud");
  await drag(page, plot(figure, "cloud"), 80, 10);
  await expect.poll(() => picture(figure, "cloud")).not.toBe(before);
  expect((await snapshot(figure)).settings).toMatchObject({ query: 60, yaw: -8, pitch: 23 });
});

test("keys and native controls pick, and the slider has true ends", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await plot(figure, "heatmap").press("ArrowDown");
  await expect(figure.locator("[name=query]")).toHaveValue("4");
  await figure.locator("[name=query]").fill("61");
  const slider = figure.locator("[name=temperature]");
  await slider.press("End");
  expectClose((await snapshot(figure)).weights, Array(127).fill(1 / 127));
  await slider.press("Home");
  const cold = await snapshot(figure);
  expect([cold.query, cold.settings.temperature, Math.max(...cold.weights)]).toEqual([61, 0, 1]);
  await slider.click();
  expect((await snapshot(figure)).settings.temperature).toBe(1);
});

test("a bad value rejects and changes nothing", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const before = await snapshot(figure);
  await expect(set(figure, { temperature: 2, query: 500 })).rejects.toThrow("points 1 to 127");
  await expect(set(figure, { temperature: Number.NaN })).rejects.toThrow("temperature");
  expect(await snapshot(figure)).toEqual(before);
  await set(figure, before.settings);
  expect(await snapshot(figure)).toEqual(before);
});

test("PointAttention.attention computes, and throws the cause", async ({ page, site }) => {
  await openAlone(page, site);
  const attend = (changes) =>
    page.evaluate((changes) => {
      const input = { q: [1], k: [0, Math.LN2, 0], v: [10, 20, 40], dk: 1, dv: 1, ...changes };
      for (const name of "qkv") input[name] = Float32Array.from(input[name]);
      return [...PointAttention.attention(input)];
    }, changes);
  expectClose(await attend({}), [22.5], 1e-5);
  expect(await attend({ temperature: 0 })).toEqual([20]);
  for (const [changes, cause] of [
    [{ dk: 2 }, "wrong shape"],
    [{ dv: -1 }, "dv must be"],
    [{ k: [], v: [] }, "no keys"],
    [{ v: [1, Number.NaN, 3] }, "V must be finite"],
    [{ q: [1e30], k: [1e30, 0, 0] }, "scores overflow"],
    [{ temperature: -1 }, "temperature"],
    [{ q: Array(70000).fill(0), k: [0], v: Array(70000).fill(0), dv: 70000 }, "too large"],
  ]) {
    await expect(attend(changes)).rejects.toThrow(cause);
  }
});

test("a chosen or dropped file replaces the shape; an unreadable one leaves it", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await openDataControls(figure);
  const chooser = page.waitForEvent("filechooser");
  await figure.getByRole("button", { name: "Open a file" }).click();
  await (await chooser).setFiles(fixture("clouds/off_glued_header.off"));
  await expect(figure.locator("[name=points]")).toHaveValue("1024");
  const drop = (text) => dropFile(page, figure, "<b>scan.xyz", text);
  await drop("0 0 0\n0 0 4\n");
  await expect(figure.locator("[name=points]")).toHaveValue("2");
  await drop("1 2 3\n4 five 6\n7 8 9");
  await expect(figure.getByRole("alert")).toContainText("<b>scan.xyz: line 2 has “five”");
  expect((await snapshot(figure)).points.flat()).toEqual([0, 0, -1, 0, 0, 1]);
});

test("the controls and all panels are in view at 1280×800", async ({ page, site }) => {
  const figure = await open(page, site.url);
  for (const part of await figure.locator("[data-panel], [data-control]:visible").all()) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("language comes from lang, else the page, else the browser", async ({ page, site }) => {
  const figure = await open(page, site.url);
  await expect(figure).toContainText("Who asks?");
  await page.locator("#language").click();
  for (const term of ["詢問者", "參考比例", "溫度", "加權輸出"])
    await expect(figure).toContainText(term);
  await set(figure, { lang: "en" });
  await expect(figure).toContainText("Who asks?");
});

for (const deviceScaleFactor of [1, 1.5, 2]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}, dark, in Chinese, 320 px wide`, () => {
    test.use({
      deviceScaleFactor,
      colorScheme: "dark",
      locale: "zh-TW",
      viewport: { width: 320, height: 640 },
    });
    test("canvases are sharp and nothing overflows", async ({ page, site }) => {
      const figure = await open(page, site.url);
      await expect(figure).toContainText("誰在問");
      for (const name of PANELS) {
        const canvas = panel(figure, name).locator("canvas");
        const [pixels, css] = await canvas.evaluate((it) => [
          it.width,
          it.getBoundingClientRect().width,
        ]);
        expect(pixels).toBeCloseTo(css * deviceScaleFactor, 1);
        expect((await findColour(figure, name, DARK_ACCENT)).count).toBeGreaterThan(3);
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    });
  });
}

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });
  test("a tap picks, a sideways swipe turns, an upward one scrolls", async ({ page, site }) => {
    const figure = await open(page, site.url);
    await plot(figure, "cloud").tap(await markAfter(figure, "cloud", { query: 121 }));
    await swipe(page, plot(figure, "cloud"), 80, 0);
    expect((await snapshot(figure)).settings).toMatchObject({ query: 121, yaw: -8 });
    await swipe(page, plot(figure, "cloud"), 0, -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(80);
    expect((await snapshot(figure)).settings).toMatchObject({ query: 121, yaw: -8, pitch: 18 });
  });
});

test("every control can stand beside every scene", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const markup = readFileSync(`${repository}/www/element/figure.html`, "utf8");
  const controls = [...new Set(markup.match(/(?<=data-control=")\w+/g))];
  await set(figure, { controls });
  const scenes = await figure
    .locator("[name=scene] option:enabled")
    .evaluateAll((options) => options.map((it) => it.value));
  expect(scenes).toContain("sentence");
  for (const scene of scenes) {
    await set(figure, { scene });
    await expect(figure.locator("[name=scene]")).toHaveValue(scene);
  }
  await set(figure, { scene: "chair", weighting: "signed" });
  await expect(figure.locator("#definition")).toContainText("at ∞ all are 0");
});
