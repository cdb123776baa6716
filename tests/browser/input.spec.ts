// What a reader does is never lost, misread or undone. Real keys, mouse and touch throughout.

import {
  chooseFiles,
  enter,
  errors,
  expect,
  expectClose,
  findColour,
  goToSection,
  markAfter,
  open,
  openAlone,
  openDataControls,
  openSection,
  panel,
  plot,
  readyFigure,
  set,
  settings,
  settle,
  snapshot,
  swipe,
  test,
  textFile,
  xyzRows,
} from "./support";
import { waitUntilStill } from "./waiting";

async function choose(figure, text) {
  await chooseFiles(figure, textFile("scan.xyz", text));
  await settle(figure);
}

test.describe("typing", () => {
  test("can be escaped on a page that echoes each change", async ({ page, site }) => {
    const figure = await openAlone(page, site, "temperature=0.05");
    await figure.evaluate((it) =>
      it.addEventListener("attentionchange", ({ detail: { settings } }) => {
        it.setAttribute("temperature", settings.temperature);
        it.set({ temperature: settings.temperature });
      }),
    );
    await figure.locator("input[data-sets=temperature]").fill("25");
    expect((await settings(figure)).temperature).toBe(25);
    await page.keyboard.press("Escape");
    expect((await settings(figure)).temperature).toBe(0.05);
  });

  test("a refused or escaped entry changes nothing", async ({ page, site }) => {
    const figure = await openAlone(page, site, "query=117");
    const field = figure.locator("[name=query]");
    await enter(field, "200");
    await expect(figure.getByRole("alert")).toContainText(/Query cannot be “200”.*1 to 127/);
    await expect(field).toHaveValue("117");
    await field.press("Backspace");
    await field.press("Escape");
    await expect(field).toHaveValue("117");
    await field.press("ArrowUp");
    expect((await settings(figure)).query).toBe(118);
    await enter(field, "１７");
    expect((await settings(figure)).query).toBe(17);
  });

  test("numbers are read as people write them, and are not rounded", async ({ page, site }) => {
    const figure = await openAlone(page, site, "scene=three panels=hand controls=temperature");
    const [score, t] = [
      figure.getByLabel("score 1"),
      figure.locator("input[data-sets=temperature]"),
    ];
    for (const [typed, value] of [
      ["1/2", 0.5],
      ["-ln 2", -Math.LN2],
      ["０。２５", 0.25],
      ["123456", 123456],
      ["0,5", 0.5],
    ]) {
      await enter(score, typed);
      expect((await snapshot(figure)).scores[0]).toBe(value);
      if (value > 1) await expect(score).toHaveValue(typed);
    }
    await enter(t, "0,5");
    await enter(t, "1,000");
    await expect(figure.getByRole("alert")).toContainText("ambiguous");
    expect((await settings(figure)).temperature).toBe(0.5);
    for (const key of [1, 2, 3]) await enter(figure.getByLabel(`value ${key}`), "0.0002");
    await expect(figure.getByRole("status")).toContainText("output: 0.0002");
    await expect(figure).toContainText("log also means ln");
  });

  test("a click selects a number, and a second one places the caret", async ({ page, site }) => {
    const figure = await openAlone(page, site, "query=10");
    const field = figure.locator("[name=query]");
    await field.click();
    await page.keyboard.type("5\n");
    expect((await settings(figure)).query).toBe(5);
    await field.click({ position: { x: 2, y: 10 } });
    await page.keyboard.type("1\n");
    expect((await settings(figure)).query).toBe(15);
  });

  test("a message moves nothing between a press and its release", async ({ page, site }) => {
    const figure = await openAlone(page, site);
    const place = await markAfter(figure, "cloud", { query: 17 });
    await figure.locator("[name=query]").fill("");
    await plot(figure, "cloud").click({ ...place, delay: 100 });
    expect((await settings(figure)).query).toBe(17);
  });
});

