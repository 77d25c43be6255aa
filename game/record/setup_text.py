"""A setup as text: the same keys and values serve a URL, the embed's attributes and the command's flags."""

from collections.abc import Mapping
from typing import Any

from game.rules.options import OPTIONS, get_non_default_options
from game.rules.setup import Setup


def parse_setup_values(pairs: Mapping[str, str]) -> dict[str, Any]:
    """Parse `pairs` into values for `make_setup`, which rejects unknown keys and values out of range."""
    return {
        key: OPTIONS[key].from_text(text.strip()) if key in OPTIONS else text for key, text in pairs.items()
    }


def format_setup_attributes(setup: Setup, include_names: bool) -> dict[str, str]:
    """Format `setup` as keys and values. `first` is omitted, so that each match has its own toss."""
    if not include_names:
        setup = setup.without_names()
    name_options = [
        option for option in OPTIONS.values() if option.value_type == "names" and option.is_set(setup)
    ]
    return {
        option.key: option.to_text(option.get_value(setup))
        for option in (OPTIONS["game"], *get_non_default_options(setup), *name_options)
    }
