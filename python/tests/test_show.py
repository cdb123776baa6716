import base64
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import point_attention as pa

FIXTURES = Path(__file__).parents[2] / "tests/fixtures/arrays"
EYE = np.eye(3)


def carried(figure):
    data = re.search(r'<script type="text/plain">([^<]*)', figure.to_html()).group(1)
    return dict(np.load(io.BytesIO(base64.b64decode(data))))


def start_tag(figure):
    return figure._repr_html_().split(">")[0]


class Tensor:
    """As strict as PyTorch's about gradients and bfloat16, without its gigabyte."""

    def __init__(self, array, grad=True, size=2):
        self.array, self.grad, self.size = array, grad, size

    def detach(self):
        return Tensor(self.array, False, self.size)

    def cpu(self):
        return self

    def float(self):
        return Tensor(self.array, self.grad, 4)

    def is_floating_point(self):
        return True

    def element_size(self):
        return self.size

    def numpy(self):
        assert not self.grad and self.size == 4
        return self.array


def test_numbers_and_names_travel_untouched():
    q = np.random.default_rng(0).normal(size=(2, 3, 16))
    names = [" the", "</script>", "貓"]
    arrays = carried(pa.show(q=q, k=q.tolist(), names=names, labels=np.array([1, 1, 2], object)))
    assert (arrays["q"] == q).all() and (arrays["k"] == q).all()
    assert arrays["names"].tolist() == names and arrays["labels"].tolist() == ["1", "1", "2"]


def test_a_tuple_of_attentions_goes_in_as_it_comes():
    layers = tuple(Tensor(np.full((1, 4, 2, 2), 0.5)) for _ in range(3))
    for figure in pa.show(layers), pa.show(weights=layers), pa.show(attentions=layers):
        assert carried(figure)["weights"].shape == (3, 1, 4, 2, 2)


