// The forms in which a figure is exported, each of which must show what the page showed.

import { readFileSync } from "node:fs";
import {
  chooseFiles,
  errors,
  expect,
  expectClose,
  fileUrl,
  fixture,
  load,
  open,
  openFramed,
  openSection,
  panel,
  readyFigure,
  set,
  settings,
  settle,
  snapshot,
  spiral,
  take,
  test,
} from "./support";

const MARKUP_LABEL = '</pre></script><img src=x onerror="throw 1">&amp;';
const SMALL_CLOUD = `x,y,z,label\n${Array.from({ length: 40 }, (_, i) => `${(i * 7) % 11},${i},${(i * i) % 13},"${i % 2 ? "腳" : MARKUP_LABEL.replaceAll('"', '""')}"`).join("\n")}`;
const EDITS = {
  query: 9,
  up: "y",
  points: 30,
  temperature: 0.37,
  yaw: -71.5,
  shuffle: 3,
  turn: 15,
  wv: "1,0,0;0,1,0;0,0,2;0,0,0;0,0,0;0,0,0;0,0,0.5",
};

const NOTICES = ".notices p:not(.advice)";

const textOf = async (figure) =>
  [await figure.locator(".notes").allInnerTexts(), await figure.locator(NOTICES).allInnerTexts()]
    .join()
    .replace(/\s+/g, "");

const unescapeXml = (text) =>
  text
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&");

/** Exports a figure in Chinese in every form, opens each copy, and returns their snapshots. */
async function roundTrips(page, site, figure, section) {
  await page.locator("#language").click();
  await settle(figure);
  const text = await textOf(figure);
  const exported = {};
  for (const form of ["link", "element", "iframe", "html", "svg"])
    exported[form] = await take(page, form, section);
  const caption = async () =>
    (await figure.getByRole("status").textContent()) +
    (await figure.locator(NOTICES).allTextContents()).join("");
  const [, title] = readFileSync(exported.svg, "utf8").match(/<title>(.*?)<\/title>/s);
  await expect.poll(caption).toBe(unescapeXml(title));

  const host = (name, body) => site.add(name, `<!doctype html><html lang="en">${body}`);
  const copies = [];
  for (const [url, scope] of [
    [exported.link, page],
    [host("element.html", exported.element), page],
    [host("iframe.html", exported.iframe), page.frameLocator("iframe")],
    [fileUrl(exported.html), page],
  ]) {
    await page.goto(url);
    const copy = await readyFigure(scope);
    await settle(copy);
    expect(await textOf(copy)).toBe(text);
    await expect(errors(copy)).toHaveCount(0);
    copies.push(await snapshot(copy));
  }
  return copies;
}

async function expectExactCopies(page, site, figure, section) {
  const original = await snapshot(figure);
  original.settings.lang = "zh-TW";
  for (const copy of await roundTrips(page, site, figure, section)) expect(copy).toEqual(original);
}

/** An own cloud is exported upright and sampled, so `up` and `points` differ in its copies. */
async function expectCloseCopies(page, site, figure, tolerance) {
  const { settings, ids, labels, query, points, weights, output } = await snapshot(figure);
  const { up: _up, points: _count, ...kept } = settings;
  for (const copy of await roundTrips(page, site, figure)) {
    expect(copy).toMatchObject({ ids, labels, query, settings: { ...kept, lang: "zh-TW" } });
    expectClose(copy.points.flat(), points.flat(), tolerance);
    expectClose([...copy.weights, ...copy.output], [...weights, ...output], tolerance);
  }
}

test.describe("link, element, iframe and HTML file restore", () => {
  test("an edited chair, with the chosen panels and controls", async ({ page, site }) => {
    const figure = await open(page, site.url);
    await set(figure, { ...EDITS, rule: "mirror" });
    await page.locator("button.use").first().click();
    await page.getByText("one by one").click();
    await page.locator("[name=use-panels][value=heatmap]").uncheck();
    await page.locator("[name=use-controls][value=shuffle]").check();
    expect(await settings(figure)).toEqual((await snapshot(figure)).settings);
    expect(await settings(figure)).toMatchObject({
      panels: "cloud,row,output",
      controls: expect.stringContaining("shuffle"),
    });
    await expectExactCopies(page, site, figure);
  });

  test("a small cloud whose labels look like markup", async ({ page, site }) => {
    const figure = await open(page, site.url);
    await figure.evaluate((element, cloud) => element.load(cloud, "<b>.csv"), SMALL_CLOUD);
    await set(figure, EDITS);
    await expectCloseCopies(page, site, figure, 1e-12);
  });

  test("a sample of a large cloud with an outlier", async ({ page, site }) => {
    const figure = await open(page, site.url);
    await load(figure, `${spiral(3000)}\n900,0,0,far`);
    await set(figure, { query: 700, up: "y" });
    await expectCloseCopies(page, site, figure, 1e-6);
  });

  test("own arrays and their head", async ({ page, site }) => {
    const figure = await open(page, site.url);
    await chooseFiles(figure, fixture("arrays/distilgpt2.npz"));
    await expect(panel(figure, "links")).toBeVisible();
    await set(figure, { layer: 2, head: 3, query: 4, shuffle: 2 });
    await figure.locator("[name=temperature]").press("ArrowRight");
    await expectExactCopies(page, site, figure);
  });

  test("a trained model", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "whom");
    await figure.getByRole("button", { name: "low chair" }).click();
    await set(figure, { trained: 40, seed: 7, temperature: 0.5 });
    await expectExactCopies(page, site, figure, "#whom");
  });
});

