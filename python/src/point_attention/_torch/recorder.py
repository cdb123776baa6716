"""Sees every PyTorch function that a forward pass calls, and records the attention among them."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakIdKeyDictionary

from .._attention import Attention, Call, Origins, Pixels, Tokens
from . import fused
from .by_hand import Found, Mixing, Tracker
from .modules import Modules
from .tensors import Hints, tensors_in, to_array

_FUSED: Mapping[str, Callable[..., Attention]] = {
    "scaled_dot_product_attention": fused.scaled_dot_product_attention,
    "multi_head_attention_forward": fused.multi_head_attention_forward,
}
# Inputs with these in their names say something about tokens, but are none.
_NOT_TOKENS = ("mask", "position", "type", "length")


class Recorder(TorchFunctionMode):
    """Besides the calls, it tracks the `Origins` of every tensor. Those tell self-attention from
    cross-attention, and which tokens the queries and the keys are."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.calls: list[Call] = []
        self.modules = Modules()
        self._by_hand = Tracker()
        self._origins = WeakIdKeyDictionary()  # type: ignore[no-untyped-call]
        self._pieces = WeakIdKeyDictionary()  # type: ignore[no-untyped-call]
        self._batch = 1
        self._lookups = 0

    @property
    def softmax_paths(self) -> list[str]:
        return [softmax.path for softmax in self._by_hand.softmaxes]

    def run(self, model: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        self._name_inputs(model, args, kwargs)
        with contextlib.ExitStack() as stack:
            if "torch._dynamo" in sys.modules:
                # Compiled code would call no function that can be seen.
                stack.enter_context(torch.compiler.set_stance("force_eager"))
            stack.enter_context(torch.no_grad())
            with self.modules.watching(model), self:
                output = model(*args, **kwargs)
        for softmax in self._by_hand.softmaxes:
            if softmax.weights is not None:
                self._record(softmax.path, softmax.attention, self._hints(None))
            elif softmax.scores and not softmax.is_used and len(softmax.scores.shape) > 3:
                reason = "its weights are changed by learned parameters before they are used"
                self.calls.append(Call(softmax.path, reason))
        return output

    def _name_inputs(
        self, model: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> None:
        names: list[str] = []
        with contextlib.suppress(ValueError):
            names += inspect.signature(getattr(model, "forward", model)).parameters
        given = [*zip(names + [""] * len(args), args, strict=False), *kwargs.items()]
        inputs = [
            x
            for name, value in given
            if not any(word in name for word in _NOT_TOKENS)
            for x in tensors_in(value)
        ]
        for index, x in enumerate(inputs):
            self._origins[x] = frozenset([f"input {index}"])
            if x.ndim == 4 and x.size(1) in (1, 3) and not x.is_meta:
                self._origins[x] |= {Pixels(to_array(x))}
        # A lone matrix of floats is tokens by features, with no batch.
        batched = (x for x in inputs if x.ndim > (2 if x.is_floating_point() else 1))
        self._batch = next((x.size(0) for x in batched), 1) or 1

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        name = getattr(func, "__name__", "")
        if name == "__get__":
            name = getattr(getattr(func, "__self__", None), "__name__", "")
        outputs = list(tensors_in(args[0] if name == "__setitem__" else result))
        if not outputs:
            return result
        origins = self._origins_of(args, kwargs)
        if name in _FUSED:
            origins = self._record_fused(name, args, kwargs, result)
        elif "attention" in name or "attn" in name:
            reason = f"it calls {name}; load the model with attn_implementation='sdpa' or 'eager'"
            self.calls.append(Call(self.modules.path, reason))
        elif name == "embedding" and origins and not args[0].is_floating_point():
            origins |= {Tokens(args[0].cpu().numpy().copy(), self._lookups)}
            self._lookups += 1
        elif name == "cat" and args and [*args[1:], kwargs.get("dim", 0)][0] == 0:
            self._pieces[result] = len(args[0])
        elif mixing := self._by_hand.follow(
            self.modules.path, name, func, args, kwargs, outputs[0]
        ):
            origins = self._record_mixing(mixing)
        origins = self._follow_patches(name, args, origins, outputs[0])
        for output in outputs:
            # A cast to the type that it has returns the tensor itself, which is none the richer.
            if not (name in ("to", "type_as") and output is args[0]):
                self._origins[output] = origins
        return result

    def _follow_patches(
        self, name: str, args: Sequence[Any], origins: Origins, result: Tensor
    ) -> Origins:
        """Notes a picture's grids, and forgets the picture once its patches lose their places."""
        if name not in ("conv2d", "cat", "concat", "gather", "index_select", "roll") or not args:
            return origins
        pictures = {it for it in origins if isinstance(it, Pixels)}
        if name == "conv2d":
            (rows, columns), (down, across) = result.shape[-2:], args[1].shape[-2:]
            for picture in pictures:
                height, width = picture.values.shape[2:]
                # One convolution that cuts patches leaves out what is left over at the edges.
                is_cut = not picture.grids and (rows, columns) == (height // down, width // across)
                covered = (rows * down, columns * across) if is_cut else (height, width)
                picture.grids.setdefault((rows, columns), covered)
            return origins
        # Tokens may be put in front of the patches, but not after them.
        keeps_places = name in ("cat", "concat") and pictures <= self._origins_of(args[0][-1])
        return origins if keeps_places else origins - pictures

    def _origins_of(self, *values: object) -> Origins:
        return frozenset().union(*(self._origins.get(x, ()) for x in tensors_in(values)))

    def _hints(self, values: Tensor | None) -> Hints:
        pieces = None if values is None else self._pieces.get(values)
        return Hints(self._batch, self.modules.heads, pieces)

    def _record_fused(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], result: object
    ) -> Origins:
        named = dict(zip(("query", "key", "value"), args, strict=False)) | dict(kwargs)

        def find(hints: Hints) -> Found:
            return _FUSED[name](result, hints, *args, **kwargs), (named["query"], named["key"])

        queries = self._origins_of(named["query"])
        return self._record(self.modules.path, find, self._hints(named["value"]), queries)

    def _record_mixing(self, mixing: Mixing) -> Origins:
        weights, values = mixing.factors
        # Without Q and K: whatever the weights depend on, and the values do not, is the queries'.
        keys = self._origins_of(values)
        queries = self._origins_of(weights) - keys or keys
        return self._record(
            mixing.softmax.path, mixing.attention, self._hints(values), queries, keys
        )

    def _record(
        self,
        path: str,
        find: Callable[[Hints], Found],
        hints: Hints,
        queries: Origins = frozenset(),
        keys: Origins = frozenset(),
    ) -> Origins:
        """Returns the origins of the call's output, whose rows are still the queries."""
        attention: Attention | str
        try:
            attention, tensors = find(hints)
            if tensors:
                queries, keys = map(self._origins_of, tensors)
        except fused.NotReproduced as error:
            attention = str(error)
        except (RuntimeError, ValueError, TypeError) as error:
            # The model's own call went well, and its pass must go on.
            attention = f"its tensors cannot be read ({error})"
        self.calls.append(Call(path, attention, queries, keys))
        return queries | {len(self.calls)}
