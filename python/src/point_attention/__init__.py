"""Show any attention as a live figure: ``show(capture(model, **inputs), tokenizer=tokenizer)``."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from types import EllipsisType
from typing import TYPE_CHECKING

from ._arrays import NO_WEIGHTS, ArrayLike, convert, pack
from ._capture import Capture, capture
from ._figure import Figure
from ._selection import Selection
from ._settings import Settings, as_attributes, check_choices
from ._shapes import Shapes
from ._tokens import Tokenizer
from ._values import check_cloud, check_values

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Capture", "Figure", "capture", "show"]


def show(
    attentions: Capture | ArrayLike | EllipsisType | None = ...,
    *,
    tokenizer: Tokenizer | None = None,
    stack: int | None = None,
    layers: int | Iterable[int] | None = None,
    q: ArrayLike | EllipsisType | None = ...,
    k: ArrayLike | EllipsisType | None = ...,
    weights: ArrayLike | EllipsisType | None = ...,
    v: ArrayLike | None = None,
    axes: str | Sequence[str] | None = None,
    scale: float | None = None,
    bias: ArrayLike | None = None,
    mask: ArrayLike | None = None,
    key_padding_mask: ArrayLike | None = None,
    attention_mask: ArrayLike | None = None,
    is_causal: bool | None = None,
    points: ArrayLike | int | None = None,
    names: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    query_names: ArrayLike | None = None,
    query_points: ArrayLike | None = None,
    image: ArrayLike | None = None,
    grid: Sequence[int] | None = None,
    title: str | None = None,
    site: str | None = None,
    display: bool = True,
    **settings: "Unpack[Settings]",
) -> Figure:
    """Make a figure of a `capture`, of ``q`` and ``k``, or of ``weights``.

    Args:
        attentions: What `capture` returned, or ``weights``, such as a Hugging Face model's tuple.
        tokenizer: Names a capture's tokens, and leaves out its padding.
        stack: Which of a capture's stacks, from 1. Its ``repr`` lists them.
        layers: Which of the stack's layers, from 1. The default is all.
        q: (m, d_k). Without ``axes``, this and the next three may have heads, or layers and heads,
            in front.
        k: (n, d_k). It may have fewer heads than ``q``, if their number divides ``q``'s.
        weights: (m, n), after the softmax, in place of ``q`` and ``k``.
        v: (n, d_v).
        axes: Their axes in order, such as ``"batch token head dim"`` or ``"batch head query key"``.
        scale: In place of 1 / sqrt(d_k).
        bias: (m, n), added to the scores. It broadcasts as ``mask`` does.
        mask: (m, n) or (n,). True, or else 0 beside -inf, where a query may consult a key.
        key_padding_mask: (n,) or (batch, n). True for padding.
        attention_mask: (n,) or (batch, n). 0 for padding, as a Hugging Face tokeniser gives it.
        is_causal: Whether a query consults no later key.
        points: (n, 2) or (n, 3), only for drawing. For a built-in shape, how many points it has.
        names: What each key is called. This and the next three may have a batch in front.
        labels: Each key's part.
        query_names: With this, ``query_points`` or m != n, it is cross-attention.
        query_points: (m, 2) or (m, 3).
        image: (height, width, 3), or a PIL image. A capture has the one that the model saw.
        grid: The rows and the columns of its patches. Keys beyond those stand in front.
        title: Where the arrays came from. The figure and its exports say so.
        site: Where the lesson is published, for the links that the figure's Link button makes.
        display: Whether a notebook displays the figure at once.
        **settings: Any of the figure's, such as ``temperature=0.5``. ``item``, ``layer``, ``head``
            and ``query`` count from 1, and ``query`` may be a name.

    Raises:
        TypeError: For a keyword that is neither an array nor a setting.
        ValueError: For arrays that the figure would refuse.
    """
    selection = None
    if isinstance(attentions, Capture):
        selection = Selection(attentions, stack, settings.get("item"), layers, tokenizer)
    elif any(it is not None for it in (tokenizer, stack, layers)):
        raise TypeError("tokenizer, stack and layers go with capture(model, **inputs) alone")
    elif attentions is not ... and attentions is not None:
        if weights is not ... and weights is not None:
            raise TypeError("give the attentions or the weights, not both")
        weights = attentions
    is_missing = any(it is None for it in (attentions, q, k, weights))
    chosen: dict[str, object] = dict(settings)
    if isinstance(points, Integral):
        chosen["points"], points = points, None
    attributes = as_attributes(chosen)
    given = {
        "q": q,
        "k": k,
        "v": v,
        "weights": weights,
        "axes": _axes_of_tuple(weights) if axes is None else axes,
        "scale": scale,
        "bias": bias,
        "mask": mask,
        "key_padding_mask": key_padding_mask,
        "attention_mask": attention_mask,
        "is_causal": is_causal,
        "points": points,
        "names": names,
        "labels": labels,
        "query_names": query_names,
        "query_points": query_points,
        "image": image,
        "grid": grid,
        "title": title,
    }
    arrays = {
        name: convert(name, it) for name, it in given.items() if it is not None and it is not ...
    }
    if selection:
        arrays = selection.arrays(arrays)
    elif is_missing and not arrays.keys() & {"q", "k", "weights"}:
        raise ValueError(f"there is no attention to show, only None; {NO_WEIGHTS}")
    # Points alone are a cloud, for the figure's own rules.
    if "points" in arrays and not arrays.keys() & {"q", "k", "weights"}:
        check_cloud(arrays)
    elif arrays:
        # Given weights already include these two, and the figure says that it leaves them out.
        unused = ("scale", "bias") if "weights" in arrays else ()
        used = {name: array for name, array in arrays.items() if name not in unused}
        shapes = Shapes(used)
        check_values(used, shapes)
        check_choices(attributes, used, shapes)
    npz = selection.pack(arrays) if selection else pack(arrays) if arrays else None
    attributes |= {"data-site": site} if site else {}
    figure = Figure(attributes, npz, title=str(arrays.get("title", "Attention")))
    if display:
        figure._display_now()
    return figure


def _axes_of_tuple(weights: object) -> str | None:
    """The figure knows a Hugging Face tuple by its five axes, unless it has just one layer."""
    if isinstance(weights, tuple) and len(weights) == 1 and getattr(weights[0], "ndim", 0) == 4:
        return "layer batch head query key"
    return None
