"""Hugging Face's architectures, tiny and random, and its kinds of tokeniser."""

import copy

import pytest
import torch
import transformers as hf
from figures import assert_shows, carried
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

import point_attention as pa

SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4}
TEXT = SIZES | {"vocab_size": 300, "intermediate_size": 8, "initializer_range": 0.4}
PICTURE = SIZES | {"image_size": 16, "patch_size": 4, "initializer_range": 0.4}
T5 = {"vocab_size": 300, "d_model": 16, "d_kv": 4, "d_ff": 8, "num_layers": 2, "num_heads": 4}
CONFIGS = {
    "bert": TEXT,
    "roberta": TEXT,
    "gpt2": TEXT | {"scale_attn_by_inverse_layer_idx": True, "bos_token_id": 0, "eos_token_id": 0},
    "llama": TEXT | {"num_key_value_heads": 2},
    "t5": T5 | {"decoder_start_token_id": 0},
    "dinov2": PICTURE,
}


def pair(name, kind=hf.AutoModel):
    """One model, as fused and as eager."""
    both = [
        kind.from_config(hf.AutoConfig.for_model(name, **CONFIGS[name]), attn_implementation=it)
        for it in ("sdpa", "eager")
    ]
    both[1].load_state_dict(both[0].state_dict())
    return [model.eval() for model in both]


def tokenizer_of(model, pre_tokenizer, decoder):
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizer, decoder
    return hf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>")


def numbered(*tokens):
    return {token: index for index, token in enumerate(["<pad>", *tokens])}


WORDS = tokenizer_of(
    models.WordPiece(numbered("the", "cat", "play", "##ing", "it", "[UNK]")),
    pre_tokenizers.Whitespace(),
    decoders.WordPiece(),
)
# "«" is the last byte of 追 and "ç" the first of 狗, so one token straddles them.
BYTES = tokenizer_of(
    models.BPE(numbered(*sorted(pre_tokenizers.ByteLevel.alphabet()), "½ç"), [("½", "ç")]),
    pre_tokenizers.ByteLevel(add_prefix_space=False),
    decoders.ByteLevel(),
)
PIECES = tokenizer_of(
    models.BPE(
        numbered("▁", "a", "▁a", "<0xE8>", "<0xB2>", "<0x93>"), [("▁", "a")], byte_fallback=True
    ),
    pre_tokenizers.Metaspace(),
    decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]),
)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("name", ["bert", "roberta", "gpt2", "llama"])
def test_a_padded_batch_gives_the_models_weights_and_words(name, side):
    texts = ["the cat playing it it it", "the playing cat"]
    inputs = WORDS(texts, padding=True, padding_side=side, return_tensors="pt")
    fused, eager = pair(name)
    kept = inputs.attention_mask[1].bool()
    expected = [
        it[1][:, kept][..., kept] for it in eager(**inputs, output_attentions=True).attentions
    ]
    for model in fused, eager:
        arrays = assert_shows(pa.capture(model, **inputs), expected, tokenizer=WORDS, item=2)
        assert arrays["names"].tolist() == ["the", " play", "ing", " cat"]
        assert arrays["k"].shape == (2, 2 if name == "llama" else 4, 4, 4)
        assert not arrays.keys() & {"mask", "bias", "query_names"}


def test_ids_with_the_tokens_first_are_named_unless_that_cannot_be_told():
    model = torch.nn.Sequential(torch.nn.Embedding(9, 8), torch.nn.TransformerEncoderLayer(8, 2, 8))
    ids = WORDS(["the cat it", "it the cat"], return_tensors="pt").input_ids.T
    arrays = carried(pa.capture(model, ids), tokenizer=WORDS, item=2)
    assert arrays["names"].tolist() == ["it", " the", " cat"]
    with pytest.raises(ValueError, match="either axis could be the batch"):
        pa.show(pa.capture(model, ids[:2]), tokenizer=WORDS)


