"""From arrays, lists and tensors to the NPZ that the figure reads."""

import io
import json
import zipfile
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

TEXTS = ("axes", "names", "labels", "query_names", "title")
NO_WEIGHTS = (
    "give capture(model, **inputs), or else load a Hugging Face model with "
    "attn_implementation='eager', call it with output_attentions=True, and give its .attentions"
)
GENERATED = (
    "generate first, and then show capture(model, input_ids=sequences), which has every step's row. "
    "An encoder-decoder takes its inputs and decoder_input_ids=sequences"
)
_MAX_BYTES = 512 * 2**20
# A page's data is at most 64 MB, and base64 takes four bytes for three.
MAX_PACKED_BYTES = 48 * 2**20
# NumPy pads every string to the longest. Strings that would take more go as JSON.
_MAX_PADDED_BYTES = 8 * 2**20


def convert(name: str, value: Any) -> NDArray[Any]:
    """Numbers keep their precision. Strings become an array of objects."""
    plain = _plain(name, value)
    if name in TEXTS:
        texts: NDArray[Any] = np.vectorize(_text, otypes=[object])(np.asarray(plain, object))
        if name == "title" and texts.size != 1:
            raise ValueError(f"title must be one string, not {texts.size}")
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
    with zipfile.ZipFile(archive, "w") as members:
        for name, array in saved.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            # Quantised numbers hardly compress, and unpacking them would slow the page's start.
            if f"{name}_scale" not in saved:
                member.compress_type = zipfile.ZIP_DEFLATED
            with members.open(member, "w") as file:
                np.save(file, array, allow_pickle=False)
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
        if self.tell() > MAX_PACKED_BYTES and not self._is_full:
            self._is_full = True
            raise _too_large(f"{MAX_PACKED_BYTES >> 20} MB, compressed")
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
    if hasattr(value, "named_modules"):
        raise TypeError("that is a model, and not its attention; show capture(model, **inputs)")
    if hasattr(value, "detach"):
        tensor = value.detach().cpu()
        # Of PyTorch's narrow floats, NumPy has only float16.
        is_narrow = tensor.is_floating_point() and tensor.element_size() < 4
        is_half = str(getattr(tensor, "dtype", "")).endswith(".float16")
        return (tensor.float() if is_narrow and not is_half else tensor).numpy()
    if name == "weights" and isinstance(value, Mapping):
        hint = GENERATED if "sequences" in value else NO_WEIGHTS
        raise ValueError(f"weights must be an array, not a {type(value).__name__}; {hint}")
    if not isinstance(value, list | tuple):
        return value
    if name == "weights" and _is_from_generate(value):
        raise ValueError(f"these are generate's attentions, one tuple for each step; {GENERATED}")
    if name == "weights" and (len(value) == 0 or value[0] is None):
        raise ValueError(f"there are no weights; {NO_WEIGHTS}")
    return [_plain(name, item) for item in value]


def _is_from_generate(steps: Sequence[Any]) -> bool:
    layers = steps[0] if steps else None
    return isinstance(layers, tuple) and any(it is None or np.ndim(it) == 4 for it in layers[:1])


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
