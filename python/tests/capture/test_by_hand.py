"""Softmaxes as people write them."""

import math

import numpy as np
import pytest
import torch
from figures import assert_shows, carried, weights_in
from torch import nn

import point_attention as pa

FUTURE = torch.ones(5, 5, dtype=bool).triu(1)
BIAS = torch.linspace(-2, 2, 75).reshape(3, 5, 5)


# Each takes q, k and v as batch × head × token × dim, and returns its weights in that order.
def plain(q, k, v):
    weights = torch.softmax(q @ k.transpose(-2, -1) / math.sqrt(4), dim=-1)
    return weights @ v, weights


def masked_in_place(q, k, v):
    scores = torch.matmul(q, k.mT)
    scores *= 0.3
    scores += BIAS
    scores.masked_fill_(FUTURE, -1e9)
    weights = nn.Dropout(0.5)(scores.softmax(-1, dtype=torch.float32).type_as(q))
    return torch.matmul(weights, v), weights


def masked_by_index(q, k, v):
    scores = q @ k.mT
    scores[..., FUTURE] = -math.inf
    weights = nn.Softmax(3)(scores)
    return weights @ v, weights


def with_einsum(q, k, v):
    q, k, v = (x.transpose(1, 2) for x in (q, k, v))
    weights = (torch.einsum("bihd,bjhd->bhij", q, k) * 0.5).softmax(-1)
    return torch.einsum("...hij, ...jhd -> ...ihd", [weights, v]), weights


def heads_in_the_batch(q, k, v):
    q, k, v = (x.flatten(0, 1) for x in (q, k, v))
    scores = torch.baddbmm(BIAS.repeat(2, 1, 1), q, k.mT, alpha=0.5)
    scores = torch.where(FUTURE, torch.finfo().min, scores.view(2, 3, 5, 5)).view(6, 5, 5)
    weights = nn.functional.softmax(scores, dim=-1)
    return torch.bmm(weights, v), weights.view(2, 3, 5, 5)


def heads_first(q, k, v):
    q, k, v = (torch.cat(x.unbind(1), 0) for x in (q, k, v))
    weights = torch.softmax(q.bmm(k.transpose(1, 2)), 2)
    return weights.bmm(v), weights.view(3, 2, 5, 5).transpose(0, 1)


def channels_first(q, k, v):
    weights = (k @ q.mT).softmax(-2)
    return v.mT @ weights, weights.mT


def multiplied_and_summed(q, k, v):
    weights = (q @ k.mT).softmax(-1)
    return (weights.unsqueeze(-1) * v.unsqueeze(2)).sum(dim=3), weights


def normalised_twice(q, k, v):
    weights = (q @ k.mT).softmax(-1)
    weights = weights / (1e-9 + weights.sum(dim=-2, keepdim=True))
    return v.mT @ weights, weights.mT


def capped(q, k, v):
    weights = (2 * torch.tanh(q @ k.mT)).softmax(-1)
    return weights @ v, weights


def by_distance(q, k, v):
    weights = (-torch.cdist(q, k)).softmax(-1)
    return weights @ v, weights


def with_a_sink(q, k, v):
    weights = torch.cat([q @ k.mT, torch.ones(2, 3, 5, 1)], -1).softmax(-1)[..., :-1]
    return weights @ v, weights


def top_two(q, k, v):
    top, keys = (q @ k.mT).softmax(-1).topk(2)
    weights = torch.zeros(2, 3, 5, 5).scatter(-1, keys, top)
    return weights @ v, weights


def squared_and_cut(q, k, v):
    weights = (q @ k.mT).softmax(-1).tril() ** 2
    weights = weights.sum(-1, keepdim=True).reciprocal() * weights
    return torch.matmul(weights, other=v), weights


def without_a_head(q, k, v):
    weights = (q @ k.mT).softmax(-1)
    weights = torch.cat([weights[:, :2], torch.zeros(2, 1, 5, 5)], 1)
    return weights @ v, weights


def with_implicit_einsum(q, k, v):
    weights = torch.einsum("...id,...jd", q, k).softmax(-1)
    return torch.einsum("...ij,...jk", weights, v), weights


WITH_Q = [plain, masked_in_place, masked_by_index, with_einsum, heads_in_the_batch, heads_first]
WITH_Q += [channels_first, multiplied_and_summed, with_implicit_einsum]
WITHOUT_Q = [normalised_twice, capped, by_distance, with_a_sink]
WITHOUT_Q += [top_two, squared_and_cut, without_a_head]


@pytest.mark.parametrize("attend", WITH_Q + WITHOUT_Q)
def test_the_weights_are_those_that_mix_the_values(attend):
    x = torch.randn(2, 3, 3, 5, 4)
    seen = pa.capture(lambda x: attend(*x.unbind(1)), x)
    arrays = assert_shows(seen, [seen.output[1][1]], item=2)
    assert ("q" in arrays) == (attend in WITH_Q) and "query_names" not in arrays
    np.testing.assert_array_equal(arrays["v"][0], x[1, 2])


@pytest.mark.parametrize("is_fused", [False, True])
@pytest.mark.parametrize("axes", [(0, 2, 1, 3), (2, 0, 1, 3)])
@pytest.mark.parametrize("is_folded", [False, True])
def test_heads_are_told_from_the_batch_in_any_order(is_fused, axes, is_folded):
    def attend(x):
        x = x.view(3, 5, 3, 4).permute(axes)
        x = x.flatten(0, 1) if is_folded else x
        return nn.functional.scaled_dot_product_attention(x, x, x) if is_fused else plain(x, x, x)

    x = torch.randn(3, 5, 12)
    heads = x[1].view(5, 3, 4).transpose(0, 1)
    assert_shows(pa.capture(attend, x), [plain(heads, heads, heads)[1]], item=2)


