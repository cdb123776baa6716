"""Joins the calls of a layer that is computed in parts: by head, by item, or a few queries at a time."""

import itertools
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ._attention import Array, Attention, Call


def whole_layers(calls: Sequence[Call], batch: int | None) -> Iterator[Call]:
    """Parts follow each other, and none is computed from another."""
    for _, neighbours in itertools.groupby(calls, _likeness):
        group = list(neighbours)
        parts = [it.attention for it in group if isinstance(it.attention, Attention)]
        joined = _joined(group, alike(parts), batch) if len(parts) > 1 else None
        yield from [joined] if joined else group


def _likeness(call: Call) -> Hashable:
    if isinstance(call.attention, str):
        return None
    items, heads, _, keys = call.attention.shape
    sizes = items, heads, keys, call.attention.d_v
    return call.pattern, call.query_origins, call.key_origins, sizes


def _joined(group: Sequence[Call], parts: Sequence[Attention], batch: int | None) -> Call | None:
    first, (items, heads, queries, keys) = group[0], parts[0].shape
    is_one_module = all(it.path == first.path for it in group)
    if is_one_module and queries != keys and all(_has_keys_of(parts[0], it) for it in parts):
        whole = _queries_joined(parts)
        # Without Q and K, only a square shape tells that the queries are the keys.
        is_square = whole.q is None and whole.shape[2] == keys
        origins = first.query_origins or (first.key_origins if is_square else frozenset())
        return replace(first, attention=whole, query_origins=origins)
    if any(it.shape[2] != queries for it in parts):
        return None
    if is_one_module and items == 1 and len(parts) == batch:
        return replace(first, attention=_concatenated(parts, axis=0))
    if heads == 1 and items == (batch or 1):
        path = first.path if is_one_module else re.sub(r"\.?\d+(\D*)$", r"\1", first.path)
        return replace(first, path=path, attention=_concatenated(parts, axis=1))
    return None


def _has_keys_of(first: Attention, other: Attention) -> bool:
    pairs = [(a, b) for a, b in [(first.k, other.k), (first.v, other.v)] if a is not None]
    return bool(pairs) and all(b is not None and np.array_equal(a, b) for a, b in pairs)


def _concatenated(parts: Sequence[Attention], axis: int) -> Attention:
    arrays = {name: np.concatenate(each, axis) for name, each in arrays_of(parts).items()}
    return Attention(scale=parts[0].scale, **arrays)


def _queries_joined(parts: Sequence[Attention]) -> Attention:
    def joined(given: Sequence[Array | None]) -> Array | None:
        if all(it is None for it in given):
            return None
        filled = _filled(given)
        items, heads, columns = np.broadcast_shapes(*(it.shape[:2] + it.shape[3:] for it in filled))
        shapes = [(items, heads, part.shape[2], columns) for part in parts]
        return np.concatenate(list(map(np.broadcast_to, filled, shapes)), axis=2)

    return replace(
        parts[0],
        q=joined([it.q for it in parts]),
        weights=joined([it.weights for it in parts]),
        bias=joined([it.bias for it in parts]),
    )


def _filled(given: Sequence[Array | None]) -> list[Array]:
    return [np.zeros((1,) * 4, np.float32) if it is None else it for it in given]


def alike(parts: Sequence[Attention]) -> list[Attention]:
    """The same attention, with the same kinds of array and the same scale in every part."""
    if len({None if it.q is None else it.q.shape[-1] for it in parts}) > 1:
        return [Attention(weights=it.all_weights(), v=it.v) for it in parts]
    scale = parts[0].scale or 1.0
    return [
        it if it.q is None else replace(it, q=it.q * (it.scale / scale), scale=scale)
        for it in parts
    ]


def arrays_of(parts: Sequence[Attention]) -> dict[str, list[Array]]:
    """Each array of parts that are `alike`, in one shape."""
    arrays = {}
    for name in ("q", "k", "weights", "v", "bias"):
        given = [getattr(part, name) for part in parts]
        if any(it is not None for it in given):
            filled = _filled(given)
            heads = max(it.shape[1] for it in filled)
            filled = [it.repeat(heads // it.shape[1], axis=1) for it in filled]
            arrays[name] = list(np.broadcast_arrays(*filled))
    return arrays
