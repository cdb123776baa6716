// Training as a reader and a script meet it.

import {
  chooseFiles,
  expect,
  exposeWasmMemory,
  markAfter,
  open,
  openAlone,
  openSection,
  panel,
  picture,
  plot,
  readyFigure,
  set,
  settle,
  snapshot,
  swipe,
  take,
  test,
  textFile,
} from "./support";
import { trackTasks, waitUntilIdle, waitUntilStill } from "./waiting";

const steps = (figure) => figure.evaluate((element) => element.getSettings().trained);
const press = (figure, name) => figure.getByRole("button", { name, exact: true }).click();

async function finalSteps(figure) {
  await settle(figure);
  return steps(figure);
}

test("the lessons link to each other in the chosen language, and nothing trains unasked", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  await page.locator("#language").click();
  await page.getByRole("link", { name: "看模型怎麼學", exact: true }).click();
  await expect(page).toHaveTitle(/看模型怎麼學/);
  for (const figure of await page.locator("point-attention").all()) {
    await figure.scrollIntoViewIfNeeded();
    const section = figure.locator("..");
    await expect(section.getByRole("button", { name: /開始訓練|訓練模型/ })).toBeVisible();
    await expect(figure.locator("canvas").first()).toBeVisible();
    expect(await finalSteps(figure)).toBe(0);
  }
  await page.getByRole("link", { name: "第一課" }).click();
  await expect(page).toHaveTitle("每個點都要讀同一份摘要嗎？");
});

test("steps typed during a race replace the running count", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "three-chairs");
  const field = figure.locator("[name=trained]");
  await press(figure, "Train");
  await field.click();
  const clicked = await field.inputValue();
  await expect(field).not.toHaveValue(clicked);
  await page.keyboard.type("500\n", { delay: 100 });
  expect(await finalSteps(figure)).toBe(500);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("1,000\n");
  expect(await finalSteps(figure)).toBe(1000);
});

test("the race runs, pauses, steps once, skips ahead and resets", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "three-chairs");
  const untrained = await picture(figure, "race");
  await press(figure, "New room");
  await press(figure, "Train");
  await expect.poll(() => steps(figure)).toBeGreaterThan(20);
  await press(figure, "Pause");
  const paused = await finalSteps(figure);
  expect(paused).toBeLessThan(2000);
  await press(figure, "One step");
  expect(await finalSteps(figure)).toBe(paused + 1);
  await press(figure, "Train");
  await press(figure, "Skip ahead");
  await expect(figure.getByLabel("Steps")).toHaveValue("2000");
  const raced = (await snapshot(figure)).learning;

  await press(figure, "Reset");
  await set(figure, { room: 1 });
  expect(await picture(figure, "race")).toBe(untrained);
  const alone = await openAlone(page, site, "scene=room room=2 model=attention trained=2000");
  await settle(alone);
  expect((await snapshot(alone)).learning).toEqual(raced);
});

test("the controls answer during training, which stops off screen", async ({ page, site }) => {
  await trackTasks(page);
  const { figure } = await openSection(page, site, "whom");
  await figure.getByLabel("Steps").fill("90000");
  await page.keyboard.press("Enter");
  await expect.poll(() => steps(figure)).toBeGreaterThan(0);
  await press(figure, "tall chair");
  await expect(panel(figure, "cloud")).toContainText("tall chair");
  await set(figure, { temperature: 2 });
  await page.keyboard.press("Escape");
  await page.evaluate(() => scrollTo(0, 0));
  await waitUntilIdle(figure);
  const away = await steps(figure);
  expect(away).toBeLessThan(90_000);
  await figure.scrollIntoViewIfNeeded();
  await expect.poll(() => steps(figure)).toBeGreaterThan(away);
});

