// A figure that is given a height, by an iframe or by full screen, fills it.

import {
  clippedText,
  drawFigureAbove,
  enter,
  expect,
  FULLY,
  open,
  openAlone,
  openFramed,
  openSection,
  settings,
  settle,
  snapshot,
  test,
  unfold,
} from "./support";
import { waitUntilStill } from "./waiting";

test.use({ viewport: { width: 1920, height: 1080 } });

const fontSize = (figure) =>
  figure.locator(".figure").evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));

async function expectFilled(figure, height) {
  await expect
    .poll(() =>
      figure
        .locator(".figure")
        .evaluate((it) => [
          it.offsetHeight,
          it.scrollHeight <= it.offsetHeight && !it.hasAttribute("data-scrolls"),
        ]),
    )
    .toEqual([height, true]);
}

for (const [path, locale, smallest] of [
  ["index.html", "en", 20],
  ["index.html", "zh-TW", 20],
  ["learn.html", "en", 18],
  ["learn.html", "zh-TW", 18],
]) {
  test(`every figure of ${path} in ${locale} fills the screen`, async ({ page, site }) => {
    await open(page, `${site.url}${path}?lang=${locale}`);
    await expect(page.locator("html")).toHaveAttribute("lang", locale);
    await unfold(page);
    for (const figure of await page.locator("point-attention").all()) {
      await settle(figure);
      await figure.locator(".enlarge").click();
      await expectFilled(figure, 1080);
      expect(await fontSize(figure)).toBeGreaterThan(smallest);
      await page.evaluate(() => document.exitFullscreen());
    }
  });
}

for (const [width, height, smallest] of [
  [1920, 1080, { all: 16, one: 22 }],
  [1280, 720, { all: 10.9, one: 14.9 }],
]) {
  test(`at ${width} × ${height} all the steps fit, edited too, and one has large text again`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height });
    const { figure } = await openSection(page, site, "steps");
    const tab = (step) => figure.locator(`.tabs [value=${step}]`);
    await figure.getByRole("button", { name: "Full screen" }).click();
    await tab("all").click();
    await expect(figure.locator(".group")).toHaveCount(7);
    await expectFilled(figure, height);
    expect(await fontSize(figure)).toBeGreaterThan(smallest.all);
    await enter(figure.getByLabel("W_Q, row z, column 3"), "-1.25");
    await expect(figure.getByRole("button", { name: "Reset" })).toBeInViewport(FULLY);
    await expectFilled(figure, height);
    expect(await clippedText(page)).toEqual([]);
    const places = [];
    for (const step of ["features", "queries", "keys", "values", "scores", "weights", "output"]) {
      await tab(step).click();
      await expect.poll(() => fontSize(figure)).toBeGreaterThan(smallest.one);
      await expectFilled(figure, height);
      places.push((await tab(step).boundingBox()).y);
    }
    expect(Math.max(...places) - Math.min(...places)).toBeLessThan(5);
  });
}

test("full screen fills it with large text, and leaving it puts all back", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  const [font, { height }] = [await fontSize(figure), await figure.boundingBox()];
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expectFilled(figure, 1080);
  expect(await fontSize(figure)).toBeGreaterThan(26);
  await figure.getByRole("button", { name: "back" }).click();
  await expectFilled(figure, 1080);
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expect
    .poll(async () => [await fontSize(figure), (await figure.boundingBox()).height])
    .toEqual([font, height]);
});

for (const [query, width, height] of [
  ["", 960, 540],
  ["", 640, 700],
  ["scene=travel&panels=plane,output", 1600, 900],
  ["scene=room&model=attention&panels=race,curves", 1280, 720],
  ["scene=few&panels=steps&step=keys", 1280, 720],
  ["scene=few&panels=steps&step=keys", 960, 540],
  ["scene=few&panels=steps&step=all", 1280, 720],
]) {
  test(`a frame of ${width} × ${height} holds ${query || "the main figure"}`, async ({
    page,
    site,
  }) => {
    const figure = await openFramed(
      page,
      site,
      `<iframe src="embed.html?${query}" width="${width}" height="${height}"></iframe>`,
    );
    await expectFilled(figure, height);
  });
}

