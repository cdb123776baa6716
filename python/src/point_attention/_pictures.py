"""From a vision model's input back to the picture, and to the grid of its patches."""

import numpy as np

from ._attention import Array, Pixels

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


def picture_and_grid(pixels: Pixels, item: int, keys: int) -> dict[str, Array]:
    """Empty if no grid of patches accounts for the keys."""
    height, width = pixels.values.shape[2:]
    # A model without convolutions cuts square patches.
    sides = [it for it in range(1, min(height, width) + 1) if height % it == width % it == 0]
    grids = pixels.grids or {(height // it, width // it): (height, width) for it in sides}
    fitting = [it for it in grids if 0 <= keys - it[0] * it[1] <= min(_MAX_IN_FRONT, keys // 2)]
    if not fitting:
        return {}
    grid = max(fitting, key=lambda it: it[0] * it[1])
    height, width = grids[grid]
    picture = pixels.values[item, :, :height, :width].transpose(1, 2, 0)
    return {"image": _unnormalised(picture), "grid": np.array(grid)}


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
