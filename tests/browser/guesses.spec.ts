// The lessons' questions: choosing, the answer to that choice, the recap, and the folded sections.

import { docsSnippet, expect, open, pageWith, readyFigure, settings, test } from "./support";

const LESSONS = ["index.html", "learn.html", "order.html"];

for (const [lesson, locale] of LESSONS.flatMap((it) => [
  [it, "en"],
  [it, "zh-TW"],
])) {
  test(`in ${lesson} in ${locale}, each option has its own answer, and a wrong one names a try`, async ({
    page,
    site,
  }) => {
    await open(page, `${site.url}${lesson}?lang=${locale}`);
    for (const fold of await page.locator(".optional > summary").all()) await fold.click();
    const sections = await page.locator("section:has(point-attention)").all();
    expect(sections).not.toHaveLength(0);
    for (const section of sections) {
      const [options, answer] = [section.getByRole("radio"), section.locator("[data-if]:visible")];
      expect([2, 3, 4]).toContain(await options.count());
      await section
        .locator("point-attention")
        .first()
        .evaluate((it) => it.ready);
      await section.locator("[data-answers] summary").click();
      // She has skipped the guess, and still gets the explanation.
      await expect(answer).toHaveCount(0);
      await expect(section.locator("[data-answers] > p:visible")).not.toHaveCount(0);
      for (const option of await options.all()) {
        await option.check();
        await expect(answer).toHaveAttribute("data-if", await option.getAttribute("value"));
        const isRight = (await option.getAttribute("data-right")) !== null;
        await expect(answer.locator("strong:visible")).toHaveText(
          isRight ? /Yes|猜對/ : /Not|不太/,
        );
        const named = await answer.locator("b:visible").allTextContents();
        expect(named.length > 0, await answer.textContent()).toBe(!isRight);
        for (const name of named) {
          await expect(section.getByRole("button", { name, exact: true })).toHaveCount(1);
        }
        // She has tried before she reads this, and a second press would switch the try off.
        const text = (await answer.innerText()).toLowerCase();
        for (const name of await section.locator("[data-try][aria-pressed]").allInnerTexts()) {
          expect(text.replace(/(press|按下) ?/g, "→")).not.toContain(`→${name.toLowerCase()}`);
        }
      }
    }
  });
}

test("by keyboard, her first guess outlasts a reload and decides the recap", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  const revisit = page.locator("#recap li[data-revisit]:visible");
  const question = page.getByRole("group", { name: /Raise the temperature/ });
  await question.getByRole("radio").first().press("ArrowDown");
  await expect(revisit).toHaveCount(0);
  await page.locator("#one-each [data-answers] summary").press("Enter");
  await expect(revisit).toHaveText([/evens the weights out/]);
  await question.getByRole("radio").nth(1).press("ArrowDown");
  await page.locator("#by-hand [data-right]").press("Space");
  await page.locator("#by-hand [data-answers] summary").press("Enter");

  await open(page, `${site.url}index.html`);
  await expect(question.getByRole("radio", { name: "The mean of all points" })).toBeChecked();
  await expect(revisit).toHaveText([/evens the weights out/]);
  await page.getByRole("button", { name: "Clear my guesses" }).press("Enter");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a guess in a second tab keeps those of the first", async ({ page, context, site }) => {
  const second = await context.newPage();
  for (const tab of [page, second]) await open(tab, site.url);
  await page.locator("#by-hand [data-right]").check();
  await second.locator("#travel [data-right]").check();
  await open(page, site.url);
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(2);
});

test("an instructor's question works by markup alone, even without storage", async ({
  page,
  site,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await open(page, site.add("notes.html", pageWith(docsSnippet("question.html"))));
  await page.getByLabel("It gets sharper").check();
  await page.getByText("What happened?").click();
  await expect(page.locator("[data-if]:visible")).toHaveText(/the other way round/);
  await expect(page.locator("[data-revisit]")).toBeVisible();
});

test("a question with no figure beside it keeps its guess too", async ({ page, site }) => {
  const question = docsSnippet("question.html").replace(/<point-attention.*attention>/s, "");
  await page.goto(site.add("notes.html", pageWith(question)));
  await page.getByLabel("It gets sharper").check();
  await page.reload();
  await expect(page.locator("[data-if]:not([hidden])")).toHaveText(/the other way round/);
});

test("optional sections are folded, and a link or printing opens them", async ({ page, site }) => {
  await open(page, site.url);
  const unfolded = page.locator(".optional[open]");
  await expect(page.locator(".optional")).toHaveCount(3);
  await expect(unfolded).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(unfolded).toHaveCount(3);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(unfolded).toHaveCount(0);
  await page.locator("#travel").getByRole("link", { name: "later" }).click();
  await expect(page.locator("#scaling [data-guess]")).toBeInViewport();
  const friend = await page.context().newPage();
  await friend.goto(`${site.url}#cross`);
  await expect(friend.locator("#cross [data-guess]")).toBeInViewport();
});

test("the middle of the d_k slider is near the middle of its logarithmic chart", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#scaling`);
  const figure = await readyFigure(page, "#scaling point-attention");
  await figure.getByRole("slider").click();
  expect([24, 32]).toContain((await settings(figure)).dk);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  expect((await settings(figure)).dk).toBe(2);
  await page.keyboard.press("End");
  expect((await settings(figure)).dk).toBe(512);
});

test("a race opens on its task, and Train starts it", async ({ page, site }) => {
  const figure = await open(page, `${site.url}learn.html`);
  await expect(figure.locator(".notes")).toContainText("These are the right labels");
  await figure.getByRole("button", { name: "Train", exact: true }).click();
  await expect(figure.locator(".notes")).toContainText("Training steps");
});
