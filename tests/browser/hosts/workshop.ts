import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sirv from "sirv";
import { listen } from "../../../scripts/static-server";
import { test as base, clickPoint, expect, repository, snapshot } from "../support";

export const test = base.extend({
  /** An empty folder outside the repository, in which to write, build and serve. */
  workshop: async ({ context }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "point-attention-"));
    const env = {
      ...process.env,
      PATH: `${process.env.POINT_ATTENTION_TOOLS}/python/bin:${process.env.PATH}`,
    };
    const { url, server } = await listen(sirv(folder, { dev: true }));
    // The sites ask for fonts and scripts elsewhere, which no recipe may depend on.
    await context.route(
      (address) => address.protocol !== "file:" && address.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await use({
      folder,
      url,
      env,
      run: (command) => execSync(command, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }),
      write(files) {
        for (const [name, text] of Object.entries(files)) {
          mkdirSync(dirname(join(folder, name)), { recursive: true });
          writeFileSync(join(folder, name), text);
        }
      },
    });
    server.closeAllConnections();
    server.close();
    rmSync(folder, { recursive: true, force: true });
  },
});

export const script = () => readFileSync(`${repository}/dist/point-attention.js`);

/** Picks with the mouse and with a key, which must not also turn the host's page. */
export async function use(page, figure) {
  const address = page.url();
  await figure.evaluate((element) => element.style.setProperty("--pa-accent", "rgb(194, 65, 12)"));
  await clickPoint(figure, "cloud", 121);
  await page.keyboard.press("ArrowRight");
  await figure.locator("[name=temperature]").press("ArrowLeft");
  expect((await snapshot(figure)).settings).toMatchObject({ query: 122, temperature: 0.89 });
  expect(page.url()).toBe(address);
}

/** A repository of the working tree, so that uncommitted work is what gets tested. */
export function commitWorkingTree(workshop) {
  const git = `git --git-dir "${workshop.folder}/source.git" --work-tree "${repository}" -c user.name=test -c user.email=test@example.org`;
  workshop.run(`git init -q --bare source.git && ${git} add -A && ${git} commit -qm tree`);
  return `file://${workshop.folder}/source.git`;
}