test("a link that asks for many steps shows progress and can be stopped", async ({
  page,
  site,
}) => {
  const figure = await open(
    page,
    `${site.url}embed.html?scene=room&model=attention&trained=100000&controls=none`,
  );
  const progress = figure.getByRole("progressbar");
  await expect.poll(() => progress.evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await press(figure, "Stop");
  const stopped = await finalSteps(figure);
  expect(stopped).toBeLessThan(100_000);
  await expect(progress).toBeHidden();
  await expect(figure.locator(".panels")).toBeFocused();
  await expect(page).toHaveURL(new RegExp(`trained=${stopped}&`));
});

test("set resolves only once it is true, in the document or out of it", async ({ page, site }) => {
  const figure = await openAlone(page, site, "scene=room model=max");
  const [outcomes, steps] = await figure.evaluate(async (element) => {
    const calls = [element.set({ trained: 100_000 }), element.set({ trained: 30 })];
    const outcomes = (await Promise.allSettled(calls)).map((it) => it.reason?.message);
    const outside = document.createElement("point-attention");
    await outside.set({ scene: "room", model: "max", trained: 400 });
    const running = element.set({ trained: 400 });
    element.remove();
    await running;
    // By now both have freed their memory.
    await new Promise((later) => setTimeout(later, 100));
    return [outcomes, [outside, element].map((it) => it.getSettings().trained)];
  });
  expect(outcomes).toEqual(["Training stopped at step 30, before step 100,000.", undefined]);
  expect(steps).toEqual([400, 400]);
});

test("a pause keeps each model's steps, says whose they are, and outlasts a reload", async ({
  page,
  site,
}) => {
  const { figure, button } = await openSection(page, site, "three-chairs");
  await press(figure, "Skip ahead");
  await settle(figure);
  await button("Add two more rivals").click();
  await press(figure, "Pause");
  await press(figure, "One step");
  await finalSteps(figure);
  await figure.locator("input[name=trained]").press("ArrowUp");
  const paused = await finalSteps(figure);
  const caption = `alone, max, attention: 2,000. Training steps of mean, induced: ${paused.toLocaleString("en")}.`;
  await expect(panel(figure, "race")).toContainText(caption);
  const { learning } = await snapshot(figure);
  await expect(page).toHaveURL(new RegExp(`trained=${paused}&`));
  await page.reload();
  await settle(await readyFigure(page, "#three-chairs point-attention"));
  await expect(panel(figure, "race")).toContainText(caption);
  expect((await snapshot(figure)).learning).toEqual(learning);
  // It is also the figure's `model`, which goes on training unseen.
  await figure.getByRole("checkbox", { name: "attention" }).uncheck();
  await expect(figure.getByRole("status")).toContainText(/held-out.*max [\d.]+%, induced/);
});

test("a link that is copied during a race leads to its end, until she pauses", async ({
  page,
  site,
}) => {
  const { figure } = await openSection(page, site, "three-chairs");
  await press(figure, "Train");
  expect(await take(page, "link", "#three-chairs")).toContain("trained=2000");
  await press(figure, "Pause");
  await expect(page.locator("#author-status")).toContainText("has changed since");
});

test("NumPy that is copied during training is out of date at its end", async ({ page, site }) => {
  const figure = await open(
    page,
    `${site.url}?scene=room&model=attention&panels=row&controls=train`,
  );
  await page.locator("button.use").first().click();
  await press(figure, "Train");
  await take(page, "numpy");
  await expect(page.locator("#author-status")).toContainText("has changed since");
});

test("training without its control has a progress bar that can be seen", async ({ page, site }) => {
  const { figure, button } = await openSection(page, site, "block");
  await button("Train the model").click();
  expect((await figure.getByRole("progressbar").boundingBox()).width).toBeGreaterThan(300);
});

test("a race's progress bar can be seen on a phone on its side", async ({ page, site }) => {
  await page.setViewportSize({ width: 844, height: 340 });
  const { figure } = await openSection(page, site, "one-chair");
  expect((await figure.getByRole("progressbar").boundingBox()).width).toBeGreaterThan(300);
});

test("the menu of shapes offers only what the figure can show", async ({ page, site }) => {
  const { figure } = await openSection(page, site, "whom");
  const menu = figure.locator("[name=scene]");
  await menu.focus();
  for (const key of ["Home", ...Array(6).fill("ArrowDown")]) {
    await menu.press(key);
    await expect(figure.getByRole("alert")).toBeEmpty();
  }
  await expect(menu.locator("[value=travel]")).toBeDisabled();
  await expect(menu).toHaveValue("room");
});

test("memory stays flat", async ({ page, site }) => {
  await exposeWasmMemory(page);
  const figure = await openAlone(page, site, "scene=room model=induced");
  const bytesAfter = async (trained) => {
    await set(figure, { trained });
    return page.evaluate(() => window.memory.buffer.byteLength);
  };
  const early = await bytesAfter(2000);
  expect(await bytesAfter(12_000)).toBeLessThanOrEqual(early + 2 ** 19);
});

test("a trained model labels other clouds, and says that it may be wrong", async ({
  page,
  site,
}) => {
  const { figure } = await openSection(page, site, "whom");
  await set(figure, { trained: 100 });
  await figure.locator("[name=scene]").selectOption("table");
  await expect(figure.locator(".notices")).toContainText("may be wrong");
  await expect(panel(figure, "predictions")).toContainText("no answer is marked wrong");
  await chooseFiles(
    figure,
    textFile("three.csv", "x,y,z,label\n0,0,0,leg\n0,1,1,seat\n1,1,2,back\n"),
  );
  await expect.poll(async () => (await snapshot(figure)).learning.predictions.length).toBe(3);
  expect(await steps(figure)).toBe(100);
});

test("rivals that join a race catch up, and Start over resets it", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "three-chairs");
  await set(figure, { trained: 20 });
  expect((await pressTry("Add two more rivals")).settings.trained).toBe(20);
  await expect(figure.getByRole("status")).toContainText(
    /held-out.*alone.*mean.*max.*attention.*induced/,
  );
  expect((await pressTry("Start over")).settings.trained).toBe(0);
});

