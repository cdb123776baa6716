// The element and embed.html as guests in someone else's page.

import {
  clickPoint,
  DARK_ACCENT,
  docsSnippet,
  errors,
  expect,
  exposeWasmMemory,
  fileUrl,
  findColour,
  open,
  openAlone,
  openFramed,
  pageWith,
  panel,
  plot,
  removeAndAdd,
  set,
  snapshot,
  test,
} from "./support";
import { nextFrames, trackTasks, waitUntilIdle } from "./waiting";

const framed = (attributes, html = "") =>
  `<!doctype html><html ${html}><body><iframe ${attributes} width="720" height="840" style="border:0"></iframe>`;

test("the script makes no request, and touches no URL, storage or style", async ({
  page,
  site,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url().split("/").pop()));
  await trackTasks(page);
  const figure = await openAlone(page, site);
  const outside = () =>
    page.evaluate(() => [
      location.href,
      localStorage.length,
      sessionStorage.length,
      document.adoptedStyleSheets.length,
      document.documentElement.outerHTML,
    ]);
  const before = await outside();
  await figure.getByRole("button", { name: "back" }).click();
  await waitUntilIdle(figure);
  expect(await outside()).toEqual(before);
  expect(requests).toEqual(["alone.html", "point-attention.js"]);
});

test("bad attributes are named with what is allowed, and the rest works", async ({
  page,
  site,
}) => {
  const figure = await openAlone(
    page,
    site,
    'id="a" data-x="1" temprature="2" rule="near" query="900" scene="table"',
  );
  await expect(errors(figure)).toHaveText([
    /“temprature”.*temperature/,
    /rule cannot be “near”.*nearby/,
    /900.*1 to 120/,
  ]);
  expect((await snapshot(figure)).ids).toHaveLength(120);
  await figure.evaluate((element) => element.setAttribute("rule", "nearby"));
  expect((await snapshot(figure)).settings.rule).toBe("nearby");
  await expect(figure.getByRole("alert")).toContainText("“temprature”");
  await figure.evaluate((element) => element.removeAttribute("scene"));
  expect((await snapshot(figure)).ids).toHaveLength(127);
});

test("a parameter never becomes an attribute or markup", async ({ page, site }) => {
  const figure = await open(
    page,
    `${site.url}embed.html?onclick=alert(1)&<i>=1&temperature=2&utm_source=x`,
  );
  await expect(errors(figure)).toHaveText([/“onclick”/, /“<i>”/]);
  expect(await figure.getAttribute("onclick")).toBeNull();
  expect((await snapshot(figure)).settings.temperature).toBe(2);
});

for (const lang of ["en", "zh-TW"]) {
  test(`a sandboxed iframe works, fits 720×840 and reports its height in ${lang}`, async ({
    page,
    site,
  }) => {
    await trackTasks(page);
    const listen = `<script>heard = []; addEventListener("message", (e) => heard.push(e.data)); ${docsSnippet("resize.js")}</script>`;
    const figure = await openFramed(
      page,
      site,
      framed(`sandbox="allow-scripts" src="embed.html?lang=${lang}"`) + listen,
    );
    await expect.poll(() => page.evaluate(() => heard.length)).toBeGreaterThan(2);
    const [{ height }, lti] = await page.evaluate(() => heard);
    expect(lti).toEqual({ subject: "lti.frameResize", height });
    expect(height).toBeLessThanOrEqual(840);
    await waitUntilIdle(figure);
    expect((await page.locator("iframe").boundingBox()).height).toBe(
      Math.ceil((await figure.boundingBox()).height),
    );
    await clickPoint(figure, "cloud", 121);
    // Meanwhile embed.html tries to write its address, which a sandbox forbids.
    await waitUntilIdle(figure);
    expect((await snapshot(figure)).query).toBe(121);
  });
}

test("embed.html works from disk", async ({ page }) => {
  expect(
    (await snapshot(await open(page, `${fileUrl("dist/embed.html")}?scene=three`))).output,
  ).toEqual([22.5]);
});