def test_common_slips_are_named():
    model, inputs = pair("bert")[0], WORDS("the cat", return_tensors="pt")
    with pytest.raises(TypeError, match=r"\*\*inputs"):
        pa.capture(model, inputs)
    with pytest.raises(TypeError, match="that is a model"):
        pa.show(model)
    with pytest.raises(TypeError, match="not a str"):
        pa.show(pa.capture(model, **inputs), tokenizer="bert")


def test_padding_that_the_model_attends_to_stays():
    ids = WORDS(["the cat", "it"], padding=True, return_tensors="pt").input_ids
    seen = pa.capture(pair("bert")[0], ids)
    assert carried(seen, tokenizer=WORDS, item=2)["names"].tolist() == ["it", " <pad>"]


@pytest.mark.parametrize(
    ("ids", "mask", "names"),
    [
        ([1, 2, 0], [1, 1, 1], "the cat <pad>"),
        ([1, 2, 0, 0], [1, 1, 1, 0], "the cat <pad>"),
        ([1, 2, 0, 0], [1, 1, 1, 1], "the cat <pad>"),
        ([0, 0, 1, 2, 0], [0, 0, 1, 1, 1], "the cat <pad>"),
        ([1, 2, 0, 0], [1, 1, 0, 0], "the cat"),
    ],
)
def test_a_final_eos_stays_where_it_is_the_pad_token_too(ids, mask, names):
    tokenizer = copy.deepcopy(WORDS)
    tokenizer.eos_token = tokenizer.pad_token
    for model in pair("gpt2"):
        seen = pa.capture(model, torch.tensor([ids]), attention_mask=torch.tensor([mask]))
        assert "".join(carried(seen, tokenizer=tokenizer)["names"]) == names


def test_a_decoder_has_its_own_names_even_from_labels_of_the_inputs_length():
    inputs = WORDS(["the cat it", "the it"], padding=True, return_tensors="pt")
    inputs["labels"] = torch.tensor([[2, 5, 1], [3, 4, 1]])
    fused, eager = pair("t5", hf.AutoModelForSeq2SeqLM)
    output = eager(**inputs, output_attentions=True)
    for model in fused, eager:
        seen = pa.capture(model, **inputs)
        assert_shows(seen, [it[0] for it in output.encoder_attentions], tokenizer=WORDS)
        assert_shows(seen, [it[0] for it in output.decoder_attentions], tokenizer=WORDS, stack=2)
        cross = [it[1, ..., :2] for it in output.cross_attentions]
        arrays = assert_shows(seen, cross, tokenizer=WORDS, stack=3, item=2)
        assert arrays["query_names"].tolist() == ["<pad>", " play", "ing"]
        assert arrays["names"].tolist() == ["the", " it"]
        assert "query_names" in carried(seen, stack=3)


def test_a_vision_transformer_gives_its_weights():
    pixels, (fused, eager) = torch.randn(1, 3, 16, 16), pair("dinov2")
    expected = [it[0] for it in eager(pixels, output_attentions=True).attentions]
    for model in fused, eager:
        assert "v" in assert_shows(pa.capture(model, pixel_values=pixels), expected)


def test_swins_stages_are_stacks_and_its_windows_items():
    config = hf.SwinConfig(
        image_size=32, embed_dim=8, depths=[2, 2], num_heads=[2, 4], window_size=4
    )
    model, pixels = hf.SwinModel(config).eval(), torch.randn(1, 3, 32, 32)
    lines = repr(pa.capture(model, pixels)).splitlines()
    assert len(lines) == 3 and "4 items, 2 layers, 2 heads" in lines[1] and "4 heads" in lines[2]


@pytest.mark.parametrize(
    ("tokenizer", "text", "names"),
    [
        (BYTES, "a 貓追狗", "a| |貓|…貓|…貓|追|…追|…追狗|…狗|…狗"),
        (PIECES, "a貓貓 a", " a|貓|…貓|…貓|貓|…貓|…貓| a"),
    ],
)
def test_chinese_split_over_bytes_is_readable(tokenizer, text, names):
    seen = pa.capture(pair("gpt2")[0], tokenizer(text, return_tensors="pt").input_ids)
    assert "|".join(carried(seen, tokenizer=tokenizer)["names"]) == names


