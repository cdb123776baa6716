// Figures that are opened from an address, and the address that follows a figure.

import { readFileSync } from "node:fs";
import {
  errors,
  expect,
  expectClose,
  fixture,
  load,
  open,
  pageWith,
  picture,
  readyFigure,
  settle,
  snapshot,
  spiral,
  take,
  test,
} from "./support";

const published = JSON.parse(readFileSync(fixture("published.json"), "utf8"));

test("the lesson's address follows the main figure", async ({ page, site }) => {
  const figure = await open(page, site.url);
  await figure.getByRole("button", { name: "back" }).click();
  await page.locator("#theme").click();
  await expect(page).toHaveURL(`${site.url}?query=117&theme=dark`);
  const before = await picture(figure, "cloud");
  await page.reload();
  expect(await picture(await readyFigure(page), "cloud")).toBe(before);
});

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
    [link.split("#")[0], "it was cut"],
  ]) {
    await page.goto("about:blank");
    await expect((await open(page, cut)).getByRole("alert")).toContainText(message);
  }
  await open(page, `${site.url}embed.html?points=1024#cloud=x,y,z%0A0,0,0%0A1,1,1%0A0,1,0.3`);
  await expect(page.getByText("names 1024 points but holds 3")).toBeInViewport();
});

test("a link's arrays may be in ordinary base64", async ({ page, site }) => {
  const text = readFileSync(fixture("arrays/distilgpt2.npz")).toString("base64");
  expect(text).toContain("+");
  const figure = await open(page, `${site.url}embed.html#arrays=${text}`);
  expect((await snapshot(figure)).settings.scene).toBe("file");
  await expect(errors(figure)).toHaveCount(0);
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

test("published links and snippets keep opening", async ({ page, site }) => {
  const { links, elements } = published;
  const pages = [
    ...links.map(([link, output]) => [site.url + link, output]),
    ...elements.map(([markup, output], i) => [site.add(`${i}.html`, pageWith(markup)), output]),
  ];
  for (const [url, output] of pages) {
    const figure = await open(page, url);
    await expect(errors(figure)).toHaveCount(0);
    expectClose((await snapshot(figure)).output, output, 1e-6);
  }
});

test("published links to trained models keep their room, and about their accuracy", async ({
  page,
  site,
}) => {
  for (const [link, lastPoint, accuracy] of published.recipes) {
    const figure = await open(page, site.url + link);
    await settle(figure);
    const { points, learning } = await snapshot(figure);
    expectClose(points.at(-1), lastPoint, 1e-6);
    expectClose([learning.accuracy], [accuracy], 0.03);
  }
});

test("published links to trained sentences keep their roles, and about their accuracy", async ({
  page,
  site,
}) => {
  for (const [link, roles, accuracy] of published.sentences) {
    const figure = await open(page, site.url + link);
    await settle(figure);
    const { learning } = await snapshot(figure);
    expect(learning.predictions).toEqual(roles);
    expectClose([learning.accuracy], [accuracy], 0.03);
  }
});
