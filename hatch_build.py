"""Build hook: compiles translations, and puts the templates inside the package for wheels."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesAndTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "leagues", "locale").rglob("*.po"):
            polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
        if version != "editable":  # A checkout reads its templates where they are.
            build_data["force_include"]["templates"] = "leagues/templates"