def test_settings_become_attributes():
    figure = pa.show(
        temperature=np.inf, panels=["row", "output"], wv=[[1], [2]], points=9, src='">'
    )
    assert start_tag(figure) == (
        '<point-attention temperature="inf" panels="row,output" wv="1;2" src="&quot;&gt;" points="9"'
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"q": [[1, 2], [3]]}, "q is ragged"),
        ({"points": np.full((5, 3), np.nan)}, "points holds no finite number"),
        ({"points": np.ones((5, 7, 8, 9))}, "points has the shape"),
        ({"temperature": [1, 2]}, "it is one number"),
        ({"weights": np.eye(2), "title": ["a", "b"]}, "title must be one string, not 2"),
        ({"v": [[1j]]}, "v must be .* real numbers"),
        ({"attentions": None}, "only None.*eager"),
        ({"q": None, "k": None, "names": ["a"]}, "only None"),
        ({"names": ["a"]}, "give q and k"),
        ({"weights": {"attentions": ()}}, r"\.attentions"),
        ({"weights": [EYE, np.eye(2)]}, r"weights\[0\] has the shape \(3, 3\).*\(2, 2\)"),
        (
            {"weights": EYE, "names": ["a", "b"]},
            r"\(2,\) of names.*\(3, 3\) of weights.*give 3, one for each key",
        ),
        ({"weights": EYE - 0.5}, r"weights\[0, 1\] is -0.5.*softmax"),
        ({"q": EYE, "k": np.diag([1, np.nan, 1])}, r"k\[1, 1\] is nan"),
        ({"q": np.float16([[np.inf]]), "k": [[1]]}, r"q\[0, 0\] is inf"),
        ({"weights": EYE, "mask": np.triu(np.ones((3, 3), bool), 1)}, "inverted"),
        ({"weights": EYE, "mask": -EYE}, "as bias"),
        ({"weights": EYE, "key_padding_mask": [True] * 3}, "every key"),
        ({"weights": EYE[:1], "is_causal": True}, "extra='causal'"),
        ({"weights": EYE, "attn_mask": EYE}, "give it as mask"),
        ({"weights": EYE, "query": 0}, "from 1 to 3"),
        ({"weights": EYE, "head": 2}, "from 1 to 1"),
        ({"temperature": -1}, "from 0"),
        ({"temperature": np.array(-1.0)}, "from 0"),
        ({"panels": ["row", "heatmaps"]}, "cannot be 'heatmaps'"),
        ({"weights": EYE, "image": EYE}, "needs grid"),
        ({"weights": EYE, "grid": (2, 2)}, "at most 3 patches"),
        ({"weights": EYE, "names": ["a", "b", "cat"], "query": "cats"}, "did you mean 'cat'"),
        ({"weights": EYE, "stack": 1}, "capture"),
        ({"theme": "night"}, "auto, light, dark"),
        ({"weights": np.broadcast_to(np.ones(1), (9, 2**10, 2**13))}, "limit of 512 MB"),
        ({"weights": (None, None)}, "eager"),
        ({"temprature": 1}, "did you mean 'temperature'"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pa.show(**arguments)


@pytest.mark.parametrize("case", json.loads((FIXTURES / "shapes.json").read_text()))
def test_shapes_fit_or_are_refused_as_in_the_figure(case):
    arrays = {name: np.ones(shape) for name, shape in case["shapes"].items()}
    if "key_padding_mask" in arrays:
        arrays["key_padding_mask"] *= 0
    if "refused" in case:
        with pytest.raises(ValueError, match=rf"^(the shape \(.*?\) of )?{case['refused']} "):
            pa.show(**arrays, axes=case.get("axes"))
        return
    last = dict(zip(["item", "layer", "head", "query", "other"], case["sizes"], strict=True))
    assert carried(pa.show(**arrays, axes=case.get("axes"), **last)).keys() >= arrays.keys()
    for name, count in last.items():
        with pytest.raises(ValueError, match=f"from 1 to {count} "):
            pa.show(**arrays, axes=case.get("axes"), **{name: count + 1})


def test_what_pytorchs_users_hold_is_taken_unless_the_figure_refuses_it():
    for name, expected in json.loads((FIXTURES / "pytorch/EXPECTED.json").read_text()).items():
        if name in ("other_name.npz", "word_like_gltf.json"):
            continue
        arrays = dict(np.load(FIXTURES / "pytorch" / name))
        if "refused" in expected:
            with pytest.raises(ValueError, match=expected["refused"]):
                pa.show(**arrays)
        else:
            for key, array in carried(pa.show(**arrays, **expected["set"])).items():
                np.testing.assert_array_equal(array, arrays[key], strict=True)


def test_a_tuple_of_one_layer_keeps_its_batch():
    assert carried(pa.show((np.full((2, 4, 2, 2), 0.5),), item=2))["axes"] == (
        "layer batch head query key"
    )


def test_names_may_be_bytes_and_a_long_one_pads_no_other():
    names = ["貓".encode(), b"\xe8", b"\xb2"]
    assert carried(pa.show(EYE, names=names))["names"].tolist() == ["貓", r"\xe8", r"\xb2"]
    names = ["x" * 100_000, *["a"] * 999]
    saved = carried(pa.show(np.ones((1, 1000)), names=names))["names"]
    assert saved.nbytes < 200_000 and json.loads(saved.item()) == names


def test_bfloat16_as_numpy_loads_it_becomes_numbers():
    weights = np.array([[0x3E80, 0x3F40]], np.uint16).view("V2")
    assert carried(pa.show(weights))["weights"].tolist() == [[0.25, 0.75]]


def test_a_notebook_displays_each_figure_once():
    shell = InteractiveShell.instance(user_ns={"pa": pa})

    def figures(cell):
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        return sum("<point-attention" in it.data.get("text/html", "") for it in captured.outputs)

    try:
        assert figures("pa.show([[1]])") == 1
        assert figures("figure = pa.show([[1]])") == 1
        assert figures("figure") == 1
        assert figures("for _ in range(3): display(pa.show([[1]]))") == 3
        assert figures("pa.show([[1]], display=False).to_html();") == 0
    finally:
        InteractiveShell.clear_instance()


def test_a_name_may_end_in_a_subscript():
    assert 'query="H₂"' in pa.show(weights=np.eye(2), names=["H₂", "x"], query="H₂").to_html()


def test_a_name_that_the_figure_would_refuse_raises():
    arrays = {"weights": np.eye(4), "names": ["cat", "\n", "cat", "dog"]}
    assert 'query="cat₃"' in start_tag(pa.show(**arrays, query="cat₃"))
    for word in ["cat₂", "cat₉", "dog₄", "\n"]:
        with pytest.raises(ValueError, match="other cannot be"):
            pa.show(**arrays, other=word)


def test_a_cloud_names_what_it_cannot_take():
    with pytest.raises(ValueError, match="for title, give q and k"):
        pa.show(points=EYE, title="A scan")