test("a page opened from disk saves a mesh with its outline", async ({ page }) => {
  const figure = await open(page, fileUrl("index.html"));
  await chooseFiles(figure, fixture("clouds/off_glued_header.off"));
  await expect(figure).toContainText("sampled evenly");
  const outline = (it) =>
    it.evaluate((element) =>
      element[Symbol.for("point-attention.internal")]()
        .csvComments()
        .match(/^# outline .*/gm),
    );
  const original = await outline(figure);
  expect(original.length).toBeGreaterThan(3);
  expect(await figure.evaluate((element) => element.toCSV())).not.toContain("#");
  const saved = await open(page, fileUrl(await take(page, "html")));
  expect(await outline(saved)).toEqual(original);
  await expect(saved).toContainText("sampled evenly");
});

test("the SVG is well-formed with labels as text, and the PNG is its picture", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  await figure.evaluate((element, cloud) => element.load(cloud), SMALL_CLOUD);
  await set(figure, { query: 1 });
  const svg = readFileSync(await take(page, "svg"), "utf8");
  const parsed = await page.evaluate((svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const count = (selector) => root.querySelectorAll(selector).length;
    return {
      width: root.width.baseVal.value,
      foreign: count("parsererror, img, script"),
      circles: count("circle"),
      text: root.textContent,
    };
  }, svg);
  expect(parsed.foreign).toBe(0);
  expect(parsed.circles).toBeGreaterThan(30);
  expect(parsed.text).toContain("</pre></script><img");
  expect(readFileSync(await take(page, "png")).readUInt32BE(16)).toBe(2 * parsed.width);
});

test("outputs that are out of date are not exported as current", async ({ page, site }) => {
  const figure = await open(page, `${site.url}?panels=outputs&points=3000`);
  await figure.getByRole("button", { name: "Compute all outputs" }).click();
  await expect(figure).toContainText("Their spread");
  await figure.getByLabel("Exact value of T").fill("inf");
  await expect(figure).toContainText("The pale dots are out of date");
  const svg = readFileSync(await take(page, "svg"), "utf8");
  expect(svg).toMatch(/Temperature ∞.*out of date/);
  expect(svg).not.toContain("Their spread");
});

test("the steps figure exports as a page, with subscripts", async ({ page, site }) => {
  await open(page, `${site.url}?scene=few&panels=steps`);
  const svg = readFileSync(await take(page, "svg"), "utf8");
  const [width, height] = svg
    .match(/width="([\d.]+)" height="([\d.]+)"/)
    .slice(1)
    .map(Number);
  expect(height).toBeLessThan(width);
  expect(svg).not.toContain("W_Q");
});

test("100,000 points are copied without being laid out as text", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await open(page, site.url);
  await load(figure, spiral(100_000));
  await set(figure, { points: 100_000 });
  expect(await take(page, "element")).toBe("");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await take(page, "link");
  await expect(page.locator("#author-status")).toContainText("too large for a link");
  const copy = await open(page, site.add("large.html", copied));
  expect(await copy.evaluate((element) => element.snapshot().ids.length)).toBe(100_000);
});

test("NumPy says when a head is too large, and is not offered for a mean of heads", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  await figure.evaluate((element) => {
    const head = Array.from({ length: 4100 }, () => Array(128).fill(0.5));
    return element.load({ axes: "head token dim", q: [head, head], k: [head, head] });
  });
  expect(await take(page, "numpy")).toBe("");
  await expect(page.locator("#author-status")).toContainText("too many numbers");
  await figure.evaluate((element) => element.set({ head: "mean" }));
  await expect(page.locator("#author [value=numpy]")).toBeHidden();
});

test("a label can be neither a spreadsheet formula nor a right-to-left override", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  const labels = ["=cmd|x", "'+a", "-1", "@b", "\u202Eabc"];
  await load(
    figure,
    `x,y,z,label\n${labels.map((it, i) => `${i},${i % 2},${i},${it[0] === "'" ? "'" : ""}${it}`).join("\n")}`,
  );
  expect((await snapshot(figure)).labels).toEqual(labels);
  expect(await figure.evaluate((it) => it.shadowRoot.textContent)).not.toContain("\u202E");
  const csv = await figure.evaluate((element) => element.toCSV());
  expect(csv.match(/".*"/g).slice(0, 4)).toEqual([`"'=cmd|x"`, `"''+a"`, '"-1"', `"'@b"`]);
  await load(figure, csv);
  expect((await snapshot(figure)).labels).toEqual(labels);
});

