"""Small helpers for a model's tensors."""

import math
from collections.abc import Iterator, Mapping, MutableMapping
from typing import TypeAlias, TypeVar

import torch
from torch import Tensor
from torch.utils.weak import WeakIdKeyDictionary

from .._attention import Array

_T = TypeVar("_T")
ByTensor: TypeAlias = MutableMapping[Tensor, _T]


def by_tensor() -> ByTensor[_T]:
    """Notes on tensors, which go when their tensors do."""
    return WeakIdKeyDictionary()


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
