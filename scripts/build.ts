// Writes dist/.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeMathFont } from "./math-font";

/** docs/performance.md gives the reason. */
const BUDGET_BYTES = 400_000;
const BINDINGS = "target/bindings";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // Inlining only what is tiny or asks for it saves 6%, and the hot loops do ask.
  "-Cllvm-args=--inline-threshold=5",
  "-Cllvm-args=--inlinehint-threshold=50",
  // These passes suit machines with registers. Here they add 1.5%, and an engine does its own.
  "-Cllvm-args=--disable-lsr",
  "-Cllvm-args=--disable-machine-licm",
  "-Cllvm-args=--enable-pre=false",
  "-Cllvm-args=--enable-load-pre=false",
];
const WASM_OPT = [
  "-Os",
  "-Os",
  // What these save, gzip would have saved better.
  "--skip-pass=local-cse",
  "--skip-pass=code-pushing",
  // The lowest kilobyte is the far end of the stack. Saying so lets offsets fold into loads.
  "--low-memory-unused",
  // An engine compiles a whole function on its first call, with any rare branch inlined there.
  "--one-caller-inline-max-function-size=20",
  // Like functions then lie within gzip's window of each other.
  "--reorder-functions-by-name",
];
const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  target: ["es2022", "chrome111", "firefox121", "safari16.4"],
  logLevel: "warning",
};

const version = spawnSync("wasm-opt", ["--version"], { encoding: "utf8" }).stdout?.match(/\d+/);
const hasWasmOpt = Number(version?.[0]) >= 121;

function run(command: string, args: string, ...paths: string[]): void {
  execFileSync(command, [...args.split(" "), ...paths], { stdio: "inherit" });
}

/** Each import's name ends in a hash, which gzip cannot pack. A count of the same length it can. */
function renumberImports(...files: string[]): void {
  const counts = new Map<string, number>();
  const renumbered = (name: string): string => {
    const count = counts.get(name) ?? counts.size;
    counts.set(name, count);
    return name.slice(0, -16) + String(count).padStart(16, "0");
  };
  for (const file of files) {
    const text = readFileSync(file, "latin1");
    writeFileSync(file, text.replace(/__wbg_\w+_[0-9a-f]{16}/g, renumbered), "latin1");
  }
}

function compileWasm(): Buffer {
  // Panic messages name source files, and should not name whoever built them.
  const flags = [...RUST_FLAGS, `--remap-path-prefix=${homedir()}=~`];
  process.env.CARGO_ENCODED_RUSTFLAGS = flags.join("\x1f");
  run(
    "cargo",
    "rustc --locked --release --crate-type cdylib --target wasm32-unknown-unknown --target-dir target",
  );
  run(
    "wasm-bindgen",
    `--target web --omit-default-module-path --remove-producers-section --out-dir ${BINDINGS}`,
    // wasm-opt needs the functions' names, and drops them itself.
    ...(hasWasmOpt ? [] : ["--remove-name-section"]),
    "target/wasm32-unknown-unknown/release/point_attention.wasm",
  );
  const wasm = `${BINDINGS}/point_attention_bg.wasm`;
  if (hasWasmOpt) run("wasm-opt", `${WASM_OPT.join(" ")} ${wasm} -o ${wasm}`);
  else console.log("wasm-opt 121 or later was not found, so the script will be a little larger.");
  renumberImports(wasm, `${BINDINGS}/point_attention.js`);
  return readFileSync(wasm);
}

async function assets(): Promise<Plugin> {
  // Base64 hides the patterns that a server's gzip would find, so the wasm is packed first.
  // Zopfli writes ordinary gzip, 5% smaller.
  const packed = await gzipAsync(compileWasm(), { numiterations: 5, blocksplittingmax: 0 });
  const packedWasm = Buffer.from(packed).toString("base64");
  const css = await build({ ...COMMON, entryPoints: ["www/element/styles.css"], write: false });
  const contents = JSON.stringify({ packedWasm, styles: css.outputFiles?.[0]?.text });
  return {
    name: "assets",
    setup(bundler) {
      bundler.onResolve({ filter: /^#assets$/ }, ({ path }) => ({ path, namespace: "assets" }));
      bundler.onLoad({ filter: /./, namespace: "assets" }, () => ({ contents, loader: "json" }));
    },
  };
}

async function bundleElement(plugins: Plugin[]): Promise<void> {
  const [classic, module] = ["www/element/classic.ts", "www/element/index.ts"];
  await build({
    ...COMMON,
    plugins,
    entryPoints: [classic],
    banner: {
      js: [
        // Chromium then compiles it off the main thread, as it arrives.
        "//# allFunctionsCalledOnLoad",
        // A second copy on a page stops here. The name lets the script quote itself in a saved page.
        "(function pointAttentionScript(){if(globalThis.PointAttention?.readCloud)return;",
      ].join("\n"),
    },
    footer: { js: "})();" },
    outfile: "dist/point-attention.js",
  });
  await build({
    ...COMMON,
    plugins,
    entryPoints: [module],
    format: "esm",
    outfile: "dist/point-attention.mjs",
  });
  const exported = ["ready", "attention", "readCloud"].map(
    (name) => `export declare const ${name}: PointAttentionApi["${name}"];\n`,
  );
  const types = readFileSync("www/element/types.ts", "utf8");
  writeFileSync("dist/point-attention.d.ts", `${types}\n${exported.join("")}`);
}

async function bundlePages(): Promise<void> {
  const entryPoints = ["lesson.ts", "lesson.css", "math.css", "embed.ts", "embed.css"].map(
    (name) => `www/page/${name}`,
  );
  for (const page of ["embed.html", "learn.html"]) copyFileSync(`www/page/${page}`, `dist/${page}`);
  await build({
    ...COMMON,
    entryPoints,
    loader: { ".html": "text" },
    external: ["*.woff2"],
    outdir: "dist",
  });
  // The repository's index.html points into dist/ and www/, so that it opens by double-click.
  const lesson = readFileSync("index.html", "utf8")
    .replaceAll(/"(dist|www\/page)\//g, '"')
    .replace(/ *<p id="unbuilt".*?<\/p>\n/s, "");
  writeFileSync("dist/index.html", lesson);
  await writeMathFont(["dist/index.html", "dist/learn.html"]);
}

function holdBudget(): void {
  const size = gzipSync(readFileSync("dist/point-attention.js")).length;
  const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} KB`;
  console.log(`dist/point-attention.js: ${kilobytes(size)} gzipped, of ${kilobytes(BUDGET_BYTES)}`);
  if (size > BUDGET_BYTES && hasWasmOpt) throw new Error("The script is over its size budget.");
}

// Zopfli's own handler would print its minified source before any error.
process.removeAllListeners("uncaughtException");
const plugins = [await assets()];
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await bundleElement(plugins);
await bundlePages();
holdBudget();