test.describe("on a phone", () => {
  test.use({
    hasTouch: true,
    isMobile: true,
    locale: "zh-TW",
    viewport: { width: 360, height: 640 },
  });

  test("a message and its field are in view, under a bar that stays small", async ({
    page,
    site,
  }) => {
    const labelled = xyzRows(60)
      .split("\n")
      .map((row, i) => `${row.replaceAll(" ", ",")},a rather long label ${i % 6}`);
    const figure = await openAlone(
      page,
      site,
      "lang=zh-TW",
      `<pre data-cloud>x,y,z,label\n${labelled.join("\n")}</pre>`,
    );
    expect((await figure.locator(".lead").boundingBox()).height).toBeLessThan(110);
    const field = figure.locator("[name=points]");
    await enter(field, "0");
    await expect(figure.getByRole("alert")).toContainText("「點數」不能是「0」");
    for (const it of [field, figure.getByRole("alert")])
      await expect(it).toBeInViewport({ ratio: 1 });
    const { temperature } = await settings(figure);
    await enter(figure.locator("[name=query]"), "200");
    await figure.getByRole("alert").tap();
    await expect(figure.getByRole("alert")).toBeHidden();
    expect((await settings(figure)).temperature).toBe(temperature);
    await enter(field, "9");
    await figure.getByRole("button", { name: "自動" }).tap();
    await figure.getByRole("button", { name: "∞" }).tap();
    expect(await settings(figure)).toMatchObject({ points: "auto", temperature: "inf" });
  });

  test("a tap selects a number, so that typing replaces it", async ({ page, site }) => {
    const figure = await openAlone(page, site, "temperature=inf scene=three panels=hand");
    await figure.locator("input[data-sets=temperature]").tap();
    await page.keyboard.type("0\n");
    expect((await settings(figure)).temperature).toBe(0);
    await figure.getByLabel(/^(score|分數) 1/).tap();
    await page.keyboard.type("½\n");
    expect((await snapshot(figure)).scores[0]).toBe(0.5);
  });

  test("a scroll that starts on the slider leaves T alone, and a slide changes it", async ({
    page,
    site,
  }) => {
    const figure = await open(page, site.url);
    const slider = figure.locator("[name=temperature]");
    await enter(figure.locator("input[data-sets=temperature]"), "20");
    await swipe(page, slider, 0, -100);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(40);
    expect((await settings(figure)).temperature).toBe(20);
    await expect(slider).toHaveValue("26");
    await waitUntilStill(figure);
    await swipe(page, slider, -40, 0);
    await expect.poll(async () => (await settings(figure)).temperature).toBeLessThan(1);
  });
});

test.describe("no hidden state", () => {
  test("a tap on the worked example's discs changes nothing", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "by-hand");
    const { width, height } = await plot(figure, "hand").boundingBox();
    await plot(figure, "hand").click({
      position: { x: 16 + (width - 32) * 0.366, y: height - 100 },
    });
    expect((await snapshot(figure)).output).toEqual([22.5]);
  });

  test("Points and Up stay with their file, and the chair comes back as it was", async ({
    page,
    site,
  }) => {
    const figure = await openAlone(page, site);
    const chairNotes = await panel(figure, "row").textContent();
    await choose(figure, xyzRows(300));
    await enter(figure.locator("[name=query]"), "33");
    await figure.locator("[name=up]").selectOption("y");
    expect((await settings(figure)).query).toBe(33);
    await enter(figure.locator("[name=points]"), "200");
    await choose(figure, xyzRows(250));
    expect(await settings(figure)).toMatchObject({ points: "auto", up: "z" });
    await enter(figure.locator("[name=points]"), "200");
    await figure.locator("[name=scene]").selectOption("chair");
    await expect(panel(figure, "row")).toHaveText(chairNotes);
  });

  test("the paste box keeps its rows through a switch of language and a second paste", async ({
    page,
    site,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const figure = await open(page, site.url);
    await openDataControls(figure);
    await figure.getByRole("button", { name: "Paste" }).click();
    await page.keyboard.type(`${xyzRows(4)}\n`);
    await page.locator("#language").click();
    await page.evaluate(() => navigator.clipboard.writeText("9 9 9\n8 1 2\n"));
    await figure.locator("textarea").press("ControlOrMeta+End");
    await page.keyboard.press("ControlOrMeta+v");
    await expect.poll(async () => (await snapshot(figure)).ids.length).toBe(6);
  });

  test("a reload keeps T, and says that the file is gone", async ({ page, site }) => {
    await choose(await open(page, site.url), xyzRows(300));
    await enter(page.locator("#main [name=query]"), "250");
    await enter(page.locator("#main input[data-sets=temperature]"), "3");
    await expect(page).toHaveURL(/temperature=3/);
    await page.reload();
    expect((await settings(await readyFigure(page))).temperature).toBe(3);
    await expect(page.getByText("open it again")).toBeVisible();
    await choose(await readyFigure(page), xyzRows(9));
    await expect(page.getByText("open it again")).toBeHidden();
    await page.reload();
    await expect(page.getByText("open it again")).toBeVisible();
    await expect(errors(page)).toHaveCount(0);
  });
});

