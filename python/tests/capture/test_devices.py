"""Tensors that are not on the CPU.

A machine need have no GPU, so a simulated device keeps a GPU's rules: its tensors mix with no
CPU tensor but a scalar or an index, and reach NumPy only through a copy.
"""

import contextlib

import numpy as np
import pytest
import torch
from figures import carried
from test_by_hand import with_einsum
from test_transformers import pair
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

import point_attention as pa

SIMULATED = torch.device("lazy", 0)
REAL = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None


class Remote(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    @staticmethod
    def __new__(cls, held):
        remote = cls._make_wrapper_subclass(
            cls,
            held.shape,
            held.stride(),
            held.storage_offset(),
            dtype=held.dtype,
            device=SIMULATED,
        )
        remote.held = held
        return remote

    @classmethod
    def __torch_dispatch__(cls, func, types, args, kwargs=None):
        raise AssertionError("used outside the simulation")


class Simulation(TorchDispatchMode):
    def __torch_dispatch__(self, func, types, args, kwargs=None):
        kwargs = dict(kwargs or {})
        tensors = [it for it in tree_leaves((args, kwargs)) if isinstance(it, torch.Tensor)]
        is_remote = any(isinstance(it, Remote) for it in tensors)
        may_mix = isinstance(args and args[0], Remote) and "index" in func.__name__
        if is_remote and not may_mix and any(type(it) is not Remote and it.ndim for it in tensors):
            raise RuntimeError(f"{func} got tensors on two devices")
        if kwargs.get("device") is not None:
            is_remote, kwargs["device"] = kwargs["device"].type == SIMULATED.type, "cpu"
        args, kwargs = tree_map(lambda it: getattr(it, "held", it), (args, kwargs))
        result = func(*args, **kwargs)
        if not is_remote:
            return result
        return tree_map(lambda it: Remote(it) if isinstance(it, torch.Tensor) else it, result)


class ByHand(nn.Module):
    def forward(self, x):
        future = torch.ones(5, 5, dtype=bool, device=x.device).triu(1)
        scores = (x @ x.mT / 2).masked_fill(future, -torch.inf)
        return with_einsum(*[scores.softmax(-1) @ x] * 3)[0]


def encoder():
    layer = nn.TransformerEncoderLayer(16, 4, 32, batch_first=True)
    padding = torch.arange(5) >= torch.tensor([[5], [3]])
    return nn.TransformerEncoder(layer, 2), {
        "src": torch.randn(2, 5, 16),
        "src_key_padding_mask": padding,
    }


def text():
    return {
        "input_ids": torch.randint(9, (2, 5)),
        "attention_mask": torch.ones(2, 5).tril(2).long(),
    }


CASES = {
    "encoder": encoder,
    "by hand": lambda: (ByHand(), {"x": torch.randn(2, 3, 5, 4)}),
    "fused GPT-2": lambda: (pair("gpt2")[0], text()),
    "eager BERT": lambda: (pair("bert")[1], text()),
    "DINOv2": lambda: (pair("dinov2")[0], {"pixel_values": torch.rand(1, 3, 16, 16)}),
}


def test_the_simulated_device_keeps_a_gpus_rules():
    with Simulation():
        x = torch.ones(2).to(SIMULATED)
        for misuse in (x.numpy, lambda: x + torch.ones(2)):
            with pytest.raises((RuntimeError, TypeError)):
                misuse()
        assert (x + 1).cpu().numpy().tolist() == [2, 2]


@pytest.mark.parametrize("device", [SIMULATED, REAL] if REAL else [SIMULATED], ids=str)
@pytest.mark.parametrize("case", CASES)
def test_a_model_on_another_device_gives_the_same_figure(case, device, monkeypatch):
    # This one function makes its tensor out of the simulation's sight.
    tensor = torch.tensor
    monkeypatch.setattr(torch, "tensor", lambda x, device=None, **it: tensor(x, **it).to(device))
    model, inputs = CASES[case]()
    expected = carried(pa.capture(model.eval(), **inputs))
    with Simulation() if device == SIMULATED else contextlib.nullcontext():
        moved = {name: it.to(device) for name, it in inputs.items()}
        seen = pa.capture(model.to(device), **moved)
        arrays = carried(seen)
    assert arrays.keys() == expected.keys()
    for name, array in expected.items():
        if array.dtype.kind == "f":
            np.testing.assert_allclose(arrays[name], array, atol=1e-3, err_msg=name)
        else:
            np.testing.assert_array_equal(arrays[name], array, err_msg=name)
