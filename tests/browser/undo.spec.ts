// Undo and redo, by keys and by the button.

import {
  clickPoint,
  drag,
  enter,
  expect,
  FULLY,
  open,
  openAlone,
  openDataControls,
  openSection,
  plot,
  settings,
  settle,
  snapshot,
  test,
  xyzRows,
} from "./support";

const undo = (page) => page.keyboard.press("ControlOrMeta+z");
const redo = (page) => page.keyboard.press("ControlOrMeta+Shift+z");
const button = (figure, name) => figure.getByRole("button", { name, exact: true });
const count = async (figure) => (await snapshot(figure)).ids.length;

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("a typed number and a click are a step each, and the box follows", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const field = figure.locator("[name=query]");
  await field.click();
  await page.keyboard.type("50");
  await plot(figure, "heatmap").click();
  const clicked = await field.inputValue();
  for (const [key, expected] of [
    [undo, "50"],
    [undo, "3"],
    [undo, "3"],
    [redo, "50"],
    [redo, clicked],
  ]) {
    await key(page);
    await expect(field).toHaveValue(expected);
    expect((await settings(figure)).query).toBe(Number(expected));
  }
  // Half-typed text goes first.
  await field.click();
  await page.keyboard.type("7");
  await undo(page);
  await expect(field).toHaveValue(clicked);
});

test("the browser's undo, from outside the figure, leaves its box alone", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  const field = figure.locator("[name=query]");
  await enter(field, "50");
  await page.locator("h1").click();
  await undo(page);
  await expect(field).toHaveValue("50");
  await clickPoint(figure, "cloud", 117);
  await expect(field).toHaveValue("117");
});

test("a drag, or a key that is held, is one step", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  const states = [await settings(figure)];
  const hold = async (key = "ArrowRight") => {
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  };
  for (const gesture of [
    () => drag(page, plot(figure, "cloud"), 80, 20),
    () => drag(page, plot(figure, "heatmap"), 0, 60),
    hold,
    () => drag(page, figure.getByRole("slider"), 90, 0),
    hold,
    async () => {
      await figure.locator("input[name=query]").focus();
      await hold("ArrowUp");
    },
  ]) {
    await gesture();
    expect(await settings(figure)).not.toEqual(states.at(-1));
    states.push(await settings(figure));
  }
  for (const expected of states.toReversed().slice(1)) {
    await undo(page);
    expect(await settings(figure)).toEqual(expected);
  }
  await expect(button(figure, "Redo")).toBeHidden();
});

test("a file that a paste replaced comes back, with its query", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await plot(figure, "cloud").focus();
  await paste(page, xyzRows(30));
  await expect.poll(() => count(figure)).toBe(30);
  await page.keyboard.press("End");
  const before = await snapshot(figure);
  // Arrays have other panels and controls, so the plot that had the focus is gone.
  await paste(page, '{"weights": [[0.5, 0.5], [1, 0]]}');
  await expect.poll(() => count(figure)).toBe(2);
  await expect(button(figure, "Undo")).toBeInViewport(FULLY);
  await undo(page);
  expect(await snapshot(figure)).toEqual(before);
  await button(figure, "Redo").click();
  expect(await count(figure)).toBe(2);
  for (let step = 0; step < 3; step++) await undo(page);
  expect(await count(figure)).toBe(127);
  await expect(figure.locator("option[value=file]")).toBeDisabled();
});

test("a second paste into the box replaces the first, but not what she typed", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await openDataControls(figure);
  await button(figure, "Paste…").click();
  for (const rows of [9, 5]) {
    await figure.locator(".paste textarea").click();
    await paste(page, xyzRows(rows));
    await expect.poll(() => count(figure)).toBe(rows);
  }
  await page.keyboard.press("Enter");
  await paste(page, xyzRows(2));
  await expect.poll(() => count(figure)).toBe(7);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 375, height: 553 } });

  test("a button takes back Start over and Reset, weights and all", async ({ page, site }) => {
    const { figure } = await openSection(page, site, "one-chair");
    await enter(figure.getByLabel("Steps"), "300");
    await settle(figure);
    const trained = await snapshot(figure);
    for (const name of ["Start over", "Reset"]) {
      await button(figure, name).tap();
      await expect(figure.getByLabel("Steps")).toHaveValue("0");
      await expect(button(figure, "Undo")).toBeInViewport(FULLY);
      await button(figure, "Undo").tap();
      expect(await snapshot(figure)).toEqual(trained);
    }
  });
});

test("a turned shape has a button that turns it back to the author's view", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site, "yaw=-20");
  const reset = button(figure, "Reset the view");
  await expect(reset).toHaveCount(0);
  await drag(page, plot(figure, "output"), 80, 20);
  await reset.click();
  expect(await settings(figure)).toMatchObject({ yaw: -20, pitch: 18 });
  await expect(reset).toHaveCount(0);
  await undo(page);
  expect((await settings(figure)).yaw).not.toBe(-20);
});
