// Awkward places for a figure: table cells, floats, copied iframes and other windows.

import { readFileSync } from "node:fs";
import {
  allReady,
  clickPoint,
  expect,
  findColour,
  open,
  openAlone,
  pageWith,
  panel,
  plot,
  readyFigure,
  repository,
  snapshot,
  take,
  test,
  unfold,
} from "./support";

const FIGURE = "<point-attention></point-attention>";
const PLACES = {
  "a table cell": `<table><tr><td>${FIGURE}</table>`,
  "a float": `<div style="float: right">${FIGURE}</div>`,
  "a dialog": `<dialog open>${FIGURE}</dialog>`,
  "a centred wrapper": `<div style="display: grid; place-items: center"><div>${FIGURE}</div></div>`,
  "a captioned figure": `<figure style="width: fit-content; margin: auto">${FIGURE}<figcaption>A</figcaption></figure>`,
};

for (const [name, markup] of Object.entries(PLACES)) {
  test(`in ${name} it has a width, and keeps to its column`, async ({ page, site }) => {
    for (const [screen, least] of [
      [1280, 1000],
      [360, 300],
    ]) {
      await page.setViewportSize({ width: screen, height: 800 });
      const { x, width } = await (
        await open(page, site.add("placed.html", pageWith(markup)))
      ).boundingBox();
      expect(width).toBeGreaterThan(least);
      expect([x >= 0, x + width <= screen]).toEqual([true, true]);
    }
  });
}

for (const lesson of ["index.html", "learn.html", "order.html"]) {
  test(`each iframe copied from ${lesson} fits a column and a phone, with no script`, async ({
    page,
    site,
  }) => {
    await open(page, site.url + lesson);
    await unfold(page);
    const frames = [];
    for (const opener of await page.locator("button.use").all()) {
      await opener.click();
      frames.push(await take(page, "iframe"));
    }
    await page.goto(site.add("frames.html", `<!doctype html>${frames.join("")}`));
    for (const width of [1400, 1000, 700, 640, 374, 328]) {
      await page.evaluate((width) => document.body.style.setProperty("width", `${width}px`), width);
      for (const frame of await page.locator("iframe").all()) {
        await frame.scrollIntoViewIfNeeded();
        const figure = await readyFigure(frame.contentFrame());
        const overflow = (it) =>
          Math.max(it.scrollHeight, document.documentElement.scrollHeight) - innerHeight;
        await expect
          .poll(() => figure.locator(".figure").evaluate(overflow), {
            message: `${width} px: ${await frame.getAttribute("src")}`,
          })
          .toBeLessThan(2);
      }
    }
  });
}

for (const theme of ["auto", "light"]) {
  test(`under Dark Reader with theme=${theme}, the heaviest weight stands out`, async ({
    page,
    site,
  }) => {
    const figure = await openAlone(page, site, `scene=few temperature=0 theme=${theme}`);
    await page.addScriptTag({
      content: readFileSync(`${repository}/node_modules/darkreader/darkreader.js`, "utf8"),
    });
    await page.evaluate(() => DarkReader.enable({}));
    // At T = 0, five in six cells are zero.
    const greys = (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const counts = new Map();
      for (let i = 0; i < data.length; i += 4)
        if (data[i + 3] === 255) counts.set(data[i + 1], (counts.get(data[i + 1]) ?? 0) + 1);
      const [[zero], [one]] = [...counts].sort((a, b) => b[1] - a[1]);
      return [zero < 70, one > 150];
    };
    await expect
      .poll(() => panel(figure, "heatmap").locator("canvas").evaluate(greys))
      .toEqual([true, true]);
  });
}

test("moved to a frame or to another window, it keeps its looks and its controls", async ({
  page,
  site,
}) => {
  await open(
    page,
    site.add("two.html", pageWith(`${FIGURE}${FIGURE}<iframe width=1100 height=750></iframe>`)),
  );
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => {
      const [first, second] = document.querySelectorAll("point-attention");
      frames[0].document.body.append(first);
      window.open().document.body.append(second);
    }),
  ]);
  for (const scope of [page.frameLocator("iframe"), popup]) {
    const figure = await readyFigure(scope);
    await expect(plot(figure, "cloud")).toHaveCSS("cursor", "pointer");
    await clickPoint(figure, "cloud", 121);
    await plot(figure, "cloud").press("ArrowRight");
    await expect(figure).toContainText("The query is point 122");
    expect((await snapshot(figure)).query).toBe(122);
    expect((await findColour(figure, "cloud")).count).toBeGreaterThan(10);
  }
});

test("a link reaches its heading in notes that are mostly figures", async ({ page, site }) => {
  const part = "<p>Prose.</p><point-attention></point-attention>";
  const notes = pageWith(`${part.repeat(2)}<h2 id="third">Third</h2>${part.repeat(2)}`);
  await open(page, `${site.add("notes.html", notes)}#third`);
  await allReady(page);
  await expect(page.locator("h2")).toBeInViewport();
});

test("a link reaches its heading after small figures, without scroll anchoring", async ({
  page,
  site,
}) => {
  const figures = '<point-attention panels="row" controls="none"></point-attention>'.repeat(3);
  const notes = pageWith(`<style>* { overflow-anchor: none }</style>
    ${figures}<h2 id="after" style="height: 100px">After</h2>${"<p>Prose.</p>".repeat(100)}`);
  await open(page, `${site.add("notes.html", notes)}#after`);
  await allReady(page);
  await expect(page.locator("h2")).toBeInViewport();
});
