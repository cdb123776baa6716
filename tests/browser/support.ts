import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { listen } from "../../scripts/static-server";

export { expect };
export const repository = resolve(import.meta.dirname, "../..");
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
      setTimeout(() => response.end(added.body), added.delay);
    });
    const folder = `${url}course/week-4/`;
    const add = (name, body, headers = {}, delay = 0) => {
      pages.set(`/${name}`, { body, headers, delay });
      return folder + name;
    };
    await use({ url: folder, add });
    server.closeAllConnections();
    server.close();
  },

  /** Any uncaught error, a wasm trap included, fails the test. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const pageWith = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Notes</title>${head}<script src="point-attention.js"></script><body>${body}`;

export async function readyFigure(scope, selector = "point-attention") {
  const figure = scope.locator(selector).first();
  await expect.poll(() => figure.evaluate((element) => "snapshot" in element)).toBe(true);
  await figure.evaluate((element) => element.ready);
  return figure;
}

export async function open(page, url, selector) {
  await page.goto(url);
  return readyFigure(page, selector);
}

/** The figure in the one iframe of a page. */
export async function openFramed(page, site, html) {
  await page.goto(site.add("host.html", html));
  return readyFigure(page.frameLocator("iframe"));
}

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
export const panel = (figure, name) => figure.locator(`[data-panel=${name}]`);
export const picture = (figure, name) =>
  panel(figure, name)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());
export const nextFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** For `toBeInViewport`. */
export const whole = { ratio: 0.99 };

export const ACCENT = [194, 65, 12];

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

/** The place in a plot that picks `query`, found from the accent that marks it there. */
export async function placeOf(figure, name, query) {
  const before = (await snapshot(figure)).query;
  await set(figure, { query });
  const { x, y } = await findColour(figure, name);
  await set(figure, { query: before });
  return { position: { x, y } };
}

/** Clicks, or taps, the middle of the accent mark that a panel would have after `changes`. */
export async function pickAsIf(figure, name, changes, how = "click") {
  const before = await figure.evaluate((element) => element.getSettings());
  await set(figure, changes);
  const { x, y } = await findColour(figure, name);
  await set(figure, Object.fromEntries(Object.keys(changes).map((key) => [key, before[key]])));
  await plot(figure, name)[how]({ position: { x, y } });
}

export const plot = (figure, name) => panel(figure, name).locator(".plot");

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

export const shareOf = ({ labels, weights }, label) =>
  weights.reduce((sum, weight, j) => sum + (labels[j] === label ? weight : 0), 0);

export function expectClose(got, wanted, tolerance = 1e-9) {
  expect(got.length).toBe(wanted.length);
  expect(Math.max(...got.map((x, i) => Math.abs(x - wanted[i])))).toBeLessThan(tolerance);
}

/** A named code block of the embedding guide, so that the guide is what gets tested. */
export function recipe(name) {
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
    await expect(panel.getByRole("status")).not.toBeEmpty({ timeout: 30_000 });
    return panel.locator("textarea").inputValue();
  }
  const path = test.info().outputPath(`figure.${value}`);
  await (await download).saveAs(path);
  return path;
}

const learnPage = readFileSync(`${repository}/www/page/learn.html`, "utf8");

/** A section of either lesson, in view. `attempt` presses a try and waits for its picture. */
export async function openSection(page, site, id) {
  const path = learnPage.includes(`<section id="${id}"`) ? "learn.html" : "";
  const figure = await open(page, site.url + path, `#${id} point-attention`);
  await figure.scrollIntoViewIfNeeded();
  const button = (name) => page.locator(`#${id} .tries`).getByRole("button", { name, exact: true });
  const attempt = async (name) => {
    await button(name).click();
    await set(figure, {});
    return snapshot(figure);
  };
  return { figure, button, attempt };
}

export const unfold = (figure) => figure.locator(".fold summary").click();

/** A labelled spiral whose coordinates have all their digits. */
export const spiral = (count, turn = 0.37) =>
  `x,y,z,label\n${Array.from({ length: count }, (_, i) => `${Math.cos(i * turn)},${Math.sin(i * turn)},${Math.sqrt(i / count)},${i < count / 2 ? "*low*" : "_high_"}`).join("\n")}`;

export const load = (figure, data) => figure.evaluate((element, it) => element.load(it), data);

export const settings = (figure) => figure.evaluate((element) => element.getSettings());

export async function enter(field, text) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Enter");
}

/** Whatever reaches beyond its panel or its bar, or is cut off inside a field. */
export const hiddenDigits = (page) =>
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
