// On a phone, what a button or a control changes is in view when it is used.

import {
  drawFigureAbove,
  errors,
  expect,
  FULLY,
  goToSection,
  open,
  openSection,
  picture,
  plot,
  readyFigure,
  settle,
  swipe,
  test,
} from "./support";

test.use({ hasTouch: true, isMobile: true });

const plotOf = (name) => `[data-panel=${name}] .plot`;
const scrollTo = (locator, block) =>
  locator.evaluate((it, block) => it.scrollIntoView({ block, behavior: "instant" }), block);

/** How many pixels of a part the figure's pinned bar covers. */
const underBar = (part) =>
  part.evaluate((it) => {
    const bar = it.getRootNode().querySelector(".lead");
    if (!bar || bar === it || getComputedStyle(bar).position !== "sticky") return 0;
    return bar.getBoundingClientRect().bottom - it.getBoundingClientRect().top;
  });

async function expectInView(figure, effects, why) {
  for (const effect of effects) {
    const part = figure.locator(effect);
    await expect(part, `${why}: ${effect}`).toBeInViewport(FULLY);
    await expect.poll(() => underBar(part), `${why}: ${effect} is covered`).toBeLessThan(1);
  }
}

/** For each section, the parts of its figure that its try buttons change. */
const EFFECTS_OF_TRIES = {
  "one-each": [plotOf("compare")],
  travel: [plotOf("plane"), plotOf("output")],
  "by-hand": [plotOf("hand"), ".lit"],
  steps: [plotOf("steps"), ".tabs + .hint"],
  shuffle: [plotOf("shuffle"), ".table"],
  design: [plotOf("pool"), "[data-panel=pool] .table", plotOf("output")],
  scaling: [plotOf("scaling")],
  mutual: [plotOf("pair"), ".lit"],
  cross: ["[data-panel=pool] .table"],
  heads: [plotOf("heads"), ".table"],
  "one-chair": [plotOf("race")],
  "three-chairs": [plotOf("race")],
  whom: ["[data-panel=predictions]", plotOf("heatmap")],
  block: [plotOf("block")],
  cost: [plotOf("inducing")],
};
/** The block is taller than a phone on its side, and has the room beside it there. */
const SIDEWAYS = {
  ...EFFECTS_OF_TRIES,
  cross: [...EFFECTS_OF_TRIES.cross, plotOf("cloud"), plotOf("output")],
  block: [plotOf("predictions")],
};

// On the smaller screens the effect comes first, and the button may have to make way.
for (const { width, height, locale, keepsButton, scrollsSmoothly } of [
  { width: 390, height: 720, locale: "en", keepsButton: true, scrollsSmoothly: true },
  { width: 390, height: 720, locale: "zh-TW", keepsButton: true },
  { width: 360, height: 640, locale: "en" },
  { width: 720, height: 390, locale: "en" },
  { width: 640, height: 360, locale: "zh-TW", scrollsSmoothly: true },
  { width: 640, height: 360, locale: "en" },
]) {
  test.describe(`at ${width} × ${height} in ${locale}`, () => {
    const reducedMotion = scrollsSmoothly ? "no-preference" : "reduce";
    test.use({ locale, viewport: { width, height }, reducedMotion });
    const effectsOf = width > height ? SIDEWAYS : EFFECTS_OF_TRIES;

    for (const lesson of ["index.html", "learn.html"]) {
      test(`every try of ${lesson} works and shows its effect`, async ({ page, site }) => {
        await open(page, site.url + lesson);
        const sections = page.locator("section:has(.tries)");
        const ids = await sections.evaluateAll((all) => all.map((it) => it.id));
        expect(ids).not.toHaveLength(0);
        for (const id of ids) {
          expect(effectsOf).toHaveProperty(id);
          const { figure } = await goToSection(page, id);
          const buttons = await page.locator(`#${id} [data-try]`).all();
          // From the middle, some parts of the effect are in view already and others are not.
          const taps = [...buttons.map((it) => [it, "end"]), [buttons[1], "center"]];
          for (const [index, [button, place]] of taps.entries()) {
            const why = `${id}, tap ${index + 1}`;
            await scrollTo(button, place);
            await button.tap();
            await expectInView(figure, effectsOf[id], why);
            if (keepsButton) await expect(button, why).toBeInViewport(FULLY);
            await expect(errors(figure), why).toHaveCount(0);
          }
        }
      });
    }
  });
}

test("a shuffle comes into view before it has played", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const { figure, button } = await openSection(page, site, "shuffle");
  await drawFigureAbove(figure);
  await scrollTo(button("Shuffle"), "end");
  // With the clock stopped, the animation never ends.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await button("Shuffle").tap();
  await expectInView(figure, [plotOf("shuffle")], "Shuffle");
});

