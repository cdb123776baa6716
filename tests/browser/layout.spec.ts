// The figure on a phone, and at any font size.

import {
  clickPoint,
  clippedText,
  drawFigureAbove,
  expect,
  FULLY,
  findColour,
  open,
  openAlone,
  openSection,
  panel,
  plot,
  readyFigure,
  set,
  settle,
  snapshot,
  swipe,
  test,
} from "./support";
import { waitUntilStill } from "./waiting";

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });

  for (const [width, height] of [
    [390, 720],
    [720, 390],
    [844, 390],
  ]) {
    test(`the controls, the shape, the row and the output share ${width} × ${height}`, async ({
      page,
      site,
    }) => {
      await page.setViewportSize({ width, height });
      const figure = await open(page, site.url);
      for (const part of [
        figure.locator(".lead"),
        ...["cloud", "row", "output"].map((it) => plot(figure, it)),
      ])
        await expect(part).toBeInViewport(FULLY);
    });
  }

  for (const step of ["queries", "all"]) {
    test(`with step=${step}, A is in view while W_Q is edited`, async ({ page, site }) => {
      const figure = await openAlone(page, site, `scene=few panels=steps step=${step}`);
      const field = figure.getByLabel("W_Q, row 1, column 4");
      await field.evaluate((it) => it.scrollIntoView({ block: "center" }));
      await field.tap();
      await expect(plot(figure, "steps")).toBeInViewport(FULLY);
    });

    test(`with step=${step}, A stays beside W_Q in landscape`, async ({ page, site }) => {
      for (const [width, height] of [
        [667, 375],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        const figure = await openAlone(page, site, `scene=few panels=steps step=${step}`);
        const field = figure.getByLabel("W_Q, row 1, column 4");
        await field.evaluate((it) => it.scrollIntoView({ block: "end" }));
        await field.tap();
        // All but the blank margin under the lower shape.
        await expect(plot(figure, "steps")).toBeInViewport({ ratio: 0.95 });
        expect(await clippedText(page)).toEqual([]);
      }
    });
  }

  for (const [step, pinned] of [
    ["all", ".stage"],
    ["scores", ".lead"],
  ]) {
    test(`the focus comes out from under the pinned ${pinned}`, async ({ page, site }) => {
      const figure = await openAlone(
        page,
        site,
        `scene=few panels=steps,heatmap,cloud step=${step}`,
      );
      const tab = (value) => figure.locator(`.tabs [value=${value}]`);
      await tab("keys").focus();
      await figure.locator(".tabs").evaluate((it) => it.scrollIntoView());
      await page.keyboard.press("Tab");
      const { y, height } = await figure.locator(pinned).first().boundingBox();
      expect((await tab("values").boundingBox()).y).toBeGreaterThan(y + height);
    });
  }

  test("a finger drags the arrow upwards without scrolling the page", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "travel");
    await drawFigureAbove(figure);
    await waitUntilStill(figure);
    const scrolled = await page.evaluate(() => scrollY);
    await swipe(page, figure.locator("[data-panel=plane] .handle"), 0, -80);
    expect((await snapshot(figure)).q[1]).toBeGreaterThan(1);
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  });
});

