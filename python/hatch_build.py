"""Puts the figure's script in the package, building it first where that is needed."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ScriptHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "src", "point_attention")
        repository = Path(self.root).parent
        if Path(self.root, "PKG-INFO").exists():
            return  # A source distribution has the script already.
        script = repository / "dist" / "point-attention.js"
        if not script.exists():
            subprocess.run(["make", "dist"], cwd=repository, check=True)
        for file in [script, *repository.glob("LICENSE-*")]:
            shutil.copy(file, package)
