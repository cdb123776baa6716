"""Saves BERT-base's attention as pages, by us and by inspectus, in the folder that is named."""

import sys
from pathlib import Path
from typing import Any
from unittest.mock import patch

import inspectus  # type: ignore[import-untyped]
import point_attention as pa
from transformers import AutoModel, AutoTokenizer, logging

MODEL = "google-bert/bert-base-uncased"

logging.set_verbosity_error()
folder = Path(sys.argv[1])
tokenizer = AutoTokenizer.from_pretrained(MODEL)


def inputs(length: int) -> Any:
    text = Path("LICENSE-APACHE").read_text()
    return tokenizer(text, truncation=True, max_length=length, return_tensors="pt")


model = AutoModel.from_pretrained(MODEL)
for length in 128, 512:
    seen = pa.capture(model, **inputs(length))
    pa.show(seen, tokenizer=tokenizer).save(folder / f"ours-{length}.html")

eager = AutoModel.from_pretrained(MODEL, attn_implementation="eager")
with patch("IPython.display.display") as display:
    weights = eager(**inputs(128), output_attentions=True).attentions
    # It draws nothing if a name has a # in it.
    inspectus.attention(weights, [name.lstrip("#") for name in inputs(128).tokens()])
outputs = "".join(call.args[0].data for call in display.call_args_list)
(folder / "inspectus-128.html").write_text(f"<!doctype html><meta charset=utf-8><body>{outputs}")