for (const [width, locale] of [
  [320, "en"],
  [320, "zh-TW"],
  [720, "en"],
]) {
  test.describe(() => {
    test.use({ locale, hasTouch: true, viewport: { width, height: 720 } });
    test(`no digit is hidden at ${width} px in ${locale}, in a wide font`, async ({
      page,
      site,
    }) => {
      for (const path of ["order.html", "learn.html", "index.html"]) {
        await open(page, site.url + path);
        await page.addStyleTag({ content: ":root { --pa-font: 'DejaVu Sans', Verdana }" });
        for (const figure of await page.locator("point-attention").all()) await settle(figure);
        expect(await clippedText(page)).toEqual([]);
      }
      const steps = page.locator("#steps point-attention");
      for (const changes of [
        { step: "all", temperature: 0.5 },
        { scene: "chair", points: 12, rule: "random" },
      ]) {
        await set(steps, changes);
        expect(await clippedText(page)).toEqual([]);
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });

    test(`a field holds all its digits at ${width} px in ${locale}`, async ({ page, site }) => {
      const figure = await openAlone(
        page,
        site,
        `scene=room model=mean controls=temperature,room,seed,shuffle style="--pa-font:'DejaVu Sans'"`,
      );
      const slider = figure.locator("[name=temperature]");
      const before = await slider.boundingBox();
      for (let step = 0; step < 3; step++) await slider.press("PageDown");
      await expect(figure.locator("[data-sets=temperature]")).toHaveValue(/^0\.0\d\d$/);
      expect(await clippedText(page)).toEqual([]);
      expect(await slider.boundingBox()).toEqual(before);
      for (const field of await figure.locator(".bar input[type=text]").all()) {
        await field.fill("4294967295");
        expect(await clippedText(page)).toEqual([]);
        await field.press("Enter");
      }
      await settle(figure);
      expect(await clippedText(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });

    test(`a typed T moves nothing under a finger at ${width} px in ${locale}`, async ({
      page,
      site,
    }) => {
      const figure = await openAlone(page, site);
      const field = figure.locator("[data-sets=temperature]");
      const slider = figure.locator("[name=temperature]");
      for (const typed of ["1/3", "ln 2", "0.0001", "1e−7"]) {
        await field.fill(typed);
        const before = await slider.boundingBox();
        await field.press("Enter");
        await settle(figure);
        await expect(figure.getByRole("alert")).toBeHidden();
        await expect(field).toHaveValue(typed);
        await slider.tap();
        await expect(field).toHaveValue("1");
        expect(await slider.boundingBox()).toEqual(before);
      }
    });
  });
}

test("marks grow with the font, and are still picked where they are drawn", async ({
  page,
  site,
}) => {
  const ring = async (size) => {
    const figure = await openAlone(
      page,
      site,
      `panels=cloud style="font-size: ${size}px; width: 30em"`,
    );
    await clickPoint(figure, "cloud", 121);
    expect((await snapshot(figure)).query).toBe(121);
    await settle(figure);
    return (await findColour(figure, "cloud")).count;
  };
  expect((await ring(32)) / (await ring(16))).toBeGreaterThan(3.5);
});

test("the lesson brings its own math font, defines T once, and leads on", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  expect(
    await page.evaluate(async () => [...(await document.fonts.ready)].map((it) => it.status)),
  ).toEqual(["loaded"]);
  const heights = await page
    .locator("#steps .formulas")
    .evaluate((it) =>
      ["mo + mfrac", "mrow > mo"].map(
        (part) => it.querySelector(part).getBoundingClientRect().height,
      ),
    );
  expect(heights[1]).toBeGreaterThan(0.9 * heights[0]);
  expect(await (await page.request.get(`${site.url}math-LICENSE.txt`)).text()).toContain(
    "Open Font License",
  );
  await readyFigure(page, "#heads point-attention");
  await expect(page.getByText("Scores are divided by T: near").locator("visible=true")).toHaveCount(
    1,
  );
  await page.getByRole("navigation", { name: "Contents" }).getByText("Several heads").click();
  await expect(panel(page.locator("#heads"), "heads")).toBeInViewport();
  await page.locator(".onward a").first().click();
  await expect(page).toHaveURL(/learn.html/);
});

test("a checkbox grows with the font", async ({ page, site }) => {
  const figure = await openAlone(page, site, "panels=heads controls=heads style=font-size:40px");
  expect((await figure.getByLabel("mirror").boundingBox()).width).toBeGreaterThan(40);
});

test("the slider's focus shows, and keeps off its labels", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const [slider, labels] = [figure.getByRole("slider").first(), figure.locator(".ends").first()];
  const shots = async () => [await slider.screenshot(), await labels.screenshot()];
  const before = await shots();
  await slider.press("Shift");
  const after = await shots();
  expect(after.map((shot, i) => shot.equals(before[i]))).toEqual([false, true]);
});

test("no line breaks inside a compared output, on a phone or a tablet", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "one-each");
  await pressTry("Max pool");
  const linesOf = (cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    return text.getClientRects().length;
  };
  const cell = panel(figure, "compare").getByRole("cell").first();
  for (let width = 360; width <= 900; width += 20) {
    await page.setViewportSize({ width, height: 900 });
    await settle(figure);
    expect(await cell.evaluate(linesOf), `at ${width} px`).toBe(1);
  }
});
