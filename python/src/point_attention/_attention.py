"""One attention call of a model, as NumPy arrays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._values import MASKING

Array: TypeAlias = NDArray[Any]

DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Attention:
    """Has `q` and `k`, or else `weights`. Every array has the axes batch, head, row and column.

    An axis of size 1 broadcasts, and consecutive query heads may share a head of `k` and `v`.
    """

    q: Array | None = None
    k: Array | None = None
    weights: Array | None = None
    v: Array | None = None
    scale: float = 1.0
    # Added to the scores. From MASKING down, it masks.
    bias: Array | None = None

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """Of the weights."""
        if self.q is not None and self.k is not None:
            return (self.q.shape[0], self.q.shape[1], self.q.shape[2], self.k.shape[2])
        assert self.weights is not None
        items, heads, queries, keys = self.weights.shape
        return (items, heads, queries, keys)

    @property
    def d_v(self) -> int | None:
        return None if self.v is None else self.v.shape[-1]

    def matrix(self, array: Array, item: int, head: int) -> Array:
        """One head's share of an array, in at least single precision."""
        matrix: Array = array[item % len(array), head * array.shape[1] // self.shape[1]]
        return matrix.astype(np.promote_types(matrix.dtype, np.float32), copy=False)

    def head_weights(self, item: int, head: int) -> Array:
        """As the figure computes them: a query whose keys are all masked gets zeros."""
        if self.q is None or self.k is None:
            assert self.weights is not None
            return self.matrix(self.weights, item, head)
        scores = self.scale * (self.matrix(self.q, item, head) @ self.matrix(self.k, item, head).T)
        with np.errstate(all="ignore"):
            if self.bias is not None:
                bias = self.matrix(self.bias, item, head)
                scores = np.where(bias <= MASKING, -np.inf, scores + bias)
            highest = scores.max(axis=1, keepdims=True)
            exponentials = np.exp(scores - highest)
            weights = exponentials / exponentials.sum(axis=1, keepdims=True)
        return np.where(highest == -np.inf, 0, weights)

    def heads(self) -> Iterator[tuple[int, int, Array]]:
        """Each item and head with its weights. All at once could take gigabytes."""
        for item, head in np.ndindex(self.shape[:2]):
            yield item, head, self.head_weights(item, head)

    def all_weights(self) -> Array:
        return np.stack([weights for _, _, weights in self.heads()]).reshape(self.shape)

    def outputs(self) -> Array:
        assert self.v is not None
        outputs = [
            weights @ self.matrix(self.v, item, head) for item, head, weights in self.heads()
        ]
        return np.stack(outputs).reshape(*self.shape[:3], -1)

    def empty_rows(self) -> Array:
        """Whether each query has all its keys masked. Models give such padding any output."""
        is_empty = False if self.bias is None else (self.bias <= MASKING).all(axis=-1)
        return np.broadcast_to(is_empty, self.shape[:3])

    def distance(self, other: "Attention") -> float:
        """The largest difference in a weight, outside this one's empty rows."""
        is_empty = self.empty_rows()
        gaps = [
            np.abs(weights - other.head_weights(item, head))[~is_empty[item, head]].max(initial=0)
            for item, head, weights in self.heads()
        ]
        return float(np.max(gaps))


@dataclass(frozen=True, eq=False)
class Tokens:
    """The ids that an embedding looked up. `order` counts such look-ups in the pass."""

    ids: Array
    order: int


@dataclass(frozen=True)
class Picture:
    """An input that may be a batch of pictures, with the channels first."""

    name: str
    pixels: Array = field(compare=False)
    # The height and the width that the model reads, from the top left.
    covered: tuple[int, ...]
    # The rows and the columns of patches, once it has become a list of them.
    grid: tuple[int, int] | None = None


# What a tensor was computed from: inputs by their names, tokens, pictures, and earlier calls by
# their index.
Origins: TypeAlias = frozenset[str | Tokens | Picture | int]


@dataclass(frozen=True)
class Call:
    """`attention` is a reason, in words, where the call could not be reproduced."""

    path: str
    attention: Attention | str
    query_origins: Origins = frozenset()
    key_origins: Origins = frozenset()
    # Whose patches the values are.
    picture: Picture | None = None
    # The calling module takes the tokens on its first axis, and the batch on its second.
    is_tokens_first: bool = False

    @property
    def pattern(self) -> str:
        """The path, as it is alike for every layer of a list."""
        return DIGITS.sub("0", self.path)


def collapsed(array: Array) -> Array:
    """With size 1 along each axis on which it does not vary, so that it broadcasts instead."""
    for axis in range(array.ndim):
        first = array.take([0], axis)
        if (array == first).all():
            array = first
    return array
