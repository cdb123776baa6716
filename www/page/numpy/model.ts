// NumPy that repeats a model's predictions from its downloaded weights.

import type { Snapshot } from "../../element/types";

const MIXES: Record<string, string[]> = {
  alone: ['x += mlp(u, "mix")'],
  mean: ['x += mlp(u, "mix").mean(axis=0)'],
  max: ['x += mlp(u, "mix").max(axis=0)'],
  attention: ["x += attend(u, u)"],
  induced: ['z = norm(w["inducing"] + attend(w["inducing"], u))', 'x += attend(u, z, "2")'],
};

function attend(temperature: number | "inf"): string {
  let omega = `np.exp((s - highest) / ${temperature})  # T = ${temperature}`;
  if (temperature === "inf") omega = "np.ones_like(s)  # T = ∞";
  else if (temperature === 0) omega = "(s == highest) * 1.0  # T = 0";
  return `
def attend(asking, consulted, suffix=""):
    wq, wk, wv, wo = (w[name + suffix] for name in ("wq", "wk", "wv", "wo"))
    s = (asking @ wq) @ (consulted @ wk).T / np.sqrt(16)
    highest = s.max(axis=1, keepdims=True)
    a = ${omega}
    return a / a.sum(axis=1, keepdims=True) @ (consulted @ wv) @ wo
`;
}

export function fromModel({ settings, points }: Snapshot): string[] {
  const mix = MIXES[settings.model].join("\n");
  return [
    `w = np.load("point-attention.npz")  # the download "Weights (NPZ)"
points = np.array(${JSON.stringify(points)}, float)

def norm(x):
    return (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5)

def mlp(x, name):
    return np.maximum(x @ w[name + "_w1"] + w[name + "_b1"], 0) @ w[name + "_w2"]
${mix.includes("attend") ? attend(settings.temperature) : ""}
x = np.c_[points, points**2, np.ones(len(points))] @ w["w_in"]
u = norm(x)
${mix}
x += mlp(norm(x), "mlp")
logits = norm(x) @ w["w_out"] + w["b_out"]
predictions = np.array(["leg", "seat", "back"])[logits.argmax(axis=1)]
print(predictions.tolist())`,
  ];
}
