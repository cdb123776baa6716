"""From keyword arguments to the element's attributes."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, get_args, get_origin

import numpy as np

from ._arrays import ArrayLike, Arrays
from ._shapes import Shapes


# fmt: off
class Settings(TypedDict, total=False):
    """The figure's settings, as keywords of `show`. `None` leaves the default."""

    # Generated settings: edit src/settings/table.rs, then run `make generate`.
    scene: Literal["chair", "table", "few", "crowd", "three", "travel", "room", "sentence", "file"] | None
    src: str | None
    item: int | None
    up: Literal["z", "y", "x", "-z", "-y", "-x"] | None
    room: int | None
    chairs: int | None
    seat: Literal["auto"] | int | None
    sentence: str | None
    order: Literal["none", "causal", "distance", "sinusoid"] | None
    model: Literal["none", "alone", "mean", "max", "attention", "induced"] | None
    rivals: str | Sequence[Literal["alone", "mean", "max", "attention", "induced"]] | None
    seed: int | None
    trained: int | None
    ahead: str | None
    layer: int | None
    head: Literal["mean"] | int | None
    rank: Literal["pair", "previous", "next", "same", "spread"] | None
    direction: Literal["row", "column"] | None
    hide: Literal["none", "special", "first"] | None
    rule: Literal["height", "nearby", "mirror", "random"] | None
    score: Literal["dot", "distance"] | None
    weighting: Literal["softmax", "softplus", "signed"] | None
    wq: str | ArrayLike | None
    wk: str | ArrayLike | None
    wv: str | ArrayLike | None
    scores: str | ArrayLike | None
    values: str | ArrayLike | None
    query: str | int | None
    other: str | int | None
    probe: str | ArrayLike | None
    arrow: str | ArrayLike | None
    temperature: float | Literal["inf"] | None
    shuffle: int | None
    extra: Literal["none", "position", "causal", "nearest"] | None
    forget: Literal["nothing", "values", "extra"] | None
    turn: float | None
    summary: Literal["attention", "max", "mean", "constant"] | None
    heads: str | Sequence[Literal["height", "nearby", "mirror", "random"]] | None
    dk: int | None
    step: Literal["all", "features", "queries", "keys", "values", "scores", "weights", "output"] | None
    yaw: float | None
    pitch: float | None
    panels: str | Sequence[Literal["cloud", "heatmap", "row", "output", "compare", "outputs", "steps", "hand", "shuffle", "pool", "pair", "heads", "variance", "scaling", "links", "text", "image", "ranking", "overview", "predictions", "race", "curves", "block", "inducing", "positions", "cost", "plane"]] | None
    controls: str | Sequence[Literal["query", "temperature", "scene", "rule", "points", "up", "file", "item", "other", "summary", "score", "weighting", "shuffle", "extra", "forget", "turn", "probe", "heads", "dk", "layer", "head", "direction", "hide", "share", "train", "model", "rivals", "seed", "room", "chairs", "sentence", "order", "seat", "lang", "theme"]] | None
    lang: Literal["auto", "zh-TW", "en"] | None
    theme: Literal["auto", "light", "dark"] | None
    # End of generated settings.
# fmt: on


NAMES = [*Settings.__annotations__, "points"]
_ARRAY_NAMES = ["weights", "axes", "scale", "bias", "mask", "key_padding_mask", "names", "labels"]
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_HINTS = {
    # Its booleans mean one thing to scaled_dot_product_attention, and the other to a module.
    "attn_mask": "give it as mask, which is true where a query may consult a key, or additive",
    "tokens": "give them as names",
}


