import { writeFileSync } from "node:fs";
import { expect, open, readyFigure, set, take, unfold } from "../support";
import { withBrowser } from "./webdriver";
import { test } from "./workshop";

/** In centimetres. */
const PAPERS = { A4: { width: 21, height: 29.7 }, Letter: { width: 21.59, height: 27.94 } };

/** Opens every step, and lists each panel's title and the end of each table's rows. */
async function prepare() {
  const figures = [...document.querySelectorAll("point-attention")];
  await document.querySelector("#steps point-attention")?.set({ step: "all" });
  await Promise.all(figures.map((it) => it.ready));
  const all = (selector) => figures.flatMap((it) => [...it.shadowRoot.querySelectorAll(selector)]);
  const cellsOf = (row) =>
    [...row.cells].map((it) => it.querySelector("input")?.value ?? it.textContent);
  return {
    titles: all(".title b").map((it) => it.textContent),
    columns: all("table").map((table) =>
      [...table.rows].slice(1).map((row) => cellsOf(row).slice(-2).join("")),
    ),
  };
}

const bare = (text) => text.normalize("NFKC").replace(/\s/g, "");

function expectWhole(workshop, path, { titles, columns }) {
  const pages = workshop.run(`pdftotext -raw "${path}" -`).split("\f").slice(0, -1).map(bare);
  expect(
    pages.filter((it) => it.length < 20),
    "blank pages",
  ).toEqual([]);
  expect(
    titles.filter((title) => !pages.some((page) => page.includes(bare(title)))),
    "missing titles",
  ).toEqual([]);
  const isOnOnePage = (cells) =>
    pages.some((page) => cells.every((cell) => page.includes(bare(cell))));
  expect(
    columns.filter((cells) => !isOnOnePage(cells)),
    "tables that are cut or split",
  ).toEqual([]);
  expect(pages.join()).not.toContain("Openafile");
}

for (const lesson of ["index.html", "learn.html", "order.html"]) {
  test(`Chromium prints all of ${lesson}`, async ({ page, site, workshop }, info) => {
    await open(page, site.url + lesson);
    const content = await page.evaluate(prepare);
    for (const format of Object.keys(PAPERS)) {
      const path = info.outputPath(`${format}.pdf`);
      await page.pdf({
        path,
        format,
        margin: { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" },
      });
      expectWhole(workshop, path, content);
    }
  });

  test(`Firefox prints all of ${lesson}`, ({ site, workshop }, info) =>
    withBrowser("Firefox", async (call) => {
      await call("/url", { url: site.url + lesson });
      const content = await call("/execute/sync", { script: `return (${prepare})()`, args: [] });
      for (const [format, page] of Object.entries(PAPERS)) {
        const path = info.outputPath(`${format}.pdf`);
        writeFileSync(path, await call("/print", { page }), "base64");
        expectWhole(workshop, path, content);
      }
    }));
}

test("the printed lesson has every figure, seen or not, and its temperature", async ({
  page,
  site,
  workshop,
}) => {
  await set(await open(page, site.url), { temperature: 0.5 });
  await page.pdf({ path: `${workshop.folder}/lesson.pdf` });
  expect(workshop.run("pdftotext lesson.pdf -")).toMatch(/Temperature 0.5.*Concatenated/s);
});

test("ten copied iframes print without being scrolled to", async ({
  page,
  site,
  workshop,
}, info) => {
  await open(page, site.url);
  await unfold(page);
  const frames = [];
  for (const opener of (await page.locator("button.use").all()).slice(0, 10)) {
    await opener.click();
    frames.push(await take(page, "iframe"));
  }
  const titles = (await page.evaluate(prepare)).titles.slice(0, -1);
  // Under another name, so that the frames are of another site.
  workshop.write({
    "notes.html": `<!doctype html><body style="max-width: 640px">${frames.join("")}`,
  });
  await page.context().unrouteAll();
  await page.goto(`${workshop.url.replace("127.0.0.1", "localhost")}notes.html`);
  await readyFigure(page.frameLocator("iframe").first());
  const path = info.outputPath("frames.pdf");
  await page.pdf({ path, format: "A4" });
  expectWhole(workshop, path, { titles, columns: [] });
});
