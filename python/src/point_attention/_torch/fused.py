"""PyTorch's own attention functions, which return no weights. Each is recomputed and checked.

The parameters have PyTorch's names and order, so that a call's arguments bind to them.
"""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear, pad

from .._attention import Array, Attention, collapsed
from .leading import Hints
from .tensors import additive, to_array

_DROPOUT = "it drops weights at random, even in evaluation mode"


class NotReproduced(Exception):
    """Its text says why."""


def scaled_dot_product_attention(
    result: Tensor,
    hints: Hints,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Attention:
    if dropout_p:
        raise NotReproduced(_DROPOUT)
    masks = [] if attn_mask is None else [additive(attn_mask, true_masks=False)]
    if is_causal:
        visible = torch.ones(query.shape[-2], key.shape[-2], dtype=torch.bool).tril()
        masks.append(additive(visible, true_masks=False))
    leading = hints.leading(result.shape[:-2], value)
    if enable_gqa and query.ndim != 4:
        key, value = (x.repeat_interleave(query.shape[-3] // x.shape[-3], -3) for x in (key, value))
    attention = Attention(
        q=leading.to_array(query.expand(*leading.shape, -1, -1)),
        k=leading.to_array(key),
        v=leading.to_array(value),
        scale=1 / math.sqrt(query.shape[-1]) if scale is None else float(scale),
        bias=_sum([leading.to_array(torch.atleast_2d(mask)) for mask in masks]),
    )
    _check(attention.outputs(), leading.to_array(result), attention.empty_rows(), result.dtype)
    return attention


def multi_head_attention_forward(
    result: tuple[Tensor, Tensor | None],
    hints: Hints,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    **others: Any,
) -> Attention:
    if training and dropout_p:
        raise NotReproduced(_DROPOUT)
    if use_separate_proj_weight:
        matrices = tuple(others[f"{name}_proj_weight"] for name in "qkv")
    else:
        matrices = in_proj_weight.chunk(3)
    offsets = (None,) * 3 if in_proj_bias is None else in_proj_bias.chunk(3)

    def heads_of(index: int, x: Tensor, learned: Tensor | None = None) -> Array:
        x = linear(_batch_first(x), matrices[index], offsets[index])
        if learned is not None:
            x = torch.cat([x, learned.expand(len(x), 1, -1)], dim=1)
        if add_zero_attn and index > 0:
            x = pad(x, (0, 0, 0, 1))
        return to_array(x.reshape(*x.shape[:2], num_heads, -1).transpose(1, 2))

    q, k, v = heads_of(0, query), heads_of(1, key, bias_k), heads_of(2, value, bias_v)
    masks = []
    if attn_mask is not None:
        heads = num_heads if attn_mask.ndim == 3 else 1
        masks.append(attn_mask.reshape(-1, heads, *attn_mask.shape[-2:]))
    if key_padding_mask is not None:
        masks.append(key_padding_mask.reshape(-1, 1, 1, len(key)))
    # The keys that the module adds are never masked.
    added = (0, k.shape[2] - len(key))
    bias = _sum([to_array(pad(additive(mask, true_masks=True), added)) for mask in masks])
    attention = Attention(q=q, k=k, v=v, scale=1 / math.sqrt(q.shape[-1]), bias=bias)

    joined = attention.outputs().transpose(0, 2, 1, 3).reshape(len(q), len(query), -1)
    output = joined @ to_array(out_proj_weight).T
    output += 0 if out_proj_bias is None else to_array(out_proj_bias)
    is_empty = attention.empty_rows().any(axis=1)
    _check(output, to_array(_batch_first(result[0])), is_empty, result[0].dtype)
    return attention


def _batch_first(x: Tensor) -> Tensor:
    """The function gets tokens first, whatever the module's `batch_first` says."""
    return x[None] if x.ndim == 2 else x.transpose(0, 1)


def _sum(masks: list[Array]) -> Array | None:
    with np.errstate(over="ignore"):
        return collapsed(sum(masks[1:], masks[0])) if masks else None


def _check(ours: Array, theirs: Array, is_empty: Array, dtype: torch.dtype) -> None:
    # An item that is all padding is NaN from its second layer on.
    compared = ~is_empty[..., None] & ~(np.isnan(ours) & np.isnan(theirs))
    gap = np.abs(ours - theirs)[compared].max(initial=0)
    size = np.abs(theirs)[compared].max(initial=0)
    if not gap <= max(1e-3, 8 * torch.finfo(dtype).eps) * size:
        raise NotReproduced(f"its output is up to {gap:.2g} away from softmax(Q Kᵀ) V")
