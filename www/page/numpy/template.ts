// Fills in the Python files of this folder, leaving only the lines that one figure needs.
//
// They read the figure's data from a module `figure`, whose types are in figure.pyi.
// `if figure.name:` and `if figure.name == "word":` are decided here, with their `else:` but no
// `elif`. Every other `figure.name` becomes a literal.

import common from "./common.py";

export type Values = Record<string, unknown>;

const CONDITION = String.raw`^( *)if figure\.(\w+)(?: == "(\w+)")?:`;
/** Lines that are indented further than the `if`, and the blank lines among them. */
const BLOCK = String.raw`((?:\n+\1 .*)+)`;
const BRANCHES = new RegExp(String.raw`${CONDITION}${BLOCK}(?:\n+\1else:${BLOCK})?\n`, "m");
/** A snippet is one file, so it starts with IMPORTS in place of these lines. */
const DOCSTRINGS_AND_IMPORTS = /^("""|import |from ).*\n/gm;
const IMPORTS = "import numpy as np\nfrom numpy.typing import NDArray\n";

function lookUp(values: Values, name: string): unknown {
  if (!(name in values)) throw new Error(`The figure has no ${name}.`);
  return values[name];
}

function chooseBranches(source: string, values: Values): string {
  const match = BRANCHES.exec(source);
  if (!match) return source;
  const [, , name, word, ifTrue, ifFalse = ""] = match;
  const value = lookUp(values, name);
  const holds = word ? value === word : Boolean(value);
  const branch = `${holds ? ifTrue : ifFalse}\n`.slice(1).replace(/^ {4}/gm, "");
  return chooseBranches(source.replace(BRANCHES, branch), values);
}

const literal = (value: unknown): string => (value === "inf" ? "np.inf" : JSON.stringify(value));

export function fill(template: string, values: Values): string {
  const source = IMPORTS + (common + template).replace(DOCSTRINGS_AND_IMPORTS, "");
  const code = chooseBranches(source, values).replace(/\n{3,}/g, "\n\n");
  return `${code.trim()}\n`.replace(/\bfigure\.(\w+)/g, (_, name) => literal(lookUp(values, name)));
}
