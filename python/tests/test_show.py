import base64
import io
import re

import numpy as np
import pytest

import point_attention as pa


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
        ({"v": [[1j]]}, "v must be .* real numbers"),
        ({"weights": np.ones((2, 3, 4, 5, 5))}, "holds a batch"),
        ({"weights": (None, None)}, "eager"),
        ({"temprature": 1}, "did you mean 'temperature'"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pa.show(**arguments)
