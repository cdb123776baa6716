"""Sorts a pass's attention calls into stacks of like layers."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ._attention import Array, Attention, Call, Origins, Picture, Tokens

_DIGITS = re.compile(r"\d+")


@dataclass
class Stack:
    """Calls whose paths differ only in their digits, and which have one shape and one input."""

    # The queries and the keys were computed from the same tensors.
    has_one_source: bool
    query_tokens: Tokens | None
    key_tokens: Tokens | None
    picture: Picture | None
    is_tokens_first: bool
    paths: list[str] = field(default_factory=list)
    # By their numbers, from 1. One that was not reproduced, or has other heads, leaves a gap.
    layers: dict[int, Attention] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The calling modules' path, with a star for each number that varies."""
        numbers = iter(zip(*map(_DIGITS.findall, self.paths), strict=True))
        return _DIGITS.sub(lambda it: "*" if len(set(next(numbers))) > 1 else it[0], self.paths[0])

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """Items, heads, queries and keys."""
        return next(iter(self.layers.values())).shape

    @property
    def is_cross(self) -> bool:
        """Whether the queries are other than the keys, as they also are beside a cache."""
        return not self.has_one_source or self.shape[2] != self.shape[3]

    def __str__(self) -> str:
        items, heads, queries, keys = self.shape
        layers = self.layers.values()
        has_values = all(it.v is not None for it in layers)
        held = ["Q", "K"] if all(it.q is not None for it in layers) else ["weights"]
        sizes = [_counted(items, "item"), _counted(len(layers), "layer"), _counted(heads, "head")]
        if self.is_cross:
            kind = "queries × keys" if self.has_one_source else "cross-attention"
            sizes += [f"{kind}, {queries} × {keys}"]
        else:
            sizes += [f"self-attention over {keys}"]
        return f"{', '.join(sizes)}; {', '.join(held + ['V'] * has_values)}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def stacks_of(calls: Sequence[Call], batch: int | None) -> list[Stack]:
    stacks: dict[tuple[Hashable, Hashable], Stack] = {}
    missed: list[str] = []
    for call in _with_heads_joined(calls, batch):
        pattern, attention = _DIGITS.sub("0", call.path), call.attention
        if isinstance(attention, str):
            missed.append(pattern)
            continue
        tokens = _tokens(call.query_origins), _tokens(call.key_origins)
        is_same = call.query_origins == call.key_origins or (tokens[0] and tokens[0] is tokens[1])
        inputs = frozenset(it for it in call.key_origins if isinstance(it, str))
        items, _, queries, keys = attention.shape
        series = (pattern, items, queries, keys, bool(is_same), *tokens, inputs)
        stack = stacks.setdefault(
            (series, _sizes(attention)),
            Stack(bool(is_same), *tokens, call.picture, call.is_tokens_first),
        )
        stack.paths.append(call.path)
        stack.layers[len(stack.layers) + 1 + missed.count(pattern)] = attention
    for shared in {it for it, _ in stacks}:
        _number_together([stack for (it, _), stack in stacks.items() if it == shared])
    return list(stacks.values())


def _number_together(stacks: Sequence[Stack]) -> None:
    """Pruning gives one list of layers several stacks, in which they keep their numbers."""
    places = {it: tuple(map(int, _DIGITS.findall(it))) for stack in stacks for it in stack.paths}
    varying = sum(len(set(digits)) > 1 for digits in zip(*places.values(), strict=True))
    if len(stacks) > 1 and varying == 1 and len(places) == sum(len(it.paths) for it in stacks):
        order = sorted(places.values())
        for stack in stacks:
            numbers = (order.index(places[path]) + 1 for path in stack.paths)
            stack.layers = dict(zip(numbers, stack.layers.values(), strict=True))


def _sizes(attention: Attention) -> Hashable:
    return attention.shape, None if attention.v is None else attention.v.shape[-1]


def _tokens(origins: Origins) -> Tokens | None:
    """A model looks its words up before any other embedding of them, such as their positions."""
    lookups = [it for it in origins if isinstance(it, Tokens)]
    return min(lookups, key=lambda it: it.order, default=None)


def _with_heads_joined(calls: Sequence[Call], batch: int | None) -> list[Call]:
    """Where each head has a call of its own, those side by side on one input are a layer."""
    groups: list[list[Call]] = []
    for call in calls:
        if groups and _is_another_head(groups[-1], call, batch):
            groups[-1].append(call)
        else:
            groups.append([call])
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _is_another_head(group: Sequence[Call], call: Call, batch: int | None) -> bool:
    first = group[0]
    if isinstance(first.attention, str) or isinstance(call.attention, str):
        return False
    return (
        call.attention.shape[1] == 1
        and _sizes(call.attention) == _sizes(first.attention)
        and (call.query_origins, call.key_origins) == (first.query_origins, first.key_origins)
        and _DIGITS.sub("0", call.path) == _DIGITS.sub("0", first.path)
        # A loop over the batch would look the same, but for its one item.
        and call.attention.shape[0] == (batch or 1)
    )


def _joined(group: Sequence[Call]) -> Call:
    heads = alike([it.attention for it in group if isinstance(it.attention, Attention)])
    arrays = {name: np.concatenate(parts, axis=1) for name, parts in arrays_of(heads).items()}
    path = group[0].path
    return replace(
        group[0],
        path=path if path == group[1].path else re.sub(r"\.?\d+(\D*)$", r"\1", path),
        attention=Attention(scale=heads[0].scale, **arrays),
    )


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
