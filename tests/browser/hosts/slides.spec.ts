// Figures on the slides of reveal.js, alone and through Quarto.

import { cpSync } from "node:fs";
import { docsSnippet, expect, open, plot, repository, snapshot, swipe } from "../support";
import { withBrowser } from "./webdriver";
import { script, test, use } from "./workshop";

const FIGURE = "<point-attention></point-attention>";
const ROW = '<point-attention panels="row" controls="none"></point-attention>';
const WITH_TRY =
  '<point-attention><button slot="tries" data-try="temperature=0">T = 0</button></point-attention>';

test.use({ hasTouch: true, viewport: { width: 1280, height: 720 } });

function writeDeck(workshop, slides) {
  cpSync(`${repository}/node_modules/reveal.js/dist`, `${workshop.folder}/reveal`, {
    recursive: true,
  });
  workshop.write({
    "point-attention.js": script(),
    "deck.html": `<!doctype html><html lang="en"><link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="reveal/theme/black.css">
      <script src="point-attention.js"></script><div class="reveal"><div class="slides">${slides}<section>End</section></div></div>
      <script src="reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`,
  });
}

async function openDeck(page, workshop, slides, query = "") {
  writeDeck(workshop, slides);
  const figure = await open(page, `${workshop.url}deck.html${query}`);
  await page.waitForFunction(() => Reveal.isReady());
  return figure;
}

async function expectOnSlide(figure, leastHeight) {
  await expect.poll(() => figure.evaluate((it) => it.offsetHeight)).toBeGreaterThan(leastHeight);
  await expect(figure.locator(".figure")).toBeInViewport({ ratio: 0.99 });
}

test("a slide that starts hidden and is scaled", async ({ page, workshop }) => {
  const slides = "<section>Text</section>".repeat(5) + docsSnippet("slide.html");
  const figure = await openDeck(page, workshop, slides);
  await page.evaluate(() => Reveal.slide(5));
  expect(await page.evaluate(() => Reveal.getScale())).not.toBe(1);
  await expectOnSlide(figure, 650);
  await expect(figure).toContainText("The query is point 3");
  await use(page, figure);
  await swipe(page, plot(figure, "cloud"), -120, 0);
  expect((await snapshot(figure)).settings.yaw).toBeGreaterThan(60);
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  expect(await slide()).toBe(5);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  expect(await slide()).toBe(6);
});

test("figures share a slide with each other, with wrappers and with an answer", async ({
  page,
  workshop,
}) => {
  const slides = [
    [`<h2>A</h2><div>${WITH_TRY}</div>`, 550],
    ['<h2>A</h2><point-attention class="fragment"></point-attention>', 550],
    [ROW + ROW, 340],
    [`<div style="display: flex">${ROW + ROW}</div>`, 690],
    [docsSnippet("question.html"), 300],
  ];
  await openDeck(page, workshop, slides.map(([it]) => `<section>${it}</section>`).join(""));
  const dock = await page.locator(".dock").first().boundingBox();
  await expect(page.locator(".plot").first()).toBeVisible();
  expect(dock.y).toBeGreaterThan(550);
  for (const [index, [, leastHeight]] of slides.entries()) {
    await page.evaluate((it) => Reveal.slide(it, 0, 0), index);
    for (const figure of await page.locator("section.present point-attention").all()) {
      await expectOnSlide(figure, leastHeight);
    }
  }
  await page.getByText("What happened?", { exact: true }).click();
  await expect(page.locator("details p").last()).toBeInViewport({ ratio: 1 });
});

test("a figure keeps to the room that its place on a slide has", async ({ page, workshop }) => {
  const gap = (height) => `<div style="flex: none; height: ${height}px"></div>`;
  const footnote = '<aside style="position: absolute; top: 620px">Source</aside>';
  const slides = [
    ["", `<div style="height: 260px"><div>${ROW}</div></div>`, 260],
    ["", `${gap(100)}<div style="display: flex">${gap(900)}${ROW}</div>`, 600],
    ["", gap(100) + FIGURE + footnote, 520],
    ["display: flex !important; flex-direction: column; height: 100%", gap(100) + FIGURE, 600],
    ["overflow-y: auto; height: 100%", gap(100) + FIGURE, 600],
    ["overflow-y: auto; height: 100%", gap(600) + FIGURE, "its own"],
  ];
  for (const [style, content, expected] of slides) {
    const figure = await openDeck(page, workshop, `<section>${content}</section>`);
    await page.addStyleTag({ content: `.reveal .slides > section:first-child { ${style} }` });
    const height = expect.poll(() => figure.evaluate((it) => it.offsetHeight), content);
    await (expected === "its own" ? height.toBeGreaterThan(700) : height.toBe(expected));
  }
});

for (const name of ["Firefox", "WebKit"]) {
  test(`a figure fits its slide in ${name}`, ({ workshop }) =>
    withBrowser(name, async (call) => {
      writeDeck(workshop, `<section><div style="height: 150px"></div>${FIGURE}</section>`);
      await call("/url", { url: `${workshop.url}deck.html` });
      const code = 'return document.querySelector("point-attention").offsetHeight';
      await expect.poll(() => call("/execute/sync", { script: code, args: [] })).toBe(550);
    }));
}

test("a slide prints as one page", async ({ page, workshop }) => {
  await openDeck(
    page,
    workshop,
    `<section><h2>A</h2><p>Above</p>${FIGURE}<p>Below</p></section>`,
    "?print-pdf",
  );
  await expect(page.locator(".pdf-page")).toHaveCount(2);
  await page.pdf({ path: `${workshop.folder}/deck.pdf`, preferCSSPageSize: true });
  const pages = workshop.run("pdftotext deck.pdf -").split("\f").slice(0, -1);
  expect(pages).toEqual([
    expect.stringMatching(/Above.*Temperature 1.*Below/s),
    expect.stringContaining("End"),
  ]);
});

test("Quarto's slides, also in scroll view", async ({ page, workshop }) => {
  workshop.write({
    "point-attention.js": script(),
    "deck.qmd": `---\ntitle: Deck\nformat: revealjs\ninclude-in-header:\n  text: <script src="point-attention.js"></script>\n---\n\n## A\n\n${FIGURE}\n`,
  });
  workshop.run("quarto render deck.qmd");
  for (const query of ["", "?view=scroll"]) {
    const figure = await open(page, `${workshop.url}deck.html${query}`);
    await page.waitForFunction(() => Reveal.isReady());
    await page.keyboard.press("Space");
    await expectOnSlide(figure, 500);
  }
});
