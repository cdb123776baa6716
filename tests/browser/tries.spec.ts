// A try button changes only the settings that it names, and restores them when it goes off.

import {
  clickPoint,
  drag,
  enter,
  expect,
  expectClose,
  goToSection,
  open,
  openSection,
  pageWith,
  panel,
  plot,
  readyFigure,
  set,
  settings,
  snapshot,
  spiral,
  take,
  test,
} from "./support";

test.describe("a try", () => {
  test("keeps a dragged probe, shows that it is on, and shuffles as the figure does", async ({
    page,
    site,
  }) => {
    const { figure, button } = await openSection(page, site, "cross");
    await drag(page, figure.locator("[data-panel=cloud] .handle"), 20, 150);
    const before = await snapshot(figure);
    await button("Shuffle").click();
    await set(figure, { controls: "shuffle" });
    await figure.locator("[data-does=shuffle]").click();
    await button("Shuffle").click();
    await expect
      .poll(() => settings(figure))
      .toMatchObject({ shuffle: 3, probe: before.settings.probe });
    expectClose((await snapshot(figure)).output, before.output);

    await button("Forget the values").click();
    await expect(button("Forget the values")).toHaveAttribute("aria-pressed", "true");
    await button("Forget the values").click();
    await expect(button("Forget the values")).toHaveAttribute("aria-pressed", "false");
    await expect(figure.getByText("broken")).toHaveCount(0);
  });

  test("gives a dragged arrow back when it goes off, and lights no other", async ({
    page,
    site,
  }) => {
    const travel = await openSection(page, site, "travel");
    await drag(page, travel.figure.locator("[data-panel=plane] .handle"), -60, -40);
    const { arrow } = await settings(travel.figure);
    expect(arrow).not.toBe("auto");
    for (const isOn of ["true", "false"]) {
      await travel.button("Ask about the airport").click();
      await expect(travel.button("Ask about the airport")).toHaveAttribute("aria-pressed", isOn);
    }
    expect(await settings(travel.figure)).toMatchObject({ arrow });

    const { figure, button } = await goToSection(page, "one-each");
    for (const name of ["Max pool", "Constant weights", "Constant weights"])
      await button(name).click();
    await expect.poll(() => settings(figure)).toMatchObject({ summary: "attention" });
  });

  test("keeps a picked point or pair, and Start over turns the camera back", async ({
    page,
    site,
  }) => {
    const { figure, button } = await openSection(page, site, "shuffle");
    const start = await settings(figure);
    await clickPoint(figure, "cloud", 6);
    await drag(page, plot(figure, "cloud"), 60, 0);
    await button("Add the mask").click();
    await expect.poll(() => settings(figure)).toMatchObject({ query: 6, extra: "nearest" });
    await button("Start over").click();
    await expect.poll(() => settings(figure)).toEqual(start);

    const mutual = await goToSection(page, "mutual");
    await plot(mutual.figure, "pair").press("ArrowLeft");
    await mutual.button("Make the scores equal").click();
    await expect(mutual.figure).toContainText("f → d");
  });

  test("adds to the scores that were typed", async ({ page, site }) => {
    const { figure, button } = await openSection(page, site, "by-hand");
    for (const key of ["1", "2", "3"]) await enter(figure.getByLabel(`score ${key}`), key);
    await button("Add 1 to each").click();
    await expect.poll(async () => (await snapshot(figure)).scores).toEqual([2, 3, 4]);
  });

  test("works in an author's prose, by markup alone", async ({ page, site }) => {
    const prose = `<point-attention id="a"></point-attention>
      <p><button data-try="query=椅背">next</button> <button data-for="a" data-try="query=seat">named</button>
      <button data-try="query=arm">bad</button><point-attention id="b"></point-attention>`;
    const [a, b] = [
      await open(page, site.add("prose.html", pageWith(prose))),
      await readyFigure(page, "#b"),
    ];
    for (const name of ["next", "named", "bad"]) await page.getByRole("button", { name }).click();
    await expect(panel(b, "cloud")).toContainText("(back)");
    await expect(panel(a, "cloud")).toContainText("(seat)");
    await expect(b.getByRole("alert")).toContainText("“arm”");
    await a.getByRole("button", { name: "leg" }).click();
    await expect(page.getByRole("button", { name: "named" })).toHaveAttribute(
      "aria-pressed",
      "false",
    );
  });
});

