"""Reads a figure's arrays back, by the rules of docs/arrays.md."""

import base64
import io
import re

import numpy as np

import point_attention as pa


def carried(seen, **options):
    page = pa.show(seen, **options).to_html()
    data = re.search(r'<script type="text/plain">([^<]*)', page).group(1)
    return dict(np.load(io.BytesIO(base64.b64decode(data))))


def matrices(arrays, name, heads):
    array = arrays[name].astype(float) * arrays.get(f"{name}_scale", 1)
    return array.repeat(heads // array.shape[1], axis=1)


def weights_in(arrays):
    """layers × heads × queries × keys"""
    if "weights" in arrays:
        return arrays["weights"].astype(float)
    q, k = (matrices(arrays, name, arrays["q"].shape[1]) for name in "qk")
    scores = arrays["scale"] * q @ k.swapaxes(2, 3) + arrays.get("bias", 0)
    visible = np.tri(k.shape[2], dtype=bool) if "is_causal" in arrays else arrays.get("mask", True)
    scores = np.where(visible, scores, -np.inf)
    with np.errstate(invalid="ignore"):
        weights = np.exp(scores - scores.max(-1, keepdims=True))
        return np.nan_to_num(weights / weights.sum(-1, keepdims=True))


def assert_shows(seen, expected, tolerance=1e-5, **options):
    """`expected` has each layer's weights, as heads × queries × keys."""
    arrays = carried(seen, **options)
    expected = np.stack([it.detach().double().numpy() for it in expected])
    np.testing.assert_allclose(weights_in(arrays), expected, atol=tolerance, strict=True)
    return arrays
