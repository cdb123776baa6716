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
    "extra=nearest&shuffle=2&forget=extra&turn=30",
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
  // As a matrix, this mask would have too many numbers for a snippet.
  const q = Array.from({ length: 1100 }, (_, i) => [Math.sin(i), Math.cos(i)]);
  const padded = JSON.stringify({ q, k: q, key_padding_mask: q.map((_, i) => i >= 900) });
  for (const [name, query, file] of [
    ["padded", "query=800", padded],
    ["distilgpt2", "head=2&query=5"],
    ["distilgpt2_expected", "head=2&query=5"],
    ["pytorch/bias_and_scale", "head=4&query=2&forget=extra"],
    ["pytorch/attention_sink", "query=3&extra=causal"],
    ["pytorch/cached_query", "extra=causal"],
    ["pytorch/empty_rows", "query=7"],
  ]) {
    site.add("arrays", file ?? readFileSync(`${repository}/tests/fixtures/arrays/${name}.npz`));
    const figure = await open(page, `${site.url}?src=arrays&${query}&shuffle=1&temperature=2`);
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
    "scene=sentence&order=causal&sentence=小狗被貓追&shuffle=2&temperature=2",
    "scene=sentence&order=distance&sentence=小狗被貓追",
    "scene=sentence&order=sinusoid&sentence=the+cat+sees+the+dog&shuffle=1&forget=extra",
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

const numbersIn = (text) =>
  (text.replaceAll("−", "-").match(/-?\d+\.?\d*(e[-+]?\d+)?/g) ?? []).map(Number);

test("the NumPy snippet prints what the panels show, and nothing else", async ({
  page,
  site,
  workshop,
}) => {
  site.add("model", readFileSync(`${repository}/tests/fixtures/arrays/distilgpt2.npz`));
  site.add("small", '{"weights": [[0.7, 0.2, 0.1], [0.1, 0.6, 0.3], [0.25, 0.35, 0.4]]}');
  for (const [query, count] of [
    ["panels=heads&heads=nearby,mirror", 6],
    ["panels=heads&probe=0,0.2,0.5&shuffle=1&score=distance", 9],
    ["panels=compare&summary=max", 6],
    ["panels=compare,outputs&shuffle=3", 7],
    ["panels=compare&summary=constant&shuffle=3&forget=values", 6],
    ["panels=pair&scene=crowd&rule=nearby&temperature=6&query=6&other=5&shuffle=1", 4],
    ["panels=pair&src=model&query=3&other=3", 4],
    ["panels=shuffle&scene=few&shuffle=1&forget=values", 3],
    ["panels=shuffle&scene=few&shuffle=2&extra=causal&forget=extra&turn=40", 4],
    ["panels=shuffle&src=model&head=2&shuffle=1&forget=extra", 1],
    // H, Q, K, V, S and A, and then y.
    ["panels=steps&scene=few&query=3&shuffle=1", 6 * (7 + 4 + 4 + 3 + 6 + 6) + 3],
    ["panels=steps&query=3", 6 * (7 + 4 + 4 + 3 + 6 + 6) + 3],
    ["panels=links&src=small&direction=column&query=1&other=2&shuffle=1", 3],
    ["panels=plane,output&scene=travel&arrow=-1,0.5", 1],
  ]) {
    const figure = await open(page, `${site.url}?${query}`);
    const snippet = await take(page, "numpy");
    expect(snippet).not.toMatch(/\bP\b/);
    workshop.write({ "snippet.py": snippet });
    const printed = numbersIn(workshop.run("python -W error snippet.py"));
    const shown = numbersIn((await figure.locator(".notes :is(p, td)").allInnerTexts()).join(" "));
    const unseen = printed.filter((x) => shown.every((y) => Math.abs(x - y) > 0.0051));
    expect([printed.length, unseen], query).toEqual([count, []]);
  }
});
