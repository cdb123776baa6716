"""From token ids to names that people can read."""

from collections.abc import Sequence
from typing import Any, Protocol

_BROKEN = "\ufffd"
# Bytes that have made no whole character after so many tokens never will.
_LONGEST_RUN = 32


class Tokenizer(Protocol):
    """As Hugging Face's are."""

    def decode(self, ids: Any, /, *args: Any, **kwargs: Any) -> Any: ...


def token_names(tokenizer: Tokenizer, ids: Sequence[int]) -> list[str]:
    """What each token adds to the text, so a word's first token has the space before it.

    A token that carries on a character which an earlier one began has it after an ellipsis.
    """
    names: list[str] = []
    context: list[int] = []
    while len(names) < len(ids):
        # Decoding after the run before keeps the spaces, and drops marks such as ## and Ġ.
        before, run, texts = _decode(tokenizer, context), [], []
        for token in ids[len(names) : len(names) + _LONGEST_RUN]:
            run.append(token)
            text = _decode(tokenizer, context + run)
            texts.append(
                text[len(before) :] if text.startswith(before) else _decode(tokenizer, run)
            )
            if not text.endswith(_BROKEN):
                break
        names += _shared_out(texts)
        context = run
    return names


def _decode(tokenizer: Tokenizer, ids: list[int]) -> str:
    is_hugging_face = hasattr(tokenizer, "clean_up_tokenization_spaces")
    options = {"clean_up_tokenization_spaces": False} if is_hugging_face else {}
    return str(tokenizer.decode(ids, **options))


def _shared_out(texts: Sequence[str]) -> list[str]:
    """`texts` are a run's text after each of its tokens. Only the last ends in a whole character."""
    names, start = [], 0
    for index, text in enumerate(texts):
        whole = max(start, len(text.rstrip(_BROKEN)))
        name = texts[-1][start : whole + text.endswith(_BROKEN)]
        names.append(f"…{name}" if index else name)
        start = whole
    return names
