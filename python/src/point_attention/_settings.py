"""From keyword arguments to the element's attributes."""

import difflib
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ._arrays import ArrayLike

Setting: TypeAlias = str | float | ArrayLike | None

# A test holds these to the figure's own table.
NAMES = [
    "scene", "src", "item", "points", "up", "room", "chairs", "seat", "model", "rivals", "seed",
    "trained", "layer", "head", "rule", "score", "weighting", "wq", "wk", "wv", "scores", "values",
    "query", "other", "probe", "arrow", "temperature", "shuffle", "extra", "forget", "turn",
    "summary", "heads", "dk", "step", "yaw", "pitch", "panels", "controls", "lang", "theme",
]  # fmt: skip


def as_attributes(settings: Mapping[str, Setting]) -> dict[str, str]:
    for name in settings.keys() - NAMES:
        close = difflib.get_close_matches(name, NAMES, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"they are {', '.join(NAMES)}"
        raise TypeError(f"{name!r} is neither an array nor a setting; {hint}")
    return {name: _text(value) for name, value in settings.items() if value is not None}


def _text(value: Any) -> str:
    """Lists get commas, and rows get semicolons."""
    array = np.asarray(value.tolist() if hasattr(value, "tolist") else value)
    rows = np.atleast_2d(array.astype(int) if array.dtype == bool else array).tolist()
    return ";".join(",".join(map(str, row)) for row in rows)
