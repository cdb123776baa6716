// Finding a head, reading it on a text or a picture, and passing it on.

import { readFileSync } from "node:fs";
import {
  enter,
  expect,
  fileUrl,
  markAfter,
  open,
  openAlone,
  panel,
  plot,
  set,
  settings,
  settle,
  snapshot,
  take,
  test,
} from "./support";

const WORDS = `[CLS] the animal did not cross the busy street this morning , because it was much too
  tired . [SEP]`
  .split(/\s+/)
  .map((word) => ` ${word}`);
const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Layers 2, 5 and 9 have five heads each. In one of them "it" reads "animal". */
function model(count = WORDS.length) {
  const head = (layer, head) =>
    range(count).map((i) => {
      const favourite = layer === 1 && head === 3 && i === 13 ? 2 : count - 1;
      return range(count).map((j) => 0.4 / count + (j === favourite ? 0.6 : 0));
    });
  const weights = range(3).map((layer) => range(5).map((it) => head(layer, it)));
  return { weights, axes: "layer head query key", layer_numbers: [2, 5, 9], title: "Tiny <b>" };
}

const inside = (arrays) => `<script type="application/json">${JSON.stringify(arrays)}</script>`;
const openText = (page, site, attributes = "") =>
  openAlone(page, site, attributes, inside({ ...model(), names: WORDS }));
const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "on a phone" : "on a desktop", () => {
    test.use({ hasTouch, viewport: { width: hasTouch ? 360 : 1280, height: 800 } });

    test("two words and a rank lead to a link that holds that head alone", async ({
      page,
      site,
    }) => {
      const figure = await openText(page, site);
      const pick = (name, at) => plot(figure, name)[hasTouch ? "tap" : "click"](at);
      const words = [];
      for (const query of ["it", "animal"]) words.push(await markAfter(figure, "text", { query }));
      await set(figure, { query: null });
      for (const word of words) await pick("text", word);
      await settle(figure);
      expect((await snapshot(figure)).ranking[0]).toEqual({ layer: 5, head: 4, weight: 0.62 });
      await pick("ranking", { position: { x: 60, y: 14 } });
      await expect(figure.locator(".source")).toHaveText("Tiny <b> Layer 5, head 4.");
      await expect(panel(figure, "text")).toContainText("goes to “animal” 0.620");

      await figure.getByText("Save or share").click();
      await press(figure, "Link");
      await expect(figure.locator(".share textarea")).toBeVisible();
      await figure.getByLabel("This head only").check();
      await expect(figure.locator(".share textarea")).toBeHidden();
      await press(figure, "Link");
      await expect(figure.locator(".share textarea")).toBeVisible();
      const { weights } = await snapshot(figure);
      const copy = await open(page, await figure.locator(".share textarea").inputValue());
      expect(await snapshot(copy)).toMatchObject({ weights, ranking: [], query: 14 });
      await expect(copy.locator(".source")).toHaveText("Tiny <b> Layer 5, head 4.");
    });
  });
}

test("the mean, the column and hiding are a click each, and outlast a look at the chair", async ({
  page,
  site,
}) => {
  const figure = await openText(page, site, 'query=" it " layer=5');
  await press(figure, "Mean");
  await press(figure, "Hide special tokens");
  await expect(figure.locator(".notices")).toContainText("[CLS], [SEP], with 0.520 of the weight");
  await expect(panel(figure, "text")).toContainText("goes to “animal” 0.140");
  await press(figure, "Who consults “it”");
  await plot(figure, "text").focus();
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  await expect(panel(figure, "text")).toContainText("To “animal”, the most weight comes from “it”");
  const before = await settings(figure);
  for (const scene of ["chair", "file"]) await figure.locator("[name=scene]").selectOption(scene);
  expect(await settings(figure)).toEqual(before);
});

