"""Attention that a model writes out: a softmax whose result goes on to mix values.

The weights are taken where they meet the values, and not at the softmax. That tells which axis has
the keys, includes any later normalisation, and leaves out a classifier's softmax.
"""

import contextlib
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from .._attention import Attention
from .fused import NotReproduced
from .layouts import Places
from .leading import Hints, Leading
from .products import Product, product_of, summed_product
from .scores import Scores
from .tensors import ByTensor, by_tensor, tensors_in

# Scores stay scores, and weights stay weights, through these functions.
_PASSING = (
    {"add", "radd", "iadd", "sub", "rsub", "isub", "neg", "mul", "rmul", "imul"}
    | {"div", "truediv", "itruediv", "clamp", "max", "maximum", "nan_to_num", "dropout"}
    | {"masked_fill", "where", "setitem", "getitem", "contiguous", "clone", "detach"}
    | {"to", "type", "type_as", "float", "half", "bfloat16", "double"}
    | {"view", "reshape", "flatten", "unflatten", "squeeze", "unsqueeze"}
    | {"transpose", "permute", "t", "T", "mT"}
)
_LEARNED = ("linear", "conv1d", "conv2d")
_FACTOR_KEYWORDS = ("input", "batch1", "batch2", "other", "mat2")
_MULTIPLYING = ("mul", "rmul")
# Q and K are shown only if they give the model's weights this closely. Else the weights are.
_TOLERANCE = 1e-4

# With the tensors that are Q and K, if they are known.
Found: TypeAlias = tuple[Attention, Sequence[Tensor]]


@dataclass
class Softmax:
    path: str
    scores: Scores | None
    # Its result with the keys last, if that looks like attention even without values.
    weights: Tensor | None
    shape: torch.Size
    # Over a linear layer's own outputs, as with a classifier or a gate.
    is_over_logits: bool
    is_used: bool = False

    def attention(self, hints: Hints) -> Found:
        """Where the model only returns the weights."""
        assert self.weights is not None
        leading = hints.leading(self.weights.shape[:-2], self.weights)
        return self.explain(Attention(weights=leading.to_array(self.weights)), leading)

    def explain(self, given: Attention, leading: Leading) -> Found:
        """Puts Q and K in place of the given weights, if they give the same."""
        if self.scores is None:
            return given, ()
        # Steps that are no mere scaling, adding and masking may not replay at all.
        with contextlib.suppress(RuntimeError, ValueError, IndexError):
            for first, reading in self.scores.readings(leading, *given.shape[2:]):
                if reading.distance(given) <= _TOLERANCE:
                    factors = self.scores.product.factors
                    return replace(reading, v=given.v), (factors[first], factors[1 - first])
        return given, ()


@dataclass(frozen=True)
class Mixing:
    """A softmax's weights, which are the factor `first` of `product`, meet the values."""

    softmax: Softmax
    product: Product
    first: int
    # As the model gave them. The product may have a view.
    values: Tensor

    def attention(self, hints: Hints) -> Found:
        matrices = self.product.matrices(self.first)
        if matrices is None:
            raise NotReproduced("its weights are summed over other axes than the keys")
        weights, values = matrices[0], matrices[1].mT
        shape = np.broadcast_shapes(weights.shape[:-2], values.shape[:-2])
        if hints.places:
            hints = replace(hints, places=self._arranged(hints.places))
        leading = hints.leading(shape, values)
        items = math.prod(shape) // leading.heads
        has_tokens_as_items = weights.shape[-2] == 1 and items > (hints.batch or items)
        if has_tokens_as_items or (not self.product.has_rows(self.first) and weights.ndim > 3):
            raise NotReproduced("each query has its own values, as in local or vector attention")
        weights = weights.expand(*leading.shape, -1, -1)
        given = Attention(weights=leading.to_array(weights), v=leading.to_array(values))
        return self.softmax.explain(given, leading)

    def mixes_streams(self, ids_shape: tuple[int, ...]) -> bool:
        """Whether each token of a batch of texts mixes its own residual streams, and no other tokens."""
        if self.softmax.scores or len(ids_shape) != 2 or ids_shape[1] == 1:
            return False
        matrices = self.product.matrices(self.first)
        if matrices is None:
            return False
        shape = matrices[0].shape
        return shape[:-2] == ids_shape and shape[-1] != ids_shape[1]

    def _arranged(self, places: Places) -> Places | None:
        """The values' places, with the axes that `attention` gives the values."""
        a, b = self.product.factors
        indices = places.indices.reshape((a if self.first else b).shape)
        factors = (indices, b) if self.first else (a, indices)
        matrices = replace(self.product, factors=factors).matrices(self.first)
        return replace(places, indices=matrices[1].mT) if matrices else None


