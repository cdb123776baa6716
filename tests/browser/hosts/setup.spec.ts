import { execSync } from "node:child_process";
import { expect, repository } from "../support";
import { commitWorkingTree, test } from "./workshop";

for (const shell of ["sh", "bash", "zsh"]) {
  test(`env.sh works in ${shell}, with no tools and with conda's Rust`, ({ workshop }) => {
    const run = (command) =>
      workshop.run(
        `POINT_ATTENTION_TOOLS="$PWD/my tools" ${shell} -ec '. "${repository}/scripts/env.sh"; ${command}'`,
      );
    expect(run("echo $PATH")).toContain("my tools/cargo/bin");
    workshop.write({
      "my tools/rust/etc/conda/activate.d/rust.sh": 'export FOUND="$CONDA_PREFIX"',
    });
    expect(run("printenv FOUND")).toBe(`${workshop.folder}/my tools/rust\n`);
  });
}

test("a clone with core.autocrlf has no CRLF but in the sample files", ({ workshop }) => {
  workshop.run(`git clone -q -c core.autocrlf=true "${commitWorkingTree(workshop)}" clone`);
  const crlf = workshop.run("git -C clone ls-files --eol").match(/w\/(crlf|mixed).*/g) ?? [];
  expect(crlf.filter((line) => !/fixtures\/(clouds|saved)\//.test(line))).toEqual([]);
  expect(workshop.run("bash clone/scripts/setup.sh && echo ran")).toBe("ran\n");
});

test("set-up says so when Rust has no linker", ({ workshop }) => {
  const rustc = execSync("command -v rustc", { encoding: "utf8" }).trim();
  workshop.write({ "cargo/bin/rustc": `#!/bin/sh\nexec "${rustc}" "$@" -Clinker=absent-cc\n` });
  workshop.run("chmod +x cargo/bin/rustc");
  expect(() =>
    workshop.run(`POINT_ATTENTION_TOOLS="$PWD" bash "${repository}/scripts/setup.sh" build`),
  ).toThrow(/C compiler.*is missing/);
});