test("tries pressed in any order agree with the answers", async ({ page, site }) => {
  const shuffle = await openSection(page, site, "shuffle");
  await shuffle.pressTry("Forget the mask");
  await shuffle.pressTry("Add the mask");
  await expect(shuffle.button("Forget the mask")).toHaveAttribute("aria-pressed", "false");
  await shuffle.pressTry("Forget the values");
  await expect(shuffle.figure).toContainText("the values did not move");

  await shuffle.pressTry("Shuffle");
  await expect(shuffle.figure.getByText("broken")).toHaveCount(0);
  // A causal mask that moved with the list would pass the test, which the answer denies.
  await shuffle.pressTry("Causal mask");
  await shuffle.pressTry("Shuffle");
  expect((await snapshot(shuffle.figure)).settings.extra).toBe("none");

  for (const [id, tries, shown] of [
    ["one-each", ["Max pool", "T = ∞"], "Attention computes"],
    ["by-hand", ["Add 1 to each", "Add 1 to each", "Make the last score 5"], "39.5"],
    ["mutual", ["T = ∞", "Make the scores equal"], "different totals"],
  ]) {
    const { figure, pressTry } = await goToSection(page, id);
    for (const name of tries) await pressTry(name);
    await expect(figure.locator(".panels")).toContainText(shown);
  }

  const travel = await goToSection(page, "travel");
  await travel.pressTry("Ask about the airport");
  await travel.pressTry("Shorten the arrow");
  expect((await snapshot(travel.figure)).q).toEqual([0, 0.5]);
});

test("after a CSS reset, each try has its author's look or else the figure's", async ({
  page,
  site,
}) => {
  const notes = pageWith(`<style>button { padding: 0; border: 0 } .own { padding: 9px }</style>
    <point-attention>${["own", "", "own"].map((it) => `<button slot="tries" data-try="rule=mirror" class="${it}">Try</button>`).join("")}</point-attention>`);
  await open(page, site.add("notes.html", notes));
  const paddings = () =>
    page
      .locator("[data-try]")
      .evaluateAll((all) => all.map((it) => getComputedStyle(it).paddingTop));
  await expect.poll(paddings).toEqual(["9px", "2px", "9px"]);
});

test("a link keeps tries that share a label", async ({ page, site }) => {
  const figure = await open(page, site.url);
  await figure.evaluate((element) => {
    element.innerHTML = `<button slot="tries" data-try="rule=mirror">Try it</button>
      <button slot="tries" data-try="temperature=0">Try it</button>`;
  });
  const copy = await open(page, await take(page, "link"));
  await copy.getByRole("button", { name: "Try it", exact: true }).nth(1).click();
  expect(await settings(copy)).toMatchObject({ rule: "height", temperature: 0 });
});

test("a try fetches a second cloud, and a copy keeps the tries that still work", async ({
  page,
  site,
}) => {
  site.add("second.csv", spiral(40));
  const figure = await open(page, site.url);
  await figure.evaluate((element) => {
    element.innerHTML = `<button slot="tries" data-try="src=second.csv">Second</button>
      <button slot="tries" data-try="up=y">Stand up</button>`;
  });
  await page.getByRole("button", { name: "Second" }).click();
  await expect.poll(async () => (await snapshot(figure)).ids.length).toBe(40);
  await page.getByRole("button", { name: "Second" }).click();
  expect((await settings(figure)).scene).toBe("chair");

  await figure.evaluate((element) => element.load("0 0 0\n1 0 2\n0 3 1"));
  const copy = await open(page, await take(page, "link"));
  await expect(copy.locator("[data-try]")).toHaveText(["Second"]);
  await expect(copy.locator("[data-try]")).toHaveAttribute("data-try", /^src=http/);
  await copy.getByRole("button", { name: "Second" }).click();
  await expect.poll(async () => (await snapshot(copy)).ids.length).toBe(40);
});
