"""From a model's tensors to arrays with the axes batch, head, row and column."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from .._attention import Array


def tensors_in(value: object) -> Iterator[Tensor]:
    """At any depth of lists, tuples and mappings."""
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from tensors_in(item)


def to_array(tensor: Tensor) -> Array:
    """A copy, since the model may yet write to the tensor. Narrow floats widen without loss."""
    dtype = torch.float64 if tensor.dtype == torch.float64 else torch.float32
    return tensor.detach().to("cpu", dtype, copy=True).numpy()


def additive(mask: Tensor, *, true_masks: bool) -> Tensor:
    if mask.dtype != torch.bool:
        return mask
    zeros = torch.zeros(mask.shape, device=mask.device)
    return zeros.masked_fill(mask == true_masks, -math.inf)


@dataclass(frozen=True)
class Leading:
    """How the axes in front of a call's matrices divide into a batch and heads."""

    shape: tuple[int, ...]
    heads: int
    # One axis holds both, and all of the first head's items come first.
    is_head_major: bool = False

    def to_array(self, tensor: Tensor) -> Array:
        """Takes any tensor whose leading axes broadcast to `shape`."""
        matrix = tensor.shape[-2:]
        if len(self.shape) == 2 and self.heads == self.shape[1]:
            # The usual layout, in which grouped heads and shared masks need no copies.
            return to_array(tensor[(None,) * (4 - tensor.ndim)])
        tensor = tensor.expand(*self.shape, *matrix)
        if self.is_head_major:
            return to_array(tensor.reshape(self.heads, -1, *matrix).transpose(0, 1))
        return to_array(tensor.reshape(-1, self.heads, *matrix))


@dataclass(frozen=True)
class Hints:
    """What is known round a call, for an axis that may be a batch, heads or both."""

    # Of the model's first input.
    batch: int
    # As the calling module declares them.
    heads: int | None
    # How many tensors were concatenated along the first axis to make V.
    pieces: int | None

    def leading(self, shape: Sequence[int], values: Tensor) -> Leading:
        shape = tuple(shape)
        if len(shape) > 2 and values.ndim > 2 and values.shape[-3] == 1:
            # Groups of query heads, each with one head of V.
            return Leading(shape, shape[-2] * shape[-1])
        if len(shape) != 1:
            return Leading(shape, shape[-1] if shape else 1)
        if self.pieces and self.pieces == self.heads:
            return Leading(shape, self.pieces, is_head_major=True)
        if self.heads and shape[0] % self.heads == 0:
            return Leading(shape, self.heads)
        heads = shape[0] // self.batch if shape[0] % self.batch == 0 else shape[0]
        return Leading(shape, heads, is_head_major=self.pieces == heads)
