// A user's own Q, K and V.

import { readFileSync } from "node:fs";
import {
  chooseFiles,
  dropFile,
  enter,
  errors,
  expect,
  expectClose,
  exposeWasmMemory,
  fixture,
  load,
  markAfter,
  open,
  openAlone,
  pageWith,
  panel,
  plot,
  removeAndAdd,
  set,
  settings,
  settle,
  snapshot,
  take,
  test,
} from "./support";
import { nextFrames } from "./waiting";

const path = (name) => fixture(`arrays/${name}.npz`);

const K = [[0], [Math.LN2], [0]];
const THREE = { q: [[1], [0], [-1]], k: K, v: [[10], [20], [40]], names: ["a", "<b>", "a"] };
const JSON_TEXT = JSON.stringify(THREE);

async function openModel(page, site) {
  const figure = await openAlone(page, site);
  await figure.getByRole("button", { name: "back" }).click();
  await chooseFiles(figure, path("distilgpt2"));
  await expect(panel(figure, "overview")).toContainText("Layer 1, head 1");
  await settle(figure);
  return figure;
}

async function clickHead(figure, head) {
  await plot(figure, "overview").click(await markAfter(figure, "overview", head));
}

test("arrays come as an object, inline, by src and by drop, and are used as given", async ({
  page,
  site,
}) => {
  site.add("three.json", JSON_TEXT);
  const drop = (figure) => dropFile(page, figure, "three.txt", JSON_TEXT);
  const typed = (figure) =>
    figure.evaluate(
      (it, all) => it.load({ ...all, v: all.v.map((row) => Int8Array.from(row)) }),
      THREE,
    );
  for (const [attributes, children, act] of [
    ["", "", typed],
    ["", `<script type="application/json">${JSON_TEXT}</script>`],
    ['src="three.json"', ""],
    ['query="90" turn="30"', "", drop],
  ]) {
    const figure = await openAlone(page, site, attributes, children);
    await act?.(figure);
    await expect(panel(figure, "links")).toContainText("The query is “a₁”");
    expect(await snapshot(figure)).toMatchObject({ output: [22.5], names: THREE.names, k: K });
    await expect(figure.locator(".picks button")).toHaveText(["a₁", "<b>", "a₃"]);
    await expect(figure).not.toContainText("not trained");
  }
});

test("the mouse and the keys pick a head and a word", async ({ page, site }) => {
  const figure = await openModel(page, site);
  await clickHead(figure, { layer: 2, head: 3 });
  await page.keyboard.press("ArrowLeft");
  const { width } = await plot(figure, "links").boundingBox();
  await plot(figure, "links").click({ position: { x: Math.max(0, width / 2 - 230) + 20, y: 16 } });
  expect(await settings(figure)).toMatchObject({ layer: 2, head: 2, query: 1 });
  expect((await snapshot(figure)).weights).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0]);
  await expect(figure.getByRole("status")).toContainText("Layer 2, head 2");
});

test("a shuffle gives no verdict, and says why", async ({ page, site }) => {
  const figure = await openModel(page, site);
  await figure.getByRole("button", { name: "Shuffle", exact: true }).click();
  await expect(panel(figure, "shuffle")).toContainText("tests nothing about the model");
  await expect(figure).not.toContainText(/✓|✗/);
});

test("a batch's item is picked by its field, and is kept by a link", async ({ page, site }) => {
  const figure = await open(page, site.url);
  await chooseFiles(figure, path("pytorch/batch_of_weights"));
  await enter(figure.locator("[name=item]"), "3");
  await set(figure, { query: 2 });
  const { weights } = await snapshot(figure);
  expectClose(weights.slice(0, 2), [0.3887167, 0.0203292], 1e-6);
  expect((await snapshot(await open(page, await take(page, "link")))).weights).toEqual(weights);
});

