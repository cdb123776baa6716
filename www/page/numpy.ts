// A few lines of NumPy that recompute a figure's row. They hold numbers only, never users' text.

import type { Snapshot } from "../element/types";
import { fromModel } from "./numpy-model";

const array = (rows: unknown): string => `np.array(${JSON.stringify(rows)}, float)`;

const SCORES = {
  dot: "s = K @ q / np.sqrt(len(q))",
  distance: "s = -np.linalg.norm(K - q, axis=1)",
};

const temperature = (settings: Snapshot["settings"]): string =>
  `T = ${settings.temperature === "inf" ? "np.inf" : settings.temperature}`;

function weighting({ weighting, temperature }: Snapshot["settings"]): string[] {
  if (weighting === "signed") return ["a = np.where(np.isfinite(s), s, 0) / (len(s) * T)"];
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
  return [`w = ${omega}`, "a = w / w.sum()"];
}

/** From the arrays as they are listed now, with the masks as they fall on this row. */
function ownScores({ settings, q, k, scores }: Snapshot): string[] {
  const literal = `np.array([${scores.map((it) => (Number.isFinite(it) ? it : "-np.inf"))}])`;
  if (!q || settings.extra === "position") return [`s = ${literal}  # the query's scores`];
  const masked = scores.flatMap((score, j) => (Number.isFinite(score) ? [] : [j]));
  return [
    `q = ${array(q)}`,
    `K = ${array(k)}`,
    SCORES[settings.score],
    ...(masked.length ? [`s[${JSON.stringify(masked)}] = -np.inf  # masked`] : []),
  ];
}

function fromArrays(state: Snapshot): string[] {
  const output = state.v ? [`V = ${array(state.v)}`, "y = a @ V", "print(y)"] : ["print(a)"];
  return [
    temperature(state.settings),
    ...ownScores(state),
    ...weighting(state.settings),
    ...output,
  ];
}

export function toNumpy(state: Snapshot): string {
  const fromHead = state.features.length ? fromRules : fromArrays;
  const lines = (state.learning ? fromModel : fromHead)(state);
  return `import numpy as np\n\n${lines.join("\n")}\n`;
}

function fromRules(state: Snapshot): string[] {
  const { settings, ids } = state;
  const isProbe = state.query === null;
  const hasExtra = settings.extra !== "none";
  const features = (of: string): string => `np.c_[${of}, ${of}**2, np.ones(len(${of}))]`;
  const position = isProbe ? "len(H)" : "position[i]";
  const lines = [
    ...(settings.scene === "three"
      ? [`H = ${array(state.features)}`]
      : [`P = ${array(state.points)}`, `H = ${features("P")}`]),
    `WQ = ${array(state.wq)}`,
    `WK = ${array(state.wk)}`,
    `WV = ${array(state.wv)}`,
    temperature(settings),
    (hasExtra || settings.forget === "values") && `ids = np.array(${JSON.stringify(ids)})`,
    "",
    ...(isProbe
      ? [`probe = np.array([[${settings.probe}]], float)`, `q = ${features("probe")}[0] @ WQ`]
      : [`i = ${ids.indexOf(state.query ?? 0)}  # point ${state.query}`, "q = H[i] @ WQ"]),
    !isProbe &&
      settings.arrow !== "auto" &&
      `q = np.array([${settings.arrow}], float)  # the arrow`,
    "K, V = H @ WK, H @ WV",
    settings.forget === "values" && "V = V[np.argsort(ids)]  # left in the original order",
    SCORES[settings.score],
    hasExtra && `position = ${settings.forget === "extra" ? "np.arange(len(H))" : "ids - 1"}`,
    settings.extra === "position" && `s -= 8 * abs(position - ${position}) / len(H)`,
    settings.extra === "causal" && `s[position > ${position}] = -np.inf`,
    ...weighting(settings),
    "y = a @ V",
    "print(y)",
  ];
  return lines.filter((line) => line !== false);
}
