// Automatic checks with axe, and use by keyboard and screen reader.

import { readFileSync } from "node:fs";
import { expect, fixture, open, repository, snapshot, test } from "./support";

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
        await page
          .locator("point-attention")
          .evaluateAll((all) => Promise.all(all.map((it) => it.ready)));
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