test("after a shuffle, the figure counts the predictions that stayed", async ({ page, site }) => {
  const { figure, pressTry } = await openSection(page, site, "whom");
  await pressTry("Shuffle");
  await expect(panel(figure, "predictions")).toContainText("216 of 216");
});

test("the cost table counts scores, and reads the clock anew on each request", async ({
  page,
  site,
}) => {
  const figure = await open(page, `${site.url}learn.html`, "#cost [panels=cost]");
  const cells = (row) => figure.locator("tr").nth(row).locator("td");
  await expect(cells(-1)).toHaveText(["16,777,216", "–", "65,536", "–"]);
  // Half as many points: a quarter of the scores, and half of them.
  await expect(cells(-2)).toHaveText(["4,194,304", "–", "32,768", "–"]);

  // On a clock that advances by `tick` whenever it is read, each call of the kernel takes `tick`.
  const measureWith = async (tick) => {
    await page.evaluate((tick) => {
      let now = Math.ceil(performance.now());
      performance.now = () => (now += tick);
    }, tick);
    await figure.getByRole("button", { name: "Measure on this device" }).click();
  };
  await measureWith(50);
  await expect(cells(-1)).toHaveText(["16,777,216", /^\d+$/, "65,536", /^\d+$/]);
  const [, full, , induced] = (await cells(-1).allTextContents()).map(Number);
  expect(induced).toBeGreaterThan(0);
  expect(full).toBeGreaterThan(induced);
  await measureWith(60);
  await expect(cells(-1)).toHaveText([
    "16,777,216",
    `${(full / 50) * 60}`,
    "65,536",
    `${(induced / 50) * 60}`,
  ]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 720 } });
  test("a tap starts the race, a swipe scrolls past it, and a tap picks an inducing point", async ({
    page,
    site,
  }) => {
    const { figure: race } = await openSection(page, site, "three-chairs");
    await race.getByRole("button", { name: "Train" }).tap();
    await expect.poll(() => steps(race)).toBeGreaterThan(0);
    const before = await page.evaluate(() => scrollY);
    await swipe(page, panel(race, "race"), 0, -120);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 50);
    const figure = await readyFigure(page, "#cost point-attention");
    await waitUntilStill(figure);
    await plot(figure, "inducing").tap(await markAfter(figure, "inducing", { query: 4 }));
    expect((await snapshot(figure)).query).toBe(4);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
