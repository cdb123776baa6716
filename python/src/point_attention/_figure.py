"""A figure as HTML."""

import base64
import html
import os
import sys
from collections.abc import Mapping
from importlib import resources
from pathlib import Path

# The element hides this once it runs. A host that strips scripts keeps it.
_FALLBACK = (
    "<p>This attention figure needs JavaScript: trust the notebook, or allow scripts. "
    '<span lang="zh-TW">這張圖需要 JavaScript：請信任這份 notebook，或允許網頁執行指令碼。</span></p>'
)


class Figure:
    """What `show` returns. It displays in a notebook, and saves as one file."""

    def __init__(self, attributes: Mapping[str, str], npz: bytes | None, title: str) -> None:
        self._attributes = attributes
        self._npz = npz
        self._title = title
        self._is_shown_by_this_cell = False
        self._was_displayed = False

    def _display_now(self) -> None:
        """Displays it if a notebook is running, so that an assignment or a loop shows it too."""
        marimo, ipython = sys.modules.get("marimo"), sys.modules.get("IPython")
        if marimo and marimo.running_in_notebook():
            # A cell's last expression replaces what was appended, so it is never there twice.
            marimo.output.append(self)
        elif ipython and (shell := ipython.get_ipython()):

            def on_next_cell(_: object) -> None:
                self._is_shown_by_this_cell = False
                shell.events.unregister("pre_run_cell", on_next_cell)

            self._ipython_display_()
            self._is_shown_by_this_cell = True
            shell.events.register("pre_run_cell", on_next_cell)

    def _ipython_display_(self) -> None:
        self._was_displayed = True
        if not self._is_shown_by_this_cell:
            bundle = {"text/html": self._repr_html_(), "text/plain": repr(self)}
            sys.modules["IPython.display"].display(bundle, raw=True)

    def _display_(self) -> object:
        """For marimo, which fits a frame to its content only if that has a doctype."""
        self._was_displayed = True
        return sys.modules["marimo"].iframe(self.to_html())

    def _repr_html_(self) -> str:
        # Every output carries the script, since it may live in a frame of its own, with no network.
        script = resources.files("point_attention").joinpath("point-attention.js")
        attributes = "".join(
            f' {name}="{html.escape(it)}"' for name, it in self._attributes.items()
        )
        data = base64.b64encode(self._npz or b"").decode()
        content = f'<script type="text/plain">{data}</script>' if data else ""
        return (
            f"<point-attention{attributes}>{content}{_FALLBACK}</point-attention>\n"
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
            f"<title>{html.escape(self._title)}</title>\n<main>{self._repr_html_()}</main>\n"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `to_html` to a file. It has the settings that `show` was given."""
        Path(path).write_text(self.to_html(), encoding="utf-8")
        # Nothing that is picked in a notebook's output comes back to Python.
        if self._was_displayed and not self._is_shown_by_this_cell and self._npz:
            print(
                "Saved as show() made it. "
                "The control 'share' (“Save or share”) saves what is on screen."
            )
