import { readFileSync } from "node:fs";
import { expect, expectClose, open, repository, set, snapshot, take } from "../support";
import { test } from "./workshop";

test("the NumPy snippet reproduces the figure's numbers", async ({ page, site, workshop }) => {
  for (const query of [
    "",
    "temperature=0&query=61",
    "temperature=inf&extra=causal&query=40",
    "scene=three&query=2&shuffle=1&values=1,2,4",
    "score=distance&weighting=softplus&turn=30",
    "weighting=softplus&temperature=0",
    "weighting=signed&extra=position&shuffle=2&forget=extra",
    "probe=0.2,0,0.5&shuffle=2&forget=values&extra=position",
  ]) {
    const figure = await open(page, `${site.url}?${query}`);
    workshop.write({ "snippet.py": `${await take(page, "numpy")}print(a.tolist() + y.tolist())` });
    const { weights, output } = await snapshot(figure);
    expectClose(JSON.parse(workshop.run("python snippet.py").trim().split("\n").pop()), [
      ...weights,
      ...output,
    ]);
  }
});

test("the NumPy snippet reproduces a head of own arrays", async ({ page, site, workshop }) => {
  for (const name of ["distilgpt2", "distilgpt2_expected"]) {
    site.add(name, readFileSync(`${repository}/tests/fixtures/arrays/${name}.npz`));
    const figure = await open(
      page,
      `${site.url}?src=${name}&head=2&query=5&shuffle=1&temperature=2`,
    );
    workshop.write({ "snippet.py": `${await take(page, "numpy")}print(a.tolist())` });
    const printed = workshop.run("python snippet.py").trim().split("\n").pop();
    expectClose(JSON.parse(printed), (await snapshot(figure)).weights);
  }
});

test("the NumPy snippet and the weights reproduce each model's predictions", async ({
  page,
  site,
  workshop,
}) => {
  for (const query of [
    "model=alone",
    "model=mean&scene=table",
    "model=max&shuffle=2",
    "model=attention&temperature=2",
    "model=attention&temperature=inf&turn=20",
    "model=induced",
    "model=induced&temperature=0",
  ]) {
    const figure = await open(
      page,
      `${site.url}?trained=200&${query}${query.includes("scene") ? "" : "&scene=room"}`,
    );
    await set(figure, {});
    workshop.write({
      "snippet.py": await take(page, "numpy"),
      "point-attention.npz": readFileSync(await take(page, "npz")),
    });
    const printed = JSON.parse(workshop.run("python snippet.py").replaceAll("'", '"'));
    expect(printed).toEqual((await snapshot(figure)).learning.predictions);
  }
});

test("the printed lesson has every figure, seen or not, and no controls", async ({
  page,
  site,
  workshop,
}) => {
  await set(await open(page, site.url), { temperature: 0.5 });
  await page.pdf({ path: `${workshop.folder}/lesson.pdf` });
  const text = workshop.run("pdftotext lesson.pdf -");
  expect(text).toContain("Temperature 0.5");
  expect(text).toContain("Concatenated");
  expect(text).not.toContain("Open a file");
});
