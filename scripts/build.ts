// Writes dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeMathFont } from "./math-font";

/** A guard against accidents, such as a dependency that brings large tables. */
const MAX_GZIPPED_BYTES = 1_000_000;
const BINDINGS = "target/bindings";
const COMMON: BuildOptions = {
  bundle: true,
  minify: true,
  target: ["es2022", "chrome111", "firefox121", "safari16.4"],
  logLevel: "warning",
};

function run(command: string, args: string, ...paths: string[]): void {
  execFileSync(command, [...args.split(" "), ...paths], { stdio: "inherit" });
}

function compileWasm(): Buffer {
  // Panic messages name source files, and should not name whoever built them.
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${homedir()}=~`];
  process.env.CARGO_ENCODED_RUSTFLAGS = flags.join("\x1f");
  run(
    "cargo",
    "rustc --locked --release --crate-type cdylib --target wasm32-unknown-unknown --target-dir target",
  );
  run(
    "wasm-bindgen",
    `--target web --omit-default-module-path --remove-name-section --out-dir ${BINDINGS}`,
    "target/wasm32-unknown-unknown/release/point_attention.wasm",
  );
  return readFileSync(`${BINDINGS}/point_attention_bg.wasm`);
}

async function assets(): Promise<Plugin> {
  // Base64 hides the patterns that a server's gzip would find, so the wasm is gzipped first.
  const packedWasm = gzipSync(compileWasm(), { level: 9 }).toString("base64");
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
      // A second copy on a page stops here. The name lets the script quote itself in a saved page.
      js: "(function pointAttentionScript(){if(globalThis.PointAttention?.readCloud)return;",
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
  for (const page of ["embed.html", "learn.html", "order.html"])
    copyFileSync(`www/page/${page}`, `dist/${page}`);
  await build({
    ...COMMON,
    entryPoints,
    loader: { ".html": "text", ".py": "text" },
    external: ["*.woff2"],
    outdir: "dist",
  });
  // The repository's index.html points into dist/ and www/, so that it opens by double-click.
  const lesson = readFileSync("index.html", "utf8")
    .replaceAll(/"(dist|www\/page)\//g, '"')
    .replace(/ *<p id="unbuilt".*?<\/p>\n/s, "");
  writeFileSync("dist/index.html", lesson);
  await writeMathFont(["dist/index.html", "dist/learn.html", "dist/order.html"]);
}

function checkSize(): void {
  const size = gzipSync(readFileSync("dist/point-attention.js")).length;
  console.log(`dist/point-attention.js: ${Math.round(size / 1000)} KB gzipped`);
  if (size > MAX_GZIPPED_BYTES) throw new Error(`That is over ${MAX_GZIPPED_BYTES / 1000} KB.`);
}

const plugins = [await assets()];
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await bundleElement(plugins);
await bundlePages();
checkSize();
