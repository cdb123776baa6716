"""PyTorch's own attention, and what a capture leaves of the model."""

import itertools

import numpy as np
import pytest
import torch
from figures import assert_shows, carried, matrices, weights_in
from torch import nn
from torch.nn.functional import scaled_dot_product_attention as sdpa

import point_attention as pa


def encoder(**options):
    layer = nn.TransformerEncoderLayer(16, 4, 32, **options)
    return nn.TransformerEncoder(layer, 2, enable_nested_tensor=bool(options))


@pytest.mark.parametrize("seed", range(40))
def test_any_call_of_the_fused_function_gives_its_output(seed):
    random = np.random.default_rng(seed)
    items, key_heads, group, m, n, d = random.integers(1, 5, 6).tolist()
    q = torch.randn(items, key_heads * group, m, d)
    k, v = torch.randn(2, items, key_heads, n, d)
    shape = [random.choice([1, size]) for size in (items, key_heads * group, m)] + [n]
    mask = torch.rand(shape[random.integers(3) :]) > 0.3
    mask[..., 0] = True
    masks = [{}, {"is_causal": True}, {"attn_mask": mask}, {"attn_mask": torch.randn(shape)}]
    options = masks[seed % 4] | {"scale": [None, 0.3][seed % 2], "enable_gqa": group > 1}
    seen = pa.capture(lambda q, k, v: sdpa(q, k, v, **options), q, k, v)
    arrays = carried(seen, item=items)
    output = weights_in(arrays) @ matrices(arrays, "v", key_heads * group)
    np.testing.assert_allclose(output[0], seen.output[-1], atol=1e-5)
    assert arrays["k"].shape[1] == key_heads and arrays["item_numbers"] == [items]


@pytest.mark.parametrize(
    ("batch_first", "mask", "options"),
    list(
        itertools.product(
            [True, False],
            ["none", "padding", "boolean", "each head"],
            [{}, {"kdim": 5, "vdim": 5}, {"add_bias_kv": True, "add_zero_attn": True}],
        )
    ),
)
def test_multihead_attention_gives_the_weights_that_it_would_return(batch_first, mask, options):
    layer = nn.MultiheadAttention(8, 2, batch_first=batch_first, **options).eval()
    x, memory = torch.randn(3, 4, 8), torch.randn(3, 4, options.get("kdim", 8))
    if not batch_first:
        x, memory = x.transpose(0, 1), memory.transpose(0, 1)
    masks = {
        "none": {},
        "padding": {"key_padding_mask": torch.arange(4) >= torch.tensor([[4], [2], [3]])},
        "boolean": {"attn_mask": torch.ones(4, 4, dtype=bool).triu(1)},
        "each head": {"attn_mask": torch.randn(6, 4, 4)},
    }[mask]
    seen = pa.capture(layer, x, memory, memory, need_weights=False, **masks)
    _, expected = layer(x, memory, memory, average_attn_weights=False, **masks)
    assert "query_names" in assert_shows(seen, [expected[1]], item=2)


@pytest.mark.parametrize("options", [{}, {"batch_first": True}])
def test_an_encoder_in_training_gives_the_weights_of_evaluation(options):
    model, x = encoder(**options), torch.randn(5, 5, 16)
    padding = torch.arange(5) >= torch.tensor([[3]] * 5)
    seen = pa.capture(model, x, src_key_padding_mask=padding)
    assert all(module.training for module in model.modules())
    expected = []
    for layer in model.eval().layers:
        expected += [layer.self_attn(x, x, x, padding, average_attn_weights=False)[1][0]]
        x = layer(x, src_key_padding_mask=padding)
    arrays = assert_shows(seen, expected)
    assert arrays["title"] == "TransformerEncoder › layers.*.self_attn"
    assert "query_names" not in arrays


def test_a_transformer_has_three_stacks_though_its_sequences_have_one_length():
    x = torch.randn(1, 4, 16)
    seen = pa.capture(nn.Transformer(16, 2, 2, 3, 32, batch_first=True), x, x)
    stacks = [
        ("encoder.layers.*.self_attn", "2 layers, 2 heads, self-attention over 4"),
        ("decoder.layers.*.self_attn", "3 layers, 2 heads, self-attention over 4"),
        ("decoder.layers.*.multihead_attn", "3 layers, 2 heads, cross-attention, 4 × 4"),
    ]
    assert repr(seen).splitlines()[1:] == [
        f"  stack={number}  {name}: 1 item, {sizes}; Q, K, V"
        for number, (name, sizes) in enumerate(stacks, 1)
    ]
    with pytest.raises(ValueError, match=r"(?s)stack cannot be 4.*multihead_attn"):
        pa.show(seen, stack=4)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64, "autocast"])
