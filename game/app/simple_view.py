"""The default match of `view=try`: a short game against the computer, in which the reader rolls first."""

from collections.abc import Mapping

_SHORT_GAMES = {"darts": {"start": "101"}, "archery": {"ends": "3"}}


def is_simple_view(parameters: Mapping[str, str]) -> bool:
    return parameters.get("view", "").lower() == "try"


def get_simple_view_defaults(parameters: Mapping[str, str]) -> dict[str, str]:
    """Return the URL parameters that `view=try` implies and that `parameters` does not set."""
    if not is_simple_view(parameters):
        return {}
    computers = parameters.get("computers", "").replace(",", " ").split()
    side_count = parameters.get("sides", ",").count(",") + 1
    reader_index = next((index for index in map(str, range(side_count)) if index not in computers), "0")
    defaults = {"first": reader_index, **_SHORT_GAMES.get(parameters.get("game", "darts").lower(), {})}
    if "sides" in parameters:
        defaults["computers"] = ",".join(map(str, range(1, side_count)))
    elif "computers" not in parameters:
        defaults |= {"sides": "Player 1,Computer", "computers": "1"}
    if parameters.get("sets", "").lower() in ("1", "true"):
        defaults.pop("ends", None)
    return {key: value for key, value in defaults.items() if key not in parameters}
