import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, fileUrl, open, plot, readyFigure, repository, snapshot } from "../support";
import { commitWorkingTree, test } from "./workshop";

const EXAMPLE = readFileSync(`${repository}/python/examples/tiny-attention.ipynb`, "utf8");
const SAVE = `import numpy as np, point_attention as pa
pa.show(q=[[1]], k=np.log([[1], [2], [1]]), v=[[10], [20], [40]], names=list("甲乙丙")).save("figure.html")`;

/** Into the workshop's own folder, from which its Python then imports. */
const install = (workshop, what = `"${repository}"/python/dist/*.whl`) =>
  workshop.run(`pip install --quiet --no-deps --target . ${what}`);

async function expectSavedFigure(page, workshop) {
  workshop.write({ "save.py": SAVE });
  workshop.run("python save.py");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const address = fileUrl(`${workshop.folder}/figure.html`);
  const figure = await open(page, address);
  expect(await snapshot(figure)).toMatchObject({ output: [22.5], names: ["甲", "乙", "丙"] });
  expect(requests).toEqual([address]);
  await expect(page.getByText("needs JavaScript")).toBeHidden();
  const scriptless = await page.context().browser().newPage({ javaScriptEnabled: false });
  await scriptless.goto(address);
  await expect(scriptless.getByText("needs JavaScript")).toBeVisible();
  await scriptless.close();
}

test("the wheel passes its tests, and saves one offline file", async ({ page, workshop }) => {
  install(workshop);
  const tests = `"${repository}/python/tests"`;
  expect(workshop.run(`python -B -m pytest -p no:cacheprovider ${tests}`)).toContain("passed");
  await expectSavedFigure(page, workshop);
});

test("pip builds it from a git URL", async ({ page, workshop }) => {
  install(workshop, `"git+${commitWorkingTree(workshop)}#subdirectory=python"`);
  await expectSavedFigure(page, workshop);
});

test("the example survives nbconvert, and its output works in a frame of its own", async ({
  page,
  workshop,
}) => {
  install(workshop);
  workshop.write({ "example.ipynb": EXAMPLE });
  workshop.run("jupyter nbconvert --execute --inplace example.ipynb");
  workshop.run("jupyter nbconvert --to html example.ipynb");
  const { names, query, weights } = await snapshot(await open(page, `${workshop.url}example.html`));
  const pair = [names[query - 1], names[weights.findIndex((weight) => weight > 0.9)]];
  expect(["cat,mouse", "key,lock", "bee,flower"]).toContain(pair.sort().join());

  const { cells } = JSON.parse(readFileSync(`${workshop.folder}/example.ipynb`, "utf8"));
  await page.setContent("<iframe sandbox=allow-scripts width=900 height=700></iframe>");
  const output = cells.at(-1).outputs[0].data["text/html"].join("");
  await page
    .locator("iframe")
    .evaluate((frame, srcdoc) => Object.assign(frame, { srcdoc }), output);
  expect((await snapshot(await readyFigure(page.frameLocator("iframe")))).weights).toEqual(weights);
});

test("in a live JupyterLab, a focused figure keeps its keys and leaves the notebook its own", async ({
  page,
  workshop,
}) => {
  install(workshop);
  workshop.write({ "example.ipynb": EXAMPLE });
  // Its outputs are signed by nobody whom the server below knows.
  workshop.run("jupyter nbconvert --execute --to notebook --output untrusted example.ipynb");
  const options = "--no-browser --allow-root --ip=127.0.0.1 --port=0 --LabApp.news_url=None";
  const home = { HOME: workshop.folder, JUPYTER_TOKEN: "test" };
  const lab = spawn("jupyter-lab", options.split(" "), {
    cwd: workshop.folder,
    env: { ...workshop.env, ...home },
  });
  try {
    let log = "";
    lab.stderr.on("data", (text) => {
      log += text;
    });
    const address = () => log.match(/http:\/\/127\.0\.0\.1:[1-9]\d*/)?.[0];
    await expect.poll(address, { timeout: 300_000 }).toBeTruthy();
    await page.setViewportSize({ width: 1280, height: 2000 });
    await page.goto(`${address()}/lab/tree/untrusted.ipynb?token=test`);
    await expect(page.getByText("trust the notebook")).toBeVisible();

    await page.goto(`${address()}/lab/tree/example.ipynb?token=test&reset`);
    await page.getByText("| Idle").waitFor();
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.locator("[data-command='runmenu:run-all']").click();
    await page.locator("point-attention").waitFor();
    const figure = await readyFigure(page);
    const cells = await page.locator(".jp-Cell").count();
    await plot(figure, "row").click();
    for (const key of ["Home", "ArrowDown", "x", "b", "d", "d", "m"])
      await page.keyboard.press(key);
    await figure.locator("[data-sets=temperature]").fill("");
    await page.keyboard.type("0.12");
    await page.keyboard.press("Enter");
    expect((await snapshot(figure)).settings).toMatchObject({ query: 2, temperature: 0.12 });
    await expect(page.locator(".jp-Cell")).toHaveCount(cells);

    await plot(figure, "row").click();
    await page.keyboard.press("ControlOrMeta+s");
    await expect
      .poll(() => readFileSync(`${workshop.folder}/example.ipynb`, "utf8"))
      .toContain("<point-attention");
    // On the last cell, this runs it and adds another.
    await plot(figure, "row").click();
    await page.keyboard.press("Shift+Enter");
    await expect(page.locator(".jp-Cell")).toHaveCount(cells + 1);
    await expect(page.locator("point-attention")).toHaveCount(1);
  } finally {
    lab.kill();
  }
});

const MARIMO = `import marimo
app = marimo.App()

@app.cell
def _():
    import point_attention as pa
    figure = pa.show(q=[[1]], k=[[0], [1]], v=[[10], [20]], names=["assigned", "b"])
    return (pa,)

@app.cell
def _(pa):
    for _name in ["first", "second"]:
        pa.show([[0.5, 0.5]], names=[_name, "b"])

@app.cell
def _(pa):
    pa.show([[0.5, 0.5]], names=["last", "b"])
`;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("marimo shows each figure once, and all of it", async ({ page, workshop }) => {
  install(workshop);
  workshop.write({ "notebook.py": MARIMO });
  const port = await freePort();
  const marimo = spawn(
    "marimo",
    `run notebook.py --headless --no-token --host 127.0.0.1 --port ${port}`.split(" "),
    {
      cwd: workshop.folder,
      env: { ...workshop.env, HOME: workshop.folder, MARIMO_SKIP_UPDATE_CHECK: "1" },
      stdio: "ignore",
    },
  );
  try {
    await expect(() => page.goto(`http://127.0.0.1:${port}`)).toPass();
    await expect(page.locator("iframe")).toHaveCount(4);
    for (const [index, name] of ["assigned", "first", "second", "last"].entries()) {
      const frame = page.locator("iframe").nth(index);
      await frame.scrollIntoViewIfNeeded();
      const figure = await readyFigure(frame.contentFrame());
      expect((await snapshot(figure)).names[0]).toBe(name);
      await expect(figure.locator("[data-scrolls]")).toHaveCount(0);
      const heightOf = async (it) => (await it.boundingBox()).height;
      await expect
        .poll(async () => (await heightOf(frame)) - (await heightOf(figure)))
        .toBeGreaterThanOrEqual(0);
    }
  } finally {
    marimo.kill();
  }
});
