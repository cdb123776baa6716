"""Checks that the arrays' shapes fit together, by the rules of src/arrays/shapes.rs.

The figure checks them too, but only once it is on a page. tests/fixtures/arrays/shapes.json holds
both to the same answers.
"""

from collections.abc import Sequence

from ._arrays import Arrays

_LEADING = ("batch", "layer", "head")
_MATRIX = ("row", "column")
# Their shapes cannot clash with the others'.
_UNCHECKED = ("axes", "title", "image", "grid", "item_numbers", "layer_numbers")
_MAX_LENGTH = 100_000
_MAX_WIDTH = 8192
_MAX_SIDE = 4096
_MAX_ENTRIES = 2**23
_MAX_HEADS = 16_384
_MAX_ITEMS = 4096


class Shapes:
    """The size of each array along batch, layer, head, row and column. Raises if they clash."""

    def __init__(self, arrays: Arrays) -> None:
        self._shapes = {
            name: array.shape for name, array in arrays.items() if name not in _UNCHECKED
        }
        self._main = _main_array(arrays)
        self._of_keys = "k" if self._main == "q" else "weights"
        self._given = _parse_axes(arrays, self._main)
        self._axes: dict[str, Sequence[str]] = {}
        # The layout of `points` depends on how many queries and keys there are.
        for name in sorted(self._shapes, key=lambda name: name.endswith("points")):
            self._axes[name] = self._axes_of(name)
        for name in self._shapes:
            self._check_matrix(name)
            for axis in _LEADING:
                self._check_broadcast(name, axis)
        self._check_picture(arrays)
        if self.count("layer") * self.count("head") > _MAX_HEADS:
            raise self._bad_shape(self._main, f"beyond the limit of {_MAX_HEADS:,} heads in all")
        if self.count("batch") > _MAX_ITEMS:
            raise self._bad_shape(self._main, f"beyond the limit of {_MAX_ITEMS:,} in a batch")

    @property
    def queries(self) -> int:
        return self._size(self._main, "row")

    @property
    def keys(self) -> int:
        return self._size("k", "row") if self._main == "q" else self._size("weights", "column")

    def count(self, axis: str) -> int:
        """How many items of the batch, layers or heads there are."""
        return self._size(self._longest(axis), axis)

    def position(self, name: str, axis: str) -> int | None:
        """Which of an array's axes this is, counted back from the last, which is -1."""
        axes = self._axes.get(name, ())
        position = axes.index(axis) - len(axes) if axis in axes else None
        return position if position and -position <= len(self._shapes[name]) else None

    def _size(self, name: str, axis: str) -> int:
        position = self.position(name, axis)
        return 1 if position is None else self._shapes[name][position]

    def _longest(self, axis: str) -> str:
        return max([self._main, "k", "v", "bias", "mask"], key=lambda name: self._size(name, axis))

    def _axes_of(self, name: str) -> Sequence[str]:
        shape = self._shapes[name]
        if 0 in shape:
            raise self._bad_shape(name, "which is empty")
        if max(shape, default=1) > _MAX_LENGTH:
            raise self._bad_shape(name, f"beyond the limit of {_MAX_LENGTH:,} along an axis")
        axes: Sequence[str] | None
        if name in ("q", "k", "v", "weights"):
            axes = self._matrix_axes(name)
            expected = f"of {len(self._given)} axes, as axes says" if self._given else "a matrix"
        elif name in ("scale", "is_causal"):
            axes, expected = (), "a single value"
        elif name in ("bias", "mask"):
            axes, expected = self._score_axes(shape), "(m, n), perhaps with heads in front"
        elif name.endswith("points"):
            axes, expected = self._point_axes(name), "(n, 2) or (n, 3), or their transpose"
        elif name == "attention_mask" and len(shape) in (3, 4):
            axes, expected = ("batch", *["head"] * (len(shape) - 3), *_MATRIX), ""
        else:
            axes, expected = ("batch", "column"), "a flat list, or one for each item of a batch"
        extra = shape[: max(len(shape) - len(axes or ()), 0)]
        if axes is None or (axes and not shape) or len(shape) > 5 or max(extra, default=1) > 1:
            raise self._bad_shape(name, f"but must be {expected}, with at most five axes")
        return axes

    def _matrix_axes(self, name: str) -> Sequence[str] | None:
        count = len(self._shapes[name])
        if not self._given:
            return self._score_axes(self._shapes[name]) if count >= 2 else None
        if count != len(self._given):
            return _MATRIX if count == 2 and name != self._main else None
        if name == "v" and self._main == "weights":
            matrix = iter(_MATRIX)
            return [axis if axis in _LEADING else next(matrix) for axis in self._given]
        return self._given

    def _score_axes(self, shape: tuple[int, ...]) -> Sequence[str]:
        if self._given:
            return [*(axis for axis in self._given if axis in _LEADING), *_MATRIX]
        main = self._shapes[self._main]
        if len(shape) == 5 and shape[0] == 1:
            return ("batch", "layer", "head", *_MATRIX)
        if len(shape) == 5 or (len(main) == 5 and min(main[:2]) > 1):
            return ("layer", "batch", "head", *_MATRIX)
        return ("layer", "head", *_MATRIX)

    def _point_axes(self, name: str) -> Sequence[str] | None:
        count = self.keys if name == "points" else self.queries
        rows, columns = (0, 0, *self._shapes[name])[-2:]
        is_transposed = rows in (2, 3) and columns == count
        if rows and columns in (2, 3) and (rows == count or not is_transposed):
            return ("batch", "row", "column")
        return ("batch", "column", "row") if is_transposed else None

    def _check_matrix(self, name: str) -> None:
        m, n = self.queries, self.keys
        rows, columns = self._size(name, "row"), self._size(name, "column")
        length = rows if name == "v" or name.endswith("points") else columns
        if name == "k" and columns != self._size("q", "column"):
            raise self._mismatch(name, "q", "queries and keys must have one width")
        is_per_key = name in ("v", "points", "names", "labels") or name.endswith("_mask")
        if is_per_key and length != n:
            raise self._mismatch(name, self._of_keys, f"give {n}, one for each key")
        if name in ("query_points", "query_names") and length != m:
            raise self._mismatch(name, self._main, f"give {m}, one for each query")
        if name in ("bias", "mask", "attention_mask") and (
            columns not in (1, n) or rows not in (1, m)
        ):
            raise self._mismatch(name, self._of_keys, f"it must end in ({m}, {n}), or be ({n},)")
        if name in ("q", "k", "v") and (columns > _MAX_WIDTH or rows * columns > _MAX_ENTRIES):
            limits = f"{_MAX_WIDTH:,} components a token, or of {_MAX_ENTRIES:,} numbers a head"
            raise self._bad_shape(name, f"beyond the limit of {limits}")

    def _check_picture(self, arrays: Arrays) -> None:
        grid, image = arrays.get("grid"), arrays.get("image")
        if grid is None and image is not None:
            raise ValueError("image needs grid, the rows and the columns of its patches")
        if grid is not None and not (
            grid.size == 2 and grid.min() >= 1 and not (grid % 1).any() and grid.prod() <= self.keys
        ):
            rule = f"the rows and the columns of at most {self.keys} patches, one for each key"
            raise ValueError(f"grid cannot be {grid.tolist()}; it is {rule}")
        if image is not None:
            shape = (1, 1, *image.shape)[-4:]
            has_channels = 2 <= image.ndim <= 4 and {shape[1], shape[3]} & {1, 3, 4}
            if (
                not has_channels
                or shape[0] not in (1, self.count("batch"))
                or max(shape) > _MAX_SIDE
            ):
                rule = f"(height, width, 3) or (3, height, width), with sides up to {_MAX_SIDE:,}"
                raise ValueError(f"image has the shape {image.shape}, but must be {rule}")

    def _check_broadcast(self, name: str, axis: str) -> None:
        size, total = self._size(name, axis), self.count(axis)
        is_grouped = axis == "head" and name in ("k", "v")
        if size not in (1, total) and not (is_grouped and total % size == 0):
            rule = (
                f"its {axis} axis is {size}, and must {'divide' if is_grouped else 'match'} {total}"
            )
            raise self._mismatch(name, self._longest(axis), rule)

    def _bad_shape(self, name: str, clause: str) -> ValueError:
        return ValueError(f"{name} has the shape {self._shapes[name]}, {clause}")

    def _mismatch(self, name: str, other: str, rule: str) -> ValueError:
        error = f"the shape {self._shapes[name]} of {name} does not fit the shape "
        error += f"{self._shapes[other]} of {other}: {rule}"
        count = len(self._shapes[self._main])
        if not self._given and count > 2:
            words = {axis: word for word, axis in _words(self._main).items()}
            reading = " ".join(words[axis] for axis in self._axes[self._main][-count:])
            error += f". {self._main} was read as axes={reading!r}; if that is wrong, give axes"
        return ValueError(error)


def _main_array(arrays: Arrays) -> str:
    present = [name for name in ("q", "k", "weights") if name in arrays]
    if present not in (["q", "k"], ["weights"]):
        raise ValueError(f"give q and k, or else weights, but there are: {', '.join(arrays)}")
    return present[0]


def _words(main: str) -> dict[str, str]:
    """The axis that each word of `axes` stands for."""
    row, column = ("token", "dim") if main == "q" else ("query", "key")
    return {row: "row", column: "column"} | {axis: axis for axis in _LEADING}


def _parse_axes(arrays: Arrays, main: str) -> list[str]:
    if "axes" not in arrays:
        return []
    text, words = " ".join(arrays["axes"].flat), _words(main)
    axes = [words.get(word, "") for word in text.replace(",", " ").split(" ") if word]
    if "" in axes or len(set(axes)) < len(axes) or not set(_MATRIX) <= set(axes):
        row, column, *others = words
        raise ValueError(
            f"axes cannot be {text!r}; here it needs the words {row} and {column}, "
            f"and may have {', '.join(others)}, each once"
        )
    return axes
