"""Joins the calls of a layer that is computed head by head, or item by item."""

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
        first = group[0]
        is_one_module = all(it.path == first.path for it in group)
        if len(group) == 1 or isinstance(first.attention, str):
            yield from group
        elif is_one_module and first.attention.shape[0] == 1 and len(group) == batch:
            yield replace(first, attention=_joined(group, axis=0))
        elif first.attention.shape[:2] == (batch or 1, 1):
            path = first.path if is_one_module else re.sub(r"\.?\d+(\D*)$", r"\1", first.path)
            yield replace(first, path=path, attention=_joined(group, axis=1))
        else:
            yield from group


def _likeness(call: Call) -> Hashable:
    if isinstance(call.attention, str):
        return None
    sizes = call.attention.shape, call.attention.d_v
    return call.pattern, call.query_origins, call.key_origins, sizes


def _joined(group: Sequence[Call], axis: int) -> Attention:
    parts = alike([it.attention for it in group if isinstance(it.attention, Attention)])
    arrays = {name: np.concatenate(each, axis) for name, each in arrays_of(parts).items()}
    return Attention(scale=parts[0].scale, **arrays)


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
            filled = [np.zeros((1,) * 4, np.float32) if it is None else it for it in given]
            heads = max(it.shape[1] for it in filled)
            filled = [it.repeat(heads // it.shape[1], axis=1) for it in filled]
            arrays[name] = list(np.broadcast_arrays(*filled))
    return arrays
