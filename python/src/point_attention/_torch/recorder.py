"""Sees every PyTorch function that a forward pass calls, and records the attention among them."""

import contextlib
import inspect
import itertools
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from .._attention import Attention, Call, Origins, Picture, Tokens
from .._values import MASKING
from . import fused, patches
from .by_hand import Found, Mixing, Tracker
from .layouts import Layouts
from .leading import Hints
from .modules import Modules
from .tensors import ByTensor, by_tensor, tensors_in, to_array

_FUSED: Mapping[str, Callable[..., Attention]] = {
    "scaled_dot_product_attention": fused.scaled_dot_product_attention,
    "multi_head_attention_forward": fused.multi_head_attention_forward,
}


class Recorder(TorchFunctionMode):
    """Besides the calls, it tracks the `Origins` of every tensor. Those tell self-attention from
    cross-attention, and which tokens the queries and the keys are."""

    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Call] = []
        self.modules = Modules()
        self._by_hand = Tracker()
        self._origins: ByTensor[Origins] = by_tensor()
        self._layouts = Layouts()
        self.batch: int | None = None
        self._lookups = itertools.count()
        self._has_arguments = False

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
        self._record_unused_softmaxes()
        return output

    def _record_unused_softmaxes(self) -> None:
        """Those that met no values. Without axes for heads, most are a classifier's."""
        paths_with_heads = self.modules.paths_with_heads
        for softmax in self._by_hand.softmaxes:
            if softmax.weights is not None:
                self._record(softmax.path, softmax.attention, None, softmax.weights)
            elif softmax.is_used or softmax.is_over_logits:
                continue
            elif softmax.scores and len(softmax.scores.shape) > 3:
                reason = "its weights are changed by learned parameters before they are used"
                self.calls.append(Call(softmax.path, reason))
            elif len(softmax.shape) > 3 and softmax.path in paths_with_heads:
                reason = "its weights cannot be followed to the values, as in a sliding window"
                self.calls.append(Call(softmax.path, reason))

    def _name_inputs(
        self, model: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> None:
        names: list[str] = []
        with contextlib.suppress(ValueError):
            names += inspect.signature(getattr(model, "forward", model)).parameters
        given = [*zip(names + [""] * len(args), args, strict=False), *kwargs.items()]
        inputs = [x for name, value in given for x in tensors_in(value) if _is_content(name, x)]
        for index, x in enumerate(inputs):
            self._origins[x] = frozenset([f"input {index}"])
            if x.ndim == 4 and x.size(1) in (1, 3) and min(x.shape[2:]) > 3 and not x.is_meta:
                self._origins[x] |= {Picture(f"input {index}", to_array(x), tuple(x.shape[2:]))}
        self._has_arguments = bool(inputs)
        # A lone matrix of floats is tokens by features, with no batch.
        batched = (x for x in inputs if x.ndim > (2 if x.is_floating_point() else 1))
        self.batch = next((x.size(0) for x in batched), None)

    def _name_older_tensors(self, tensors: Sequence[Tensor]) -> None:
        """The inputs of `lambda: model(x)` are the matrices that were there before the pass."""
        for x in tensors:
            if x not in self._origins and x.ndim > 1 and not self.modules.own(x):
                name = f"input {next(self._lookups)}"
                self._origins[x] = frozenset([] if _is_mask(x) else [name])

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
        inputs = list(tensors_in((args, kwargs)))
        if not self._has_arguments:
            self._name_older_tensors(inputs)
        mixing = self._by_hand.follow(self.modules.path, name, func, args, kwargs, outputs[0])
        if self._layouts.follow(name, func, args, kwargs, outputs):
            # A cast takes only a type from any second tensor.
            origins = self._origins.get(inputs[0], frozenset())
        elif name in _FUSED:
            origins = self._record_fused(name, args, kwargs, result)
        elif mixing:
            origins = self._record_mixing(mixing)
        else:
            origins = self._origins_of(*inputs)
            origins = patches.after(name, args, origins, outputs[0], self._origins_of(*inputs[-1:]))
            if name == "embedding" and origins and not inputs[0].is_floating_point():
                origins |= {Tokens(inputs[0].cpu().numpy().copy(), next(self._lookups))}
            elif "attention" in name or "attn" in name:
                advice = "load the model with attn_implementation='sdpa' or 'eager'"
                self.calls.append(Call(self.modules.path, f"it calls {name}; {advice}"))
        for output in outputs:
            self._origins[output] = origins
        return result

    def _origins_of(self, *tensors: Tensor) -> Origins:
        known = [(x, self._origins.get(x, frozenset())) for x in tensors]
        return frozenset().union(*(patches.as_used(x, it, self._layouts) for x, it in known))

    def _record_fused(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], result: object
    ) -> Origins:
        named = dict(zip(("query", "key", "value"), args, strict=False)) | dict(kwargs)

        def find(hints: Hints) -> Found:
            return _FUSED[name](result, hints, *args, **kwargs), (named["query"], named["key"])

        return self._record(self.modules.path, find, named["value"], named["query"])

    def _record_mixing(self, mixing: Mixing) -> Origins:
        weights = mixing.product.factors[mixing.first]
        origins = self._origins_of(weights, mixing.values)
        shapes = (it.ids.shape for it in origins if isinstance(it, Tokens))
        if not self.modules.heads and any(map(mixing.mixes_streams, shapes)):
            return origins
        return self._record(mixing.softmax.path, mixing.attention, mixing.values, weights)

    def _record(
        self, path: str, find: Callable[[Hints], Found], values: Tensor | None, asking: Tensor
    ) -> Origins:
        """Returns the origins of the call's output, whose rows are still the queries.

        `asking` is any tensor that was computed from the queries.
        """
        of_values = frozenset() if values is None else self._origins_of(values)
        pictures = [it for it in of_values if isinstance(it, Picture)]
        # Without Q and K, the queries' origins are whatever the values lack.
        queries, keys = self._origins_of(asking) - of_values, of_values
        found: Attention | str
        try:
            places = None if values is None else self._layouts.places(values)
            found, tensors = find(Hints(self.batch, self.modules.heads, places))
            if tensors:
                queries, keys = map(self._origins_of, tensors)
            elif found.shape[2] == found.shape[3]:
                queries = queries or keys
        except fused.NotReproduced as error:
            found, queries = str(error), self._origins_of(asking)
        except (RuntimeError, ValueError, TypeError, IndexError) as error:
            # The model's own call went well, and its pass must go on.
            found, queries = f"its tensors cannot be read ({error})", self._origins_of(asking)
        sides = _without_pictures(queries), _without_pictures(keys)
        picture = pictures[0] if len(pictures) == 1 else None
        self.calls.append(Call(path, found, *sides, picture, self.modules.is_tokens_first))
        return queries | {len(self.calls)}


def _is_content(name: str, x: Tensor) -> bool:
    """Other inputs only say something about the tokens. A cloud's positions are floats."""
    is_index = not x.is_floating_point() and any(
        it in name for it in ("position", "type", "length")
    )
    return "mask" not in name and not is_index


def _is_mask(x: Tensor) -> bool:
    """By its first entries, for a tensor that has no name to tell by."""
    if x.is_meta or x.is_nested or x.layout != torch.strided:
        return False
    entries = x.flatten()[: 1 << 16].float()
    return bool(((entries == 0) | (entries == 1) | (entries <= MASKING)).all())


def _without_pictures(origins: Origins) -> Origins:
    """Q and K may be laid out differently, so that only one is seen to be a list of patches."""
    return frozenset(it for it in origins if not isinstance(it, Picture))
