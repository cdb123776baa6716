// What learn.html and docs/learning.md say, on the shipped build.

import { expect, openAlone, openSection, panel, set, snapshot, test } from "./support";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const rightHere = ({ labels, learning }) =>
  labels.filter((it, i) => it === learning.predictions[i]).length / labels.length;

async function after(figure, changes) {
  await set(figure, changes);
  return snapshot(figure);
}

for (let seed = 1; seed <= 10; seed++) {
  test(`seed ${seed} reaches the stated accuracies`, async ({ page, site }) => {
    const figure = await openAlone(page, site, `scene=room seed=${seed} panels=none`);
    const accuracy = async (changes) =>
      (await after(figure, { trained: 2000, ...changes })).learning.accuracy;
    const attention = await accuracy({ model: "attention" });
    expect(attention).toBeGreaterThan(0.94);
    expect(rightHere(await snapshot(figure))).toBeGreaterThan(0.9);
    const induced = await accuracy({ model: "induced" });
    expect(induced).toBeGreaterThan(0.9);
    expect(induced).toBeLessThan(attention);
    const [mean, max] = [await accuracy({ model: "mean" }), await accuracy({ model: "max" })];
    expect([max < 0.85, max < attention - 0.1, max < mean, mean < attention - 0.05]).not.toContain(
      false,
    );
    expect(await accuracy({ chairs: 1 })).toBeGreaterThan(0.97);
  });
}

test("alone, a point errs between mid-height and the seat; a shared summary settles it", async ({
  page,
  site,
}) => {
  const { figure, attempt } = await openSection(page, site, "one-chair");
  for (const name of ["A low chair", "A bar stool"]) {
    await set(figure, { model: "max", trained: 2000 });
    expect(rightHere(await attempt(name))).toBeGreaterThan(0.97);
    const state = await after(figure, { model: "alone" });
    const { labels, points, learning } = state;
    const seat = points[labels.indexOf("seat")][2];
    const wrong = points.filter((_, i) => labels[i] !== learning.predictions[i]);
    expect(rightHere(state)).toBeLessThan(0.9);
    const between = wrong.filter(([, , z]) => z * seat >= 0 && Math.abs(z) <= Math.abs(seat));
    expect(between.length / wrong.length).toBeGreaterThan(0.6);
  }
});

test("attention passes 90% within a few hundred steps, and all five can race", async ({
  page,
  site,
}) => {
  const { figure, attempt } = await openSection(page, site, "three-chairs");
  expect((await after(figure, { trained: 600 })).learning.accuracy).toBeGreaterThan(0.9);
  expect((await attempt("Add two more rivals")).settings.trained).toBe(600);
  await expect(figure.getByRole("status")).toContainText(
    /held-out.*alone.*mean.*max.*attention.*induced/,
  );
  expect((await attempt("Start over")).settings.trained).toBe(0);
});

test("a point learns to consult its own chair, needs T, and ignores the order", async ({
  page,
  site,
}) => {
  const { figure, attempt } = await openSection(page, site, "whom");
  const ownShare = () =>
    figure.evaluate(async (element) => {
      let total = 0;
      for (let i = 3; i < 216; i += 9) {
        await element.set({ query: i + 1 });
        const first = i - (i % 72);
        total += element
          .snapshot()
          .weights.slice(first, first + 72)
          .reduce((a, b) => a + b);
      }
      return total / 24;
    });
  expect(await ownShare()).toBeLessThan(0.5);
  const trained = await after(figure, { trained: 2000 });
  expect(await ownShare()).toBeGreaterThan(0.8);

  const hot = await attempt("T = ∞");
  expect(hot.learning.accuracy).toBeLessThan(trained.learning.accuracy - 0.15);
  expect(rightHere(hot)).toBeLessThan(rightHere(trained) - 0.1);
  await attempt("T = ∞");
  const { ids, learning } = await attempt("Shuffle");
  expect(ids).not.toEqual(trained.ids);
  expect(learning.predictions).toEqual(ids.map((id) => trained.learning.predictions[id - 1]));
  await expect(panel(figure, "predictions")).toContainText("216 of 216");
});

test("the block opens on a point whose answer needs attention", async ({ page, site }) => {
  const { figure, attempt } = await openSection(page, site, "block");
  const answer = ({ query, learning }) => learning.predictions[query - 1];
  await attempt("Train the model");
  expect(answer(await after(figure, {}))).toBe("back");
  await figure.locator("#temperature").press("End");
  expect(answer(await after(figure, {}))).toBe("seat");
});

test("the eight read different points, and the cost is measured on request", async ({
  page,
  site,
}) => {
  const { figure, attempt } = await openSection(page, site, "cost");
  await attempt("Train the model");
  const favourites = new Set();
  for (let query = 1; query <= 8; query++) {
    const { weights } = await after(figure, { query });
    favourites.add(Math.floor(weights.indexOf(Math.max(...weights)) / 72));
  }
  expect(favourites.size).toBe(3);
  const cost = panel(page.locator("#cost"), "cost");
  await cost.scrollIntoViewIfNeeded();
  const lastRow = cost.locator("tr").last().locator("td");
  await expect(lastRow).toHaveText(["16,777,216", "–", "65,536", "–"]);
  // Half as many points: a quarter of the scores, and half of them.
  const rowBefore = cost.locator("tr").nth(-2).locator("td");
  await expect(rowBefore).toHaveText(["4,194,304", "–", "32,768", "–"]);
  const measure = cost.getByRole("button", { name: "Measure on this device" });
  await measure.click();
  await expect(lastRow).toHaveText(["16,777,216", /^[\d.]+$/, "65,536", /^[\d.]+$/], {
    timeout: 60_000,
  });
  const first = await cost.locator("table").textContent();
  await measure.click();
  await expect(cost.locator("table")).not.toHaveText(first, { timeout: 60_000 });
});
