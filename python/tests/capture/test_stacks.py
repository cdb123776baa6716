"""Which calls make a layer, and which layers a stack."""

import numpy as np
import pytest
import torch
from figures import assert_shows, carried
from test_by_hand import BIAS, FUTURE, plain
from torch import nn

import point_attention as pa

CAUSAL_BIAS = BIAS.masked_fill(FUTURE, -1e9)


class Head(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.qkv = nn.Linear(8, 3 * width)

    def forward(self, x):
        output, self.weights = plain(*self.qkv(x).chunk(3, -1))
        return output


def test_a_point_model_has_a_stack_for_each_size_and_none_for_its_classifier():
    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.embed, self.classify = nn.Linear(3, 8), nn.Linear(8, 6)
            self.sa1, self.sa2, self.sa3 = Head(), Head(), Head()

        def forward(self, points):
            return self.classify(self.sa3(self.sa2(self.sa1(self.embed(points)))[:, :6])).softmax(2)

    model, points = Model(), torch.randn(2, 12, 3)
    seen = pa.capture(model, points)
    assert [line.split(":")[0].split()[1] for line in repr(seen).splitlines()[1:]] == ["sa*", "sa3"]
    expected = [model.sa1.weights[1:], model.sa2.weights[1:]]
    arrays = assert_shows(seen, expected, item=2, points=points)
    np.testing.assert_array_equal(arrays["points"], points[1])
    with pytest.raises(ValueError, match="give 6, one for each key"):
        pa.show(seen, stack=2, points=points)


def test_heads_that_are_modules_make_one_layer():
    class Layer(nn.Module):
        def __init__(self):
            super().__init__()
            self.heads = nn.ModuleList(Head(2) for _ in range(4))

        def forward(self, x):
            return x + torch.cat([head(x) for head in self.heads], -1)

    model = nn.Sequential(Layer(), Layer())
    seen = pa.capture(model, torch.randn(1, 5, 8))
    assert_shows(seen, [torch.cat([it.weights for it in layer.heads]) for layer in model])


def test_a_loop_over_heads_makes_one_layer():
    seen = pa.capture(
        lambda x: [plain(it, it, it)[1] for it in x.chunk(3, -1)], torch.randn(2, 5, 6)
    )
    assert_shows(seen, [torch.stack(seen.output)[:, 1]], item=2)


class InParts(nn.Module):
    def __init__(self, attend):
        super().__init__()
        self.qkv, self.attend = nn.Linear(4, 12), attend

    def forward(self, x):
        return x + self.attend(*self.qkv(x).chunk(3, -1))

    def weights(self, x):
        q, k, _ = self.qkv(x).chunk(3, -1)
        return (0.3 * q @ k.mT + CAUSAL_BIAS).softmax(-1)


def fused(q, k, v, bias=CAUSAL_BIAS):
    return nn.functional.scaled_dot_product_attention(q, k, v, bias, scale=0.3)


def test_a_loop_over_the_batch_makes_one_layer():
    def item_by_item(*qkv):
        return torch.cat(list(map(fused, *(it.split(1) for it in qkv))))

    model = nn.Sequential(InParts(item_by_item), InParts(item_by_item))
    seen = pa.capture(model, x := torch.randn(2, 3, 5, 4))
    assert_shows(seen, [model[0].weights(x)[1], model[1].weights(model[0](x))[1]], item=2)


def test_chunks_of_queries_are_stacks_and_not_layers():
    def in_chunks(q, k, v):
        chunks = zip(q.split(2, -2), CAUSAL_BIAS.split(2, -2), strict=True)
        return torch.cat([fused(rows, k, v, bias) for rows, bias in chunks], -2)

    model = nn.Sequential(InParts(in_chunks), InParts(in_chunks))
    seen = pa.capture(model, x := torch.randn(1, 3, 5, 4))
    weights = [model[0].weights(x), model[1].weights(model[0](x))]
    assert_shows(seen, [it[0, :, 2:4] for it in weights], stack=2)


def test_a_shared_block_with_inducing_points_keeps_its_layers():
    class Block(nn.Module):
        def __init__(self):
            super().__init__()
            self.seeds = nn.Parameter(torch.randn(3, 1, 8))
            self.gather, self.spread = nn.MultiheadAttention(8, 2), nn.MultiheadAttention(8, 2)

        def forward(self, x):
            summary = self.gather(self.seeds, x, x)[0]
            return self.spread(x, summary, summary)[0]

    seen = pa.capture(nn.Sequential(*[Block()] * 3), torch.randn(5, 1, 8))
    assert repr(seen).count("3 layers") == 2


def test_a_decoder_step_that_scores_places_from_its_token_is_attention():
    embed, score = nn.Embedding(9, 8), nn.Linear(8, 5)

    def step(ids, states):
        weights = score(embed(ids)).softmax(-1)[:, None]
        return weights @ states, weights

    seen = pa.capture(step, torch.randint(9, (2,)), torch.randn(2, 5, 8))
    assert_shows(seen, [seen.output[1][:1]])


def test_a_model_that_runs_twice_has_no_more_layers_but_a_shared_layer_does():
    model, x = nn.Sequential(Head(), Head()), torch.randn(2, 1, 5, 8)
    twice = pa.capture(lambda x: [model(it) for it in x], x)
    assert_shows(twice, [it.weights[None, 0] for it in model], stack=2)
    assert "3 layers" in repr(pa.capture(nn.Sequential(*[model[0]] * 3), x[0]))


def test_one_module_on_two_inputs_is_two_stacks():
    head = Head()
    seen = pa.capture(lambda a, b: head(a) + head(b), *torch.randn(2, 1, 5, 8))
    assert_shows(seen, [head.weights], stack=2)


def test_learned_queries_are_not_the_keys_even_if_they_are_as_many():
    seeds = nn.Parameter(torch.randn(1, 5, 4))
    seen = pa.capture(lambda x: plain(seeds.repeat(2, 1, 1), x, x), torch.randn(2, 5, 4))
    assert "cross-attention" in repr(seen)


def test_a_function_without_arguments_has_older_tensors_for_inputs():
    attend, (x, y) = nn.MultiheadAttention(8, 2, batch_first=True), torch.randn(2, 1, 5, 8)
    assert "cross-attention" in repr(pa.capture(lambda: attend(x, y, y)))
    assert "self-attention" in repr(pa.capture(lambda: attend(query=x, key=x, value=x)))
    mask = torch.ones(1, 5)
    assert "self-attention" in repr(pa.capture(lambda: (-torch.cdist(x, x) * mask).softmax(-1) @ x))


def test_pruned_layers_keep_their_numbers_and_branches_their_own():
    def encoder(*heads):
        return nn.Sequential(*(nn.TransformerEncoderLayer(12, it, 8) for it in heads))

    def numbers(model):
        seen = pa.capture(model, torch.randn(5, 1, 12))
        return [carried(seen, stack=it)["layer_numbers"].tolist() for it in (1, 2)]

    assert numbers(encoder(4, 3, 4)) == [[1, 3], [2]]
    assert numbers(nn.Sequential(encoder(2, 2), encoder(4, 4))) == [[1, 2], [1, 2]]
