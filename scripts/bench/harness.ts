// The server, the pages and the tables that every part of the benchmark uses.

import type { RequestListener } from "node:http";
import type { Browser, BrowserContextOptions, Page } from "@playwright/test";
import { build } from "esbuild";
import sirv from "sirv";
import { listen } from "../static-server";
import type * as InPage from "./in-page";
import { models } from "./models";

declare global {
  /** In the pages that `inNewPage` opens. */
  const bench: typeof InPage;
}

export const LESSON = "dist/index.html";
/** A line of course notes, with no script. */
export const NOTES = "";
export const NOTES_HTML = "<!doctype html><body><h1>Course notes</h1><p>Some text.";

const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 800 } };

const bundle = await build({
  entryPoints: ["scripts/bench/in-page.ts"],
  bundle: true,
  globalName: "bench",
  footer: { js: "globalThis.bench = bench;" },
  write: false,
});
/** Defines `bench`. */
export const BENCH_SCRIPT = bundle.outputFiles[0].text;

const folders = {
  dist: sirv(process.env.DIST ?? "dist"),
  peers: sirv("scripts/bench/node_modules", { dev: true }),
};

export const respond: RequestListener = (request, response) => {
  const [, folder, ...rest] = (request.url ?? "").split("/");
  request.url = `/${rest.join("/")}`;
  if (folder === "dist" || folder === "peers") folders[folder](request, response);
  else if (folder === "model") response.end(models(Number(rest[1]))[rest[0]]);
  else response.setHeader("content-type", "text/html").end(NOTES_HTML);
};

export const { url, server } = await listen(respond);

export async function inNewPage<T>(
  browser: Browser,
  path: string,
  act: (page: Page) => Promise<T>,
  device = DESKTOP,
): Promise<T> {
  const page = await browser.newPage(device);
  await page.addInitScript(BENCH_SCRIPT);
  await page.goto(url + path);
  const result = await act(page);
  await page.close();
  return result;
}

export const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

export function head(title: string, ...cells: string[]): void {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => "---"));
}

export const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
