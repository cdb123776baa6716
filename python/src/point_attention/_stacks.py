"""Sorts a pass's attention calls into stacks of like layers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from ._attention import DIGITS, Attention, Call, Origins, Picture, Tokens
from ._parts import whole_layers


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
    # The calls that the last layer was computed from.
    ancestors: frozenset[int] = frozenset()

    @property
    def name(self) -> str:
        """The calling modules' path, with a star for each number that varies."""
        numbers = iter(zip(*map(DIGITS.findall, self.paths), strict=True))
        return DIGITS.sub(lambda it: "*" if len(set(next(numbers))) > 1 else it[0], self.paths[0])

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """Items, heads, queries and keys."""
        return next(iter(self.layers.values())).shape

    @property
    def is_cross(self) -> bool:
        """Whether the queries are other than the keys, as they also are beside a cache."""
        return not self.has_one_source or self.shape[2] != self.shape[3]

    def goes_on_with(self, path: str, attention: Attention, ancestors: frozenset[int]) -> bool:
        """A submodule that attends again is another layer only if it takes what the last gave."""
        first = next(iter(self.layers.values()))
        is_alike = (attention.shape, attention.d_v) == (first.shape, first.d_v)
        return is_alike and (self.ancestors < ancestors or not path or path not in self.paths)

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
    stacks: list[Stack] = []
    by_series: dict[Hashable, list[Stack]] = {}
    captured = {(it.path, it.key_origins) for it in calls if not isinstance(it.attention, str)}
    lineages: dict[int, frozenset[int]] = {}
    for number, call in enumerate(calls, 1):
        lineages[number] = _ancestors(call, lineages) | {number}
    missed: list[str] = []
    for call in whole_layers(calls, batch):
        attention = call.attention
        if isinstance(attention, str):
            # Beside a call that was captured, it is another branch and not another layer.
            if (call.path, call.key_origins) not in captured:
                missed.append(call.pattern)
            continue
        tokens = _tokens(call.query_origins), _tokens(call.key_origins)
        is_same = call.query_origins == call.key_origins or (tokens[0] and tokens[0] is tokens[1])
        inputs = frozenset(it for it in call.key_origins if isinstance(it, str))
        items, _, queries, keys = attention.shape
        key = (call.pattern, items, queries, keys, bool(is_same), *tokens, inputs)
        series = by_series.setdefault(key, [])
        ancestors = _ancestors(call, lineages)
        stack = next(
            (it for it in series if it.goes_on_with(call.path, attention, ancestors)), None
        )
        if stack is None:
            stack = Stack(bool(is_same), *tokens, call.picture, call.is_tokens_first)
            stacks.append(stack)
            series.append(stack)
        stack.paths.append(call.path)
        stack.ancestors = ancestors
        stack.layers[len(stack.layers) + 1 + missed.count(call.pattern)] = attention
    for series in by_series.values():
        _number_together(series)
    return stacks


def _ancestors(call: Call, lineages: Mapping[int, frozenset[int]]) -> frozenset[int]:
    """The calls that it was computed from, however indirectly. `lineages` has each with its own."""
    origins = call.query_origins | call.key_origins
    return frozenset().union(*(lineages[it] for it in origins if isinstance(it, int)))


def _number_together(stacks: Sequence[Stack]) -> None:
    """Pruning gives one list of layers several stacks, in which they keep their numbers."""
    places = {it: tuple(map(int, DIGITS.findall(it))) for stack in stacks for it in stack.paths}
    varying = sum(len(set(digits)) > 1 for digits in zip(*places.values(), strict=True))
    if len(stacks) > 1 and varying == 1 and len(places) == sum(len(it.paths) for it in stacks):
        order = sorted(places.values())
        for stack in stacks:
            numbers = (order.index(places[path]) + 1 for path in stack.paths)
            stack.layers = dict(zip(numbers, stack.layers.values(), strict=True))


def _tokens(origins: Origins) -> Tokens | None:
    """A model looks its words up before any other embedding of them, such as their positions."""
    lookups = [it for it in origins if isinstance(it, Tokens)]
    return min(lookups, key=lambda it: it.order, default=None)
