// A user's own cloud: by `src`, inline, pasted, and through `load`.

import { readFileSync } from "node:fs";
import {
  enter,
  errors,
  expect,
  expectClose,
  fileUrl,
  fixture,
  load,
  open,
  openAlone,
  openDataControls,
  pageWith,
  panel,
  plot,
  set,
  snapshot,
  take,
  test,
  xyzRows,
} from "./support";

const sample = (name) => readFileSync(fixture(`clouds/${name}`));
const count = async (figure) => (await snapshot(figure)).ids.length;

test("src, with notices in the reader's language and a query that waits for the file", async ({
  page,
  site,
}) => {
  site.add("misnamed.ply", sample("csv_big5_labels.csv"));
  const figure = await openAlone(page, site, 'src="misnamed.ply" query="2" lang="zh-TW"');
  expect(await snapshot(figure)).toMatchObject({
    query: 2,
    labels: ["椅腳", "椅背", "座面", "功能"],
  });
  await expect(figure).toContainText("已改用 Big5 解讀");
  await set(figure, { lang: "en" });
  await expect(figure).toContainText("read as Big5");
});

for (const inside of [
  '<script type="text/csv">x,y\n0,0\n1,2</script><p>Fallback</p>',
  "\n  0 0 0\n  1 2 3\n",
]) {
  test(`a cloud written inline as ${JSON.stringify(inside.slice(0, 9))}`, async ({
    page,
    site,
  }) => {
    expect(await count(await openAlone(page, site, "", inside))).toBe(2);
  });
}

test("pasted and typed rows", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await openAlone(page, site);
  await page.evaluate(() => navigator.clipboard.writeText("x\ty\tz\n0\t0\t0\n1\t2\t3\n"));
  await plot(figure, "cloud").press("ControlOrMeta+v");
  await expect.poll(() => count(figure)).toBe(2);
  await figure.getByRole("button", { name: "Paste" }).click();
  await page.keyboard.type("1 2 3\n4 5 6\n7 8 0");
  await figure.getByRole("button", { name: "Show" }).click();
  await expect.poll(() => count(figure)).toBe(3);
});

test("a failed src names its cause, and leaves the other figures alone", async ({ page, site }) => {
  const figure = await open(
    page,
    site.add(
      "two.html",
      pageWith(
        '<point-attention src="gone.ply"></point-attention><point-attention></point-attention>',
      ),
    ),
  );
  await expect(figure.getByRole("alert")).toContainText(
    "gone.ply: the server answered with HTTP 404",
  );
  const otherOrigin = site.add("far.xyz", "1 2 3").replace("127.0.0.1", "localhost");
  await expect(set(figure, { src: otherOrigin, temperature: 2 })).rejects.toThrow("cross-origin");
  expect((await snapshot(figure)).settings).toMatchObject({
    panels: "none",
    src: "",
    temperature: 1,
  });
  await expect(errors(page)).toHaveCount(1);
  const onDisk = await open(page, `${fileUrl("dist/embed.html")}?src=scan.ply`);
  await expect(onDisk.getByRole("alert")).toContainText("file://");
});

test("of two overlapping loads, the later wins", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const fetched = site.add("one.xyz", "1 2 3");
  await figure.evaluate(
    (element, src) => Promise.all([element.set({ src }), element.load("0 0 0\n1 1 1")]),
    fetched,
  );
  expect(await count(figure)).toBe(2);
  await figure.evaluate((element) =>
    Promise.all([element.load("1 2 3\n".repeat(500_000)), element.load("1 2 3")]),
  );
  expect(await count(figure)).toBe(1);
});

test("two million points are read between frames, with progress; more are refused", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site, "points=100000");
  const progress = await figure.evaluate(async (element) => {
    const rows = Array.from(
      { length: 2_000_000 },
      (_, i) => `${i % 1013}.5,${i % 877}.25,${i}`,
    ).join("\n");
    const seen = new Set();
    const watch = setInterval(
      () => seen.add(element.shadowRoot.querySelector("progress")?.value),
      0,
    );
    await element.load(rows);
    clearInterval(watch);
    await element.load(`${rows}\n1,2,3`).catch(() => {});
    return seen.size;
  });
  expect(progress).toBeGreaterThan(5);
  await expect(figure.getByRole("alert")).toContainText("limit of 2,000,000 points");
  await expect(figure).toContainText("100,000 of the 2,000,000 points");
  await expect(panel(figure, "heatmap")).toContainText("A sample of 160 rows");
  await expect(figure.evaluate((it) => it.load(new Uint8Array(2 ** 26 + 1)))).rejects.toThrow(
    "64 MB",
  );
});

