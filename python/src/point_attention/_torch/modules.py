"""Knows which of a model's modules is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from torch import Tensor, nn
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook

_HEAD_COUNTS = ("num_heads", "n_heads", "n_head", "nhead", "heads", "num_attention_heads")


class Modules:
    """The hooks are PyTorch's global ones, so the model may also be inside a plain function."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._running: list[nn.Module] = []
        self._paths: dict[nn.Module, str] = {}
        self._in_training: list[nn.Module] = []
        self._buffer_ids: set[int] = set()

    @property
    def path(self) -> str:
        return self._paths[self._running[-1]] if self._running else ""

    @property
    def heads(self) -> int | None:
        """How many heads the running module says that it has."""
        return _heads_of(self._running[-1]) if self._running else None

    @property
    def paths_with_heads(self) -> set[str]:
        return {path for module, path in self._paths.items() if _heads_of(module)}

    @property
    def is_tokens_first(self) -> bool:
        return any(getattr(it, "batch_first", True) is False for it in self._running[-1:])

    @property
    def has_torchscript(self) -> bool:
        return any("ScriptModule" in type(module).__name__ for module in self._paths)

    def own(self, x: Tensor) -> bool:
        """Whether it is a parameter or a buffer."""
        return isinstance(x, nn.Parameter) or id(x) in self._buffer_ids

    @contextmanager
    def watching(self, model: object) -> Iterator[None]:
        """Modules run in evaluation mode: dropout would blur the weights, and batch norm learn."""
        root = getattr(model, "__self__", model)
        try:
            if isinstance(root, nn.Module):
                self._adopt(root, "")
                self._running.append(root)
            with (
                register_module_forward_pre_hook(self._enter),
                register_module_forward_hook(self._leave, always_call=True),
            ):
                yield
        finally:
            for module in self._in_training:
                module.training = True

    def _adopt(self, root: nn.Module, prefix: str) -> None:
        self._buffer_ids.update(map(id, root.buffers()))
        for path, module in root.named_modules(prefix=prefix):
            self._paths.setdefault(module, path)
            # Not `eval()`, which some modules override to change their parameters.
            if module.training:
                self._in_training.append(module)
                module.training = False

    def _enter(self, module: nn.Module, _args: object) -> None:
        if threading.get_ident() == self._thread:
            if module not in self._paths:
                self._adopt(module, self.path if self._running else type(module).__name__)
            self._running.append(module)

    def _leave(self, module: nn.Module, _args: object, _output: object) -> None:
        if threading.get_ident() == self._thread and self._running[-1:] == [module]:
            self._running.pop()


def _heads_of(module: nn.Module) -> int | None:
    counts = (getattr(module, name, None) for name in _HEAD_COUNTS)
    return next((count for count in counts if isinstance(count, int)), None)
