// The third lesson: a reader's own sentences, in either language.

import {
  enter,
  errors,
  expect,
  goToSection,
  markAfter,
  open,
  panel,
  plot,
  settings,
  settle,
  snapshot,
  take,
  test,
} from "./support";

async function openOrder(page, site, id) {
  await page.goto(`${site.url}order.html`);
  return goToSection(page, id);
}

test("both earlier lessons lead here, in the chosen language", async ({ page, site }) => {
  for (const lesson of ["index.html", "learn.html"]) {
    await open(page, `${site.url}${lesson}?lang=zh-TW`);
    await page.locator(".onward a").last().click();
    await expect(page).toHaveTitle(/貓追狗/);
  }
});

test("a typed sentence gets its roles, and its link gives the same", async ({ page, site }) => {
  const { figure, pressTry } = await openOrder(page, site, "added");
  await pressTry("Train the model");
  await enter(figure.getByLabel("Sentence"), "小兔子被老虎看見。");
  await settle(figure);
  const { names, labels, learning, weights } = await snapshot(figure);
  expect(names).toEqual(["小", "兔子", "被", "老虎", "看見"]);
  expect(labels).toEqual(["other", "receiver", "other", "doer", "other"]);
  expect(learning.predictions).toEqual(labels);
  const copy = await open(page, await take(page, "link", "#added"));
  await settle(copy);
  expect(await snapshot(copy)).toMatchObject({ names, learning, weights });
});

test("an unknown word is named as text, and her sentence stays there to be mended", async ({
  page,
  site,
}) => {
  const { figure } = await openOrder(page, site, "added");
  const field = figure.getByLabel("Sentence");
  await enter(field, "the cat sees the <img src=x>wolf");
  await expect(errors(figure)).toHaveText(/never seen “img”. It knows only: cat, dog, .*by\.$/);
  await expect(field).toHaveValue("the cat sees the <img src=x>wolf");
  await expect(figure.locator("img")).toHaveCount(0);
  await enter(field, "cat dog");
  await expect(figure.locator(".notices")).toContainText("not a sentence of the toy grammar");
});

test("the sentence follows the language, unless it is her own", async ({ page, site }) => {
  const { figure } = await openOrder(page, site, "ways");
  await enter(figure.getByLabel("Sentence"), "the bird bites the fish");
  await page.locator("#language").click();
  const first = page.locator("#who point-attention");
  await expect.poll(async () => (await settings(first)).sentence).toBe("貓追狗");
  expect((await settings(figure)).sentence).toBe("the bird bites the fish");
  await figure.getByRole("button", { name: "重來" }).click();
  await expect(figure.getByLabel("句子")).toHaveValue("小貓追黑狗");
  await page.locator("#language").click();
  await figure.getByRole("button", { name: "Undo" }).click();
  await expect(figure.getByLabel("Sentence")).toHaveValue("the bird bites the fish");
});

test("words alone swap the roles, and words with their positions keep them", async ({
  page,
  site,
}) => {
  const { figure, pressTry } = await openOrder(page, site, "symmetry");
  const verdicts = panel(figure, "shuffle").locator("td:last-child");
  for (const [name, role, verdict] of [
    ["Shuffle the words only", "doer", /broken/],
    ["Shuffle both", "receiver", /holds/],
  ]) {
    const { names, learning } = await pressTry(name);
    expect([names.join(" "), learning.predictions[1]]).toEqual(["the dog chases the cat", role]);
    await expect(verdicts).toHaveText([verdict, verdict]);
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, locale: "zh-TW", viewport: { width: 360, height: 720 } });

  test("taps build a sentence, and pick a word of it", async ({ page, site }) => {
    const { figure } = await openOrder(page, site, "added");
    await figure.getByText("用現有的詞造句").tap();
    for (const name of ["清空", "白", "鳥", "咬", "魚"]) {
      await figure.getByRole("button", { name, exact: true }).tap();
    }
    await expect(figure.getByLabel("句子")).toHaveValue("白鳥咬魚");
    await plot(figure, "positions").tap(await markAfter(figure, "positions", { query: 4 }));
    expect(await snapshot(figure)).toMatchObject({ names: ["白", "鳥", "咬", "魚"], query: 4 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