test.describe("words match the numbers", () => {
  test("a distance from the menu gives equal scores and unequal weights", async ({
    page,
    site,
  }) => {
    const { figure, button } = await openSection(page, site, "mutual");
    await set(figure, { controls: "score" });
    await figure.locator("[name=score]").selectOption("distance");
    await expect(figure).toContainText("the two scores are equal");
    const [there, back] = await figure.locator(".lit td").allTextContents();
    expect(Math.abs(there - back)).toBeGreaterThan(0.04);
    await figure.locator("[name=score]").selectOption("dot");
    await button("T = ∞").click();
    await expect(figure).toContainText("Numerators: equal");
  });

  test("the worked example's rows add and multiply up", async ({ page, site }) => {
    const figure = await openAlone(page, site, "scene=three panels=hand weighting=signed");
    const cells = (name) => figure.getByRole("row", { name }).locator("td");
    await expect(cells(/^ω/)).toHaveText(["0", "0.693", "0", "0.693"]);
    await set(figure, { weighting: null, shuffle: 1, forget: "values" });
    const [weights, values, products] = await Promise.all(
      [/^weight \d/, /^value read/, /^weight ×/].map((it) => cells(it).allTextContents()),
    );
    expectClose(
      products.slice(0, 3),
      [0, 1, 2].map((j) => weights[j] * values[j]),
    );
  });

  test("keys do what their labels say, and a fourth head cannot be ticked", async ({
    page,
    site,
  }) => {
    const figure = await open(page, site.url);
    for (const name of ["heatmap", "row"])
      await expect(plot(figure, name)).not.toHaveAccessibleName(/Shift/);
    await expect(plot(figure, "cloud")).toHaveAccessibleName(/Shift/);
    const before = await findColour(figure, "cloud");
    await plot(figure, "cloud").press("ArrowUp");
    await expect.poll(async () => (await findColour(figure, "cloud")).y).toBeLessThan(before.y - 3);
    const heads = (await goToSection(page, "heads")).figure;
    await set(heads, { controls: "heads" });
    await expect(heads.getByLabel("random")).toBeDisabled();
    await heads.getByLabel("mirror").uncheck();
    await heads.getByLabel("random").check();
    expect((await settings(heads)).heads).toBe("height,nearby,random");
  });
});

test.describe("extreme input never crashes the module", () => {
  test.use({ deviceScaleFactor: 2 });

  test("with a plot a million pixels tall", async ({ page, site }) => {
    const figure = await openAlone(page, site, 'points=1000 style="--pa-plot-height: 1000000px"');
    expect((await snapshot(figure)).ids).toHaveLength(1000);
  });

  test("with more keys than the exact path has room for", async ({ page, site }) => {
    const figure = await openAlone(page, site);
    const outcome = await page.evaluate(() => {
      const [q, k] = [64, 2_200_000 * 64].map((length) => new Float32Array(length).fill(1));
      try {
        return String(PointAttention.attention({ q, k, v: k, dk: 64, dv: 64, temperature: 0 })[0]);
      } catch (error) {
        return error.message;
      }
    });
    expect(outcome).toMatch(/^1$|too large for memory/);
    await set(figure, { query: 5 });
  });

  test("with seventy overlapping loads of 60 MB", async ({ page, site }) => {
    const figure = await openAlone(page, site);
    await figure.evaluate(async (element) => {
      const bytes = new TextEncoder().encode(
        "0.123456789 0.123456789 1.123456789\n".repeat(1_700_000),
      );
      const loads = [];
      for (let i = 0; i < 70; i++) {
        loads.push(element.load(bytes));
        if (i % 2) await null;
      }
      await Promise.all([...loads, element.load("0 0 0\n1 2 3")]);
    });
    expect((await snapshot(figure)).ids).toEqual([1, 2]);
  });
});
