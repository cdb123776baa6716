import { readFileSync } from "node:fs";
import {
  expect,
  expectClose,
  fileUrl,
  open,
  openFramed,
  pageWith,
  picture,
  readyFigure,
  repository,
  set,
  snapshot,
  take,
  test,
} from "./support";

const LABEL = '</pre></script><img src=x onerror="throw 1">&amp;';
const OWN_CLOUD = `x,y,z,label\n${Array.from({ length: 40 }, (_, i) => `${(i * 7) % 11},${i},${(i * i) % 13},"${i % 2 ? "腳" : LABEL.replaceAll('"', '""')}"`).join("\n")}`;
const EDITS = {
  query: 9,
  temperature: 0.37,
  yaw: -71.5,
  shuffle: 3,
  turn: 15,
  wv: "1,0,0;0,1,0;0,0,2;0,0,0;0,0,0;0,0,0;0,0,0.5",
};

async function expectSameFigure(figure, original) {
  await expect(figure.locator("[role=alert] p")).toHaveCount(0);
  const copy = await snapshot(figure);
  const essence = ({ settings: { points: _count, up: _up, ...settings }, ids, labels }) => [
    settings,
    ids,
    labels,
  ];
  expect(essence(copy)).toEqual(essence(original));
  expectClose(copy.points.flat(), original.points.flat(), 1e-12);
  expectClose(copy.weights, original.weights, 1e-12);
}

for (const [name, cloud] of [
  ["the chair", null],
  ["an own cloud", OWN_CLOUD],
]) {
  test(`link, element, iframe and HTML file restore ${name} exactly`, async ({ page, site }) => {
    const figure = await open(page, site.url);
    if (cloud) await figure.evaluate((element, cloud) => element.load(cloud, "<b>.csv"), cloud);
    await set(figure, { ...EDITS, up: "y", points: 30 });
    await page.locator("button.use").first().click();
    await page.getByText("one by one").click();
    await page.locator("[name=use-panels][value=heatmap]").uncheck();
    await page.locator("[name=use-controls][value=shuffle]").check();
    const original = await snapshot(figure);
    expect(original.settings.panels).toBe("cloud,row,output");
    const taken = {};
    for (const form of ["link", "element", "iframe", "html"]) taken[form] = await take(page, form);

    await expectSameFigure(await open(page, taken.link), original);
    await expectSameFigure(
      await open(
        page,
        site.add("element.html", `<!doctype html><meta charset=utf-8>${taken.element}`),
      ),
      original,
    );
    await expectSameFigure(await openFramed(page, site, taken.iframe), original);
    await expectSameFigure(await open(page, fileUrl(taken.html)), original);
  });
}

test("a page opened from disk saves a mesh with its outline", async ({ page }) => {
  const figure = await open(page, fileUrl("index.html"));
  await figure
    .locator("[type=file]")
    .setInputFiles(`${repository}/tests/fixtures/clouds/off_glued_header.off`);
  await expect(figure).toContainText("sampled evenly");
  const outline = (it) =>
    it.evaluate((element) =>
      element[Symbol.for("point-attention.backstage")]()
        .remarks()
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
  await figure.evaluate((element, cloud) => element.load(cloud), OWN_CLOUD);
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

test("the lesson's address follows the main figure", async ({ page, site }) => {
  const figure = await open(page, site.url);
  await figure.getByRole("button", { name: "back" }).click();
  await page.locator("#theme").click();
  await expect(page).toHaveURL(`${site.url}?query=117&theme=dark`);
  const before = await picture(figure, "cloud");
  await page.reload();
  expect(await picture(await readyFigure(page), "cloud")).toBe(before);
});

test("published links and snippets keep opening", async ({ page, site }) => {
  const { links, elements } = JSON.parse(
    readFileSync(`${repository}/tests/fixtures/published.json`, "utf8"),
  );
  const pages = [
    ...links.map(([link, output]) => [site.url + link, output]),
    ...elements.map(([markup, output], i) => [site.add(`${i}.html`, pageWith(markup)), output]),
  ];
  for (const [url, output] of pages) {
    const figure = await open(page, url);
    await expect(figure.locator("[role=alert] p")).toHaveCount(0);
    expectClose((await snapshot(figure)).output, output, 1e-6);
  }
});

test("published recipes keep their room, and about their accuracy", async ({ page, site }) => {
  const { recipes } = JSON.parse(
    readFileSync(`${repository}/tests/fixtures/published.json`, "utf8"),
  );
  for (const [link, lastPoint, accuracy] of recipes) {
    const figure = await open(page, site.url + link);
    await set(figure, {});
    const { points, learning } = await snapshot(figure);
    expectClose(points.at(-1), lastPoint, 1e-6);
    expectClose([learning.accuracy], [accuracy], 0.03);
  }
});