@pytest.mark.parametrize(
    ("cut", "grid"),
    [
        (lambda x: x.view(1, 3, 2, 8, 4, 2).permute(0, 2, 4, 3, 5, 1).reshape(1, 8, -1), [2, 4]),
        (lambda x: nn.functional.unfold(x, 4, stride=4).mT, [4, 2]),
        (lambda x: nn.Conv2d(3, 8, 4, 4)(x).relu().flatten(2).mT, [4, 2]),
        (lambda x: nn.Conv2d(3, 8, 4, 4)(x).flatten(2), None),
        (lambda x: nn.Conv2d(3, 8, 4, 4)(x).mT.flatten(2).mT, None),
        (lambda x: nn.Conv2d(3, 8, 4, 4)(x).flatten(2).mT[:, torch.randperm(8)], None),
    ],
)
def test_keys_are_drawn_on_a_picture_only_if_they_are_its_patches_row_by_row(cut, grid):
    seen = pa.capture(lambda x: plain(*[cut(x)] * 3), torch.rand(1, 3, 16, 8))
    assert np.array(carried(seen).get("grid")).tolist() == grid


def test_slot_attentions_rounds_are_one_stack():
    def slot_attention(x):
        slots = torch.randn(1, 3, 4)
        for _ in range(3):
            weights = (slots @ x.mT).softmax(1)
            slots = weights / weights.sum(-1, keepdim=True) @ x

    assert "3 layers, 1 head, cross" in repr(pa.capture(slot_attention, torch.randn(1, 9, 4)))


def test_a_scale_a_bias_and_a_mask_are_told_apart():
    arrays = carried(pa.capture(masked_in_place, *torch.randn(3, 2, 3, 5, 4)))
    np.testing.assert_allclose(arrays["scale"], 0.3, rtol=1e-6)
    np.testing.assert_array_equal(arrays["bias"][0], BIAS.masked_fill(FUTURE, -math.inf))


def test_weights_that_are_only_returned_have_no_values():
    seen = pa.capture(lambda x: (x @ x.mT).softmax(-1), torch.randn(1, 5, 4))
    assert "v" not in assert_shows(seen, [seen.output])


@pytest.mark.parametrize(
    "aside",
    [
        lambda w, x: w.mean(1) @ torch.eye(5),
        lambda w, x: (w.pow(2) * torch.rand(5, 5)).sum(-1),
        lambda w, x: w.sum(-2, keepdim=True) @ x,
        lambda w, x: torch.ones_like(w) @ x,
        lambda w, x: (x * w.amax(-1, keepdim=True)).sum(-2),
        lambda w, x: w[0, 0].to_sparse(),
    ],
)
def test_a_statistic_of_the_weights_is_not_taken_for_them(aside):
    def attend(x):
        weights = (x @ x.mT).softmax(-1)
        aside(weights, x)
        return torch.matmul(other=x, input=weights), weights

    seen = pa.capture(attend, torch.randn(2, 3, 5, 4))
    assert {"q", "v"} <= assert_shows(seen, [seen.output[1][0]]).keys()


def test_many_swaps_of_halves_are_replayed_once_each():
    def model(x):
        for _ in range(40):
            x = torch.cat(x.chunk(2, -1)[::-1], -1)
        return plain(x, x, x)[1]

    seen = pa.capture(model, torch.randn(1, 5, 8))
    assert_shows(seen, [seen.output])


def test_streams_that_each_token_mixes_for_itself_are_not_attention():
    embed, gate = nn.Embedding(9, 8), nn.Linear(8, 4)

    def model(ids):
        x = embed(ids)
        streams = gate(x).unflatten(-1, (2, 2)).softmax(-1) @ x.unflatten(-1, (2, 4))
        return plain(*[streams.sum(-2)] * 3)[1]

    seen = pa.capture(model, torch.randint(9, (2, 5)))
    assert "stack=2" not in repr(seen)
    assert_shows(seen, [seen.output[:1]])


def test_the_windows_of_a_module_with_one_head_are_items():
    class Windows(nn.Module):
        num_heads = 1

        def forward(self, x):
            return plain(*[x.unflatten(1, (1, 3, 5))] * 3)

    assert "6 items, 1 layer, 1 head" in repr(pa.capture(Windows(), torch.randn(2, 15, 4)))


def test_pooling_is_one_query():
    seen = pa.capture(lambda x: (x[..., :1].softmax(1) * x).sum(1), x := torch.randn(2, 5, 4))
    np.testing.assert_allclose(weights_in(carried(seen))[0, 0, 0], x[0, :, 0].softmax(0), 1e-6)


def test_vector_attention_is_refused_with_its_reason():
    def vector_attention(neighbours):
        return torch.einsum("bnkc,bnkc->bnc", neighbours.softmax(-2), neighbours)

    class LocalAttention(nn.Module):
        num_heads = 1

        def forward(self, neighbours):
            neighbours = neighbours.flatten(0, 1).tanh()
            return plain(neighbours[:, :1], neighbours, neighbours)

    for model in vector_attention, LocalAttention():
        with pytest.raises(ValueError, match="each query has its own values"):
            pa.capture(model, torch.randn(2, 9, 4, 8))