def test_a_query_may_be_a_word():
    seen = pa.capture(pair("bert")[0], WORDS("the cat it", return_tensors="pt").input_ids)
    assert (
        'query="It" other="cat"'
        in pa.show(seen, tokenizer=WORDS, query="It", other="cat").to_html()
    )
    with pytest.raises(ValueError, match="did you mean 'cat'"):
        pa.show(seen, tokenizer=WORDS, query="cats")


def test_what_generate_returns_is_met_with_advice_that_works():
    model, ids = pair("gpt2", hf.AutoModelForCausalLM)[1], torch.tensor([[1, 2]])
    options = {"max_new_tokens": 2, "min_new_tokens": 2, "output_attentions": True}
    output = model.generate(ids, return_dict_in_generate=True, **options)
    for given in output, output.attentions:
        with pytest.raises(ValueError, match=r"capture\(model, input_ids=sequences\)"):
            pa.show(given)
    with pytest.raises(ValueError, match="input_ids=sequences"):
        pa.capture(model.generate, ids)
    rows = pa.capture(model, input_ids=output.sequences[:, :3], output_attentions=True).output
    assert torch.allclose(rows.attentions[1][:, :, 2:], output.attentions[1][1], atol=1e-5)


@pytest.mark.parametrize(
    ("mean", "deviation"),
    [((0.5,) * 3, (0.5,) * 3), ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))],
)
def test_the_picture_is_what_the_model_saw_and_registers_stand_in_front(mean, deviation):
    model = hf.Dinov2WithRegistersModel(hf.Dinov2WithRegistersConfig(**PICTURE))
    pictures = torch.randint(40, 200, (2, 14, 21, 3))
    pixels = ((pictures / 255 - torch.tensor(mean)) / torch.tensor(deviation)).permute(0, 3, 1, 2)
    arrays = carried(pa.capture(model, pixel_values=pixels), item=2)
    assert arrays["grid"].tolist() == [3, 5] and arrays["k"].shape[2] == 5 + 15
    assert arrays["image"].tolist() == pictures[1, :12, :20].tolist()


def test_no_picture_is_drawn_where_the_patches_have_left_their_places():
    shuffled = hf.ViTMAEModel(hf.ViTMAEConfig(**PICTURE, mask_ratio=0.0))
    followed = hf.YolosModel(
        hf.YolosConfig(**PICTURE | {"image_size": [16, 16]}, num_detection_tokens=3)
    )
    for model in shuffled, followed:
        assert "grid" not in carried(pa.capture(model, torch.randn(1, 3, 16, 16)))


def captured(name, **config):
    model = hf.AutoModel.from_config(hf.AutoConfig.for_model(name, **TEXT, **config))
    ids = torch.randint(3, 300, (2, 8))
    inputs = {"global_attention_mask": torch.eye(8)[[0, 0]].long()} if name == "longformer" else {}
    return pa.capture(model, input_ids=ids, **inputs)


def test_a_router_among_experts_is_not_attention():
    seen = captured("gpt_oss", num_local_experts=4, head_dim=4, num_key_value_heads=2)
    assert "self_attn" in repr(seen)
    assert "router" not in repr(seen)


def test_a_layer_that_attends_twice_is_still_one_layer():
    seen = captured("diffllama", num_key_value_heads=2)
    assert [carried(seen, stack=it)["layer_numbers"].tolist() for it in (1, 2)] == [[1, 2]] * 2


@pytest.mark.parametrize(
    ("name", "config", "reason"),
    [
        ("longformer", {"attention_window": 4}, "as in a sliding window"),
        ("convbert", {"embedding_size": 16}, "each query has its own values"),
    ],
)
def test_local_attention_beside_full_attention_is_reported_and_takes_no_number(
    name, config, reason
):
    with pytest.warns(UserWarning, match=reason):
        seen = captured(name, **config)
    assert carried(seen)["layer_numbers"].tolist() == [1, 2]
