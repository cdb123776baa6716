// A lesson's figures, and the reader's place in it, outlast a reload, Back and a shared address.

import {
  chooseFiles,
  drag,
  expect,
  goToSection,
  open,
  openSection,
  plot,
  readyFigure,
  settings,
  settle,
  test,
  textFile,
  unfold,
  xyzRows,
} from "./support";
import { trackTasks, waitUntilIdle, waitUntilStill } from "./waiting";

const allSettings = (page) =>
  page
    .locator("point-attention")
    .evaluateAll((all) => Promise.all(all.map((it) => it.set({}).then(() => it.getSettings()))));

for (const lesson of ["index.html", "learn.html", "order.html"]) {
  test(`every figure of ${lesson} survives a reload, and can still start over`, async ({
    page,
    site,
  }) => {
    await trackTasks(page);
    await open(page, site.url + lesson);
    await unfold(page);
    const start = await allSettings(page);
    const figures = await page.locator("point-attention:has([data-try])").all();
    for (const figure of figures) await figure.locator("[data-try]:visible").first().click();
    const changed = await allSettings(page);
    expect(
      changed.filter((it, i) => `${Object.values(it)}` !== `${Object.values(start[i])}`),
    ).toHaveLength(figures.length);
    await waitUntilIdle(figures[0]);
    await page.reload();
    await readyFigure(page);
    expect(await allSettings(page)).toEqual(changed);
    for (const figure of figures) await figure.locator("[data-try='']").click();
    expect(await allSettings(page)).toEqual(start);
    await expect(page).toHaveURL(/\.html#[\w-]+$/);
  });
}

test("the address has only what she changed, and opens at that figure", async ({ page, site }) => {
  const { figure, button } = await openSection(page, site, "shuffle");
  await button("Forget the values").click();
  await plot(figure, "cloud").press("End");
  const address = `${site.url}?shuffle.query=6&shuffle.shuffle=1&shuffle.forget=values#shuffle`;
  await expect(page).toHaveURL(address);
  const friend = await page.context().newPage();
  const copy = await open(friend, address, "#shuffle point-attention");
  expect(await settings(copy)).toEqual(await settings(figure));
  await expect(copy).toBeInViewport();
});

test("a reload says which figure had her file", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "whom");
  await drag(page, plot(figure, "cloud"), 40, 0);
  await chooseFiles(figure, textFile("mine.xyz", xyzRows(20)));
  await expect(figure.locator(".notices")).toContainText("never on your points");
  await page.waitForFunction(() => history.state.unsaved.length > 0);
  await page.reload();
  await expect(page.locator("#whom .notice")).toContainText("open it again");
  await settle(await readyFigure(page, "#whom point-attention"));
  expect(await settings(figure)).toMatchObject({ scene: "room", yaw: 12 });
});

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 720 },
]) {
  test(`at ${viewport.width} px, Back and a reload return to her place and keep her work`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize(viewport);
    const placeOf = async (part) => {
      await waitUntilStill(part);
      return (await part.boundingBox()).y;
    };
    const expectAt = (part, y) =>
      expect.poll(async () => Math.abs((await placeOf(part)) - y)).toBeLessThan(3);
    await open(page, `${site.url}#mutual`);
    const contents = page.locator(".contents");
    await contents.scrollIntoViewIfNeeded();
    const top = await placeOf(contents);
    await contents.locator("[href='#by-hand']").click();
    const { figure, button } = await goToSection(page, "by-hand");
    await button("Add 1 to each").click();
    await expect(page).toHaveURL(/by-hand.scores/);
    await page.mouse.wheel(0, 150);
    const lower = await placeOf(figure);
    await page.reload();
    await expectAt(figure, lower);
    await page.goBack();
    await expectAt(contents, top);
    await expect(page).toHaveURL(/by-hand.scores.*#mutual$/);
    await page.goForward();
    await expectAt(figure, lower);
  });
}
