// A figure's head as NumPy: its arrays in the original order, and functions for one query's row.

import type { Ingredients } from "../../element/backstage";
import type { Settings, Snapshot } from "../../element/types";

export const array = (rows: unknown): string => `np.array(${JSON.stringify(rows)}, float)`;
export const features = (of: string): string => `np.c_[${of}, ${of}**2, np.ones(len(${of}))]`;
export const lines = (...all: (string | false | null)[]): string =>
  all.filter((it) => typeof it === "string").join("\n");

const SCORES = {
  dot: (keys: string) => `${keys} @ q / np.sqrt(len(q))`,
  distance: (keys: string) => `-np.linalg.norm(${keys} - q, axis=1)`,
};

function weighting({ weighting, temperature }: Settings): string {
  if (weighting === "signed") return "    return np.where(np.isfinite(s), s, 0) / (len(s) * T)";
  let omega = "np.exp((s - s.max()) / T)";
  if (temperature === "inf") omega = "np.isfinite(s) * 1.0";
  else if (temperature === 0) omega = "np.isclose(s, s.max(), rtol=1e-13, atol=0) * 1.0";
  if (weighting === "softplus" && temperature !== "inf") {
    // Where every score is far below 0, softplus is exp and needs the same shift.
    omega =
      temperature === 0
        ? `np.maximum(s, 0) if s.max() > 0 else ${omega}`
        : `np.logaddexp(0, s / T) if s.max() / T > -40 else ${omega}`;
  }
  return `    w = ${omega}\n    return w / w.sum()`;
}

export class Layer {
  readonly settings: Settings;
  readonly hasRules: boolean;
  readonly hasValues: boolean;
  readonly isProbe: boolean;
  /** Whether the code speaks of the list's order at all. */
  readonly isListed: boolean;

  constructor(
    readonly state: Snapshot,
    readonly given: Ingredients,
    readonly isCross: boolean,
  ) {
    this.settings = state.settings;
    this.hasRules = state.features.length > 0;
    this.hasValues = this.hasRules || given.v !== null;
    this.isProbe = state.query === null;
    this.isListed = state.settings.shuffle !== 0 || /shuffle|pool/.test(state.settings.panels);
  }

  /** The query's q. */
  get q(): string {
    return this.isProbe ? "probe @ WQ" : "Q[i]";
  }

  /** An expression for query `i`'s scores. Given weights have no q. */
  scores(i: string, q = `Q[${i}]`, keys = "K", order = "order"): string {
    const inputs = this.given.weights ? [i] : [i, q, keys];
    return `scores(${[...inputs, ...(this.isListed ? [order] : [])].join(", ")})`;
  }

  /** An expression for V as it is listed. */
  get values(): string {
    return this.isListed && this.settings.forget !== "values" ? "V[order]" : "V";
  }

  /** Where a key is in the list. */
  slot(key: string): string {
    return this.isListed ? `order.index(${key})` : key;
  }

  #inOriginalOrder(rows: number[][]): number[][] {
    const original: number[][] = [];
    for (const [slot, id] of this.state.ids.entries()) original[id - 1] = rows[slot];
    return original;
  }

  #fromRules(): string {
    const { state, settings } = this;
    return lines(
      settings.scene === "three"
        ? `H = ${array(this.#inOriginalOrder(state.features))}`
        : `points = ${array(this.#inOriginalOrder(state.points))}\nH = ${features("points")}`,
      `WQ = ${array(state.wq)}`,
      `WK = ${array(state.wk)}`,
      `WV = ${array(state.wv)}`,
      "Q, K, V = H @ WQ, H @ WK, H @ WV",
      this.isProbe &&
        `place = np.array([[${settings.probe}]], float)\nprobe = ${features("place")}[0]`,
    );
  }

  data(): string {
    const { state, settings, given } = this;
    const named = Object.entries({
      Q: given.q,
      K: given.k,
      V: given.v,
      given: given.weights,
      mask: given.mask,
    });
    return lines(
      this.hasRules && this.#fromRules(),
      ...named.map(([name, rows]) => rows && `${name} = ${array(rows)}`),
      `T = ${settings.temperature === "inf" ? "np.inf" : settings.temperature}`,
      `n = ${state.ids.length}`,
      this.isListed && `order = ${JSON.stringify(state.ids.map((id) => id - 1))}  # the list`,
      this.isProbe
        ? "i = n  # the probe comes after every point"
        : `i = ${Number(state.query) - 1}  # the query, counted from 0`,
      this.hasRules &&
        !this.isProbe &&
        settings.arrow !== "auto" &&
        `Q[i] = ${settings.arrow}  # the arrow`,
    );
  }

  functions(): string {
    const { settings, given, isListed } = this;
    const listed = isListed ? "[order]" : "";
    const isLeftBehind = isListed && settings.forget === "extra";
    const here = isLeftBehind && !this.isCross && !this.isProbe ? "order.index(i)" : "i";
    const there = isListed && !isLeftBehind ? "np.array(order)" : "np.arange(n)";
    const scores = given.weights
      ? `np.log(given[i]${listed}, out=np.full(n, -np.inf), where=given[i]${listed} > 0)`
      : SCORES[settings.score](`K${listed}`);
    return lines(
      `def ${this.scores("i", "q")}:`,
      `    s = ${scores}`,
      (given.mask !== null || settings.extra !== "none") && `    here, there = ${here}, ${there}`,
      given.mask && "    s[mask[here, there] == 0] = -np.inf",
      settings.extra === "position" && "    s -= 8 * abs(there - here) / n",
      settings.extra === "causal" && "    s[there > here] = -np.inf",
      "    return s",
      "",
      "def weigh(s):",
      weighting(settings),
    );
  }
}
