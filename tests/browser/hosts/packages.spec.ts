import { readFileSync } from "node:fs";
import { docsSnippet, expect, open, repository, snapshot } from "../support";
import { commitWorkingTree, test } from "./workshop";

const bin = (name) => `"${repository}/node_modules/.bin/${name}"`;
const CONSUMER = { "package.json": '{ "type": "module" }', "main.mjs": docsSnippet("main.mjs") };

test("the npm tarball works in Node, in a bundler and with its types", async ({
  page,
  workshop,
}) => {
  workshop.write({
    ...CONSUMER,
    "typed.ts": `import { readCloud, type Snapshot } from "point-attention";
      const state: Snapshot = document.createElement("point-attention").snapshot();
      // @ts-expect-error: not a rule
      document.createElement("point-attention").set({ rule: "near", query: state.query });
      export const isDoer = state.learning?.predictions[0] === "doer";
      export const points: Float64Array = readCloud("1 2 3").points;`,
    "page.html":
      '<!doctype html><script type="module" src="bundle.js"></script><point-attention scene="three"></point-attention>',
  });
  // The build is skipped: it would empty dist/ under the other tests.
  workshop.run(
    `mkdir copy && cp -r "${repository}/dist" "${repository}/package.json" copy && cd copy && npm pkg delete scripts && npm pack --pack-destination ..`,
  );
  workshop.run("npm install ./point-attention-*.tgz");
  expect(workshop.run("node main.mjs")).toBe("22.5\n");
  expect(workshop.run(`${bin("tsc")} --strict --noEmit --module nodenext typed.ts`)).toBe("");
  workshop.run(`${bin("esbuild")} main.mjs --bundle --format=esm --outfile=bundle.js`);
  expect((await snapshot(await open(page, `${workshop.url}page.html`))).output).toEqual([22.5]);
});

test("npm installs it from a git URL", async ({ workshop }) => {
  workshop.write(CONSUMER);
  workshop.run(`npm install "git+${commitWorkingTree(workshop)}"`);
  expect(workshop.run("node main.mjs")).toBe("22.5\n");
});

test("Cargo builds the rustdoc example against git and against the package", async ({
  workshop,
}) => {
  const documented = readFileSync(`${repository}/src/lib.rs`, "utf8").replace(
    /^\/\/! ?(# )?/gm,
    "",
  );
  const example = documented.match(/^use point_attention.*?^Ok/ms)[0];
  const source = commitWorkingTree(workshop);
  workshop.run(
    `git clone -q source.git crate && cd crate && cargo package --no-verify --target-dir ../packed && tar xf ../packed/package/*.crate -C ..`,
  );
  const [unpacked] = workshop.run("ls -d point-attention-*").split("\n");
  for (const from of [`git = "${source}"`, `path = "../${unpacked}"`]) {
    workshop.write({
      "user/Cargo.toml": `[package]\nname = "user"\nedition = "2024"\n[dependencies]\npoint-attention = { ${from}, default-features = false }`,
      "user/src/main.rs": `fn main() -> Result<(), point_attention::Error> { ${example}(println!("{:?}", result.output.row(0))) }`,
    });
    expect(workshop.run("cd user && cargo run -q")).toBe("[22.5]\n");
    expect(workshop.run("cd user && cargo tree")).not.toContain("wasm-bindgen");
  }
});