test("a lazy same-origin iframe follows its parent's theme and language", async ({
  page,
  site,
}) => {
  const figure = await openFramed(
    page,
    site,
    framed('loading="lazy" src="embed.html"', 'lang="zh-TW" data-theme="dark"'),
  );
  await expect(figure).toContainText("誰在問");
  expect((await findColour(figure, "cloud", DARK_ACCENT)).count).toBeGreaterThan(10);
  await page.evaluate(() =>
    Object.assign(document.documentElement, { lang: "en" }).setAttribute("data-theme", "light"),
  );
  await expect(figure).toContainText("Who asks");
  await expect.poll(async () => (await findColour(figure, "cloud")).count).toBeGreaterThan(10);
});

test("the host's switch beats the system, and custom properties beat both", async ({
  page,
  site,
}) => {
  const figure = await openAlone(page, site);
  const frame = figure.locator(".figure");
  const expectFollows = async (selector, name, value, scheme) => {
    await expect(frame).not.toHaveAttribute("data-scheme", scheme);
    const host = page.locator(selector);
    await host.evaluate((it, [name, value]) => it.setAttribute(name, value), [name, value]);
    await expect(frame).toHaveAttribute("data-scheme", scheme);
    await host.evaluate((it, name) => it.removeAttribute(name), name);
    await expect(frame).not.toHaveAttribute("data-scheme", scheme);
  };
  // Tailwind, Colab and VS Code.
  await expectFollows("html", "class", "js dark", "dark");
  await expectFollows("html", "theme", "dark", "dark");
  await expectFollows("body", "class", "vscode-dark", "dark");

  // The lessons, MkDocs, Quarto, mdBook and Jupyter.
  await page.emulateMedia({ colorScheme: "dark" });
  await expectFollows("html", "data-theme", "light", "light");
  await expectFollows("body", "data-md-color-scheme", "default", "light");
  await expectFollows("body", "class", "quarto-light", "light");
  await expectFollows("html", "class", "js rust", "light");
  await expectFollows("body", "data-jp-theme-light", "true", "light");

  await page.addStyleTag({
    content: "body { --pa-accent: color(srgb 0 0.6 0); --pa-font: monospace }",
  });
  await expect
    .poll(async () => (await findColour(figure, "cloud", [0, 153, 0])).count)
    .toBeGreaterThan(10);
  await expect(frame).toHaveCSS("font-family", "monospace");
});

test("twenty figures, with the script loaded twice, are independent", async ({ page, site }) => {
  const figures = Array.from(
    { length: 20 },
    (_, i) => `<point-attention query="${i + 1}"></point-attention>`,
  );
  await open(
    page,
    site.add(
      "many.html",
      pageWith(figures.join(""), '<script src="point-attention.js?again"></script>'),
    ),
  );
  const queries = await page
    .locator("point-attention")
    .evaluateAll((all) => Promise.all(all.map((it) => it.ready.then(() => it.snapshot().query))));
  expect(queries).toEqual(figures.map((_, i) => i + 1));
});

test("a figure keeps its state when moved, or removed and added again", async ({ page, site }) => {
  const figure = await openAlone(page, site, 'temperature="2"');
  await figure.evaluate((element) => element.load("x,y,z,label\n0,0,0,a\n1,0,2,b\n0,3,1,a"));
  await set(figure, { query: 2, temperature: 0.5, yaw: 10 });
  const before = await snapshot(figure);
  await figure.evaluate((it) =>
    document.body.appendChild(document.createElement("div")).append(it),
  );
  await removeAndAdd(figure);
  expect(await snapshot(figure)).toEqual(before);
  await plot(figure, "cloud").press("End");
  expect((await snapshot(figure)).query).toBe(3);
});

test("calls on a new element take effect in their order", async ({ page, site }) => {
  await openAlone(page, site);
  const temperatures = await page.evaluate(async () => {
    const figure = document.body.appendChild(document.createElement("point-attention"));
    const first = figure.set({ temperature: 2 });
    const between = figure.getSettings().temperature;
    await Promise.all([first, figure.set({ temperature: 3 })]);
    return [between, figure.getSettings().temperature];
  });
  expect(temperatures).toEqual([2, 3]);
});

for (const style of ["height:300px", "max-height:300px"]) {
  test(`with ${style} a figure covers nothing, on screen or on paper`, async ({ page, site }) => {
    const figure = await openAlone(page, site, `style="${style};--pa-background:#111"`);
    const overflow = () =>
      figure.evaluate(
        (it) => it.shadowRoot.querySelector(".figure").offsetHeight - it.offsetHeight,
      );
    await expect.poll(overflow).toBeLessThan(2);
    await page.emulateMedia({ media: "print" });
    await expect(figure.locator("[data-printing]")).toHaveCSS(
      "background-color",
      "rgb(255, 255, 255)",
    );
    expect(await overflow()).toBeLessThan(2);
  });
}