test.describe("a figure's own control", () => {
  test.use({ viewport: { width: 390, height: 720 }, reducedMotion: "no-preference" });

  // A section, a control, where on the screen it is, and the panels that it changes.
  const CONTROLS = {
    "index.html": [
      ["main", "query", "start", ["cloud", "row", "output"]],
      ["main", "temperature", "center", ["cloud"]],
      ["main", "rule", "end", ["heatmap"]],
      ["one-each", "temperature", "start", ["compare", "outputs"]],
      ["steps", "query", "start", ["steps"]],
      ["scaling", "dk", "start", ["scaling", "variance"]],
    ],
    "learn.html": [
      ["one-chair", "train", "start", ["race"]],
      ["one-chair", "seat", "start", ["race"]],
      ["one-chair", "room", "start", ["race"]],
      ["three-chairs", "train", "start", ["race"]],
      ["three-chairs", "room", "start", ["race", "curves"]],
      ["three-chairs", "seed", "end", ["curves"]],
      ["three-chairs", "rivals", "end", ["curves"]],
      ["whom", "query", "start", ["predictions", "heatmap"]],
      ["whom", "file", "end", ["cloud", "row"]],
      ["cost", "room", "start", ["inducing"]],
    ],
  };
  for (const [lesson, controls] of Object.entries(CONTROLS)) {
    test(`in ${lesson} shares a screen with what it changes`, async ({ page, site }) => {
      await page.goto(site.url + lesson);
      for (const [id, control, block, panels] of controls) {
        const figure = await readyFigure(page, `point-attention#${id}, #${id} point-attention`);
        const part = figure.locator(`[data-control=${control}]`).first();
        await drawFigureAbove(figure);
        // From above: a bar that is pinned already would stay where it is.
        await scrollTo(figure, "start");
        await scrollTo(part, block);
        await expect(part, `${control} in ${id}`).toBeInViewport({ ratio: 0.95 });
        await expectInView(figure, panels.map(plotOf), `${control} in ${id}`);
      }
    });
  }

  test("after training, the query and T change strips that are all in view", async ({
    page,
    site,
  }) => {
    const { figure, button } = await openSection(page, site, "block");
    await drawFigureAbove(figure);
    await scrollTo(button("Train the model"), "end");
    await button("Train the model").tap();
    await settle(figure);
    for (const use of [
      () => figure.getByRole("button", { name: "tall chair" }).tap(),
      () => swipe(page, figure.getByRole("slider"), 60, 0),
    ]) {
      const before = await picture(figure, "block");
      await use();
      await expect.poll(() => picture(figure, "block")).not.toBe(before);
      await expectInView(figure, [".lead", plotOf("block")], "block");
    }
    const lead = await figure.locator(".lead").boundingBox();
    expect((await plot(figure, "block").boundingBox()).y).toBeGreaterThan(lead.y + lead.height);
  });

  test("T goes along to the room under the block", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "block");
    await scrollTo(plot(figure, "predictions"), "end");
    const lead = await figure.locator(".lead").boundingBox();
    expect(lead.y).toBeCloseTo(0, 0);
    expect((await plot(figure, "predictions").boundingBox()).y).toBeGreaterThan(lead.height);
  });

  test("Measure shares a screen with its curves and its times", async ({ page, site }) => {
    await openSection(page, site, "cost");
    const figure = await readyFigure(page, "#cost [panels=cost]");
    await scrollTo(figure.getByRole("button", { name: "Measure" }), "center");
    await expectInView(figure, [plotOf("cost"), ".table"], "Measure");
  });

  test("a step's tab brings its table into view", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "steps");
    const tab = figure.locator(".tabs").getByRole("button", { name: "value" });
    await scrollTo(tab, "end");
    await tab.tap();
    await expectInView(figure, [".table:has(input)", ".tabs"], "value");
  });

  test("Train brings the heatmap into view, and stays in view itself", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "whom");
    const play = figure.locator(".play");
    await scrollTo(play, "end");
    await play.tap();
    await expectInView(figure, EFFECTS_OF_TRIES.whom, "Train");
    await expect(play).toBeInViewport(FULLY);
  });

  test("the travel group's controls, weights and output share a screen", async ({ page, site }) => {
    const figure = await open(page, site.url);
    const shape = figure.locator("select[name=scene]");
    await scrollTo(shape, "center");
    await shape.selectOption("travel");
    await figure.getByRole("button", { name: "airport?" }).tap();
    await expectInView(figure, [".lead", plotOf("links"), plotOf("output")], "Travel group");
  });

  for (const [path, selector] of [
    ["index.html", "#main"],
    ["learn.html", "#whom point-attention"],
  ]) {
    test(`another shape in ${path} is brought into view`, async ({ page, site }) => {
      const figure = await open(page, site.url + path, selector);
      const shape = figure.locator("select[name=scene]");
      await scrollTo(shape, "center");
      await shape.press("Home");
      await shape.press("ArrowDown");
      await settle(figure);
      await expect(shape).toHaveValue("table");
      await expectInView(figure, [plotOf("cloud")], "Table");
    });
  }
});

test("no pinned bar covers the full-screen button", async ({ page, site }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  const { figure } = await openSection(page, site, "block");
  await figure.getByRole("button", { name: "Full screen" }).tap();
  await expect(page.locator("#block point-attention:fullscreen")).toHaveCount(1);
});

test("a section has no control that repeats one of its tries", async ({ page, site }) => {
  const oneEach = await openSection(page, site, "one-each");
  await expect(page.locator("#main").getByRole("button", { name: "∞" })).toBeVisible();
  await expect(oneEach.figure.getByRole("button", { name: "∞" })).toBeHidden();

  const { figure, button } = await goToSection(page, "by-hand");
  const value = figure.getByRole("textbox", { name: "value 3" });
  await value.fill("80");
  await value.press("Enter");
  await expect(figure.locator(".lit")).toContainText("32.5");
  await expect(figure.getByRole("button", { name: "Reset" })).toBeHidden();
  await button("Start over").tap();
  await expect(value).toHaveValue("40");
});