test("a section's tries work in full screen", async ({ page, site }) => {
  const { figure, button } = await openSection(page, site, "shuffle");
  for (const shuffle of [1, 2]) {
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expect(figure.locator("[data-try]").first()).toBeInViewport(FULLY);
    await button("Shuffle").click();
    await expect.poll(async () => (await snapshot(figure)).settings.shuffle).toBe(shuffle);
    await expect(figure.locator(".table")).toBeInViewport(FULLY);
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expect(page.locator(":fullscreen")).toHaveCount(0);
  }
});

test("five rivals keep large text in full screen, and a try its focus", async ({ page, site }) => {
  const { figure, button, pressTry } = await openSection(page, site, "three-chairs");
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expect(figure.locator("[data-try]").first()).toBeInViewport(FULLY);
  await pressTry("Add two more rivals");
  await expect(figure.locator("[data-control=rivals]")).toBeInViewport(FULLY);
  expect(await fontSize(figure)).toBeGreaterThan(18);
  await page.evaluate(() => document.exitFullscreen());
  await expect(button("Add two more rivals")).toBeFocused();
});

test("in full screen a try stays with its own figure, though another follows", async ({
  page,
  site,
}) => {
  const { figure, button } = await openSection(page, site, "cost");
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expect(figure.locator("[data-try]").first()).toBeInViewport(FULLY);
  await button("Train the model").click();
  await expect.poll(async () => (await settings(figure)).trained).toBeGreaterThan(0);
});

for (const [id, control, top] of [
  ["travel", "[data-try]", 0],
  ["travel", "[data-try]", 60],
  ["steps", "[value=all]", 60],
]) {
  test(`after full screen and a click, ${id} is back at ${top} px`, async ({ page, site }) => {
    const { figure } = await openSection(page, site, id);
    await drawFigureAbove(figure);
    await figure.evaluate(
      (it, top) => scrollBy({ top: it.getBoundingClientRect().top - top, behavior: "instant" }),
      top,
    );
    await waitUntilStill(figure);
    const { y } = await figure.boundingBox();
    const enlarge = figure.getByRole("button", { name: "Full screen" });
    await enlarge.click();
    await expectFilled(figure, 1080);
    await figure.locator(control).first().click();
    await settle(figure);
    await enlarge.click();
    await expect(page.locator(":fullscreen")).toHaveCount(0);
    await waitUntilStill(figure);
    expect(Math.abs((await figure.boundingBox()).y - y)).toBeLessThan(2);
  });
}

test("nothing scrolls past the pinned bars of a box", async ({ page, site }) => {
  const attributes = "scene=room model=attention panels=predictions,block,curves";
  const figure = await openAlone(page, site, `${attributes} style=height:500px;width:375px`);
  await figure.locator("[data-scrolls]").evaluate((it) => it.scrollTo(0, 200));
  const [box, lead, dock] = await Promise.all(
    [".figure", ".lead", ".dock"].map((part) => figure.locator(part).boundingBox()),
  );
  expect(lead.y - box.y).toBeCloseTo(1, 0);
  expect(box.y + box.height - dock.y - dock.height).toBeCloseTo(1, 0);
});

test("a box that had to scroll stops when its contents shrink", async ({ page, site }) => {
  const figure = await openAlone(
    page,
    site,
    "scene=few panels=steps style=height:560px;width:1000px",
  );
  await expect(figure.locator(".figure")).toHaveAttribute("data-scrolls");
  await figure.locator(".tabs [value=keys]").click();
  await expectFilled(figure, 560);
});

for (const [width, height] of [
  [1920, 1080],
  [1366, 768],
  [1280, 800],
]) {
  test(`at ${width} × ${height}, full screen makes no plot smaller`, async ({ page, site }) => {
    // The page has the screen less the browser's bars.
    await page.setViewportSize({ width, height: height - 130 });
    const figure = await open(page, site.url);
    const sizes = () =>
      figure
        .locator(".plot")
        .evaluateAll((all) => all.flatMap((it) => [it.clientWidth, it.clientHeight]));
    const before = await sizes();
    await page.setViewportSize({ width, height });
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expectFilled(figure, height);
    expect((await sizes()).filter((size, i) => size < before[i])).toEqual([]);
  });
}