def as_attributes(settings: Mapping[str, object]) -> dict[str, str]:
    for name in settings.keys() - NAMES:
        close = difflib.get_close_matches(name, [*NAMES, *_ARRAY_NAMES], n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"they are {', '.join(NAMES)}"
        raise TypeError(f"{name!r} is neither an array nor a setting; {_HINTS.get(name, hint)}")
    attributes = {name: _text(value) for name, value in settings.items() if value is not None}
    for name, text in attributes.items():
        _check_words(name, text)
        # The figure would read the comma as a decimal mark.
        is_list = "," in text and not isinstance(settings[name], str)
        if is_list and float in get_args(Settings.__annotations__.get(name)):
            raise ValueError(f"{name} cannot be {settings[name]}; it is one number")
    temperature = attributes.get("temperature", "")
    if temperature.startswith(("-", "nan")):
        raise ValueError(f"temperature cannot be {temperature}; it is from 0 to 'inf'")
    return attributes


def check_choices(attributes: Mapping[str, str], arrays: Arrays, shapes: Shapes) -> None:
    """Refuses an item, a layer, a head or a token that the arrays do not have."""
    counts = {"item": shapes.count("batch"), "layer": shapes.count("layer")}
    counts |= {"head": shapes.count("head"), "query": shapes.queries, "other": shapes.keys}
    for name, count in counts.items():
        text = attributes.get(name, "auto")
        numbers = list(arrays.get(f"{name}_numbers", range(1, count + 1)))
        is_keyword = text == "auto" or (name, text) == ("head", "mean")
        if is_keyword or (text.isdecimal() and int(text) in numbers):
            continue
        if name in ("query", "other") and not re.fullmatch(r"[-+]?[\d.]*\d", text):
            _check_name(name, text, arrays, shapes, item=int(attributes.get("item", 1)) - 1)
        elif numbers[-1] == count:
            raise ValueError(f"{name} cannot be {text}; it counts from 1 to {count} here")
        else:
            raise ValueError(
                f"{name} cannot be {text}; it is one of {', '.join(map(str, numbers))}"
            )


def _check_name(setting: str, word: str, arrays: Arrays, shapes: Shapes, item: int) -> None:
    if not word.strip():
        raise ValueError(f"{setting} cannot be {word!r}; give the number of a token of white space")
    is_cross = shapes.queries != shapes.keys or arrays.keys() & {"query_names", "query_points"}
    lists = ["query_names"] if setting == "query" and is_cross else ["names", "labels"]
    texts = [arrays[it].reshape(-1, arrays[it].shape[-1]) for it in lists if it in arrays]
    known = [text.strip() for it in texts for text in it[item % len(it)]]
    # The figure has names of its own for a picture's tokens and for the heights of a cloud.
    if "names" not in arrays and "labels" not in arrays:
        known += ["[CLS]"] * ("grid" in arrays) + ["low", "middle", "high"] * ("points" in arrays)
    # The figure tells the repeats of a name apart by their positions.
    counts, names = Counter(known), known[: shapes.queries if setting == "query" else shapes.keys]
    repeats = [
        it + str(at).translate(_SUBSCRIPTS) for at, it in enumerate(names, 1) if counts[it] > 1
    ]
    if word.strip().lower() not in map(str.lower, known + repeats):
        close = difflib.get_close_matches(word, list(dict.fromkeys(known)), cutoff=0.3)
        hint = f"did you mean {' or '.join(map(repr, close))}?" if close else "give its number"
        raise ValueError(f"{setting} cannot be {word!r}, since nothing has that name; {hint}")


def _check_words(name: str, text: str) -> None:
    """For the settings that take one of certain words, or a list of them."""
    match get_args(Settings.__annotations__.get(name)):
        case (one, _) if get_origin(one) is Literal:
            given, words = [text], get_args(one)
        case (_, many, _) if get_origin(many) is Sequence:
            given = text.replace(",", " ").split()
            words = (*get_args(get_args(many)[0]), "none", "auto")
        case _:
            return
    for word in given:
        if word.lower() not in map(str.lower, words):
            raise ValueError(f"{name} cannot be {word!r}; it takes {', '.join(words)}")


def _text(value: Any) -> str:
    """Lists get commas, and rows get semicolons."""
    array = np.asarray(value.tolist() if hasattr(value, "tolist") else value)
    rows = np.atleast_2d(array.astype(int) if array.dtype == bool else array).tolist()
    return ";".join(",".join(map(str, row)) for row in rows)
