import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sirv from "sirv";
import { listen } from "../../../scripts/static-server";
import { test as base, repository } from "../support";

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

/** A repository of the working tree, so that uncommitted work is what gets tested. */
export function commitWorkingTree(workshop) {
  const git = `git --git-dir "${workshop.folder}/source.git" --work-tree "${repository}" -c user.name=test -c user.email=test@example.org`;
  workshop.run(`git init -q --bare source.git && ${git} add -A && ${git} commit -qm tree`);
  return `file://${workshop.folder}/source.git`;
}
