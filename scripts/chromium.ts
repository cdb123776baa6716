import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Playwright's options for the Chromium that is installed, since it need not download one. */
export function chromiumOptions(): { executablePath: string } | { channel: string } {
  const executablePath =
    process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  return executablePath ? { executablePath } : { channel: "chrome" };
}
