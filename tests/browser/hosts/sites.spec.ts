import { cpSync, readFileSync } from "node:fs";
import {
  clickPoint,
  docsSnippet,
  expect,
  fileUrl,
  load,
  open,
  plot,
  readyFigure,
  repository,
  snapshot,
  spiral,
  swipe,
  take,
} from "../support";
import { test } from "./workshop";

const script = () => readFileSync(`${repository}/dist/point-attention.js`);
const docsFiles = (...names) => Object.fromEntries(names.map((name) => [name, docsSnippet(name)]));
const expectScheme = (figure, scheme) =>
  expect(figure.locator(".figure")).toHaveAttribute("data-scheme", scheme);

/** Picks with the mouse and with a key, which must not also turn the host's page. */
async function use(page, figure) {
  const address = page.url();
  await figure.evaluate((element) => element.style.setProperty("--pa-accent", "rgb(194, 65, 12)"));
  await clickPoint(figure, "cloud", 121);
  await page.keyboard.press("ArrowRight");
  await figure.locator("[name=temperature]").press("ArrowLeft");
  expect((await snapshot(figure)).settings).toMatchObject({ query: 122, temperature: 0.89 });
  expect(page.url()).toBe(address);
}

/** What the button copies for a loaded file, and its former self, which had a `<pre>`. */
async function pasted(page, site) {
  await load(await open(page, site.url), spiral(300));
  const former =
    '<point-attention points="2"><pre data-cloud hidden>x,y,z\n0,0,-1\n0,0,1\n</pre></point-attention>';
  return { markdown: `# Own\n\nText.\n\n${await take(page, "element")}\n\n`, former };
}

async function expectClouds(page, counts) {
  await readyFigure(page);
  const shown = (all) =>
    Promise.all(all.map((it) => it.ready.then(() => it.snapshot().ids.length)));
  expect(await page.locator("point-attention").evaluateAll(shown)).toEqual(counts);
}

test("MkDocs Material, with instant navigation, under a sub-path", async ({
  page,
  site,
  workshop,
}) => {
  const { markdown, former } = await pasted(page, site);
  workshop.write({
    "docs/own.md": `${markdown}${former}\n\n<figure markdown="span">\n${markdown.split("\n")[5]}\n<figcaption>A</figcaption>\n</figure>`,
  });
  workshop.write({
    ...docsFiles("docs/attention.md"),
    "mkdocs.yml": docsSnippet("mkdocs.yml").replace("https://example.org/", `${workshop.url}site/`),
    "docs/index.md": "# Home",
    "docs/point-attention.js": script(),
  });
  workshop.run("mkdocs build");
  await page.goto(`${workshop.url}site/`, { waitUntil: "networkidle" });
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  for (const name of ["Attention", "Home", "Attention"]) {
    await page.locator(".md-nav--primary").getByRole("link", { name }).click();
    await expect(page.locator("h1")).toHaveText(name);
  }
  const figure = await readyFigure(page);
  await use(page, figure);
  expect(await page.evaluate(() => window.neverReloaded)).toBe(true);
  await page.getByTitle("Dark").click();
  await expectScheme(figure, "dark");
  await page.goto(`${workshop.url}site/own/`);
  await expectClouds(page, [300, 2, 300]);
  expect((await page.locator("figure point-attention").boundingBox()).width).toBeGreaterThan(600);
});

test("mdBook", async ({ page, site, workshop }) => {
  const { markdown, former } = await pasted(page, site);
  workshop.write({ "src/after.md": markdown + former });
  workshop.write({
    ...docsFiles("book.toml", "src/attention.md"),
    "src/SUMMARY.md": "- [Before](before.md)\n- [Attention](attention.md)\n- [After](after.md)",
    "point-attention.js": script(),
  });
  workshop.run("mdbook build");
  const figure = await open(page, `${workshop.url}book/attention.html`);
  await use(page, figure);
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expectScheme(figure, "dark");
  await page.goto(`${workshop.url}book/after.html`);
  await expectClouds(page, [300, 2]);
});

test("Quarto, as one file opened from disk", async ({ page, workshop }) => {
  workshop.write({ ...docsFiles("notes.qmd"), "point-attention.js": script() });
  workshop.run("quarto render notes.qmd && rm point-attention.js");
  const figure = await open(page, fileUrl(`${workshop.folder}/notes.html`));
  await use(page, figure);
  await page.locator(".quarto-color-scheme-toggle").click();
  await expectScheme(figure, "dark");
});

test.describe(() => {
  test.use({ hasTouch: true });
  test("reveal.js, on a slide that starts hidden and is scaled", async ({ page, workshop }) => {
    cpSync(`${repository}/node_modules/reveal.js/dist`, `${workshop.folder}/reveal`, {
      recursive: true,
    });
    workshop.write({
      "point-attention.js": script(),
      "deck.html": `<!doctype html><html lang="en"><link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="reveal/theme/black.css">
        <script src="point-attention.js"></script><div class="reveal"><div class="slides">${"<section>Text</section>".repeat(5)}${docsSnippet("slide.html")}<section>End</section></div></div>
        <script src="reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`,
    });
    const figure = await open(page, `${workshop.url}deck.html`);
    await page.waitForFunction(() => Reveal.isReady());
    await page.evaluate(() => Reveal.slide(5));
    expect(await page.evaluate(() => Reveal.getScale())).not.toBe(1);
    await expect(figure).toBeInViewport({ ratio: 1 });
    await expect
      .poll(() => figure.locator(".figure").evaluate((it) => it.offsetHeight))
      .toBeGreaterThan(650);
    await expect(figure.locator(".figure")).toBeInViewport({ ratio: 1 });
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
});

test("a Jupyter notebook, run and exported by nbconvert", async ({ page, workshop }) => {
  const cell = {
    cell_type: "code",
    id: "figure",
    metadata: {},
    execution_count: null,
    outputs: [],
    source: docsSnippet("cell.py"),
  };
  workshop.write({
    "notes.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [cell] }),
    "point-attention.js": script(),
  });
  workshop.run("jupyter nbconvert --execute --to html --theme dark notes.ipynb");
  const figure = await open(page, `${workshop.url}notes.html`);
  await use(page, figure);
  await expectScheme(figure, "dark");
});
