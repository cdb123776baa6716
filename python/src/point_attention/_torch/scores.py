"""Recovers Q, K, the scale and the bias from the steps that led to a hand-written softmax."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from .._attention import Attention, collapsed
from .._values import MASKING
from .leading import Leading
from .products import Product

Step: TypeAlias = Callable[[Tensor], Tensor]

# No attention takes more, and each step holds on to its tensors.
_MAX_STEPS = 12
# A stand-in for q·k that is large beside any bias, so that the scale comes out precisely.
_PROBE = 1024.0


@dataclass(frozen=True)
class Scores:
    """A product of two tensors, and what has been done to it since."""

    product: Product
    shape: torch.Size
    steps: tuple[Step, ...] = ()

    def then(self, step: Step) -> "Scores | None":
        return replace(self, steps=(*self.steps, step)) if len(self.steps) < _MAX_STEPS else None

    def _replayed(self, product: float) -> Tensor:
        """What the steps would give if every q·k were this."""
        device = self.product.factors[0].device
        scores = torch.full(self.shape, product, dtype=torch.float32, device=device)
        for step in self.steps:
            scores = step(scores)
        return scores

    def readings(
        self, leading: Leading, queries: int, keys: int
    ) -> Iterator[tuple[int, Attention]]:
        """Attention with either factor as Q, and that factor's index. The caller checks them.

        If the steps only scale, add and mask, then replaying them on zeros gives the bias, and on
        a constant the scale.
        """
        bias, probed = self._replayed(0), self._replayed(_PROBE)
        gains = (probed - bias)[bias > MASKING] / _PROBE
        for first in (0, 1):
            matrices = self.product.matrices(first)
            if matrices is None or [x.shape[-2] for x in matrices] != [queries, keys]:
                continue
            outer = np.broadcast_shapes(*(x.shape[:-2] for x in matrices))
            q, k, offsets = (
                leading.to_array(x.reshape(*leading.shape, *x.shape[-2:]))
                for x in (*(x.expand(*outer, -1, -1) for x in matrices), bias.mT if first else bias)
            )
            scale, added = float(gains.median()), collapsed(offsets) if offsets.any() else None
            yield first, Attention(q=q, k=k, scale=scale, bias=added)
