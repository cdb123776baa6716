"""From arrays, lists and tensors to the NPZ that the figure reads."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


ArrayLike: TypeAlias = _HasArray | Sequence[Any]

_TEXTS = ("names", "labels", "query_names")
# The figure reads 64 MB, and base64 takes four bytes for three.
_MAX_BYTES = 48 * 2**20


def pack(arrays: Mapping[str, ArrayLike]) -> bytes:
    archive = io.BytesIO()
    converted: dict[str, Any] = {name: _convert(name, array) for name, array in arrays.items()}
    np.savez_compressed(archive, **converted)
    if archive.tell() > _MAX_BYTES:
        raise ValueError(
            f"the arrays take {archive.tell() >> 20} MB, more than the limit of "
            f"{_MAX_BYTES >> 20} MB; show fewer layers or tokens"
        )
    return archive.getvalue()


def _convert(name: str, value: Any) -> NDArray[Any]:
    plain = _plain(name, value)
    try:
        array = np.asarray(plain)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: its rows differ in length") from error
    if name in _TEXTS:
        return array.astype(str)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a regular array of real numbers, not of {array.dtype}")
    # The figure drops a batch of one by itself.
    if array.ndim == 5 and 1 not in array.shape[:2]:
        raise ValueError(
            f"{name} has the shape {array.shape}, which holds a batch; show one of it, "
            f"such as [layer[0] for layer in {name}]"
        )
    return array


def _plain(name: str, value: Any) -> Any:
    """Replaces PyTorch tensors, at any depth, without importing PyTorch."""
    if hasattr(value, "detach"):
        tensor = value.detach().cpu()
        # NumPy has no bfloat16.
        is_narrow = tensor.is_floating_point() and tensor.element_size() < 4
        return (tensor.float() if is_narrow else tensor).numpy()
    if not isinstance(value, list | tuple):
        return value
    if name == "weights" and (len(value) == 0 or value[0] is None):
        raise ValueError(
            "there are no weights; load a Hugging Face model with attn_implementation='eager', "
            "and call it with output_attentions=True"
        )
    return [_plain(name, item) for item in value]
