// Fixtures and helpers for all browser tests.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { listen } from "../../scripts/static-server";

export { expect };
export const repository = resolve(import.meta.dirname, "../..");
export const fixture = (path) => `${repository}/tests/fixtures/${path}`;
export const fileUrl = (path) => pathToFileURL(resolve(repository, path)).href;

export const test = base.extend({
  /** dist/ under a sub-path, plus pages that a test adds with `site.add`. */
  site: async ({ page: _ }, use) => {
    const pages = new Map();
    const dist = sirv(`${repository}/dist`, { dev: true });
    const { url, server } = await listen((request, response) => {
      request.url = request.url.replace("/course/week-4", "");
      const added = pages.get(request.url.split("?")[0]);
      if (!added) return dist(request, response);
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...added.headers });
      response.end(added.body);
    });
    const folder = `${url}course/week-4/`;
    const add = (name, body, headers = {}) => {
      pages.set(`/${name}`, { body, headers });
      return folder + name;
    };
    await use({ url: folder, add });
    server.closeAllConnections();
    server.close();
  },

  /** Any uncaught error, a wasm trap included, fails the test. */
  page: async ({ page }, use) => {
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error.message));
    await use(page);
    expect(uncaught).toEqual([]);
  },
});

/** A page that loads the element's script. */
export const pageWith = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Notes</title>${head}<script src="point-attention.js"></script><body>${body}`;

/** The first figure that matches, once it has been drawn. */
export async function readyFigure(scope, selector = "point-attention") {
  const figure = scope.locator(selector).first();
  await figure.evaluate(async (element) => {
    if (!element.matches(":defined")) await customElements.whenDefined("point-attention");
    await element.ready;
  });
  return figure;
}

/** Waits until every figure of the page has been drawn. */
export const allReady = (page) =>
  page.locator("point-attention").evaluateAll((all) => Promise.all(all.map((it) => it.ready)));

export async function open(page, url, selector) {
  await page.goto(url);
  return readyFigure(page, selector);
}

/** The figure in the one iframe of a page. */
export async function openFramed(page, site, html) {
  await page.goto(site.add("host.html", html));
  return readyFigure(page.frameLocator("iframe"));
}

/** A page that holds one figure and nothing else. */
export const openAlone = (page, site, attributes = "", children = "") =>
  open(
    page,
    site.add(
      "alone.html",
      pageWith(`<point-attention ${attributes}>${children}</point-attention>`),
    ),
  );

export const snapshot = (figure) => figure.evaluate((element) => element.snapshot());
export const set = (figure, changes) => figure.evaluate((element, it) => element.set(it), changes);
export const load = (figure, data) => figure.evaluate((element, it) => element.load(it), data);
export const settings = (figure) => figure.evaluate((element) => element.getSettings());
/** Waits for whatever the figure is loading, training or drawing. */
export const settle = (figure) => figure.evaluate((element) => element.set({}));
export const errors = (scope) => scope.locator("[role=alert] p");
export const panel = (figure, name) => figure.locator(`[data-panel=${name}]`);
export const plot = (figure, name) => panel(figure, name).locator(".plot");
export const picture = (figure, name) =>
  panel(figure, name)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());
/** For `toBeInViewport`. */
export const FULLY = { ratio: 0.99 };

const ACCENT = [194, 65, 12];
export const DARK_ACCENT = [255, 149, 87];

/** Where a panel has pixels of this colour, give or take `slack`, in CSS pixels of the plot. */
export function findColour(figure, name, colour = ACCENT, slack = 0) {
  return panel(figure, name)
    .locator("canvas")
    .evaluate(
      (canvas, [rgb, slack]) => {
        const { data, width } = canvas
          .getContext("2d")
          .getImageData(0, 0, canvas.width, canvas.height);
        const [xs, ys] = [[], []];
        for (let i = 0; i < data.length; i += 4) {
          if (rgb.some((it, k) => Math.abs(data[i + k] - it) > slack) || data[i + 3] < 250)
            continue;
          xs.push((i / 4) % width);
          ys.push(Math.floor(i / 4 / width));
        }
        const scale = canvas.getBoundingClientRect().width / width;
        const middle = (all) => ((Math.min(...all) + Math.max(...all) + 1) / 2) * scale;
        return { count: xs.length, x: middle(xs), y: middle(ys) };
      },
      [colour, slack],
    );
}

/** Where a panel would have its accent mark after `changes`, as options for a click or a tap. */
export async function markAfter(figure, name, changes) {
  const before = await settings(figure);
  await set(figure, changes);
  const { x, y } = await findColour(figure, name);
  await set(figure, Object.fromEntries(Object.keys(changes).map((key) => [key, before[key]])));
  return { position: { x, y } };
}

export async function clickPoint(figure, name, query) {
  await plot(figure, name).click(await markAfter(figure, name, { query }));
}

export async function drag(page, locator, dx, dy) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 6 });
  await page.mouse.up();
}

export async function swipe(page, locator, dx, dy) {
  const box = await locator.boundingBox();
  const session = await page.context().newCDPSession(page);
  const at = (share) => [
    { x: box.x + box.width / 2 + dx * share, y: box.y + box.height / 2 + dy * share },
  ];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= 8; step++) {
    await session.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: at(step / 8),
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function dropFile(page, figure, name, contents) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(contents)]],
  );
  await plot(figure, "cloud").dispatchEvent("drop", { dataTransfer });
}

export const textFile = (name, text) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});
export const chooseFiles = (figure, files) => figure.locator("[type=file]").setInputFiles(files);

/** Removes a figure for long enough that it frees its memory, and adds it again. */
export async function removeAndAdd(figure) {
  const wasRebuilt = await figure.evaluate(async (element) => {
    const canvas = element.shadowRoot.querySelector("canvas");
    element.remove();
    await new Promise((nextTask) => setTimeout(nextTask));
    await document.body.appendChild(element).set({});
    return !canvas.isConnected;
  });
  expect(wasRebuilt).toBe(true);
}

/** Makes the WebAssembly memory a global, `memory`, in the pages that are opened from now on. */
export const exposeWasmMemory = (page) =>
  page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...all) => {
      const result = await instantiateStreaming(...all);
      window.memory = result.instance.exports.memory;
      return result;
    };
  });

/** The total weight of the points that have this label. */
export const shareOf = ({ labels, weights }, label) =>
  weights.reduce((sum, weight, j) => sum + (labels[j] === label ? weight : 0), 0);

export function expectClose(got, wanted, tolerance = 1e-9) {
  expect(wanted).not.toHaveLength(0);
  expect(got).toHaveLength(wanted.length);
  expect(Math.max(...got.map((x, i) => Math.abs(x - wanted[i])))).toBeLessThan(tolerance);
}

/** A named code block of the embedding guide, so that the guide is what gets tested. */
export function docsSnippet(name) {
  const guide = readFileSync(`${repository}/docs/embedding.md`, "utf8");
  return guide.match(new RegExp(`^(\`{3,})\\w+ ${name}\\n(.*?)^\\1$`, "ms"))[2];
}

