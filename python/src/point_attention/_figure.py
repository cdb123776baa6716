"""A figure as HTML."""

import base64
import html
import os
from collections.abc import Mapping
from importlib import resources
from pathlib import Path


class Figure:
    """What `show` returns. It displays in a notebook, and saves as one file."""

    def __init__(self, attributes: Mapping[str, str], npz: bytes | None) -> None:
        self._attributes = attributes
        self._npz = npz

    def _repr_html_(self) -> str:
        # Every output carries the script, since it may live in a frame of its own, with no network.
        script = resources.files("point_attention").joinpath("point-attention.js")
        attributes = "".join(
            f' {name}="{html.escape(it)}"' for name, it in self._attributes.items()
        )
        data = base64.b64encode(self._npz or b"").decode()
        content = f'<script type="text/plain">{data}</script>' if data else ""
        return (
            f"<point-attention{attributes}>{content}</point-attention>\n"
            f"<script>{script.read_text(encoding='utf-8')}</script>"
        )

    def __repr__(self) -> str:
        return "<point_attention.Figure: trust this notebook to see it, or call .save(path)>"

    def to_html(self) -> str:
        """A whole page, which makes no request."""
        return (
            '<!doctype html>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            '<meta name="color-scheme" content="light dark">\n'
            '<link rel="icon" href="data:,">\n'
            f"<title>Attention</title>\n<main>{self._repr_html_()}</main>\n"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `to_html` to a file."""
        Path(path).write_text(self.to_html(), encoding="utf-8")
