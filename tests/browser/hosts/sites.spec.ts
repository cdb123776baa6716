import { docsSnippet, expect, fileUrl, load, open, readyFigure, spiral, take } from "../support";
import { script, test, use } from "./workshop";

const docsFiles = (...names) => Object.fromEntries(names.map((name) => [name, docsSnippet(name)]));
const expectScheme = (figure, scheme) =>
  expect(figure.locator(".figure")).toHaveAttribute("data-scheme", scheme);

/** What the button copies for a loaded file, and its former self, which had a `<pre>`. */
async function pasted(page, site) {
  await load(await open(page, site.url), spiral(300));
  const former =
    '<point-attention points="2"><pre data-cloud hidden>x,y,z\n0,0,-1\n0,0,1\n</pre></point-attention>';
  return { markdown: `# Own\n\nText.\n\n${await take(page, "element")}\n\n`, former };
}

const BY_HAND = `<div><point-attention><script type="text/csv">x,y,z\n0,0,0\n0,1,2\n1,0,1</script>
<button slot="tries" data-try="temperature=0">T = 0</button></point-attention></div>`;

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
    "docs/own.md": `${markdown}${former}\n\n<figure markdown="span">\n${markdown.split("\n")[5]}\n<figcaption>A</figcaption>\n</figure>\n\n${BY_HAND}`,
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
  // Material strips a script's `type`, so the browser takes the data for code, and complains.
  await page.evaluate(() =>
    addEventListener(
      "error",
      (it) => /is not defined|SyntaxError/.test(it.message) && it.preventDefault(),
    ),
  );
  await page.locator(".md-nav--primary").getByRole("link", { name: "Own" }).click();
  await expect(page.locator("h1")).toHaveText("Own");
  await expectClouds(page, [300, 2, 300, 3]);
  const button = page.getByRole("button", { name: "T = 0" });
  await button.click();
  await expect(button).toHaveCSS("background-color", "rgb(233, 238, 245)");
  await page.reload();
  await expectClouds(page, [300, 2, 300, 3]);
  expect((await page.locator("figure point-attention").boundingBox()).width).toBeGreaterThan(600);
});

test("mdBook", async ({ page, site, workshop }) => {
  const { markdown, former } = await pasted(page, site);
  workshop.write({
    "src/after.md": markdown + former,
    "src/before.md": docsSnippet("question.html"),
  });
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
  await open(page, `${workshop.url}book/before.html`);
  await page.getByLabel("It gets sharper").press("ArrowRight");
  await expect(page.getByLabel("It gets flatter")).toBeChecked();
});

test("Quarto, as one file opened from disk", async ({ page, workshop }) => {
  workshop.write({ ...docsFiles("notes.qmd"), "point-attention.js": script() });
  workshop.run("quarto render notes.qmd && rm point-attention.js");
  const figure = await open(page, fileUrl(`${workshop.folder}/notes.html`));
  await use(page, figure);
  await page.locator(".quarto-color-scheme-toggle").click();
  await expectScheme(figure, "dark");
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