test("data that fails leaves no built-in shape in its place", async ({ page, site }) => {
  const short = JSON.stringify({ ...THREE, names: ["a"] });
  for (const [attributes, children] of [
    ["", `<script type="application/json">${short}</script>`],
    ['src="absent.npz" panels="cloud,row"', ""],
  ]) {
    const figure = await openAlone(page, site, attributes, children);
    await expect(errors(figure)).toHaveCount(1);
    await expect(figure.locator("canvas, [name=query]")).toHaveCount(0);
    expect(await snapshot(figure)).toMatchObject({ ids: [], points: [], weights: [] });
    await figure.locator("[name=scene]").selectOption("chair");
    await expect(panel(figure, "cloud")).toBeVisible();
  }
});

test("a getter that throws rejects the load, and the figure goes on", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const reasons = await figure.evaluate(async (element) => {
    const fail = () => {
      throw new Error("no way");
    };
    const failing = (target, name) =>
      Object.defineProperty(target, name, { get: fail, enumerable: true });
    const revoked = Proxy.revocable([], {});
    revoked.revoke();
    const all = [];
    for (const data of [
      failing({}, "weights"),
      { weights: [[1, 0], failing([0, 1], 1)] },
      { weights: [failing(new Float32Array(2), "buffer")] },
      new Proxy({}, { ownKeys: fail }),
      { weights: [revoked.proxy] },
    ])
      all.push(await element.load(data).catch((error) => error.message));
    return all;
  });
  for (const reason of reasons) expect(reason).toMatch(/reading .* threw an error/);
  await load(figure, THREE);
  expect((await snapshot(figure)).output).toEqual([22.5]);
});

test("BERT's weights for 512 tokens stay f32, and what toNPZ writes of them loads", async ({
  page,
  site,
}) => {
  await exposeWasmMemory(page);
  const figure = await openAlone(page, site);
  const { used, saved, weight } = await figure.evaluate(async (element) => {
    const row = new Float32Array(512).fill(1 / 1024);
    await element.load({ weights: Array(12).fill(Array(12).fill(Array(512).fill(row))) });
    const [used, npz] = [memory.buffer.byteLength, element.toNPZ()];
    await element.load(npz);
    return { used, saved: npz.length, weight: element.snapshot().weights[0] };
  });
  expect(saved).toBeGreaterThan(12 * 12 * 512 * 512 * 4);
  expect(used).toBeLessThan(1.3 * saved);
  expect(weight).toBe(1 / 1024);
});

test("a large head's snapshot has K and V in list order, and its NPZ ends where a ZIP does", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  const { isSame, ending } = await figure.evaluate(async (element) => {
    const rows = (sign: number) =>
      Array.from({ length: 300 }, (_, i) =>
        Array.from({ length: 500 }, (_, c) => (sign * i) / (c + 1)),
      );
    const [k, v] = [rows(1), rows(-1)];
    await element.load({ q: k, k, v });
    await element.set({ shuffle: 1 });
    const state = element.snapshot();
    const listed = [k, v].map((matrix) => state.ids.map((id) => matrix[id - 1]));
    const isSame = JSON.stringify([state.k, state.v]) === JSON.stringify(listed);
    return { isSame, ending: [...new Uint8Array(element.toNPZ().buffer).slice(-22, -18)] };
  });
  expect(isSame).toBe(true);
  expect(ending).toEqual([0x50, 0x4b, 5, 6]);
});

test("without the memory for them, arrays are refused and the figure goes on", async ({
  page,
  site,
}) => {
  await exposeWasmMemory(page);
  const figure = await openAlone(page, site);
  await load(figure, THREE);
  const reason = await figure.evaluate((element) => {
    // Untouched pages cost nothing. This leaves 64 MB of the 4 GB that wasm can address.
    memory.grow(65_536 - 1024 - memory.buffer.byteLength / 65_536);
    const weights = Array(4096).fill(new Float64Array(4096).fill(1));
    return element.load({ weights }).catch((error) => error.message);
  });
  expect(reason).toContain("too little memory");
  await set(figure, { temperature: "inf" });
  expectClose((await snapshot(figure)).output, [70 / 3]);
});

