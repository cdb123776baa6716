"""Follows a picture through a model, for as long as it is known where each patch is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from .._attention import Origins, Picture
from .layouts import Layouts, Places

_SCRAMBLING = ("gather", "index_select", "take_along_dim", "roll", "flip", "pad", "__getitem__")


def as_used(x: Tensor, origins: Origins, layouts: Layouts) -> Origins:
    """The origins that `x` passes on to a computation.

    A picture keeps its channels first until it is rearranged. Then it has either become a list of
    patches, row by row, or it is lost.
    """
    maps = [it for it in origins if isinstance(it, Picture) and it.grid is None]
    if not maps or not layouts.is_rearranged(x):
        return origins
    places = layouts.places(x)
    if places.indices.shape == places.shape and (places.indices.flatten().diff() == 1).all():
        return origins
    return origins - set(maps) | {it for picture in maps if (it := _listed(picture, places))}


def after(
    name: str, args: Sequence[Any], origins: Origins, result: Tensor, last: Origins
) -> Origins:
    """The origins of a computation's result. `last` are those of its last tensor."""
    pictures = {it for it in origins if isinstance(it, Picture)}
    if name == "conv2d" and len(args) > 1:
        size, kernel = args[0].shape[-2:], args[1].shape[-2:]
        covered = (result.shape[-2] * kernel[0], result.shape[-1] * kernel[1])
        # A convolution that cuts the pixels into patches drops what is left over at the edges.
        if all(
            0 <= whole - part < side
            for whole, part, side in zip(size, covered, kernel, strict=True)
        ):
            cut = {it for it in pictures if it.covered == size}
            return origins - cut | {replace(it, covered=covered) for it in cut}
    # Tokens may be put in front of the patches, but not after them.
    if name in ("cat", "concat"):
        return origins - (pictures - last)
    return origins - pictures if name in _SCRAMBLING else origins


def _listed(picture: Picture, places: Places) -> Picture | None:
    """With its grid, if some axis before the last runs over all of it, row by row."""
    indices = places.indices
    for axis in range(indices.ndim - 1) if len(places.shape) == 4 else ():
        line = indices[tuple(slice(None) if it == axis else 0 for it in range(indices.ndim))]
        item, channel, ys, xs = places.along_axes(line)
        rows, columns = ys.unique(), xs.unique()
        is_listed = len(line) > 1 and not item.diff().any() and not channel.diff().any()
        if is_listed and torch.equal(torch.stack([ys, xs], 1), torch.cartesian_prod(rows, columns)):
            sides = zip((rows, columns), places.shape[2:], strict=True)
            if all(torch.equal(it * len(it), torch.arange(len(it)) * side) for it, side in sides):
                return replace(picture, grid=(len(rows), len(columns)))
    return None
