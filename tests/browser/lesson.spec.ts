// The sections of the first lesson, and what all lessons have in common.

import { readFileSync } from "node:fs";
import {
  drag,
  errors,
  expect,
  expectClose,
  findColour,
  fixture,
  open,
  openAlone,
  openSection,
  panel,
  picture,
  plot,
  readyFigure,
  set,
  settle,
  snapshot,
  test,
} from "./support";
import { nextFrames, waitUntilStill } from "./waiting";

for (const [path, count] of [
  ["index.html", 10],
  ["learn.html", 6],
  ["order.html", 4],
]) {
  test(`every text of ${path} is there in both languages`, async ({ page, site }) => {
    await open(page, site.url + path);
    const untranslated = await page.evaluate(() =>
      [...document.querySelectorAll('body [lang="en"], body [lang="zh-TW"]')]
        .filter(
          (it) =>
            (it.lang === "en"
              ? it.nextElementSibling?.lang !== "zh-TW"
              : it.previousElementSibling?.lang !== "en") || !it.textContent,
        )
        .map((it) => it.outerHTML),
    );
    expect(untranslated).toEqual([]);
    await expect(page.locator("main > section[id] point-attention")).toHaveCount(count);
    await expect(errors(page)).toHaveCount(0);
  });
}

test("all outputs collapse as T grows, and not onto the max pool", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "one-each");
  await expect(panel(figure, "outputs")).not.toContainText("0.000");
  await pressTry("T = ∞");
  await expect(panel(figure, "outputs")).toContainText("is 0.000");
  const cells = (name) => figure.getByRole("row", { name }).locator("td").allTextContents();
  expect(await cells(/^attention/)).toHaveLength(2);
  expect(await cells(/^attention/)).toEqual(await cells(/^mean pool/));
  expect(await cells(/^max pool/)).toEqual(["(0.46, 0.54, 1.00)", "(0.46, 0.54, 1.00)"]);
});

test("the steps come one at a time, and say what an edit has changed", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "steps");
  const tab = (name) => figure.locator(".tabs").getByRole("button", { name }).click();
  await expect(figure.locator("caption")).toHaveText(["H"]);
  await tab("value");
  await figure.getByLabel("W_V, row z, column 3").fill("2");
  await expect(figure).toContainText("V’s matrix changed only V, yi.");
  await expect(figure.locator("td.changed")).toHaveCount(7);
  await figure.getByRole("button", { name: "Reset" }).click();
  await tab("query");
  await figure.getByLabel("W_Q, row z, column 3").fill("-1");
  await expect(figure).toContainText("Q’s matrix changed only Q, S, A, yi.");
  await tab("output");
  // The six weights and their sum. The values only change places.
  await expect(figure.locator("td.changed")).toHaveCount(7);
  await expect(figure.locator("td.changed.value")).toHaveCount(0);
  await tab("query");
  await figure.getByRole("button", { name: "Reset" }).click();
  await expect(figure.getByLabel("W_Q, row z, column 3")).toHaveValue("1.3");
  await tab("all");
  await expect(figure.locator("caption")).toHaveCount(10);
});

test("a try on a matrix opens its step, and Reset is there only after an edit", async ({
  page,
  site,
}) => {
  const { figure, pressTry } = await openSection(page, site, "steps");
  const reset = figure.getByRole("button", { name: "Reset" });
  await figure.locator(".tabs").getByRole("button", { name: "key" }).click();
  await expect(reset).toHaveCount(0);
  await pressTry("Double z in the values");
  await expect(figure.getByLabel("W_V, row z, column 3")).toHaveValue("2");
  await pressTry("Double z in the values");
  await expect(figure.getByLabel("W_V, row z, column 3")).toHaveValue("4");
  await pressTry("Flip z in the queries");
  await expect(figure.getByLabel("W_Q, row z, column 3")).toHaveValue("−1.3");
  await reset.press("Enter");
  await expect(figure.getByLabel("W_Q, row z, column 3")).toHaveValue("1.3");
  await expect(reset).toHaveCount(0);
  await expect(panel(figure, "steps").locator(".notes")).toBeFocused();
});