test("in quirks mode, a figure is as tall as in standards mode", async ({ page, site }) => {
  await page.setViewportSize({ width: 900, height: 384 });
  const html = pageWith(
    `<point-attention><script type="application/json">${JSON_TEXT}</script></point-attention>`,
  );
  const heights = [];
  for (const doctype of ["<!doctype html>", ""]) {
    const figure = await open(
      page,
      site.add("mode.html", html.replace("<!doctype html>", doctype)),
    );
    await nextFrames(page);
    heights.push((await figure.boundingBox()).height);
  }
  expect(heights[0]).toBeGreaterThan(500);
  expect(heights[1]).toBeCloseTo(heights[0], -1);
});

test("bad arrays are named, and the old figure stays", async ({ page, site }) => {
  const figure = await openModel(page, site);
  await clickHead(figure, { head: 2 });
  const before = await snapshot(figure);
  await chooseFiles(figure, path("pickled"));
  await expect(figure.getByRole("alert")).toContainText("array “names”: it holds pickled");
  await expect(load(figure, { ...THREE, v: [[1], [Number.NaN], [1]] })).rejects.toThrow(
    "v[1, 0] is NaN",
  );
  const endless = figure.evaluate((element) => {
    const q = [];
    q.push(q);
    return element.load({ q, k: q });
  });
  await expect(endless).rejects.toThrow("“q” has too many axes");
  await expect(set(figure, { panels: "cloud" })).rejects.toThrow("need “points”");
  await expect(set(figure, { head: 4 })).rejects.toThrow("only 3");
  expect(await snapshot(figure)).toEqual(before);
});

test("a figure that is taken out and put back keeps its arrays", async ({ page, site }) => {
  site.add("model.npz", readFileSync(path("distilgpt2")));
  const figure = await openAlone(page, site, 'src="model.npz" layer="2" head="3" query="5"');
  const before = await snapshot(figure);
  expect(before.settings).toMatchObject({ layer: 2, head: 3, query: 5 });
  await removeAndAdd(figure);
  expect(await snapshot(figure)).toEqual(before);
});

/** Random weights, of `heads` heads on 1,024 tokens. Each head takes 4 MB. */
const loadLarge = (figure, heads) =>
  figure.evaluate((element, heads) => {
    let state = 1;
    const random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2 ** 41;
    };
    const head = Array.from({ length: 1024 }, () => Float32Array.from({ length: 1024 }, random));
    const turned = (_, index) => [...head.slice(index), ...head.slice(0, index)];
    return element.load({ weights: Array.from({ length: heads }, turned) });
  }, heads);

test("no change is lost while large arrays leave the page or come back", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await loadLarge(figure, 24);
  await set(figure, { head: 24, query: 1000, temperature: 2 });
  const before = await snapshot(figure);
  await set(figure, { head: 1, query: 1, temperature: 1 });
  const after = await figure.evaluate(async (element) => {
    const pause = () => new Promise((nextTask) => setTimeout(nextTask));
    const mounted = element[Symbol.for("point-attention.internal")]();
    element.remove();
    await pause();
    await element.set({ head: 24 });
    // wasm-bindgen clears the pointer when the figure is freed.
    while (mounted.__wbg_ptr) await pause();
    document.body.append(element);
    await pause();
    const done = element.set({ query: 1000, temperature: 3 });
    const { query } = element.getSettings();
    element.setAttribute("temperature", "2");
    await done;
    return [query, element.snapshot()];
  });
  expect(after).toEqual([1000, before]);
  // Left to itself, it comes back between frames.
  await figure.evaluate(async (element) => {
    const mounted = element[Symbol.for("point-attention.internal")]();
    const canvas = element.shadowRoot.querySelector("canvas");
    const pause = () => new Promise((nextTask) => setTimeout(nextTask));
    element.remove();
    while (mounted.__wbg_ptr) await pause();
    document.body.append(element);
    while (canvas.isConnected) await pause();
  });
  expect(await snapshot(figure)).toEqual(before);
});