test("a tooltip gives the weight that is drawn, in a row and in a column", async ({
  page,
  site,
}) => {
  const figure = await openText(page, site, "layer=5 head=4");
  const word = await markAfter(figure, "text", { query: "it" });
  await set(figure, { query: "the", other: "animal" });
  for (const [direction, tip] of [
    ["row", "“it”: weight 0.02"],
    ["column", "“it” → “animal”: 0.620"],
  ]) {
    await set(figure, { direction });
    await page.mouse.move(0, 0);
    await plot(figure, "text").hover(word);
    await expect(figure.locator(".tip")).toHaveText(tip);
  }
});

test("a link keeps the language on show, and the data of a blob", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await figure.evaluate((element, arrays) => {
    document.documentElement.lang = "zh-TW";
    return element.set({ src: URL.createObjectURL(new Blob([JSON.stringify(arrays)])) });
  }, model());
  await figure.getByText("儲存或分享").click();
  await press(figure, "連結");
  await expect(figure.locator(".share textarea")).toHaveValue(/&lang=zh-TW&scene=file#data=/);
});

test("in Hebrew, the left arrow goes on to the next word", async ({ page, site }) => {
  const names = ["[CLS]", ...range(19).map(() => " שלום")];
  const figure = await openAlone(page, site, "query=5", inside({ ...model(), names }));
  await plot(figure, "text").press("ArrowLeft");
  await expect.poll(async () => (await snapshot(figure)).query).toBe(6);
});

test("the keys move among heads as they are laid out, and over the layers left out", async ({
  page,
  site,
}) => {
  const figure = await openText(page, site);
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settle(figure);
    const { layer, head } = await settings(figure);
    return [layer, head];
  };
  await plot(figure, "overview").focus();
  expect(await after("ArrowDown", "ArrowRight")).toEqual([5, 2]);
  expect(await after("End", "ArrowRight")).toEqual([9, 5]);
  expect(await after("Home")).toEqual([2, 1]);
  await figure.locator("[name=layer]").focus();
  expect(await after("ArrowUp", "ArrowUp", "ArrowUp")).toEqual([9, 1]);
  await enter(figure.locator("[name=layer]"), "3");
  await expect(figure.getByRole("alert")).toContainText("has only 2, 5, 9");

  // One layer's five heads wrap, three to a row.
  await figure.evaluate((it, weights) => it.load({ weights }), model().weights[0]);
  await plot(figure, "overview").focus();
  expect(await after("ArrowRight", "ArrowDown")).toEqual([1, 5]);
});

test("a click on a patch asks from there, in a picture that is not square", async ({
  page,
  site,
}) => {
  const image = range(20).map(() => range(30).map((x) => [8 * x, 0, 99]));
  const figure = await openAlone(
    page,
    site,
    "panels=image",
    inside({ ...model(8), image, grid: [2, 3] }),
  );
  expect((await settings(figure)).panels).toBe("image");
  await page.setViewportSize({ width: 420, height: 800 });
  await settle(figure);
  for (const query of [8, 4]) {
    await plot(figure, "image").click(await markAfter(figure, "image", { query }));
    expect((await snapshot(figure)).query).toBe(query);
  }
  await page.keyboard.press("ArrowDown");
  await expect(panel(figure, "image")).toContainText(
    "From patch (2, 2), the most weight goes to patch (2, 3)",
  );
});

