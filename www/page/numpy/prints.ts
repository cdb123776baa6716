// For each panel, the lines of NumPy that print its numbers.

import { array, features, type Layer, lines } from "./layer";

/** `other` is the second point, counted from 0. */
type Print = (layer: Layer, other: number) => string;

const ownRow = (layer: Layer): string => `a = weigh(${layer.scores("i", layer.q)})`;
const row: Print = (layer) => `${ownRow(layer)}\nprint(a)  # the query's row of weights`;
const output: Print = (layer) =>
  layer.hasValues
    ? `${ownRow(layer)}\ny = a @ ${layer.values}\nprint(y)  # its output`
    : row(layer, 0);

const compare: Print = (layer, other) => {
  const V = layer.values;
  const read = (i: string, q: string): string => {
    const own = layer.isProbe && i === "i" ? `${V}.mean(axis=0)` : `${V}[${layer.slot(i)}]`;
    return {
      attention: `weigh(${layer.scores(i, q)}) @ ${V}`,
      max: "V.max(axis=0)",
      mean: "V.mean(axis=0)",
      constant: `${own} / 2 + V.mean(axis=0) / 2`,
    }[layer.settings.summary];
  };
  return lines(
    `j = ${other}`,
    `print(${read("i", layer.q)})  # what the query reads`,
    `print(${read("j", "Q[j]")})  # and the second point`,
  );
};

const outputs: Print = (layer) =>
  lines(
    `Y = np.array([weigh(${layer.scores("r")}) @ ${layer.values} for r in range(n)])`,
    "print(np.sqrt(Y.var(axis=0).sum()))  # the spread of all outputs",
  );

const heads: Print = (layer) => {
  const matrices = layer.given.heads.map(array);
  const pairs = matrices.flatMap((wq, at) => (at % 2 ? [] : [`    (${wq}, ${matrices[at + 1]}),`]));
  const scores = layer.scores("i", layer.isProbe ? "probe @ wq" : "H[i] @ wq", "H @ wk");
  return lines(
    `heads = [  # ${layer.settings.heads}`,
    ...pairs,
    "]",
    "for wq, wk in heads:",
    `    print(weigh(${scores}) @ ${layer.values})`,
  );
};

const pair: Print = (layer, other) =>
  lines(
    `j = ${other}`,
    `for asks, asked in [(${layer.isProbe ? Number(layer.settings.query) - 1 : "i"}, j), (j, ${layer.isProbe ? Number(layer.settings.query) - 1 : "i"})]:`,
    `    s = ${layer.scores("asks")}`,
    `    print(s[${layer.slot("asked")}], weigh(s)[${layer.slot("asked")}])  # score and weight`,
  );

/** The figure compares about this many weights. */
const COMPARED = 2 ** 17;

const gaps: Print = (layer) => {
  const { given, state, isProbe, settings } = layer;
  const count = (given.q ?? given.weights ?? state.ids).length;
  const askers = isProbe || count * state.ids.length > COMPARED ? "[i]" : `range(${count})`;
  const rows = (q: string, keys: string, order: string): string =>
    `np.array([weigh(${layer.scores("r", q, keys, order)}) for r in ${askers}])`;
  const q = isProbe ? "probe @ WQ" : "Q[r]";
  return lines(
    `before, after = ${rows(q, "K", "list(range(n))")}, ${rows(q, "K", "order")}`,
    "print(abs(after - before[:, order]).max())  # the largest gap in the weights",
    layer.hasValues &&
      `print(abs(after @ ${layer.values} - before @ V).max())  # and in the outputs`,
    layer.hasRules &&
      settings.turn !== 0 &&
      lines(
        `sin, cos = np.sin(np.radians(${settings.turn})), np.cos(np.radians(${settings.turn}))`,
        "upright = points @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])",
        `H0 = ${features("upright")}`,
        `print(abs(after - ${rows(isProbe ? q : "H0[r] @ WQ", "H0 @ WK", "order")}).max())  # against the shape before it was tipped`,
      ),
  );
};

const marked: Print = (layer, other) => {
  const i = String(Number(layer.settings.query) - 1);
  return `print(weigh(${layer.scores(i)})[${layer.slot(String(other))}])  # the marked pair's weight`;
};

const PRINTS: Record<string, Print[]> = {
  cloud: [row],
  heatmap: [row],
  row: [row],
  links: [row],
  overview: [row],
  plane: [row],
  inducing: [row],
  block: [row],
  output: [output],
  hand: [output],
  steps: [output],
  compare: [compare],
  outputs: [outputs],
  heads: [heads],
  pair: [pair],
  shuffle: [marked, gaps],
  pool: [row, gaps],
};

export const isOfHead = (panel: string): boolean => panel in PRINTS;

export function printsOf(layer: Layer, other: number): string[] {
  const prints = new Set(layer.settings.panels.split(",").flatMap((panel) => PRINTS[panel] ?? []));
  // The output's lines have the row in them, and its hundreds of numbers would bury the result.
  if (prints.has(output)) prints.delete(row);
  return [...prints].map((print) => print(layer, other - 1));
}
