// What leaves the page is what was on it.

import { readFileSync } from "node:fs";
import {
  expect,
  expectClose,
  fileUrl,
  load,
  open,
  panel,
  readyFigure,
  repository,
  set,
  snapshot,
  spiral,
  take,
  test,
} from "./support";

const KINDS = {
  "fixed rules": (figure) => set(figure, { rule: "mirror", query: 40, temperature: 0.5, yaw: 70 }),
  "an own cloud": async (figure) => {
    await load(figure, `${spiral(3000)}\n900,0,0,far`);
    await set(figure, { query: 700, up: "y" });
  },
  "own arrays": async (figure) => {
    await figure
      .locator("[type=file]")
      .setInputFiles(`${repository}/tests/fixtures/arrays/distilgpt2.npz`);
    await expect(panel(figure, "links")).toBeVisible();
    await set(figure, { layer: 2, head: 3, query: 4, shuffle: 2 });
  },
  "a trained model": (figure) => set(figure, { scene: "room", model: "attention", trained: 60 }),
};
const NOTICES = ".notices p:not(.advice)";
const words = async (figure) =>
  [await figure.locator(".notes").allInnerTexts(), await figure.locator(NOTICES).allInnerTexts()]
    .join()
    .replace(/\s+/g, "");

for (const [kind, prepare] of Object.entries(KINDS)) {
  test(`${kind} comes back the same by every way, in the chosen language`, async ({
    page,
    site,
  }) => {
    const figure = await open(page, site.url);
    await page.locator("#language").click();
    await prepare(figure);
    const [original, text] = [await snapshot(figure), await words(figure)];
    const taken = {};
    for (const form of ["link", "element", "iframe", "html", "svg"])
      taken[form] = await take(page, form);
    const caption = `${await figure.getByRole("status").textContent()}${(await figure.locator(NOTICES).allTextContents()).join("")}`;
    expect(readFileSync(taken.svg, "utf8")).toContain(`<title>${caption}</title>`);

    const host = (name, body) => site.add(name, `<!doctype html><html lang="en">${body}`);
    for (const [url, scope] of [
      [taken.link, page],
      [host("element.html", taken.element), page],
      [host("iframe.html", taken.iframe), page.frameLocator("iframe")],
      [fileUrl(taken.html), page],
    ]) {
      await page.goto(url);
      const copy = await readyFigure(scope);
      await set(copy, {});
      const state = await snapshot(copy);
      expect([state.ids, state.labels, state.query]).toEqual([
        original.ids,
        original.labels,
        original.query,
      ]);
      expectClose(
        [...state.weights, ...state.output],
        [...original.weights, ...original.output],
        1e-6,
      );
      expect(await words(copy)).toBe(text);
      await expect(copy.locator("[role=alert] p")).toHaveCount(0);
    }
  });
}

test("a link to 1,024 points is packed, is called long, and tells when it was cut", async ({
  page,
  site,
}) => {
  await load(await open(page, site.url), spiral(1024));
  const link = await take(page, "link");
  expect(link.length).toBeLessThan(18_000);
  await expect(page.locator("#author-status")).toContainText("may cut it");
  for (const [cut, message] of [
    [link.slice(0, 2000), "cut short"],
    [link.slice(0, -20), "cut short"],
    [link.split("#")[0], "file"],
  ]) {
    await page.goto("about:blank");
    await expect((await open(page, cut)).getByRole("alert")).toContainText(message);
  }
  await open(page, `${site.url}embed.html?points=1024#cloud=x,y,z%0A0,0,0%0A1,1,1%0A0,1,0.3`);
  await expect(page.getByText("names 1024 points but holds 3")).toBeInViewport();
});

test("a second link in the same tab shows its own cloud", async ({ page, site }) => {
  const figure = await open(page, `${site.url}embed.html?query=1#cloud=0,0,0%0A1,1,1`);
  await page.goto(`${site.url}embed.html?query=1#cloud=0,0,0%0A1,1,1%0A2,0,1`);
  await expect(figure).toContainText("of 3 points");
});

test("the address keeps a linked cloud through other shapes and the table of contents", async ({
  page,
  site,
}) => {
  const hash = "#cloud=0,0,0%0A1,1,1%0A2,0,1";
  const figure = await open(page, site.url + hash);
  await figure.locator("[name=scene]").selectOption("table");
  await expect(page).toHaveURL(/scene=table[^#]*$/);
  await figure.locator("[name=scene]").selectOption("file");
  await figure.locator("[name=up]").selectOption("y");
  await page.locator(".contents a").first().click();
  await expect(page).toHaveURL(new RegExp(`up=y.*${hash}$`));
  await page.reload();
  expect((await snapshot(await readyFigure(page))).ids).toHaveLength(3);
});

test("outputs that are out of date are not exported as current", async ({ page, site }) => {
  const figure = await open(page, `${site.url}?panels=outputs&points=3000`);
  await figure.getByRole("button", { name: "Compute all outputs" }).click();
  await expect(figure).toContainText("Their spread");
  await figure.getByLabel("Exact value of T").fill("inf");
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

test("labels neither run in a spreadsheet nor reverse our words", async ({ page, site }) => {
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
  expect(await take(page, "link")).toMatch(/embed.html\?query=117$/);
});
