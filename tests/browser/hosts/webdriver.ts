// Playwright drives only its own builds of Firefox and WebKit, so these go through WebDriver.

import { spawn } from "node:child_process";
import { onPath } from "../../../scripts/chromium";
import { listen } from "../../../scripts/static-server";
import { expect } from "../support";

const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port],
    capabilities: { "moz:firefoxOptions": { binary: onPath("firefox-esr"), args: ["-headless"] } },
  },
  WebKit: {
    command: (port) => ["xvfb-run", "-a", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  },
};
const headers = { "content-type": "application/json" };

/** Hands `use` a function that sends one command to a new session. */
export async function withBrowser(name, use) {
  const { command, capabilities } = BROWSERS[name];
  const { url, server } = await listen(() => {});
  await new Promise((closed) => server.close(closed));
  const [program, ...options] = command(new URL(url).port);
  const driver = spawn(program, options, { detached: true, stdio: "ignore" });
  let session = `${url}session`;
  const call = async (path, body, method = "POST") => {
    const { value } = await (
      await fetch(session + path, { method, headers, body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };

  try {
    await expect(() => fetch(`${url}status`)).toPass({ timeout: 90_000 });
    session += `/${(await call("", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
    await call("/window/rect", { width: 1280, height: 1000 });
    await use(call);
  } finally {
    await call("", undefined, "DELETE").catch(() => {});
    process.kill(-driver.pid);
  }
}
