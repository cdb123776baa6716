"""From a capture to a figure's arrays: one stack, one item of its batch, and some layers."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from ._arrays import MAX_PACKED_BYTES, Arrays, convert, pack
from ._attention import Array, Attention, Tokens, collapsed
from ._capture import Capture
from ._parts import alike, arrays_of
from ._pictures import picture_and_grid
from ._rounding import EXACT_BYTES, rounded
from ._stacks import Stack
from ._tokens import Tokenizer, token_names
from ._values import MASKING

# The user's own arrays that may go with a capture, and how many axes each has without a batch.
_DESCRIPTIVE = {"points": 2, "names": 1, "labels": 1, "query_points": 2, "query_names": 1}
_DESCRIPTIVE |= {"image": 3, "grid": 1, "title": 0}


class Selection:
    def __init__(
        self,
        seen: Capture,
        stack: int | None,
        item: object,
        layers: int | Iterable[int] | None,
        tokenizer: Tokenizer | None,
    ) -> None:
        self._seen, self._tokenizer = seen, tokenizer
        numbers = range(1, len(seen._stacks) + 1)
        self._stack = seen._stacks[_chosen("stack", stack, numbers, f":\n{seen!r}") - 1]
        self._item = _chosen("item", item, range(1, self._stack.shape[0] + 1)) - 1
        known = list(self._stack.layers)
        wanted = known if layers is None else layers if isinstance(layers, Iterable) else [layers]
        self._numbers = sorted({_chosen("layers", it, known) for it in wanted})
        if not self._numbers:
            raise ValueError("layers is empty")
        if tokenizer is not None and not hasattr(tokenizer, "decode"):
            raise TypeError(f"tokenizer must be a tokenizer, not a {type(tokenizer).__name__}")
        if tokenizer is not None and not any(it.query_tokens for it in seen._stacks):
            raise ValueError("the model looked up no token ids for a tokenizer; give names instead")
        self._queries = self._kept(self._stack.query_tokens, self._stack.shape[2])
        self._keys = self._kept(self._stack.key_tokens, self._stack.shape[3])
        self._layers = alike([self._cut(self._stack.layers[it]) for it in self._numbers])

    def arrays(self, given: Arrays) -> dict[str, Array]:
        """With the user's own, cut to match."""
        for name in given.keys() - _DESCRIPTIVE.keys():
            raise TypeError(f"{name} does not go with a capture, which has the model's own")
        arrays: dict[str, Any] = {
            name: np.concatenate(parts) for name, parts in arrays_of(self._layers).items()
        }
        is_given = "weights" in arrays
        arrays["axes"] = "layer head query key" if is_given else "layer head token dim"
        if not is_given:
            arrays["scale"] = self._layers[0].scale
        arrays |= {name: _ungrouped(arrays[name]) for name in arrays.keys() & {"k", "v"}}
        if "bias" in arrays:
            arrays |= _mask_and_bias(arrays.pop("bias"), len(self._queries), len(self._keys))
        arrays |= self._names("names")
        if self._stack.picture and not given.keys() & {"grid", "points"}:
            arrays |= picture_and_grid(self._stack.picture, self._item, self._stack.shape)
        if self._stack.is_cross:
            # Names of their own also tell the figure that the queries are not the keys.
            arrays["query_names"] = [str(it + 1) for it in self._queries]
            arrays |= self._names("query_names")
        arrays["title"] = self._seen._title(self._stack)
        arrays["item_numbers"] = [self._item + 1]
        if list(self._stack.layers) != [1]:
            arrays["layer_numbers"] = self._numbers
        arrays |= {name: self._own(name, array) for name, array in given.items()}
        return {name: convert(name, array) for name, array in arrays.items()}

    def pack(self, arrays: Arrays) -> bytes:
        """Rounds the arrays if they are large."""
        matrices = [arrays[name] for name in arrays.keys() & {"q", "k", "v", "weights"}]
        count = len(self._numbers)
        fitting = count * MAX_PACKED_BYTES // int(2.1 * sum(it.size for it in matrices))
        if fitting < count:
            raise self._too_large(fitting)
        if sum(it.nbytes for it in matrices) > EXACT_BYTES:
            arrays = rounded(dict(arrays), self._layers)
        try:
            return pack(arrays)
        except ValueError:
            raise self._too_large(count // 2) from None

    def _too_large(self, fitting: int) -> ValueError:
        limit = f"more than the {MAX_PACKED_BYTES >> 20} MB that a figure can carry"
        if fitting == 0:
            return ValueError(f"even one layer takes {limit}; capture a shorter input")
        spread = np.linspace(len(self._numbers) - 1, 0, min(fitting, 4)).round().astype(int)
        example = sorted(self._numbers[it] for it in spread)
        return ValueError(
            f"these {len(self._numbers)} layers take {limit}; "
            f"choose up to {fitting}, as in layers={example}"
        )

    def _ids(self, tokens: Tokens | None, count: int) -> Array | None:
        """The item's `count` ids, whichever axis has the batch."""
        if tokens is None or self._tokenizer is None:
            return None
        ids, items = tokens.ids.reshape(-1, tokens.ids.shape[-1]), self._stack.shape[0]
        if ids.shape == (count, items) and count == items > 1 and self._stack.is_tokens_first:
            raise ValueError(
                f"the ids have the shape {ids.shape}, so either axis could be the batch; "
                "give names in place of the tokenizer, or capture a batch of another size"
            )
        fitting = [it for it in (ids, ids.T) if it.shape == (items, count)]
        return np.asarray(fitting[0][self._item]) if fitting else None

    def _kept(self, tokens: Tokens | None, count: int) -> Array:
        """All but the padding: the pad tokens that no other token can attend to in any stack.

        No token attends to a causal text's final EOS either, and that may be the pad token too.
        It differs in following the text, and in not being masked.
        """
        ids = self._ids(tokens, count)
        if ids is None:
            return np.arange(count)
        pad_id = getattr(self._tokenizer, "pad_token_id", None)
        is_padding = np.full(count, True) if pad_id is None else ids == pad_id
        stacks = [it for it in self._seen._stacks if it.key_tokens is tokens]
        stacks = [it for it in stacks if it.shape[::3] == (self._stack.shape[0], count)]
        sees_itself = np.full(count, False)
        for stack in stacks:
            is_open = self._is_open(stack)
            query_ids = self._ids(stack.query_tokens, stack.shape[2])
            is_padding &= ~is_open[slice(None) if query_ids is None else query_ids != pad_id].any(0)
            if not stack.is_cross:
                sees_itself |= is_open.diagonal()
        if pad_id is not None and pad_id == getattr(self._tokenizer, "eos_token_id", None):
            is_final_eos = ~is_padding[:-1] & sees_itself[1:]
            is_padding[1:] &= ~is_final_eos
        return np.flatnonzero(~is_padding) if stacks and not is_padding.all() else np.arange(count)

    def _is_open(self, stack: Stack) -> Array:
        """For each query and key, whether any head lets the one attend to the other."""
        is_open = np.full(stack.shape[2:], False)
        for layer in stack.layers.values():
            if layer.weights is not None:
                is_open |= (layer.weights[self._item] > 0).any(axis=0)
            elif layer.bias is not None:
                is_open |= (layer.bias[self._item % len(layer.bias)] > MASKING).any(axis=0)
            else:
                return np.full(stack.shape[2:], True)
        return is_open

    def _cut(self, layer: Attention) -> Attention:
        def cut(array: Array | None, rows: Array, columns: Array | None = None) -> Array | None:
            if array is None:
                return None
            array = array[[self._item % len(array)]]
            array = array if array.shape[2] == 1 else array[:, :, rows]
            return array if columns is None or array.shape[3] == 1 else array[..., columns]

        queries, keys = self._queries, self._keys
        return replace(
            layer,
            q=cut(layer.q, queries),
            k=cut(layer.k, keys),
            v=cut(layer.v, keys),
            weights=cut(layer.weights, queries, keys),
            bias=cut(layer.bias, queries, keys),
        )

    def _names(self, name: str) -> dict[str, list[str]]:
        stack = self._stack
        if name == "names":
            ids, kept = self._ids(stack.key_tokens, stack.shape[3]), self._keys
        else:
            ids, kept = self._ids(stack.query_tokens, stack.shape[2]), self._queries
        if ids is None or self._tokenizer is None:
            return {}
        return {name: token_names(self._tokenizer, ids[kept].tolist())}

    def _own(self, name: str, array: Array) -> Array:
        if array.ndim > _DESCRIPTIVE[name] and len(array) in (1, self._stack.shape[0]):
            array = array[self._item % len(array)]
        if name in ("image", "grid"):
            return array
        axis, kept = (2, self._queries) if name.startswith("query") else (3, self._keys)
        count = self._stack.shape[axis]
        if array.shape[:1] == (count,):
            return np.asarray(array[kept])
        # Points may come transposed.
        return array[:, kept] if array.shape[1:] == (count,) else array


def _chosen(name: str, number: object, known: Iterable[int], listing: str = " here") -> int:
    numbers = list(known)
    if number is None:
        return numbers[0]
    if not isinstance(number, Integral) or number not in numbers:
        has_gaps = numbers[-1] != len(numbers)
        allowed = f"is one of {numbers}" if has_gaps else f"counts from 1 to {numbers[-1]}"
        raise ValueError(f"{name} cannot be {number}; it {allowed}{listing}")
    return int(number)


def _ungrouped(array: Array) -> Array:
    """Undoes the copies that a model makes for query heads which share a head of K and V."""
    heads = array.shape[1]
    for group in (it for it in range(heads, 1, -1) if heads % it == 0):
        if all((layer[::group].repeat(group, axis=0) == layer).all() for layer in array):
            return array[:, ::group]
    return array


def _mask_and_bias(bias: Array, queries: int, keys: int) -> dict[str, Any]:
    is_open = bias > MASKING
    arrays: dict[str, Any] = {}
    if (bias[is_open] != 0).any():
        arrays["bias"] = collapsed(np.where(is_open, bias, -np.inf))
    elif queries == keys > 1 and (is_open == np.tri(keys, dtype=bool)).all():
        arrays["is_causal"] = True
    elif not is_open.all():
        arrays["mask"] = collapsed(is_open)
    return arrays