class Tracker:
    """Follows scores to a softmax, and its result to the values."""

    def __init__(self) -> None:
        self._scores: ByTensor[Scores] = by_tensor()
        # The outputs of linear layers, and whether they are only the largest, as in a router.
        self._logits: ByTensor[bool] = by_tensor()
        self._weights: ByTensor[Softmax] = by_tensor()
        # What any function, such as `topk` or `tril`, has made of weights.
        self._edited: ByTensor[Softmax] = by_tensor()
        # For weights times something, which a sum would make a product.
        self._factors: ByTensor[tuple[Softmax, tuple[Tensor, Tensor]]] = by_tensor()
        self.softmaxes: list[Softmax] = []

    def follow(
        self,
        path: str,
        name: str,
        func: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        result: Tensor,
    ) -> Mixing | None:
        """Takes each call of the pass, and returns those in which weights meet values."""
        inputs = list(tensors_in((args, kwargs)))
        factors = [*args, *(kwargs[it] for it in _FACTOR_KEYWORDS if it in kwargs)]
        product = product_of(name, factors)
        if name in ("softmax", "special_softmax"):
            scores = self._scores.get(inputs[0])
            dim = args[1] if len(args) > 1 else kwargs.get("dim")
            is_last = dim in (-1, result.ndim - 1)
            weights = result if scores and result.ndim >= 3 and is_last else None
            is_over_logits = is_last and inputs[0] in self._logits
            self.softmaxes.append(Softmax(path, scores, weights, result.shape, is_over_logits))
            is_router = self._logits.get(inputs[0], False)
            if not is_router:
                self._weights[result] = self.softmaxes[-1]
        elif name == "sum" and inputs[0] in self._factors:
            softmax, pair = self._factors[inputs[0]]
            product = summed_product(pair, args, kwargs)
            if product:
                return self._mixing(softmax, product, 0, pair[1])
        elif product:
            for first, factor in enumerate(product.factors):
                if source := self._softmax_of(factor):
                    return self._mixing(source, product, first, product.factors[1 - first])
            self._begin_scores(name, product, factors, kwargs, result)
        elif name.strip("_") in _PASSING:
            self._pass_scores(func, args, kwargs, inputs, result)
            self._pass_weights(name.strip("_"), inputs, result)
        elif name in _LEARNED and inputs[0] in self._weights:
            self._weights[inputs[0]].weights = None
        if name == "linear" or (name == "topk" and inputs[0] in self._logits):
            self._logits[result] = name == "topk"
        if product is None:
            self._pass_edited(name, inputs, result)
        return None

    def _begin_scores(
        self,
        name: str,
        product: Product,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        result: Tensor,
    ) -> None:
        if any(map(_is_parameter, product.factors)):
            return
        scores = Scores(product, result.shape)
        if name == "baddbmm":
            alpha, beta = kwargs.get("alpha", 1), kwargs.get("beta", 1)
            scores = replace(scores, steps=(lambda x: alpha * x + (beta and beta * args[0]),))
        self._scores[result] = scores

    def _pass_scores(
        self,
        func: Callable[..., Any],
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        inputs: Sequence[Tensor],
        result: Tensor,
    ) -> None:
        tracked = next((x for x in inputs if x in self._scores), None)
        if tracked is None:
            return
        # The step must not hold the tracked tensor, or that would never be freed.
        is_tracked = [it is tracked for it in args]
        others = [None if it is tracked else it for it in args]

        def step(scores: Tensor) -> Tensor:
            # Copies, since the function may write to its first argument.
            given = [it.clone() if isinstance(it, Tensor) else it for it in others]
            changed = func(
                *(scores if it else x for it, x in zip(is_tracked, given, strict=True)), **kwargs
            )
            return scores if changed is None else changed

        scores = self._scores[tracked].then(step) if any(is_tracked) else None
        if scores is None:
            self._scores.pop(result, None)
        else:
            self._scores[result] = scores

    def _pass_weights(self, name: str, inputs: Sequence[Tensor], result: Tensor) -> None:
        # `x.to(weights)` and its like take only a type from the weights.
        candidates = inputs[:1] if name in ("to", "type_as") else inputs
        weights = next((x for x in candidates if x in self._weights), None)
        if weights is None:
            return
        if name in _MULTIPLYING and len(inputs) == 2 and result is not weights:
            other = inputs[1] if inputs[0] is weights else inputs[0]
            self._factors[result] = (self._weights[weights], (weights, other))
        if result.numel() <= weights.numel():
            self._weights[result] = self._weights[weights]

    def _pass_edited(self, name: str, inputs: Sequence[Tensor], result: Tensor) -> None:
        """Only for a softmax that looks like attention. A router among experts edits its own too."""
        if name.startswith("new_") or name.endswith("_like"):
            return
        for x in inputs:
            softmax = self._weights.get(x) or self._edited.get(x)
            if softmax and softmax.weights is not None and result.numel() <= softmax.shape.numel():
                self._edited[result] = softmax

    def _softmax_of(self, factor: Tensor) -> Softmax | None:
        """Edited weights count if all are there. A mean of them is only a statistic."""
        edited = self._edited.get(factor)
        is_whole = edited and factor.numel() == edited.shape.numel()
        is_edited = is_whole and factor.layout == torch.strided and factor.min() >= 0
        return self._weights.get(factor) or (edited if is_edited else None)

    @staticmethod
    def _mixing(softmax: Softmax, product: Product, first: int, values: Tensor) -> Mixing | None:
        softmax.weights = None
        # Features that a softmax has merely gated have either sign.
        if softmax.is_used or _is_parameter(values) or bool((product.factors[first] < 0).any()):
            return None
        softmax.is_used = True
        return Mixing(softmax, product, first, values)


def _is_parameter(x: Tensor) -> bool:
    return isinstance(x, nn.Parameter) or isinstance(x._base, nn.Parameter)
