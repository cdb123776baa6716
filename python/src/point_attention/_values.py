"""Checks the arrays' numbers, by the rules of src/arrays/values.rs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import TEXTS, Arrays
from ._shapes import Shapes

# A NumPy scalar, so that half-precision arrays are compared with it without overflow.
_MAX_MAGNITUDE = np.float64(1e15)
# An additive mask hides a key from here down. This is -1e4 in bfloat16.
MASKING = -9984.0


def check_values(arrays: Arrays, shapes: Shapes) -> None:
    for name, array in arrays.items():
        if name == "weights":
            _check_weights(array, shapes.position(name, "column"))
        elif name.endswith("mask"):
            _check_mask(name, array, has_queries=shapes.position(name, "row") is not None)
        elif name == "is_causal":
            _require(name, array, (array == 0) | (array == 1), "it must be True or False")
        elif name == "bias":
            _require(name, array, array <= _MAX_MAGNITUDE, "it must be at most 1e15")
        elif name not in TEXTS:
            is_allowed = (array >= -_MAX_MAGNITUDE) & (array <= _MAX_MAGNITUDE)
            _require(name, array, is_allowed, "every number must be finite, and within ±1e15")
    if arrays.get("is_causal") and shapes.queries != shapes.keys:
        raise ValueError(
            f"is_causal has two meanings for {shapes.queries} queries and {shapes.keys} keys; "
            "give extra='causal' to line the last query up with the last key, or give a mask"
        )


def check_cloud(arrays: Arrays) -> None:
    if others := ", ".join(it for it in arrays if it not in ("points", "labels")):
        raise ValueError(f"a cloud takes labels alone; for {others}, give q and k, or weights")
    points = arrays["points"]
    if points.squeeze().ndim > 3:
        raise ValueError(f"points has the shape {points.shape}; give (n, 3), or a batch of those")
    if not np.isfinite(points).any():
        raise ValueError("points holds no finite number")


def _require(name: str, array: NDArray[Any], is_allowed: NDArray[np.bool_], rule: str) -> None:
    if not is_allowed.all():
        index = [int(it) for it in np.unravel_index(is_allowed.argmin(), array.shape)]
        raise ValueError(f"{name}{index or ''} is {array[tuple(index)]}, but {rule}")


def _check_weights(weights: NDArray[Any], key_axis: int | None) -> None:
    is_empty = ((weights == 0) | np.isnan(weights)).all(axis=key_axis, keepdims=True)
    is_allowed = is_empty | ((weights >= 0) & (weights <= _MAX_MAGNITUDE))
    rule = "weights are finite and not negative; give them after the softmax, not scores"
    _require("weights", weights, is_allowed, rule)
    if is_empty.all():
        raise ValueError("weights holds nothing but zeros and NaN")


def _check_mask(name: str, mask: NDArray[Any], has_queries: bool) -> None:
    is_additive = (mask <= MASKING).any()
    rule = "a mask holds true and false, or else 0 and -inf; give other numbers as bias"
    _require(name, mask, (mask == 0) | (mask <= MASKING if is_additive else mask == 1), rule)
    is_all_zero_floats = (
        mask.dtype.kind == "f" and not mask.any() and (name == "mask" or mask.ndim > 2)
    )
    unmasked = mask == (0 if name == "key_padding_mask" or is_additive or is_all_zero_floats else 1)
    if not unmasked.any():
        raise ValueError(f"{name} masks every key; it may be inverted")
    if has_queries and mask.shape[-2] > 1:
        future = np.triu(np.ones(mask.shape[-2:], bool), 1)
        fills_future = (unmasked == future).all()
        if fills_future or not ((unmasked & ~future).any() or unmasked[..., -1, :].any()):
            raise ValueError(
                f"{name} looks inverted: it lets each query consult only later keys. "
                f"Here true means 'may consult', so give ~{name}"
            )
