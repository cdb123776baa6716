"""`capture`, and what it returns."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._arrays import GENERATED
from ._attention import Call
from ._stacks import Stack, stacks_of

_UNFOLLOWED = "leads to no product with values that can be followed, as with a classifier"


class Capture:
    """The attention of one forward pass, for `show`. Its `repr` lists the stacks.

    Attributes:
        output: What the model returned.
    """

    def __init__(
        self, model_name: str, calls: Sequence[Call], batch: int | None, output: Any
    ) -> None:
        self.output = output
        self._model_name = model_name
        self._stacks = stacks_of(calls, batch)
        reasons = {it.path: it.attention for it in calls if isinstance(it.attention, str)}
        self._missed = [f"{path or model_name}: {reason}" for path, reason in reasons.items()]

    def _title(self, stack: Stack) -> str:
        return f"{self._model_name} › {stack.name}" if stack.name else self._model_name

    def __repr__(self) -> str:
        lines = [f"Capture of {self._model_name}"]
        for number, stack in enumerate(self._stacks, 1):
            lines.append(f"  stack={number}  {stack.name or self._model_name}: {stack}")
        return "\n".join(lines + [f"  not captured  {it}" for it in self._missed])


def capture(model: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Capture:
    """Run ``model(*args, **kwargs)`` once, and keep its attention for `show`.

    The pass has no gradients and is in evaluation mode. The model is left as it was. Each call is
    checked against the model's own result, and one that cannot be reproduced gets a warning.

    Args:
        model: A PyTorch module, or a function that calls one.

    Raises:
        ValueError: If there is no attention to show. It says why.
    """
    from ._torch.recorder import Recorder

    if getattr(model, "__name__", "") == "generate":
        raise ValueError(f"generate runs the model once for each token; {GENERATED}")
    # torch.compile keeps the module that it wraps.
    model = getattr(model, "_orig_mod", model)
    owner = getattr(model, "__self__", model)
    name = getattr(owner, "__name__", type(owner).__name__)
    recorder = Recorder()
    try:
        output = recorder.run(model, args, kwargs)
    except (AttributeError, TypeError) as error:
        if args and isinstance(args[0], Mapping):
            raise TypeError(f"{name} failed on a mapping; try capture(model, **inputs)") from error
        raise
    seen = Capture(name, recorder.calls, recorder.batch, output)
    missed = "".join(f"\n  {it}" for it in seen._missed)
    if seen._stacks:
        if missed:
            warnings.warn(f"some attention in {name} was not captured:{missed}", stacklevel=2)
        return seen
    if missed:
        raise ValueError(f"no attention in {name} could be captured:{missed}")
    if recorder.modules.has_torchscript:
        raise ValueError(f"{name} runs TorchScript, which hides its attention; give the original")
    paths = ", ".join(dict.fromkeys(path or name for path in recorder.softmax_paths))
    raise ValueError(
        f"found no attention in {name}: it never calls scaled_dot_product_attention or "
        "nn.MultiheadAttention, and "
        + (f"the softmax in {paths} {_UNFOLLOWED}" if paths else "it has no softmax")
    )