test("the arrow follows the mouse and the keys, and the answers follow it", async ({
  page,
  site,
}) => {
  const { figure, pressTry } = await openSection(page, site, "travel");
  const winner = async () => {
    const { names, weights } = await snapshot(figure);
    return names[weights.indexOf(Math.max(...weights))];
  };
  await drag(page, panel(figure, "plane").locator(".handle"), -190, 35);
  expect(await winner()).toBe("first-timer");
  for (let i = 0; i < 14; i++) await page.keyboard.press("ArrowUp");
  expect(await winner()).toBe("driver");
  await pressTry("Shorten the arrow");
  await pressTry("Shorten the arrow");
  expectClose((await snapshot(figure)).output, [33], 4);
  await pressTry("Ask about the airport");
  expect(await snapshot(figure)).toMatchObject({ q: [0, 2], settings: { arrow: "auto" } });
  expectClose((await snapshot(figure)).output, [46], 0.5);
});

test("three keys take edits, and survive bad ones", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "by-hand");
  await expect(figure.getByRole("row", { name: /^ω/ }).locator("td")).toHaveText([
    "1",
    "2",
    "1",
    "4",
  ]);
  await expect(figure.locator(".lit")).toContainText("22.5");
  const field = figure.getByLabel("value 3");
  await field.fill("80");
  await expect(figure.locator(".lit")).toContainText("32.5");
  await field.press("Enter");
  for (const bad of ["", "1e999", "abc"]) {
    await field.fill(bad);
    await field.press("Enter");
    await expect(figure.getByRole("alert")).toContainText("is not a number");
    await expect(field).toHaveValue("80");
  }
});

test("a shuffle leaves the points' colours, and each omission is called broken", async ({
  page,
  site,
}) => {
  const { figure, pressTry } = await openSection(page, site, "shuffle");
  const verdicts = panel(figure, "shuffle").locator("td:last-child");
  const [chair, matrix] = [await picture(figure, "cloud"), await picture(figure, "shuffle")];
  await pressTry("Shuffle");
  expect(await picture(figure, "cloud")).toBe(chair);
  expect(await picture(figure, "shuffle")).not.toBe(matrix);
  const { ids } = await snapshot(figure);
  await expect(figure).toContainText(
    `(3, 1) to cell (${ids.indexOf(3) + 1}, ${ids.indexOf(1) + 1})`,
  );
  await expect(verdicts).toHaveText([/holds/, /holds/]);
  await pressTry("Forget the values");
  await expect(verdicts).toHaveText([/holds/, /broken/]);
  await pressTry("Forget the mask");
  await expect(verdicts).toHaveText([/broken/, /broken/]);
  await expect(figure).toContainText("the mask did not move");
  await pressTry("Add the mask");
  await expect(verdicts).toHaveText([/holds/, /holds/]);
  await pressTry("Causal mask");
  await expect(figure).toContainText("as in a language model");
  await pressTry("Tip it");
  await expect(verdicts.last()).toHaveText(/changed/);
});

test("rows and columns glide, unless reduced motion is asked for", async ({ page, site }) => {
  const figure = await openAlone(page, site, "scene=few panels=shuffle");
  await waitUntilStill(figure);
  const picturesDuring = (shuffle) =>
    figure.evaluate(async (element, shuffle) => {
      const seen = new Set();
      let done = false;
      // The clock advances with the frames, however slowly they come.
      let now = performance.now();
      performance.now = () => now;
      element.set({ shuffle }).then(() => {
        done = true;
      });
      while (!done) {
        await new Promise(requestAnimationFrame);
        now += 250;
        seen.add(element.shadowRoot.querySelector("canvas").toDataURL());
      }
      return seen.size;
    }, shuffle);
  expect(await picturesDuring(1)).toBe(1);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  expect(await picturesDuring(2)).toBeGreaterThan(1);
});

test("signed weights leave the hull, and are refused at T = 0", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "design");
  await pressTry("Signed weights");
  await expect(figure).toContainText("beyond every value");
  await expect(set(figure, { temperature: 0 })).rejects.toThrow("without bound");
});

test("the pair panel tells the two causes apart", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "mutual");
  await expect(figure).toContainText("the two scores differ");
  await pressTry("Make the scores equal");
  await expect(figure).toContainText("the two scores are equal");
  await expect(figure).toContainText("different totals");
  await plot(figure, "pair").press("ArrowLeft");
  await expect(figure).toContainText("f → d");
});

