"""Divides the axes in front of a call's matrices into a batch and heads."""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from .._attention import Array
from .layouts import Places
from .tensors import to_array


@dataclass(frozen=True)
class Leading:
    shape: tuple[int, ...]
    heads: int
    # Which matrix is each item's each head, where they are not in that order.
    order: list[int] | None = None

    def to_array(self, tensor: Tensor) -> Array:
        """With the axes batch, head, row and column. Its leading axes broadcast to `shape`."""
        matrix = tensor.shape[-2:]
        if self.order is None and self.shape[1:] == (self.heads,):
            # The usual layout, in which grouped heads and shared masks need no copies.
            return to_array(tensor[(None,) * (4 - tensor.ndim)])
        matrices = tensor.expand(*self.shape, *matrix).reshape(-1, *matrix)
        return to_array(matrices[self.order or slice(None)].reshape(-1, self.heads, *matrix))


@dataclass(frozen=True)
class Hints:
    """What is known round a call."""

    # The size of the first input's batch, if there is one.
    batch: int | None
    # As the calling module declares them.
    heads: int | None
    # Where the entries of V came from.
    places: Places | None

    def leading(self, shape: Sequence[int], values: Tensor) -> Leading:
        shape = tuple(shape)
        if values.shape[:-2] == shape and (split := self._by_places(shape)):
            return split
        if self.heads == 1:
            return Leading(shape, 1)
        if len(shape) > 2 and values.ndim > 2 and values.shape[-3] == 1:
            # Groups of query heads, each with one head of V.
            return Leading(shape, shape[-2] * shape[-1])
        if len(shape) != 1:
            return Leading(shape, shape[-1] if shape else 1)
        if self.heads and shape[0] % self.heads == 0:
            return Leading(shape, self.heads)
        return Leading(
            shape, shape[0] // self.batch if self.batch and shape[0] % self.batch == 0 else shape[0]
        )

    def _by_places(self, shape: tuple[int, ...]) -> Leading | None:
        """Heads are cut from different channels of one projection, and items from the same."""
        if self.places is None or self.places.indices.shape[-1] < 2:
            return None
        first, second = (self.places.along_axes(self.places.indices[..., 0, it]) for it in (0, 1))
        differs = (first != second)[:, 0]
        if not differs.any():
            return None
        channels = first[differs.nonzero()[0, 0]]
        matrices: Tensor | None = None
        if (heads := _groups(channels)) is not None and len(heads) > 1:
            matrices = heads.T
        elif len(shape) == 1 and len(first) > 3 and self.places.shape[0] == self.batch:
            # The heads had an axis of their own, after the batch's.
            matrices = _groups(first[0])
        if matrices is None:
            return None
        order = matrices.flatten().tolist()
        return Leading(shape, matrices.shape[1], None if order == sorted(order) else order)


def _groups(numbers: Tensor) -> Tensor | None:
    """The indices of each distinct number as a row, if all are as frequent."""
    _, counts = numbers.unique(return_counts=True)
    is_even = len(counts.unique()) == 1
    return numbers.argsort(stable=True).reshape(len(counts), -1) if is_even else None
