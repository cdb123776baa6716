// Automatic checks with axe, and use by keyboard and screen reader.

import { readFileSync } from "node:fs";
import {
  allReady,
  chooseFiles,
  expect,
  findColour,
  fixture,
  open,
  openAlone,
  plot,
  repository,
  set,
  settings,
  snapshot,
  test,
} from "./support";

for (const [colorScheme, locale, lessonWidth] of [
  ["light", "en", 1280],
  ["dark", "zh-TW", 360],
]) {
  test.describe(`${colorScheme}, ${locale}`, () => {
    test.use({ colorScheme, locale });
    for (const [path, width] of [
      ["index.html", lessonWidth],
      ["learn.html", 360],
      ["order.html", 360],
      ["embed.html?rule=bad", 320],
      ["embed.html?src=model.npz&shuffle=1", 720],
    ]) {
      test(`axe finds no violation on ${path} at ${width} px`, async ({ page, site }) => {
        site.add("model.npz", readFileSync(fixture("arrays/distilgpt2.npz")));
        await page.setViewportSize({ width, height: 800 });
        await open(page, site.url + path);
        await allReady(page);
        if (path === "index.html") await page.locator("button.use").first().click();
        await page.addScriptTag({ path: `${repository}/node_modules/axe-core/axe.min.js` });
        const { violations } = await page.evaluate(() => axe.run());
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
        ).toEqual([]);
      });
    }
  });
}

test("the keyboard alone picks, heats and turns, and the result is announced", async ({
  page,
  site,
}) => {
  const figure = await open(page, `${site.url}embed.html`);
  const keys = "Tab Tab Tab Enter Tab Tab End Tab Tab ArrowRight Shift+ArrowLeft";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  expect((await snapshot(figure)).settings).toMatchObject({
    query: 118,
    temperature: "inf",
    yaw: 42,
  });
  const status = figure.getByRole("status");
  await expect(status).toHaveText(
    /Query: point 118 \(back\)\. Temperature ∞\. Strongest weights: .*0\.0079.* output: \(0\.00, 0\.10, 0\.05\)/,
  );
  await expect(status).toHaveAttribute("aria-live", "polite");
});

test("what the eye sees in a picture or a table is announced too", async ({ page, site }) => {
  for (const [attributes, changes, expected] of [
    ["scene=few panels=shuffle shuffle=1", { turn: 30 }, "Tipping has changed the weights"],
    ["scene=few panels=shuffle", { query: 1, other: 3 }, "a → c, is in cell (1, 3)"],
    ["scene=three panels=hand", { scores: "1,2,3" }, "Scores: 1, 2, 3"],
    ["scene=sentence panels=race", { sentence: "狗被貓追" }, "狗被貓追: 狗 receiver, 貓 doer"],
  ]) {
    const figure = await openAlone(page, site, attributes);
    await set(figure, changes);
    await expect(figure.getByRole("status")).toContainText(expected);
  }
});

test("arrays, which make the controls anew, are announced, and Undo keeps the focus", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await chooseFiles(figure, fixture("arrays/distilgpt2.npz"));
  const status = figure.getByRole("status");
  await expect(status).toContainText("Layer 1");
  await expect(status).toHaveAttribute("aria-live", "polite");
  const { ranking } = await snapshot(figure);
  const place = 1 + ranking.findIndex((it) => it.layer === 1 && it.head === 1);
  await expect(status).toContainText(`This head is number ${place},`);
  await figure.getByRole("button", { name: "Undo" }).press("Enter");
  await expect(figure.getByRole("button", { name: "Redo" })).toBeFocused();
});

test("at a high zoom, no pinned bar hides what has the focus", async ({ page, site }) => {
  const isCovered = () => {
    const root = document.activeElement.shadowRoot;
    const { x, y, width, height } = root?.activeElement?.getBoundingClientRect() ?? {};
    const bar = root?.elementFromPoint(x + width / 2, y + height / 2)?.closest(".dock, .lead");
    return bar && !bar.contains(root.activeElement) ? root.activeElement.outerHTML : null;
  };
  for (const viewport of [
    { width: 640, height: 360 },
    { width: 320, height: 225 },
  ]) {
    await page.setViewportSize(viewport);
    await open(page, `${site.url}learn.html`);
    for (let stop = 0; stop < 45; stop++) {
      await page.keyboard.press("Tab");
      await expect.poll(() => page.evaluate(isCovered)).toBeNull();
    }
  }
});

test("forced colours overrule a theme, also on the canvas", async ({ page, site }) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  const figure = await openAlone(page, site, "theme=light");
  await expect(figure.locator(".figure")).toHaveAttribute("data-scheme", "dark");
  expect((await findColour(figure, "row", [255, 255, 255], 20)).count).toBeGreaterThan(10);
});

test("an input method keeps Escape, and the preview, while it composes", async ({ page, site }) => {
  const figure = await openAlone(page, site, "scene=sentence controls=sentence");
  const field = figure.locator("[name=sentence]");
  const { sentence } = await settings(figure);
  await field.fill("狗追");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "ㄇ", selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Escape",
    windowsVirtualKeyCode: 229,
  });
  await expect(field).toBeFocused();
  expect((await settings(figure)).sentence).toBe("狗追");
  // A finished word that the figure does not know ends the preview, as a typed one does.
  await session.send("Input.insertText", { text: "龘" });
  expect((await settings(figure)).sentence).toBe(sentence);
});

test("a plot with nothing to turn leaves the keys to the page", async ({ page, site }) => {
  const figure = await openAlone(page, site, "scene=sentence panels=race");
  const before = await settings(figure);
  await plot(figure, "race").press("ArrowRight");
  expect(await settings(figure)).toEqual(before);
});