def test_any_precision_is_taken(dtype):
    model, x = encoder(batch_first=True), torch.randn(1, 6, 16)
    expected = torch.tensor(weights_in(carried(pa.capture(model, x))))
    with torch.autocast("cpu", enabled=dtype == "autocast"):
        kind = torch.float32 if dtype == "autocast" else dtype
        seen = pa.capture(model.to(kind), x.to(kind))
    assert_shows(seen, expected, tolerance=0.02)


def test_the_model_runs_once_and_is_left_as_it_was_even_after_an_error():
    model = nn.Sequential(nn.BatchNorm1d(6), encoder(batch_first=True))
    state, runs = {name: it.clone() for name, it in model.state_dict().items()}, []
    with model.register_forward_hook(lambda *_: runs.append(1)):
        pa.capture(model, torch.randn(2, 6, 16))
    with pytest.raises((RuntimeError, AssertionError)):
        pa.capture(model, torch.randn(2, 6, 15))
    assert runs == [1] and torch.is_grad_enabled()
    assert all(torch.equal(it, state[name]) for name, it in model.state_dict().items())
    assert all(it.training and not it._forward_hooks for it in model.modules())
    hooks = nn.modules.module
    assert not hooks._global_forward_hooks and not hooks._global_forward_pre_hooks
    assert not torch.overrides.has_torch_function((torch.ones(1),))


def test_a_compiled_model_and_one_inside_a_function_are_seen():
    model, x = encoder(batch_first=True), torch.randn(1, 6, 16)
    expected = torch.tensor(weights_in(carried(pa.capture(model, x))))
    for wrapped in torch.compile(model, backend="eager"), lambda x: model(x), model.forward:
        assert_shows(pa.capture(wrapped, x), expected)


def test_a_call_that_is_not_reproduced_is_named_and_keeps_its_number():
    class Layer(nn.Module):
        def __init__(self, dropout):
            super().__init__()
            self.dropout = dropout

        def forward(self, x):
            return sdpa(x, x, x, dropout_p=self.dropout)

    x = torch.randn(1, 2, 4, 3)
    with pytest.warns(UserWarning, match="1: it drops weights"):
        seen = pa.capture(nn.Sequential(Layer(0), Layer(0.5), Layer(0)), x)
    assert carried(seen)["layer_numbers"].tolist() == [1, 3] and "not captured" in repr(seen)
    with pytest.raises(ValueError, match="Layer: it drops weights"):
        pa.capture(Layer(0.5), x)


def test_weights_that_do_not_give_the_output_are_never_shown():
    class Capped(torch.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            result = super().__torch_function__(func, types, args, kwargs)
            return result.tanh() if func is sdpa else result

    with pytest.raises(ValueError, match="its output is up to .* away"):
        pa.capture(lambda x: sdpa(x, x, x), torch.randn(1, 2, 4, 3).as_subclass(Capped))


def test_a_model_without_attention_says_what_it_has():
    classifier = nn.Sequential(nn.Linear(3, 5), nn.Softmax(-1))
    with pytest.raises(ValueError, match="the softmax in 1 leads to no product"):
        pa.capture(classifier, torch.randn(2, 5, 3))
    with pytest.raises(ValueError, match="it has no softmax"):
        pa.capture(classifier[0], torch.randn(2, 5, 3))


def large(layers, n, size=1.0):
    def model(x):
        for q, k, v in x[0]:
            sdpa(q, k, v)

    x = size * torch.randn(layers, 3, 1, 12, n, 64)
    return pa.capture(model, x[None]), (x[:, 0, 0] @ x[:, 1, 0].mT / 8).softmax(-1)


def test_a_large_capture_is_rounded_and_says_by_how_much():
    seen, expected = large(12, 128, size=2)
    arrays = carried(seen)
    error = np.abs(weights_in(arrays) - expected.numpy()).max()
    assert 0 < error <= arrays["rounding_error"] <= min(0.002, 2 * error)
    assert len(pa.show(seen).to_html().encode()) <= 11e6
    arrays = assert_shows(seen, expected[[3, 7]], layers=[8, 4], layer=8)
    assert "rounding_error" not in arrays and arrays["layer_numbers"].tolist() == [4, 8]
    with pytest.raises(ValueError, match="layer cannot be 5; it is one of 4, 8"):
        pa.show(seen, layers=[4, 8], layer=5)


def test_q_and_k_stay_exact_where_rounding_would_move_a_weight():
    seen, expected = large(12, 128, size=20)
    arrays = assert_shows(seen, expected, tolerance=5e-4)
    assert arrays["rounding_error"] == 0 and arrays["v"].dtype == np.int16


def test_past_the_limit_the_advice_works():
    seen, _ = large(48, 256)
    with pytest.raises(ValueError, match=r"choose up to 40, as in layers=\[1, 17, 32, 48\]"):
        pa.show(seen)
    assert len(carried(seen, layers=[1, 17, 32, 48])["q"]) == 4