test("the author's panel opens in view, has presets, and withdraws an old link", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  const [opener, form] = [page.locator("button.use").first(), page.locator("#author")];
  await opener.evaluate((it) => it.scrollIntoView({ block: "end" }));
  await opener.click();
  await expect(form).toBeInViewport({ ratio: 1 });
  await expect(form.getByRole("checkbox")).toHaveCount(0);
  await form.getByRole("button", { name: "Shape and output" }).click();
  expect(await take(page, "link")).toContain("panels=cloud,output");
  await figure.getByRole("button", { name: "back" }).click();
  await expect(form.locator("textarea")).toBeHidden();
  await expect(form).toContainText("Copy it again");
  await form.getByRole("button", { name: "As on this page" }).click();
  await expect(panel(figure, "heatmap")).toBeVisible();
  expect(await take(page, "link")).toMatch(/embed.html\?query=117&lang=en$/);
});

test("a preset is the reader's own step, so she can still undo what came before", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  const before = await settings(figure);
  await figure.getByRole("button", { name: "back" }).click();
  await page.locator("button.use").first().click();
  await page.getByRole("button", { name: "Shape and output" }).click();
  await figure.getByRole("slider").focus();
  for (const _step of ["preset", "query"]) await page.keyboard.press("Control+z");
  expect(await settings(figure)).toEqual(before);
});

test("a section's copies keep its tries and its language, wherever they are opened", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  await page.evaluate(() => {
    // As for a browser that prefers Chinese, with no switch pressed.
    document.documentElement.lang = "zh-TW";
    document.querySelector("#one-each [data-try]").textContent = "T <b>= ∞";
  });
  const copies = {};
  for (const form of ["link", "element", "iframe", "html"]) {
    copies[form] = await take(page, form, "#one-each");
  }
  for (const openCopy of [
    () => open(page, copies.link),
    () => open(page, site.add("notes.html", `<html lang=en>${copies.element}`)),
    () => openFramed(page, site, `<html lang=en>${copies.iframe}`),
    () => open(page, fileUrl(copies.html)),
  ]) {
    const copy = await openCopy();
    await expect(copy.locator(".figure")).toHaveAttribute("lang", "zh-TW");
    await expect(copy.locator("[data-try]")).toHaveText([
      "T <b>= ∞",
      "T = 0",
      "Max pool",
      "固定參考比例",
      "重來",
    ]);
    for (const [name, temperature] of [
      ["T <b>= ∞", "inf"],
      ["重來", 1],
    ]) {
      await copy.getByRole("button", { name }).click();
      await expect.poll(async () => (await snapshot(copy)).settings.temperature).toBe(temperature);
    }
  }
});

test("a copied iframe fits a table cell, a float and a flex item", async ({ page, site }) => {
  await open(page, site.url);
  const frame = await take(page, "iframe");
  await page.setViewportSize({ width: 600, height: 800 });
  for (const place of [
    `<table><td>${frame}</table>`,
    `<div style="float: left">${frame}</div>`,
    `<div style="display: flex">${frame}</div>`,
  ]) {
    await page.goto(site.add("narrow.html", `<!doctype html>${place}`));
    const { width } = await page.locator("iframe").boundingBox();
    expect(width, place.slice(0, 25)).toBeGreaterThan(550);
    expect(width, place.slice(0, 25)).toBeLessThan(600);
  }
});

test("an SVG keeps the panels' order, and the marks of an edit", async ({ page, site }) => {
  const svgOf = (figure) => figure.evaluate((it) => it.toSVG());
  const figure = await open(page, `${site.url}?panels=row,output,cloud`);
  const svg = await svgOf(figure);
  const lefts = (await figure.locator(".title b").allTextContents()).map((title) =>
    Number(svg.match(new RegExp(`<text x="(\\d+)"[^>]*>\\s*${title.replace("?", ".")}`))[1]),
  );
  expect(lefts[0] < lefts[1] && lefts[1] < lefts[2]).toBe(true);

  const steps = await readyFigure(page, "#steps point-attention");
  const triangles = async () => (await svgOf(steps)).split("<polygon").length;
  await steps.locator(".tabs [value=values]").click();
  const plain = await triangles();
  await page.getByRole("button", { name: "Double z in the values" }).click();
  await expect(steps.locator("td.changed").first()).toBeVisible();
  expect((await triangles()) - plain).toBe(await steps.locator(".table .changed").count());
});

test("a PNG can be taken under the strictest content policy", async ({ page, site }) => {
  const policy =
    "default-src 'none'; font-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'";
  const body = await (await page.request.get(site.url)).text();
  const figure = await open(
    page,
    site.add("strict.html", body, { "content-security-policy": policy }),
  );
  const width = Number((await figure.evaluate((it) => it.toSVG())).match(/width="(\d+)"/)[1]);
  const png = readFileSync(await take(page, "png"));
  expect(png.readUInt32BE(16)).toBe(2 * width);
  expect(png.length).toBeGreaterThan(100_000);
});
