"""From arrays, lists and tensors to the NPZ that the figure reads."""

import io
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from typing_extensions import Buffer


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


ArrayLike: TypeAlias = _HasArray | Sequence[Any]
Arrays: TypeAlias = Mapping[str, NDArray[Any]]

TEXTS = ("axes", "names", "labels", "query_names")
NO_WEIGHTS = (
    "load a Hugging Face model with attn_implementation='eager', call it with "
    "output_attentions=True, and give the result's .attentions"
)
_MAX_BYTES = 512 * 2**20
# A page's data is at most 64 MB, and base64 takes four bytes for three.
_MAX_PACKED_BYTES = 48 * 2**20
# NumPy pads every string to the longest. Strings that would take more go as JSON.
_MAX_PADDED_BYTES = 8 * 2**20


def convert(name: str, value: Any) -> NDArray[Any]:
    """Numbers keep their precision. Strings become an array of objects."""
    plain = _plain(name, value)
    if name in TEXTS:
        texts: NDArray[Any] = np.vectorize(_text, otypes=[object])(np.asarray(plain, object))
        return texts
    try:
        array = np.asarray(plain)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: {_difference(name, plain)}; pad it") from error
    if array.dtype == "V2":
        # What np.load makes of bfloat16: the upper halves of float32s.
        array = (array.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    elif array.dtype.name.startswith(("bfloat", "float8")):
        array = array.astype(np.float32)
    elif array.dtype == np.longdouble:
        array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a regular array of real numbers, not of {array.dtype}")
    return array


def pack(arrays: Arrays) -> bytes:
    saved: dict[str, Any] = {
        name: _saved_texts(array) if name in TEXTS else array for name, array in arrays.items()
    }
    if sum(array.nbytes for array in saved.values()) > _MAX_BYTES:
        raise _too_large(f"{_MAX_BYTES >> 20} MB")
    archive = _LimitedBuffer()
    np.savez_compressed(archive, **saved)
    return archive.getvalue()


def _too_large(limit: str) -> ValueError:
    return ValueError(
        f"the arrays take more than the limit of {limit}; show fewer layers or tokens, "
        "use half precision, or give q and k in place of weights"
    )


class _LimitedBuffer(io.BytesIO):
    """Stops the compression as soon as it is plain that the result will not do."""

    _is_full = False

    def write(self, data: "Buffer", /) -> int:
        # After the error, ZipFile still writes its directory as it closes.
        if self.tell() > _MAX_PACKED_BYTES and not self._is_full:
            self._is_full = True
            raise _too_large(f"{_MAX_PACKED_BYTES >> 20} MB, compressed")
        return super().write(data)


def _saved_texts(texts: NDArray[Any]) -> NDArray[Any]:
    if 4 * max(map(len, texts.flat)) * texts.size > _MAX_PADDED_BYTES:
        return np.array(json.dumps(texts.tolist()).encode())
    return texts.astype(str)


def _text(value: object) -> str:
    # A tokeniser may split a character, and its parts should still differ.
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _plain(name: str, value: Any) -> Any:
    """Replaces PyTorch tensors, at any depth, without importing PyTorch."""
    if hasattr(value, "detach"):
        tensor = value.detach().cpu()
        # Of PyTorch's narrow floats, NumPy has only float16.
        is_narrow = tensor.is_floating_point() and tensor.element_size() < 4
        is_half = str(getattr(tensor, "dtype", "")).endswith(".float16")
        return (tensor.float() if is_narrow and not is_half else tensor).numpy()
    if name == "weights" and isinstance(value, Mapping):
        raise ValueError(f"weights must be an array, not a {type(value).__name__}; {NO_WEIGHTS}")
    if not isinstance(value, list | tuple):
        return value
    if name == "weights" and (len(value) == 0 or value[0] is None):
        raise ValueError(f"there are no weights; {NO_WEIGHTS}")
    return [_plain(name, item) for item in value]


def _difference(name: str, items: Any) -> str:
    """Names the first two items of a ragged list whose shapes differ."""
    shapes: list[tuple[int, ...]] = []
    for index, item in enumerate(items):
        try:
            shapes.append(np.shape(item))
        except ValueError:
            return _difference(f"{name}[{index}]", item)
        if shapes[index] != shapes[0]:
            return f"{name}[0] has the shape {shapes[0]}, and {name}[{index}] has {shapes[index]}"
    return "its rows differ in length"
