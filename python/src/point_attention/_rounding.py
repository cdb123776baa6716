"""Halves a large capture, with hardly a change in its weights."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, Context
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._attention import Array, Attention

# Arrays up to this size stay exact. That is BERT-base on 66 tokens.
EXACT_BYTES = 7 * 2**20
_MAX_WEIGHT_ERROR = 0.002


def rounded(arrays: dict[str, Array], layers: Sequence[Attention]) -> dict[str, NDArray[Any]]:
    """`arrays` are those of `layers`, which have one item each, with the axes layer and head."""
    smaller = dict(arrays)
    for name in arrays.keys() & {"q", "k", "v"}:
        smaller[name], smaller[f"{name}_scale"] = _quantised(arrays[name])
    if "weights" in arrays:
        smaller["weights"] = arrays["weights"].astype(np.float16)

    def restored(index: int) -> Attention:
        def array(name: str) -> Array:
            scale = smaller[f"{name}_scale"][index] if name != "weights" else 1
            return np.asarray(smaller[name][index] * scale)[None]

        if "weights" in arrays:
            return Attention(weights=array("weights"))
        return replace(layers[index], q=array("q"), k=array("k"))

    error = max(layer.distance(restored(index)) for index, layer in enumerate(layers))
    if not error <= _MAX_WEIGHT_ERROR:
        # Some models' scores are small differences between huge numbers.
        for name in arrays.keys() & {"q", "k", "weights"}:
            smaller[name], error = arrays[name], 0
            smaller.pop(f"{name}_scale", None)
    bound = Context(prec=1, rounding=ROUND_CEILING).create_decimal(error)
    return smaller | {"rounding_error": np.array(float(bound))}


def _quantised(array: Array) -> tuple[Array, Array]:
    """16-bit integers, and a scale for each row. Half floats would be far coarser."""
    mantissa, exponent = np.frexp(np.abs(array).max(axis=-1, keepdims=True) / 32767)
    # A scale with eight significant bits compresses well. Rounding it up keeps the row in range.
    scale = np.ldexp(np.ceil(mantissa * 256) / 256, exponent).astype(np.float32)
    return np.rint(array / np.where(scale > 0, scale, 1)).astype(np.int16), scale
