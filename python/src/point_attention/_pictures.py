"""From a vision model's input back to the picture."""

import math
from collections.abc import Sequence

import numpy as np

from ._attention import Array, Picture

# A class token, and registers.
_MAX_IN_FRONT = 16
# The means and deviations by which pictures are usually normalised: none, ±1, ImageNet's, CLIP's.
_NORMALISATIONS = [
    ((0, 0, 0), (1, 1, 1)),
    ((0, 0, 0), (1 / 255,) * 3),
    ((0.5,) * 3, (0.5,) * 3),
    ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
    ((0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)),
]


def picture_and_grid(picture: Picture, item: int, shape: Sequence[int]) -> dict[str, Array]:
    """For weights of this shape. Empty unless their keys are all the patches, and a few more."""
    if picture.grid is None or shape[0] != len(picture.pixels):
        return {}
    if not 0 <= shape[3] - math.prod(picture.grid) <= _MAX_IN_FRONT:
        return {}
    height, width = picture.covered
    pixels = picture.pixels[item, :, :height, :width].transpose(1, 2, 0)
    return {"image": _unnormalised(pixels), "grid": np.array(picture.grid)}


def _unnormalised(picture: Array) -> Array:
    """The right normalisation gives back whole numbers from 0 to 255."""
    channels = picture.shape[2]
    tries = [255 * (picture * it[:channels] + mean[:channels]) for mean, it in _NORMALISATIONS]
    errors = [np.abs(it - it.round().clip(0, 255)).mean() for it in tries]
    in_range = [it for it in tries if it.min() > -8 and it.max() < 263 and np.ptp(it) > 32]
    if min(errors) < 0.1:
        restored = tries[int(np.argmin(errors))]
    elif in_range:
        # It was resized as floats, or rounded to half precision.
        restored = max(in_range, key=np.ptp)
    else:
        restored = 255 * (picture - picture.min()) / (np.ptp(picture) or 1)
    return np.asarray(restored.round().clip(0, 255), np.uint8)
