// The lessons' math font. Many phones have none, and formulas then come apart.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

const PACKAGE = "node_modules/@fontsource/stix-two-math";
/** Browsers draw a lone letter in `<mi>` as its mathematical italic. */
const ITALICS = { A: 0x1d434, a: 0x1d44e, α: 0x1d6fc };
/** Drawn for markup, not written in it. */
const IMPLIED = "√";

function italic(letter: string): string {
  if (letter === "h") return "ℎ";
  const first = /[A-Z]/.test(letter) ? "A" : /[a-z]/.test(letter) ? "a" : "α";
  const offset = letter.charCodeAt(0) - first.charCodeAt(0);
  return /[A-Za-zα-ω]/.test(letter) ? String.fromCodePoint(ITALICS[first] + offset) : "";
}

/** With the characters that the pages' formulas use. */
export async function writeMathFont(pages: string[]): Promise<void> {
  const formulas = pages.flatMap(
    (page) => readFileSync(page, "utf8").match(/<math.*?<\/math>/gs) ?? [],
  );
  const letters = [...formulas.join("").replace(/<.*?>/g, "")];
  const font = readFileSync(`${PACKAGE}/files/stix-two-math-latin-400-normal.woff2`);
  const text = [...letters, ...letters.map(italic), IMPLIED].join("");
  writeFileSync("dist/math.woff2", await subsetFont(font, text, { targetFormat: "woff2" }));
  copyFileSync(`${PACKAGE}/LICENSE`, "dist/math-LICENSE.txt");
}