test("a copy of large arrays stops once it is no longer due", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await loadLarge(figure, 2);
  const outcome = await figure.evaluate(async (element) => {
    let asked = 0;
    const saved = await element[Symbol.for("point-attention.internal")]().save(() => ++asked < 3);
    return { asked, isSaved: saved !== undefined };
  });
  expect(outcome).toEqual({ asked: 3, isSaved: false });
});

test("a src that is set just after removal is loaded", async ({ page, site }) => {
  site.add("three.json", JSON_TEXT);
  await openAlone(page, site);
  const scenes = await page.evaluate(async () => {
    const scenes = [];
    for (let microtasks = 0; microtasks < 12; microtasks++) {
      const element = document.body.appendChild(document.createElement("point-attention"));
      await element.ready;
      element.remove();
      for (let i = 0; i < microtasks; i++) await null;
      element.setAttribute("src", "three.json");
      await new Promise((nextTask) => setTimeout(nextTask));
      await document.body.appendChild(element).set({});
      scenes.push(element.getSettings().scene);
    }
    return scenes;
  });
  expect(scenes).toEqual(Array(12).fill("file"));
});

test("large arrays are shared between frames, and a saved page has them all", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await loadLarge(figure, 24);
  const tasks = await figure.evaluate(async (element) => {
    let [npz, tasks] = [undefined, 0];
    const sharing = element[Symbol.for("point-attention.internal")]().arraysToShare(false);
    sharing.then((bytes) => (npz = bytes));
    for (; !npz; tasks++) await new Promise((nextTask) => setTimeout(nextTask));
    return tasks;
  });
  expect(tasks).toBeGreaterThan(1);

  await set(figure, { head: 24, query: 1024 });
  await figure.getByText("Save or share").click();
  await figure.getByRole("button", { name: "HTML" }).click();
  await expect(figure.locator(".outcome")).toContainText("Tick “This head only”");
  await figure.getByLabel("This head only").check();
  const [download, path] = [page.waitForEvent("download"), test.info().outputPath("head.html")];
  await figure.getByRole("button", { name: "HTML" }).click();
  await (await download).saveAs(path);
  const { weights } = await snapshot(figure);
  expect((await snapshot(await open(page, `file://${path}`))).weights).toEqual(weights);
});

for (const [name, shape] of [
  ["12 layers of 12 heads on 128 tokens", [12, 12, 128, 64]],
  ["one head on 100,000 points", [100_000, 4]],
]) {
  test(`${name} load between frames and give exact rows`, async ({ page, site }) => {
    const figure = await openAlone(page, site);
    const { frames, weights } = await figure.evaluate(async (element, shape) => {
      const make = ([size, ...rest]) =>
        rest.length
          ? Array.from({ length: size }, () => make(rest))
          : Float32Array.from({ length: size }, () => Math.random() - 0.5);
      const q = make(shape);
      let frames = 0;
      const count = () => requestAnimationFrame(() => count(frames++));
      count();
      await element.load({ q, k: q, v: q });
      await element.set({ temperature: "inf" });
      return { frames, weights: element.snapshot().weights.slice(0, 3) };
    }, shape);
    expect(frames).toBeGreaterThan(3);
    expectClose(weights, Array(3).fill(1 / shape.at(-2)), 1e-15);
  });
}

test("a dropped NPZ is shown, and is never called fixed", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await expect(figure).toContainText("set by hand, not trained");
  await dropFile(page, figure, "model.npz", readFileSync(path("distilgpt2")));
  await expect(panel(figure, "links")).toBeVisible();
  await expect(figure).not.toContainText("set by hand, not trained");
});
