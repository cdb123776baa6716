// Chromium with no debugger attached, as a reader has it. Its pages report back in their addresses.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../chromium";
import { listen } from "../static-server";
import { BENCH_SCRIPT, NOTES_HTML, respond } from "./harness";

/** For the browser to close the last page. */
const PAUSE_MILLISECONDS = 700;
const FLAGS = [
  "--headless",
  "--window-size=1280,900",
  "--site-per-process",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Only Playwright knows where a channel's browser is. */
async function executable(): Promise<string> {
  const server = await chromium.launchServer(chromiumOptions());
  await server.close();
  return server.process().spawnfile;
}

/** The next page is on a new site, and so gets a new process with nothing cached. */
const pageFor = (expression: string, index: number): string => `${NOTES_HTML}<script>
  ${BENCH_SCRIPT}
  setTimeout(async () => {
    const result = encodeURIComponent(await ${expression}.catch(String));
    location.replace("//page${index + 1}.localhost:" + location.port + "/?result=" + result);
  }, ${PAUSE_MILLISECONDS});
</script>`;

/** Each expression promises a number, and has a page of course notes to itself. */
export async function inPlainPages(expressions: string[]): Promise<number[]> {
  const results: string[] = [];
  const { url, server } = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", url);
    if (pathname !== "/") return respond(request, response);
    results.push(...searchParams.getAll("result"));
    if (results.length === expressions.length) return browser.kill();
    response.setHeader("content-type", "text/html");
    response.end(pageFor(expressions[results.length], results.length));
  });
  const profile = await mkdtemp(join(tmpdir(), "point-attention-"));
  const browser = spawn(await executable(), [...FLAGS, `--user-data-dir=${profile}`, url], {
    stdio: "ignore",
    timeout: 30_000 * expressions.length,
  });
  await once(browser, "exit");
  server.close().closeAllConnections();
  // The browser's other processes may still be writing there.
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  return expressions.map((expression, i) => {
    const result = Number(results[i]);
    if (Number.isNaN(result)) throw new Error(`${expression}: ${results[i] ?? "no answer"}`);
    return result;
  });
}