test("200 mounts leave no listeners and no wasm memory behind", async ({ page, site }) => {
  await exposeWasmMemory(page);
  await openAlone(page, site);
  const session = await page.context().newCDPSession(page);
  const afterCycles = async (count) => {
    const bytes = await page.evaluate(async (count) => {
      // Held on to, so that only the element's own clean-up can pass the test.
      window.kept ??= [];
      for (let i = 0; i < count; i++) {
        const element = document.body.appendChild(document.createElement("point-attention"));
        await element.ready;
        element.remove();
        kept.push(element);
        await new Promise((nextTask) => setTimeout(nextTask));
      }
      return memory.buffer.byteLength;
    }, count);
    await session.send("HeapProfiler.collectGarbage");
    return [bytes, (await session.send("Memory.getDOMCounters")).jsEventListeners];
  };
  const warm = await afterCycles(10);
  expect(await afterCycles(200)).toEqual(warm);
});

test("a figure in closed details draws when opened, and picks under a transform", async ({
  page,
  site,
}) => {
  const body =
    '<details style="width:900px; transform:scale(0.7); transform-origin:0 0"><summary>Open</summary><point-attention></point-attention></details>';
  const figure = await open(page, site.add("details.html", pageWith(body)));
  await page.getByText("Open", { exact: true }).click();
  await expect.poll(async () => (await findColour(figure, "cloud")).count).toBeGreaterThan(5);
  await clickPoint(figure, "cloud", 121);
  expect((await snapshot(figure)).query).toBe(121);
});

test("a strict content security policy is enough", async ({ page, site }) => {
  const headers = {
    "content-security-policy":
      "default-src 'none'; img-src data:; font-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'",
  };
  const refusals = [];
  page.on("console", (message) => refusals.push(message.text()));
  for (const name of ["index.html", "embed.html"]) {
    const body = await (await page.request.get(site.url + name)).text();
    const figure = await open(page, site.add(`strict-${name}`, body, headers));
    await plot(figure, "heatmap").hover();
    await expect(plot(figure, "cloud")).toHaveCSS("cursor", "pointer");
    expect((await findColour(figure, "cloud")).count).toBeGreaterThan(10);
  }
  expect(refusals).toEqual([]);
});

test("where WebAssembly is blocked, the cause and the fallback show", async ({ page, site }) => {
  const body = pageWith("<point-attention><p>A chair.</p></point-attention>");
  const figure = await open(
    page,
    site.add("blocked.html", body, { "content-security-policy": "script-src 'self'" }),
  );
  await expect(figure.getByRole("alert")).toContainText("wasm-unsafe-eval");
  await expect(page.getByText("A chair.")).toBeVisible();
  await open(page, site.add("allowed.html", body));
  await expect(page.getByText("A chair.")).toBeHidden();
});

test("a figure that was never in view prints trained", async ({ page, site }) => {
  const far = '<point-attention style="margin-top: 300vh" model="attention" trained="60">';
  const figure = await open(page, site.add("far.html", pageWith(`${far}</point-attention>`)));
  const stepsAfter = (type) =>
    figure.evaluate((element, it) => {
      dispatchEvent(new Event(it));
      return element.getSettings().trained;
    }, type);
  expect([await stepsAfter("afterprint"), await stepsAfter("beforeprint")]).toEqual([0, 60]);
});

test("print gives a light, sharp figure without controls", async ({ page, site }) => {
  const figure = await openAlone(page, site, "theme=dark temperature=0.5");
  await page.emulateMedia({ media: "print" });
  await nextFrames(page);
  await expect(figure.locator("[name=temperature]")).toBeHidden();
  await expect(figure.getByRole("status")).toContainText("Temperature 0.5");
  expect(
    await panel(figure, "cloud")
      .locator("canvas")
      .evaluate((it) => it.width / it.clientWidth),
  ).toBeCloseTo(3, 1);
  expect((await findColour(figure, "cloud")).count).toBeGreaterThan(100);
});