test("labels and file names stay text", async ({ page, site }) => {
  const figure = await open(page, site.url);
  const name = '<img src=x>"""\nimport os';
  await figure.evaluate(
    (it, [bytes, name]) => it.load(new Uint8Array(bytes), name),
    [[...sample("csv_reordered_quoted.csv")], name],
  );
  await figure.getByRole("button", { name: "<b>arm</b>" }).click();
  await expect(panel(figure, "cloud")).toContainText("(<b>arm</b>)");
  await expect(figure.locator("[name=scene]")).toContainText("<img src=x>");
  expect(await take(page, "numpy")).not.toMatch(/arm|img|import os/);
});

test("readCloud gives the points as stored", async ({ page, site }) => {
  await openAlone(page, site);
  const read = (name) =>
    page.evaluate(
      (bytes) => {
        const cloud = PointAttention.readCloud(new Uint8Array(bytes), "file");
        return { ...cloud, points: [...cloud.points.slice(0, 3)] };
      },
      [...sample(name)],
    );
  expect(await read("ply_be_double_utm.ply")).toEqual({
    points: [302145.101, 2770312.011, 12.5],
    labels: null,
    skipped: 0,
    notices: [],
  });
  await expect(read("csv_ragged.csv")).rejects.toThrow("line 4 has 2 columns");
});

test("changes made during a load land in the order that they were made", async ({ page, site }) => {
  const files = [site.add("a.xyz", xyzRows(600)), site.add("b.xyz", xyzRows(9))];
  const figure = await openAlone(page, site);
  const states = await figure.evaluate(async (element, [a, b]) => {
    const states = [];
    // The figure hears of an attribute in a microtask, long before a file can arrive.
    const loadStarted = () => new Promise(queueMicrotask);
    const after = async (...promises) => {
      await Promise.all([...promises, element.set({})]);
      const { ids, query, settings } = element.snapshot();
      states.push([ids.length, query, settings.temperature]);
    };
    await after(element.set({ src: a }), element.set({ src: null }));
    await after(
      element.set({ src: a, temperature: 2 }),
      element.set({ temperature: 5, query: 500 }),
    );
    await after(element.set({ src: b }), element.set({ src: a }));
    element.setAttribute("src", b);
    element.setAttribute("query", "3");
    await loadStarted();
    element.setAttribute("query", "7");
    await after();
    element.setAttribute("src", a);
    await loadStarted();
    element.setAttribute("query", "500");
    await after();
    return states;
  }, files);
  expect(states).toEqual([
    [127, 3, 1],
    [600, 500, 5],
    [600, 500, 5],
    [9, 7, 5],
    [600, 500, 5],
  ]);
});

test("a cloud put inside an element that was already set is read when it joins the page", async ({
  page,
  site,
}) => {
  await openAlone(page, site);
  const state = await page.evaluate(async () => {
    const element = document.createElement("point-attention");
    await element.set({ temperature: 2 });
    element.innerHTML = "<pre data-cloud>0 0 0\n1 2 3</pre>";
    await document.body.appendChild(element).ready;
    return element.snapshot();
  });
  expect([state.ids, state.settings.temperature]).toEqual([[1, 2], 2]);
});

test("on a phone, an empty paste box's error comes into view", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const figure = await openAlone(page, site);
  await openDataControls(figure);
  await figure.getByRole("button", { name: "Paste" }).click();
  await figure.getByRole("button", { name: "Show" }).click();
  await expect(figure.getByText("text: it is empty")).toBeInViewport({ ratio: 1 });
});

test("labels in a legacy encoding are read for the browser's locale", async ({ browser, site }) => {
  const expected = JSON.parse(readFileSync(fixture("saved/EXPECTED.json"), "utf8"));
  for (const [name, { locale, labels }] of Object.entries(expected).filter(([, it]) => it.locale)) {
    const page = await browser.newPage({ locale });
    site.add(name, readFileSync(fixture(`saved/${name}`)));
    const figure = await openAlone(page, site, `src="${name}"`);
    expect((await snapshot(figure)).labels.slice(0, 3)).toEqual(labels);
    await page.close();
  }
});

test("the query's field steps over a stray, and a link keeps the numbers", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  await load(figure, `${xyzRows(30)}\n0 0 9000\n1 2 3`);
  const field = figure.locator("[name=query]");
  await enter(field, "30");
  await field.press("ArrowUp");
  await expect(field).toHaveValue("32");
  const { query, ids, output } = await snapshot(figure);
  expect([query, ids.length]).toEqual([32, 31]);
  const copy = await snapshot(await open(page, await take(page, "link")));
  expect(copy).toMatchObject({ query, ids });
  expectClose(copy.output, output);
});
