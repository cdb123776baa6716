// A phone in the hand, and the back row of a hall.

import {
  expect,
  findColour,
  open,
  openAlone,
  openSection,
  panel,
  placeOf,
  plot,
  readyFigure,
  set,
  snapshot,
  swipe,
  test,
} from "./support";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const whole = { ratio: 0.99 };
const fontOf = (figure) =>
  figure.locator(".figure").evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));

/** Whatever reaches beyond its panel, or is cut off inside a field. */
const hiddenDigits = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("point-attention")].flatMap(({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll(".table, .tabs, input[type=text]")]
        .filter((it) => it.scrollWidth > it.clientWidth + 1)
        .map((it) => it.textContent || it.value),
    ),
  );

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
        await expect(part).toBeInViewport(whole);
    });
  }

  for (const step of ["queries", "all"]) {
    test(`with step=${step}, A is in view while W_Q is edited`, async ({ page, site }) => {
      const figure = await openAlone(page, site, `scene=few panels=steps step=${step}`);
      await figure.getByLabel("W_Q, row 1, column 4").tap();
      await expect(plot(figure, "steps")).toBeInViewport(whole);
    });
  }

  test("a finger drags the arrow upwards without scrolling the page", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "travel");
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
      for (const path of ["learn.html", "index.html"]) {
        await open(page, site.url + path);
        await page.addStyleTag({ content: ":root { --pa-font: 'DejaVu Sans', Verdana }" });
        for (const figure of await page.locator("point-attention").all()) await set(figure, {});
        expect(await hiddenDigits(page)).toEqual([]);
      }
      const steps = page.locator("#steps point-attention");
      for (const changes of [
        { step: "all", temperature: 0.5 },
        { scene: "chair", points: 12, rule: "random" },
      ]) {
        await set(steps, changes);
        expect(await hiddenDigits(page)).toEqual([]);
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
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
    await plot(figure, "cloud").click(await placeOf(figure, "cloud", 121));
    expect((await snapshot(figure)).query).toBe(121);
    await set(figure, {});
    return (await findColour(figure, "cloud")).count;
  };
  expect((await ring(32)) / (await ring(16))).toBeGreaterThan(3.5);
});

test.describe("given a box", () => {
  test.use({ viewport: { width: 1920, height: 1080 } });

  async function expectFilled(figure, height) {
    await expect
      .poll(() =>
        figure
          .locator(".figure")
          .evaluate((it) => [it.offsetHeight, it.scrollHeight <= it.offsetHeight]),
      )
      .toEqual([height, true]);
  }

  test("full screen fills it with large text, and leaving it puts all back", async ({
    page,
    site,
  }) => {
    const figure = await openAlone(page, site);
    const [font, { height }] = [await fontOf(figure), await figure.boundingBox()];
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expectFilled(figure, 1080);
    expect(await fontOf(figure)).toBeGreaterThan(26);
    await figure.getByRole("button", { name: "back" }).click();
    await expectFilled(figure, 1080);
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expect
      .poll(async () => [await fontOf(figure), (await figure.boundingBox()).height])
      .toEqual([font, height]);
  });

  for (const [query, width, height] of [
    ["", 960, 540],
    ["", 640, 700],
    ["scene=travel&panels=plane,output", 1600, 900],
    ["scene=room&model=attention&panels=race,curves", 1280, 720],
    ["scene=few&panels=steps&step=keys", 1280, 720],
  ]) {
    test(`a frame of ${width} × ${height} holds ${query || "the main figure"}`, async ({
      page,
      site,
    }) => {
      await page.goto(
        site.add(
          "host.html",
          `<iframe src="embed.html?${query}" width="${width}" height="${height}"></iframe>`,
        ),
      );
      const figure = await readyFigure(page.frameLocator("iframe"));
      await expectFilled(figure, height);
      await expect(figure.locator(".figure")).not.toHaveAttribute("data-scrolls");
    });
  }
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
  await expect(page.getByText("Scores are divided by").locator("visible=true")).toHaveCount(1);
  await page.getByRole("navigation", { name: "Contents" }).getByText("Several heads").click();
  await expect(panel(page.locator("#heads"), "heads")).toBeInViewport();
  await page.locator("#recap a").click();
  await expect(page).toHaveURL(/learn.html/);
});

test("a section's tries go into full screen with its figure, and come back", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const { figure, button } = await openSection(page, site, "shuffle");
  for (const shuffle of [1, 2]) {
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expect(figure.locator(":scope > .tries")).toBeVisible();
    await button("Shuffle").click();
    await expect.poll(async () => (await snapshot(figure)).settings.shuffle).toBe(shuffle);
    await expect(figure.locator(".table")).toBeInViewport(whole);
    await figure.getByRole("button", { name: "Full screen" }).click();
    await expect(page.locator("#shuffle .predict > .tries")).toBeVisible();
  }
});

test("five rivals keep large text in full screen, and a try its focus", async ({ page, site }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const { figure, button, attempt } = await openSection(page, site, "three-chairs");
  await figure.getByRole("button", { name: "Full screen" }).click();
  await expect(figure.locator(":scope > .tries")).toBeVisible();
  await attempt("Add two more rivals");
  await expect(figure.locator("[data-control=rivals]")).toBeInViewport(whole);
  const font = await figure.locator(".figure").evaluate((it) => getComputedStyle(it).fontSize);
  expect(Number.parseFloat(font)).toBeGreaterThan(18);
  await page.evaluate(() => document.exitFullscreen());
  await expect(page.locator("#three-chairs .predict > .tries")).toBeVisible();
  await expect(button("Add two more rivals")).toBeFocused();
});

test("a checkbox grows with the font", async ({ page, site }) => {
  const figure = await openAlone(page, site, "panels=heads controls=heads style=font-size:40px");
  expect((await figure.getByLabel("mirror").boundingBox()).width).toBeGreaterThan(40);
});