test("the probe follows the mouse and the keys, and ignores a shuffle", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "cross");
  const start = await snapshot(figure);
  await drag(page, panel(figure, "cloud").locator(".handle"), 0, 110);
  const dragged = await snapshot(figure);
  expect(dragged.output[2]).toBeLessThan(start.output[2] - 0.3);
  expect([dragged.query, dragged.settings.yaw]).toEqual([null, start.settings.yaw]);
  await plot(figure, "cloud").press("ArrowRight");
  const moved = await snapshot(figure);
  expect(moved.output[0]).toBeGreaterThan(dragged.output[0]);
  await pressTry("Shuffle");
  expectClose((await snapshot(figure)).output, moved.output, 1e-12);
});

test("with no cloud to move a probe in, the arrows pick a query", async ({ page, site }) => {
  const figure = await openAlone(page, site, "panels=row probe=0,0,1");
  await plot(figure, "row").press("ArrowRight");
  expect((await snapshot(figure)).settings.probe).toBe("none");
});

test("heads are concatenated, and there must be two or three", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "heads");
  await expect(figure).toContainText("reads 9 numbers");
  await set(figure, { controls: "heads" });
  await figure.getByLabel("mirror", { exact: true }).uncheck();
  await expect(figure).toContainText("reads 6 numbers");
  await expect(figure.getByLabel("nearby", { exact: true })).toBeDisabled();
  await expect(set(figure, { heads: "nearby" })).rejects.toThrow("two or three");
});

test("figures off screen draw nothing until they are reached", async ({ page, site }) => {
  await open(page, site.url);
  await page.locator("#theme").click();
  await nextFrames(page);
  const last = page.locator("#heads point-attention");
  await expect(last.locator(".notes")).toBeEmpty();
  await last.scrollIntoViewIfNeeded();
  await expect(last).toContainText("Concatenated");
  expect((await snapshot(await readyFigure(page, "#heads point-attention"))).query).toBe(3);
});

test("a seeded walk over all settings shows no NaN and never traps", async ({ page, site }) => {
  const values = JSON.parse(readFileSync(fixture("walk.json"), "utf8"));
  const figure = await openAlone(page, site);
  const { taken, faults } = await figure.evaluate(async (element, values) => {
    await element.load("1 2 3\n4 5 6\n0 1 0");
    let seed = 7;
    const choose = (list) => {
      seed = (seed * 48271) % 2147483647;
      return list[seed % list.length];
    };
    const result = { taken: 0, faults: [] };
    for (let step = 0; step < 600; step++) {
      const name = choose(Object.keys(values));
      await element.set({ [name]: choose(values[name]) }).then(
        () => result.taken++,
        (error) => error.name === "Error" || result.faults.push(String(error)),
      );
      if (/NaN|WebAssembly/.test(element.shadowRoot.textContent))
        result.faults.push(element.snapshot().settings);
    }
    return result;
  }, values);
  expect(faults).toEqual([]);
  expect(taken).toBeGreaterThan(350);
});

for (const colorScheme of ["light", "dark"]) {
  test(`Q, K and V each look one way in prose, formulas, tables and plots, when ${colorScheme}`, async ({
    page,
    site,
  }) => {
    await page.emulateMedia({ colorScheme });
    const { figure: plane } = await openSection(page, site, "travel");
    const steps = page.locator("#steps point-attention");
    await set(steps, { step: "all" });
    const style = (locator, name, pseudo) =>
      locator
        .first()
        .evaluate((it, [name, pseudo]) => getComputedStyle(it, pseudo)[name], [name, pseudo]);
    const looks = [];
    for (const role of ["query", "key", "value"]) {
      const [word, symbol] = [page.locator(`dfn.${role}`), page.locator(`mi.${role}`)];
      const [tab, table] = [steps.locator(`.tabs b.${role}`), steps.locator(`.${role} caption`)];
      const [colour, shape, line] = [
        await style(word, "color"),
        await style(word, "clipPath", "::before"),
        await style(symbol, "borderBottomStyle"),
      ];
      expect(await style(symbol, "color"), role).toBe(colour);
      expect(await style(tab, "borderBottomStyle"), role).toBe(line);
      expect(await style(table, "backgroundColor", "::before"), role).toBe(colour);
      expect(await style(table, "clipPath", "::before"), role).toBe(shape);
      await settle(plane);
      const rgb = colour.match(/\d+/g).map(Number);
      // A value is shaded by its weight.
      const [name, slack] = role === "value" ? ["output", 24] : ["plane", 0];
      const painted = await findColour(plane, name, rgb, slack);
      expect(painted.count, role).toBeGreaterThan(20);
      looks.push(colour, shape, line);
    }
    expect(new Set(looks).size).toBe(9);
  });
}
