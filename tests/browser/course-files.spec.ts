// The files that courses hand out, opened as a reader opens them.

import { readFileSync } from "node:fs";
import {
  chooseFiles,
  errors,
  expect,
  fixture,
  load,
  open,
  openAlone,
  snapshot,
  take,
  test,
  textFile,
} from "./support";

const path = (name) => fixture(`course/${name}`);
const choose = (figure, ...names) => chooseFiles(figure, names.map(path));
const extent = ({ points }, axis) => Math.max(...points.map((it) => it[axis]));

test("a .pts comes with its .seg in either order, upright, and its parts have words", async ({
  page,
  site,
}) => {
  for (const names of [
    ["shapenet_pair.pts", "shapenet_pair.seg"],
    ["shapenet_pair.seg", "shapenet_pair.pts"],
  ]) {
    const figure = await openAlone(page, site);
    await choose(figure, ...names);
    await expect(figure).toContainText("have y up, so it was stood up");
    await expect(figure.locator(".picks button")).toHaveText([/part \d/, /part \d/, /part \d/]);
    expect(extent(await snapshot(figure), 2)).toBe(1);
  }
});

test("other files that come along are named", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await chooseFiles(figure, [textFile("a.mtl", "newmtl a"), textFile("a.obj", "v 0 0 0\nv 1 1 1")]);
  await expect(figure).toContainText("Not read: a.mtl.");
  await chooseFiles(figure, [textFile("a.pts", "0 0 0\n1 1 1"), textFile("a.seg", "1")]);
  await expect(figure.getByRole("alert")).toContainText("number 1, and its points 2");
});

test("markup keeps its axis, and the reader is offered the right one", async ({ page, site }) => {
  site.add("chair.txt", readFileSync(path("shapenet_part_chair.txt")));
  const figure = await openAlone(page, site, 'src="chair.txt"');
  expect(extent(await snapshot(figure), 1)).toBe(1);
  await figure.getByRole("button", { name: "Stand it up" }).click();
  expect(extent(await snapshot(figure), 2)).toBe(1);
  await figure.locator("[name=up]").selectOption("-y");
  expect((await snapshot(figure)).settings.up).toBe("-y");
});

test("the reader picks another cloud of a batch, and takes that one away", async ({
  page,
  site,
}) => {
  const figure = await open(page, site.url);
  await choose(figure, "modelnet_batch.npz");
  await expect(figure).toContainText("a batch of 4 clouds");
  const first = await snapshot(figure);
  await figure.locator("[name=item]").fill("5");
  await page.keyboard.press("Enter");
  await expect(figure.getByRole("alert")).toContainText("1 to 4");
  await figure.locator("[name=item]").press("ArrowUp");
  const second = await snapshot(figure);
  expect(second.points).not.toEqual(first.points);
  const copy = await open(page, await take(page, "link"));
  await expect(errors(copy)).toHaveCount(0);
  expect((await snapshot(copy)).points[7][0]).toBeCloseTo(second.points[7][0], 5);
});

test("a flat street says why its rows are even, and offers a temperature", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  await choose(figure, "kitti_sweep.bin");
  await expect(figure).toContainText("nearly flat");
  await figure.getByRole("button", { name: "Try T" }).click();
  const { weights } = await snapshot(figure);
  expect(Math.max(...weights) * weights.length).toBeGreaterThan(3);
  await expect(figure).not.toContainText("nearly flat");
});

test("every one of 13 parts has a button, and of 30 the rest are counted", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  const parts = (count) =>
    Array.from({ length: 90 }, (_, i) => `${i % 7}.5 ${i % 5} ${i} ${i % count}`).join("\n");
  await load(figure, parts(13));
  await expect(figure.locator(".picks button")).toHaveCount(13);
  await load(figure, parts(30));
  await expect(figure.locator(".picks")).toContainText("10 more");
});

test("a refusal's line of code can be selected, and the cloud stays", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await choose(figure, "modelnet_batch.h5");
  const box = await figure.locator(".refusal").boundingBox();
  await page.mouse.move(box.x + 20, box.y + 15);
  await page.mouse.down();
  await page.mouse.move(box.x + 200, box.y + 35, { steps: 4 });
  await page.mouse.up();
  await expect(figure.getByRole("alert")).toContainText("import h5py");
  expect((await snapshot(figure)).ids).toHaveLength(127);
});

test("an outlier is left out, and one click brings it back", async ({ page, site }) => {
  const figure = await openAlone(page, site);
  await choose(figure, "one_stray_point.xyz");
  await expect(figure).toContainText("Far-off points left out: 1.");
  await figure.getByRole("button", { name: "Show them all" }).click();
  expect((await snapshot(figure)).ids).toHaveLength(601);
});

test("pasted text that is no cloud leaves the cloud alone", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const figure = await openAlone(page, site);
  for (const text of ["(32, 1024, 3)", readFileSync(path("prose.txt"), "utf8")]) {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await figure.locator(".plot").first().press("ControlOrMeta+v");
    await expect(figure.getByRole("alert")).toContainText(
      text[0] === "(" ? "only one point" : "most of it",
    );
    expect((await snapshot(figure)).ids).toHaveLength(127);
  }
});