test("a download's name tells the items of a batch apart", async ({ page, site }) => {
  const batch = { weights: model(4).weights[0], axes: "batch query key" };
  const figure = await openAlone(page, site, "item=3", inside(batch));
  await figure.getByText("Save or share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), press(figure, "SVG")]);
  expect(download.suggestedFilename()).toMatch(/^point-attention-item-3-/);
});

test("downloads show what is on screen, and a saved page asks where a link should open", async ({
  page,
  site,
}) => {
  let figure = await openText(page, site, "query=it layer=9 head=2");
  await figure.getByText("Save or share").click();
  const save = async (form) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(figure, form)]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  };
  expect(readFileSync(await save("SVG"), "utf8")).toContain("Tiny &lt;b&gt;. Layer 9, head 2.");
  expect(await save("PNG")).toMatch(/layer-9-head-2\.png$/);
  for (const isHeadOnly of [true, false]) {
    await figure.getByLabel("This head only").setChecked(isHeadOnly);
    const svg = readFileSync(await save("SVG"), "utf8");
    expect([svg.includes("Which head"), svg.includes("Layer 9, head 2.")]).toEqual([
      !isHeadOnly,
      true,
    ]);
  }
  const before = await settings(figure);
  figure = await open(page, fileUrl(await save("HTML")));
  expect([await page.title(), await settings(figure)]).toEqual([
    "Tiny <b>. Layer 9, head 2.",
    { ...before, lang: "en" },
  ]);

  await figure.getByText("Save or share").click();
  await press(figure, "Link");
  await expect(figure.locator(".outcome")).toContainText("Enter its address");
  await page.keyboard.type("not an address");
  await page.keyboard.press("Enter");
  await expect(figure.locator(".outcome")).toContainText("Enter its address");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(site.url.slice(0, -1));
  await page.keyboard.press("Enter");
  await expect(figure.locator(".share textarea")).toHaveValue(new RegExp(`^${site.url}embed.html`));
});

test("the lesson's own panel takes one head too, and names the file that it came from", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  await figure.evaluate((it, { weights }) => it.load({ weights }, "bert.npz"), model());
  await set(figure, { layer: 2, head: 4 });
  await page.locator("main button.use").first().click();
  await page.locator("#author").getByLabel("This head only").check();
  const copy = await open(page, await take(page, "link"));
  await expect(copy.locator(".source")).toHaveText("bert.npz Layer 2, head 4.");
  await expect(panel(copy, "overview")).toHaveCount(0);
});

test("a link holds a vision Transformer's head with its picture", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await openAlone(page, site);
  // Noise of DINOv2's sizes, which packs worse than a photograph.
  await figure.evaluate((it) => {
    let state = 1;
    const byte = () => {
      state = (state * 48271) % 2147483647;
      return state % 256;
    };
    const noise = (size, ...rest) =>
      Array.from({ length: size }, () => (rest.length ? noise(...rest) : byte()));
    const [q, k, v] = [0, 1, 2].map(() => noise(2, 257, 64));
    return it.load({ q, k, v, scale: 1e-5, image: noise(224, 224, 3), grid: [16, 16] });
  });
  await set(figure, { head: 2 });
  await figure.getByText("Save or share").click();
  await figure.getByLabel("This head only").check();
  await press(figure, "Link");
  await expect(figure.locator(".outcome")).toContainText("Copied.");
  const { weights } = await snapshot(figure);
  const copy = await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  expect((await snapshot(copy)).weights).toEqual(weights);
  await expect(plot(copy, "image")).toBeVisible();
});

test("links that have become a text take a second word too", async ({ page, site }) => {
  const figure = await openText(page, site, 'panels="links,ranking"');
  const words = [];
  for (const query of ["it", "animal"]) words.push(await markAfter(figure, "links", { query }));
  await set(figure, { query: null });
  for (const word of words) await plot(figure, "links").click(word);
  expect(await settings(figure)).toMatchObject({ query: 14, other: 3 });
  await set(figure, { rank: "same", hide: "special" });
  await expect(panel(figure, "ranking")).toContainText("Hidden tokens do not count");
});

test("a plot keeps the keys, and a copy its one head, when the markup is rebuilt", async ({
  page,
  site,
}) => {
  const v = range(WORDS.length).map((i) => [i]);
  const figure = await openAlone(page, site, 'head="mean"', inside({ ...model(), v }));
  await plot(figure, "overview").press("ArrowDown");
  await expect(panel(figure, "output")).toBeVisible();
  await expect(plot(figure, "overview")).toBeFocused();

  await figure.getByText("Save or share").click();
  await figure.getByLabel("This head only").check();
  await set(figure, { lang: "zh-TW" });
  await figure.locator(".share summary").click();
  await expect(figure.locator(".head-only input")).toBeChecked();
});
