"""The start of every snippet. template.ts says how `figure` is filled in."""

import figure
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

if figure.points:

    def features(points: Array) -> Array:
        return np.column_stack([points, points**2, np.ones(len(points))])


if figure.uses_softmax:

    def softmax(s: Array, T: float) -> Array:
        if T == 0:  # the highest scores share the weight
            w: Array = np.isclose(s, s.max(), rtol=1e-13, atol=0) * 1.0
        elif T == np.inf:  # so do all keys that are not masked
            w = np.isfinite(s) * 1.0
        else:
            w = np.exp((s - s.max()) / T)
        w /= w.sum()
        return w
