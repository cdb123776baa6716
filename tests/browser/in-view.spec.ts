// On a phone, what a button or a control changes is in view when it is used.

import {
  chooseFiles,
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
  textFile,
  unfold,
} from "./support";
import { nextFrames, waitUntilStill } from "./waiting";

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
  who: [plotOf("predictions"), plotOf("curves")],
  ways: [plotOf("race")],
  added: [plotOf("heatmap")],
  symmetry: [plotOf("predictions"), ".table"],
};
/** The block is taller than a phone on its side, and has the room beside it there. */
const SIDEWAYS = {
  ...EFFECTS_OF_TRIES,
  cross: [...EFFECTS_OF_TRIES.cross, plotOf("cloud"), plotOf("output")],
  block: [plotOf("predictions")],
};

/** Scrolls until the dock has just come onto the screen, with little of the figure above it. */
const peekAt = (figure) =>
  figure.evaluate((it) => {
    const dock = it.shadowRoot.querySelector(".dock").offsetHeight;
    scrollBy(0, it.getBoundingClientRect().top + dock + 40 - innerHeight);
  });

/** Taps a button, and expects to find it in the same place afterwards. */
async function tapInPlace(page, figure, button, why) {
  const { x, y, width, height } = await button.boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await nextFrames(page);
  await waitUntilStill(figure);
  const now = await button.boundingBox();
  expect(Math.hypot(now.x - x, now.y - y), `${why} has moved`).toBeLessThan(3);
}

/** How much of a part is neither off the screen nor covered, as a share of what could be. */
const shareInView = (part) =>
  part.evaluate((it) => {
    const [lead, dock] = [".lead", ".dock"].map((bar) => it.getRootNode().querySelector(bar));
    const ceiling = getComputedStyle(lead).position === "sticky" ? lead.offsetHeight : 0;
    const [{ top, bottom }, floor] = [it.getBoundingClientRect(), dock.getBoundingClientRect().top];
    return (
      (Math.min(bottom, floor) - Math.max(top, ceiling)) / Math.min(bottom - top, floor - ceiling)
    );
  });

// A small screen may not hold all of an effect, but always its first part.
for (const { width, height, locale, isSmall, scrollsSmoothly } of [
  { width: 390, height: 720, locale: "en", scrollsSmoothly: true },
  { width: 375, height: 553, locale: "zh-TW", isSmall: true },
  { width: 844, height: 340, locale: "en", isSmall: true },
]) {
  test.describe(`at ${width} × ${height} in ${locale}`, () => {
    const reducedMotion = scrollsSmoothly ? "no-preference" : "reduce";
    test.use({ locale, viewport: { width, height }, reducedMotion });
    const effectsOf = width > height ? SIDEWAYS : EFFECTS_OF_TRIES;

    for (const lesson of ["index.html", "learn.html", "order.html"]) {
      test(`every try of ${lesson} shows its effect, and stays under the finger`, async ({
        page,
        site,
      }) => {
        await open(page, site.url + lesson);
        const sections = page.locator("section:has([data-try])");
        const ids = await sections.evaluateAll((all) => all.map((it) => it.id));
        expect(ids).not.toHaveLength(0);
        for (const id of ids) {
          const { figure } = await goToSection(page, id);
          await drawFigureAbove(figure);
          for (const [index, button] of (
            await figure.locator(".play, [data-try]:visible").all()
          ).entries()) {
            const why = `${id}, button ${index + 1}`;
            await peekAt(figure);
            await tapInPlace(page, figure, button, why);
            for (const effect of effectsOf[id].slice(0, isSmall ? 1 : undefined)) {
              expect
                .soft(await shareInView(figure.locator(effect)), `${why}: ${effect}`)
                .toBeGreaterThan(0.9);
            }
            await expect(errors(figure), why).toHaveCount(0);
          }
        }
      });
    }
  });
}

test("a try stays under the finger when it makes the figure taller or shorter", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  const { figure, button } = await openSection(page, site, "three-chairs");
  await drawFigureAbove(figure);
  await scrollTo(button("Start over"), "center");
  for (const name of ["Add two more rivals", "Start over"]) {
    await tapInPlace(page, figure, button(name), name);
  }
});

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 375, height: 553 },
]) {
  test(`at ${viewport.width} px, a file, Up and Rule show the shape and its notices`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize(viewport);
    const figure = await open(page, site.url);
    await figure.locator(".fold summary").tap();
    const rows = Array.from({ length: 60 }, (_, i) => `${i % 3} ${i / 5} ${i % 4}`);
    await chooseFiles(figure, textFile("scan.xyz", [...rows, "900 900 900"].join("\n")));
    await expect(figure.locator(".notices")).toContainText(/Far-off points.*Stand it up/);
    await expectInView(figure, [".notices", plotOf("cloud")], "Open");
    for (const menu of ["up", "rule"]) {
      await figure.locator(`[name=${menu}]`).press("ArrowDown");
      await expectInView(figure, [plotOf("cloud")], menu);
    }
  });
}

test("a shuffle comes into view before it has played", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const { figure, button } = await openSection(page, site, "shuffle");
  await drawFigureAbove(figure);
  await peekAt(figure);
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
      ["one-chair", "seat", "start", ["race"]],
      ["one-chair", "room", "start", ["race"]],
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
      await unfold(page);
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
    expect((await plot(figure, "block").boundingBox()).y).toBeGreaterThan(lead.y + lead.height - 1);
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

  test("the travel group's controls, weights and output share a screen", async ({ page, site }) => {
    const figure = await open(page, site.url);
    const shape = figure.locator("select[name=scene]");
    await scrollTo(shape, "center");
    await shape.selectOption("travel");
    await figure.getByRole("button", { name: "airport?" }).tap();
    await expectInView(figure, [".lead", plotOf("links"), plotOf("output")], "Travel group");
  });

  for (const [path, selector, shown] of [
    ["index.html", "#main", "cloud"],
    ["learn.html", "#whom point-attention", "predictions"],
  ]) {
    test(`another shape in ${path} is brought into view`, async ({ page, site }) => {
      const figure = await open(page, site.url + path, selector);
      const shape = figure.locator("select[name=scene]");
      await scrollTo(shape, "center");
      await shape.press("Home");
      await shape.press("ArrowDown");
      await settle(figure);
      await expect(shape).toHaveValue("table");
      await expectInView(figure, [plotOf(shown)], "Table");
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
  await expect(oneEach.figure.getByRole("button", { name: "∞", exact: true })).toBeHidden();

  const { figure, button } = await goToSection(page, "by-hand");
  const value = figure.getByRole("textbox", { name: "value 3" });
  await value.fill("80");
  await value.press("Enter");
  await expect(figure.locator(".lit")).toContainText("32.5");
  await expect(figure.getByRole("button", { name: "Reset" })).toBeHidden();
  await button("Start over").tap();
  await expect(value).toHaveValue("40");
});

test("the tries stay in place when the training that one began ends", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 1000 });
  await open(page, `${site.url}order.html`);
  const { figure, button } = await goToSection(page, "symmetry");
  await figure.evaluate((it) => it.scrollIntoView());
  await waitUntilStill(figure);
  const before = await button("Shuffle both").boundingBox();
  await button("Shuffle both").click();
  await settle(figure);
  await waitUntilStill(figure);
  expect((await button("Shuffle both").boundingBox()).y).toBeCloseTo(before.y, -0.5);
  await expect(figure.getByRole("button", { name: "Stop" })).toBeHidden();
});
