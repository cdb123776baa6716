"""The snippet for one head of attention: its data, a query's row, and what the panels show."""

import figure
import numpy as np
from common import Array, features, softmax
from numpy.typing import NDArray

if figure.weighting == "softmax":
    weigh = softmax

if figure.weighting == "softplus":

    def weigh(s: Array, T: float) -> Array:
        if T == 0 and s.max() > 0:
            w: Array = np.maximum(s, 0)
        elif T == 0 or T == np.inf or s.max() / T < -40:
            return softmax(s, T)  # far below 0, softplus is exp
        else:
            w = np.logaddexp(0, s / T)
        w /= w.sum()
        return w


if figure.weighting == "signed":

    def weigh(s: Array, T: float) -> Array:
        return np.where(np.isfinite(s), s, 0) / (len(s) * T)


if figure.features:
    if figure.points:
        points = np.array(figure.points, float)
        H = features(points)
    else:
        H = np.array(figure.features, float)
    WQ = np.array(figure.wq, float)
    WK = np.array(figure.wk, float)
    WV = np.array(figure.wv, float)
    Q, K, V = H @ WQ, H @ WK, H @ WV
if figure.q:
    Q = np.array(figure.q, float)
    K = np.array(figure.k, float)
if figure.v:
    V = np.array(figure.v, float)
if figure.weights:
    given = np.array(figure.weights, float)
if figure.mask:
    mask = np.broadcast_to(np.array(figure.mask, bool), (figure.query_count, figure.key_count))
if figure.bias:
    bias = np.broadcast_to(np.array(figure.bias, float), mask.shape)

T = figure.temperature
n = figure.key_count
if figure.is_shuffled:
    order = figure.listed  # the keys, as they are listed
else:
    order = list(range(n))  # the keys, as they are listed
if figure.has_values:
    if figure.forget == "values":
        values = V  # left behind by the shuffle
    else:
        values = V[order]
if figure.arrow:
    Q[figure.query] = figure.arrow  # the arrow
if figure.probe:
    probe = features(np.array([figure.probe], float))
    Q = np.vstack([Q, probe @ WQ])
    i = n  # the probe comes after every point
else:
    i = figure.query  # the query, counted from 0


if figure.uses_positions:

    def positions(i: int, order: list[int]) -> tuple[int, NDArray[np.int_]]:
        if figure.forget == "extra":
            if figure.is_cross:
                return i, np.arange(n)
            else:
                return order.index(i) if i < n else n, np.arange(n)
        else:
            return i, np.array(order)


def scores(i: int, order: list[int]) -> Array:
    if figure.weights:
        s: Array = np.log(given[i, order], out=np.full(n, -np.inf), where=given[i, order] > 0)
    else:
        if figure.score == "dot":
            if figure.has_scale:
                s = K[order] @ Q[i] * figure.scale
            else:
                s = K[order] @ Q[i] / np.sqrt(K.shape[1])
        else:
            s = -np.linalg.norm(K[order] - Q[i], axis=1)
    if figure.uses_positions:
        here, there = positions(i, order)
    if figure.bias:
        s += bias[here, there]
    if figure.mask:
        s[~mask[here, there]] = -np.inf
    if figure.extra == "position":
        s -= 8 * abs(there - here) / n
    if figure.extra == "nearest":
        distances = np.linalg.norm(H[there, :3] - H[here % n, :3], axis=1)
        reach = np.sort(distances)[int(np.ceil(np.sqrt(n))) - 1] + 1e-9
        s[(distances > reach) & (i < n)] = -np.inf  # a probe has no mask
    if figure.extra == "causal":
        if figure.is_cross:
            s[there > here + n - figure.query_count] = -np.inf  # the last query is the last key
        else:
            s[there > here] = -np.inf
    return s


def weights(i: int, order: list[int]) -> Array:
    s = scores(i, order)
    if figure.may_be_empty:
        is_empty = np.isinf(s).all()  # nothing to consult
        if is_empty:
            return np.zeros(n)
    if figure.keeps_sums:
        row = given[i, order]
        if figure.mask:
            row = row * mask[positions(i, order)]
        return weigh(s, T) * float(row.sum())  # T shares out the row's own sum
    else:
        return weigh(s, T)


if figure.prints_steps:
    rows, keys = figure.tabulated  # the queries and the keys that the tables list
    columns = [order.index(key) for key in keys]
    if figure.features:
        print("H", H[keys], sep="\n")
    if figure.has_q:
        print("Q", Q[rows], "K", K[keys], sep="\n")
    if figure.has_values:
        print("V", V[keys], sep="\n")
    print("S", np.array([scores(r, order) for r in rows])[:, columns], sep="\n")
    A = np.array([weights(r, order) for r in rows])
    print("A", A[:, columns], sep="\n")

if figure.prints_row:
    a = weights(i, order)
    print(a)  # the query's row of weights

if figure.prints_column:
    j = order.index(figure.other)
    column = np.array([weights(r, order)[j] for r in range(figure.query_count)])
    print(column)  # each query's weight on that key

if figure.prints_output:
    a = weights(i, order)
    y = a @ values
    print(y)  # the query's output

if figure.prints_compare:
    for r in [i, figure.other]:  # what the query reads, and the second point
        if figure.summary == "attention":
            print(weights(r, order) @ values)
        if figure.summary == "max":
            print(values.max(axis=0))
        if figure.summary == "mean":
            print(values.mean(axis=0))
        if figure.summary == "constant":
            own = values[order.index(r)] if r < n else values.mean(axis=0)
            print(own / 2 + values.mean(axis=0) / 2)

if figure.prints_outputs:
    Y = np.array([weights(r, order) @ values for r in range(n)])
    print(np.sqrt(Y.var(axis=0).sum()))  # the spread of all outputs

if figure.prints_pair:
    for query, key in [(figure.query, figure.other), (figure.other, figure.query)]:
        j = order.index(key)
        print(scores(query, order)[j], weights(query, order)[j])  # score and weight

if figure.prints_marked:
    marked = weights(figure.query, order)[order.index(figure.other)]
    print(marked)  # the marked pair's weight

if figure.prints_gaps:
    if figure.compares_all_rows:
        queries = list(range(figure.query_count))
    else:
        queries = [i]
    before = np.array([weights(r, list(range(n))) for r in queries])
    after = np.array([weights(r, order) for r in queries])
    print(abs(after - before[:, order]).max())  # the largest gap in the weights
    if figure.has_values:
        print(abs(after @ values - before @ V).max())  # and in the outputs
    if figure.turn:
        # From here on, Q and K are those of the shape before it was tipped.
        sin, cos = np.sin(np.radians(figure.turn)), np.cos(np.radians(figure.turn))
        H0 = features(points @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]))
        Q[:n], K = H0 @ WQ, H0 @ WK
        if figure.arrow:
            Q[figure.query] = figure.arrow
        upright = np.array([weights(r, order) for r in queries])
        print(abs(after - upright).max())  # the largest gap that tipping makes

if figure.prints_heads:
    heads = figure.heads
    for wq, wk in heads:  # each head has its own Q and K
        Q, K = H @ np.array(wq), H @ np.array(wk)
        if figure.probe:
            Q = np.vstack([Q, probe @ np.array(wq)])
        print(weights(i, order) @ values)
