"""Puts the built site in the wheel, where `double-six` serves it from."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from sitebuild.site import build_site

        build_data["force_include"][str(build_site())] = "game/site"
