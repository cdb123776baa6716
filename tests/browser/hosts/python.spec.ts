import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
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

test("in a live JupyterLab, a focused figure keeps its keys", async ({ page, workshop }) => {
  install(workshop);
  workshop.write({ "example.ipynb": EXAMPLE });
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
    await page.goto(`${address()}/lab/tree/example.ipynb?token=test`);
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
  } finally {
    lab.kill();
  }
});
