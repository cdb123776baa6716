"""The snippet that repeats a model's predictions from its downloaded weights."""

import figure
import numpy as np
from common import Array, features, softmax

w: dict[str, Array] = dict(np.load("point-attention.npz"))  # the download "Weights (NPZ)"
if figure.has_words:
    words = figure.words  # each one's row of the embedding
    positions = np.array(figure.positions)[:, None]
else:
    points = np.array(figure.points, float)


def norm(x: Array) -> Array:
    mean: Array = x.mean(axis=1, keepdims=True)
    variance: Array = x.var(axis=1, keepdims=True)
    return (x - mean) / np.sqrt(variance + 1e-5)


def mlp(x: Array, name: str) -> Array:
    return np.maximum(x @ w[name + "_w1"] + w[name + "_b1"], 0) @ w[name + "_w2"]


if figure.uses_softmax:
    T = figure.temperature

    def attend(queries: Array, keys: Array, suffix: str = "") -> Array:
        wq, wk, wv, wo = (w[name + suffix] for name in ("wq", "wk", "wv", "wo"))
        S = (queries @ wq) @ (keys @ wk).T / np.sqrt(wk.shape[1])
        if figure.has_words:
            if figure.order == "causal":
                S[positions.T > positions] = -np.inf
            if figure.order == "distance":
                S -= 0.5 * abs(positions - positions.T)
        A = np.array([softmax(s, T) for s in S])
        return A @ (keys @ wv) @ wo


if figure.has_words:
    x = w["w_in"][words]
    if figure.order == "sinusoid":
        angles = positions / 100 ** (np.arange(8) / 8)
        x = x + np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(-1, 16)
else:
    x = features(points) @ w["w_in"]
u = norm(x)
if figure.model == "alone":
    x += mlp(u, "mix")
if figure.model == "mean":
    x += mlp(u, "mix").mean(axis=0)
if figure.model == "max":
    x += mlp(u, "mix").max(axis=0)
if figure.model == "attention":
    x += attend(u, u)
if figure.model == "induced":
    z = norm(w["inducing"] + attend(w["inducing"], u))
    x += attend(u, z, "2")
x += mlp(norm(x), "mlp")
logits = norm(x) @ w["w_out"] + w["b_out"]
predictions = np.array(figure.classes)[logits.argmax(axis=1)]
print(predictions.tolist())
