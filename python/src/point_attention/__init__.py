"""Show any attention as a live figure: ``show(q=q, k=k, v=v, names=tokens)``."""

from typing import TYPE_CHECKING

from ._arrays import ArrayLike, pack
from ._figure import Figure
from ._settings import Settings, as_attributes

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Figure", "show"]


def show(
    attentions: ArrayLike | None = None,
    *,
    q: ArrayLike | None = None,
    k: ArrayLike | None = None,
    v: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    mask: ArrayLike | None = None,
    points: ArrayLike | int | None = None,
    names: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    query_names: ArrayLike | None = None,
    query_points: ArrayLike | None = None,
    **settings: "Unpack[Settings]",
) -> Figure:
    """Make a figure of ``q`` and ``k``, or of ``weights``. The numbers are used as given.

    Args:
        attentions: The same as ``weights``, so that a Hugging Face model's tuple goes in as it is.
        q: (m, d_k). This and the next three may have heads, or layers and heads, in front.
        k: (n, d_k).
        v: (n, d_v).
        weights: (m, n), after the softmax, in place of ``q`` and ``k``.
        mask: (m, n), true where a query may consult a key.
        points: (n, 2) or (n, 3), only for drawing. For a built-in shape, how many points it has.
        names: What each key is called.
        labels: Each key's part.
        query_names: With this, ``query_points`` or m != n, it is cross-attention.
        query_points: (m, 2) or (m, 3).
        **settings: Any of the figure's, such as ``temperature=0.5``. ``layer``, ``head`` and
            ``query`` count from 1.

    Raises:
        TypeError: For a keyword that is neither an array nor a setting.
        ValueError: For what is no array at all. The figure itself reports arrays that do not fit.
    """
    if attentions is not None and weights is not None:
        raise TypeError("give the attentions or the weights, not both")
    given: dict[str, object] = dict(settings)
    if isinstance(points, int):
        given["points"], points = points, None
    arrays = {
        "q": q,
        "k": k,
        "v": v,
        "weights": attentions if weights is None else weights,
        "mask": mask,
        "points": points,
        "names": names,
        "labels": labels,
        "query_names": query_names,
        "query_points": query_points,
    }
    present = {name: array for name, array in arrays.items() if array is not None}
    return Figure(as_attributes(given), pack(present) if present else None)
