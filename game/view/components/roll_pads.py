"""Keypads that enter a roll of two dice in one tap."""

from collections.abc import Callable

from markupsafe import Markup

from game.app.events import Event
from game.i18n import _
from game.rules.dice import PAIRS, Roll, format_roll
from game.rules.games import get_landings
from game.rules.setup import Setup
from game.rules.totals import get_accepted_totals, get_separate_doubles
from game.view.html.caching import memoize_by_language
from game.view.html.icons import render_dice
from game.view.html.tags import button, render_visually_hidden, tag, to_aria_boolean

# Three rows of seven, with no low die's pairs split between two rows.
_LOW_DIE_ORDER = (1, 6, 2, 5, 3, 4)


@memoize_by_language(4)
def render_total_pad(
    setup: Setup,
    create_total_event: Callable[[int], Event],
    create_pair_event: Callable[[int, int], Event] | None = None,
    is_enabled: bool = True,
    id_prefix: str = "",
) -> Markup:
    """Render the bare totals in order, then the separate doubles if there is a `create_pair_event`."""
    total_keys = [
        _render_key(str(total), create_total_event(total), f"{id_prefix}total-{total}", "total", is_enabled)
        for total in get_accepted_totals(setup)
    ]
    double_keys = [
        _render_key(
            _render_double(setup, roll),
            create_pair_event(*roll),
            f"{id_prefix}roll-{format_roll(roll)}",
            "double",
            is_enabled,
        )
        for roll in get_separate_doubles(setup)
        if create_pair_event
    ]
    return tag(
        "div",
        *total_keys,
        *double_keys,
        class_="pad totals with-doubles" if double_keys else "pad totals",
        id=f"{id_prefix}totals",
        role="group",
        aria_label=_("Total of the dice"),
        dir="ltr",
    )


def _render_double(setup: Setup, roll: Roll) -> Markup:
    points = tag("b", str(get_landings(setup)[roll].points))
    return render_dice(roll) + render_visually_hidden(f"{format_roll(roll)}: ") + points


@memoize_by_language(2)
def render_pair_pad(create_event: Callable[[int, int], Event], is_enabled: bool) -> Markup:
    keys = (
        _render_key(
            format_roll((low, high)), create_event(low, high), f"roll-{low}-{high}", f"low-{low}", is_enabled
        )
        for low, high in sorted(PAIRS, key=lambda pair: _LOW_DIE_ORDER.index(pair[0]))
    )
    return tag(
        "div", *keys, class_="pad pairs", id="pairs", role="group", aria_label=_("Pairs of dice"), dir="ltr"
    )


def _render_key(label: str, event: Event, key_id: str, css_class: str, is_enabled: bool) -> Markup:
    disabled = to_aria_boolean(not is_enabled)
    return button(label, event, id=key_id, data_testid=key_id, class_=css_class, aria_disabled=disabled)
