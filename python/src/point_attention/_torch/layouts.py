"""Where a tensor's entries were before it was reshaped, split or transposed.

That tells heads from a batch, and the order of a picture's patches, however a model writes them.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from .tensors import ByTensor, by_tensor, tensors_in

_REARRANGING = (
    {"view", "reshape", "flatten", "unflatten", "squeeze", "unsqueeze", "unfold", "__getitem__"}
    | {"transpose", "permute", "movedim", "swapaxes", "t", "T", "mT"}
    | {"split", "chunk", "unbind", "cat", "concat", "stack"}
)
_KEEPING = {"contiguous", "clone", "detach", "to", "type_as", "float", "half", "bfloat16"}


@dataclass(frozen=True, eq=False)
class _Source:
    """The last tensor that was computed, and not only rearranged."""

    shape: torch.Size


@dataclass(frozen=True, eq=False)
class _Layout:
    """The source itself, or one output of a call that rearranged it. It holds on to no tensor."""

    source: _Source
    func: Callable[..., Any] | None = None
    # The call's arguments and keywords, with a layout in place of each tensor.
    arguments: Any = None
    output: int = 0

    def replay(self, stand_in: Tensor, known: "dict[_Layout, Tensor]") -> Tensor:
        """Does to a stand-in for the source what the model did to that, and each step once."""
        if self.func is None:
            return stand_in
        if self not in known:
            args, kwargs = _swapped(self.arguments, _Layout, lambda it: it.replay(stand_in, known))
            known[self] = list(tensors_in(self.func(*args, **kwargs)))[self.output]
        return known[self]


@dataclass(frozen=True)
class Places:
    """For each entry of a tensor, its flat index in a source of this shape."""

    indices: Tensor
    shape: torch.Size

    def along_axes(self, indices: Tensor) -> Tensor:
        """Some of the indices, as a row for each axis of the source."""
        return torch.stack(torch.unravel_index(indices.flatten(), self.shape))


class Layouts:
    def __init__(self) -> None:
        self._layouts: ByTensor[_Layout] = by_tensor()

    def places(self, x: Tensor) -> Places:
        layout = self._of(x)
        shape = layout.source.shape
        # Floats, since `unfold` takes nothing else.
        indices = torch.arange(math.prod(shape), dtype=torch.float64).reshape(shape)
        return Places(layout.replay(indices, {}).long(), shape)

    def is_rearranged(self, x: Tensor) -> bool:
        return self._of(x).func is not None

    def follow(
        self,
        name: str,
        func: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        outputs: Sequence[Tensor],
    ) -> bool:
        """Returns whether the call computes nothing, and only moves one tensor's entries."""
        if name in _KEEPING and args:
            self._layouts[outputs[0]] = self._of(args[0])
            return True
        if name not in _REARRANGING:
            return False
        sources = {self._of(x).source for x in tensors_in((args, kwargs))}
        if len(sources) != 1:
            return False
        # A stand-in may have other strides, with which `view` would fail.
        func = Tensor.reshape if name == "view" else func
        arguments = _swapped((args, kwargs), Tensor, self._of)
        for index, output in enumerate(outputs):
            self._layouts[output] = _Layout(next(iter(sources)), func, arguments, index)
        return True

    def _of(self, x: Tensor) -> _Layout:
        if x not in self._layouts:
            self._layouts[x] = _Layout(_Source(x.shape))
        return self._layouts[x]


def _swapped(value: Any, kind: type, swap: Callable[[Any], object]) -> Any:
    """With each instance of `kind` swapped, at any depth."""
    if isinstance(value, kind):
        return swap(value)
    if isinstance(value, Mapping):
        return {name: _swapped(it, kind, swap) for name, it in value.items()}
    if isinstance(value, list | tuple):
        items = [_swapped(it, kind, swap) for it in value]
        return items if isinstance(value, list) else tuple(items)
    return value
