"""The ways to multiply two tensors and sum over an axis, each restated as a matrix product."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

MATMULS = ("matmul", "__matmul__", "bmm", "mm")


@dataclass(frozen=True)
class Product:
    """Two factors, and a label for each of their axes and the result's, as `einsum` has them."""

    factors: tuple[Tensor, Tensor]
    labels: tuple[Sequence[object], Sequence[object]]
    result: Sequence[object]

    def matrices(self, first: int) -> tuple[Tensor, Tensor] | None:
        """The factor `first` as (..., rows, inner), and the other as (..., columns, inner).

        `None` unless just one axis is summed over, and the other factor has at most one of its own.
        """
        a, b = self.factors[first], self.factors[1 - first]
        of_a, of_b = self.labels[first], self.labels[1 - first]
        inner = [it for it in of_a if it not in self.result]
        rows = [it for it in of_a if it not in of_b][-1:]
        columns = [it for it in of_b if it not in of_a][-1:]
        leading = [it for it in self.result if it not in rows + columns]
        if len(inner) != 1 or inner != [it for it in of_b if it not in self.result]:
            return None
        return (
            _arranged(a, of_a, [*leading, *(rows or [None]), *inner]),
            _arranged(b, of_b, [*leading, *(columns or [None]), *inner]),
        )

    def has_rows(self, first: int) -> bool:
        """Whether that factor has an axis which the other lacks."""
        return any(it not in self.labels[1 - first] for it in self.labels[first])


def _arranged(x: Tensor, labels: Sequence[Any], order: Sequence[Any]) -> Tensor:
    """With these axes in this order. One that it lacks has size 1."""
    x = x.permute([labels.index(it) for it in order if it in labels])
    return x[tuple(slice(None) if it in labels else None for it in order)]


def product_of(name: str, args: Sequence[Any]) -> Product | None:
    """For `matmul` and its kin, and for `einsum` of two tensors."""
    if name == "einsum" and isinstance(args[0], str):
        factors = args[1] if len(args) == 2 and not isinstance(args[1], Tensor) else args[1:]
        return _einsum(args[0], *factors) if len(factors) == 2 else None
    factors = args[1:3] if name == "baddbmm" else args[:2] if name in MATMULS else ()
    if len(factors) == 2 and min(x.ndim for x in factors) >= 2:
        return _einsum("...ij,...jk->...ik", *factors)
    return None


def _einsum(equation: str, a: Tensor, b: Tensor) -> Product:
    def labels(term: str, ndim: int) -> list[object]:
        before, dots, after = term.partition("...")
        return [*before, *range(len(before + after) - ndim if dots else 0, 0), *after]

    inputs, arrow, output = equation.replace(" ", "").partition("->")
    if not arrow:
        lone = sorted(it for it in inputs if it.isalpha() and inputs.count(it) == 1)
        output = "..." * ("..." in inputs) + "".join(lone)
    of_a, of_b = (labels(term, x.ndim) for term, x in zip(inputs.split(","), (a, b), strict=True))
    broadcast = {it for it in of_a + of_b if isinstance(it, int)}
    ndim = len(output.replace("...", "")) + len(broadcast)
    return Product((a, b), (of_a, of_b), labels(output, ndim))


def summed_product(
    factors: tuple[Tensor, Tensor], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Product | None:
    """For `(a * b).sum(dim)`, from the arguments of `sum`."""
    dim, ndim = args[1] if len(args) > 1 else kwargs.get("dim", kwargs.get("axis")), args[0].ndim
    if not isinstance(dim, int):
        return None
    # An axis along which a factor is broadcast is not that factor's.
    a, b = (x[(None,) * (ndim - x.ndim)] for x in factors)
    of_a, of_b = (
        [axis for axis in range(ndim) if x.shape[axis] == args[0].shape[axis]] for x in (a, b)
    )
    a, b = a.reshape([a.shape[it] for it in of_a]), b.reshape([b.shape[it] for it in of_b])
    return Product((a, b), (of_a, of_b), [axis for axis in range(ndim) if axis != dim % ndim])