/** Presses a button of the "use this figure" panel, and returns the text or the file's path. */
export async function take(page, value, section = "main") {
  const panel = page.locator("#author");
  if (await panel.isHidden()) await page.locator(`${section} button.use`).first().click();
  const download = ["html", "svg", "png", "npz"].includes(value) && page.waitForEvent("download");
  await panel.locator(`button[value=${value}]`).click();
  if (!download) {
    await expect(panel.getByRole("status")).not.toBeEmpty();
    return panel.locator("textarea").inputValue();
  }
  const path = test.info().outputPath(`figure.${value}`);
  await (await download).saveAs(path);
  return path;
}

/** Opens the optional sections, or one of them. */
export const unfold = (page, id = "") =>
  page.locator(`${id && `#${id} `}.optional`).evaluateAll((all) => {
    for (const fold of all) fold.open = true;
  });

/** A section of the open lesson, in view. `pressTry` also waits for the picture. */
export async function goToSection(page, id) {
  await unfold(page, id);
  const figure = await readyFigure(page, `#${id} point-attention`);
  await figure.scrollIntoViewIfNeeded();
  const button = (name) =>
    page.locator(`#${id} [data-try]`).and(page.getByRole("button", { name, exact: true }));
  const pressTry = async (name) => {
    await button(name).click();
    await settle(figure);
    return snapshot(figure);
  };
  return { figure, button, pressTry };
}

/** Opens whichever lesson has this section. */
export async function openSection(page, site, id) {
  const hasIt = (name) =>
    readFileSync(`${repository}/www/page/${name}`, "utf8").includes(`<section id="${id}"`);
  await page.goto(site.url + (["learn.html", "order.html"].find(hasIt) ?? ""));
  return goToSection(page, id);
}

/** Draws the figure above, as scrolling past it would have. Else it may grow and move this one. */
export const drawFigureAbove = (figure) =>
  figure.evaluate((it) => {
    const figures = [...document.querySelectorAll("point-attention")];
    return figures[figures.indexOf(it) - 1]?.ready;
  });

export const openDataControls = (figure) => figure.locator(".fold summary").click();

/** An XYZ file of `count` distinct points. */
export const xyzRows = (count) =>
  Array.from({ length: count }, (_, i) => `${i % 7} ${i % 11} ${i}`).join("\n");

/** A labelled spiral whose coordinates have all their digits. */
export const spiral = (count) =>
  `x,y,z,label\n${Array.from({ length: count }, (_, i) => `${Math.cos(i * 0.37)},${Math.sin(i * 0.37)},${Math.sqrt(i / count)},${i < count / 2 ? "*low*" : "_high_"}`).join("\n")}`;

/** Replaces a field's text, key by key, and presses Enter. */
export async function enter(field, text) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Enter");
}

/** Whatever reaches beyond its panel or its bar, or is cut off inside a field. */
export const clippedText = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("point-attention")].flatMap(({ shadowRoot }) =>
      [
        ...shadowRoot.querySelectorAll(
          ".table, .tabs, input[type=text], .bar:not(.fold:not([open]) *)",
        ),
      ]
        .filter((it) => it.scrollWidth > it.clientWidth + 1)
        .map((it) => it.textContent || it.value),
    ),
  );
