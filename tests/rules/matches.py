"""Test matches, built from roll text or generated at random, and their Hypothesis strategies."""

import random
from contextlib import suppress
from functools import cache

from hypothesis import settings
from hypothesis import strategies as st

from game.record.history import History
from game.rules.dice import get_possible_rolls
from game.rules.errors import SetupError
from game.rules.games import GAMES
from game.rules.match import create_opening_position, play_roll
from game.rules.options import get_game_options
from game.rules.setup import changed, make_setup
from game.rules.totals import get_accepted_totals

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def parse_rolls(text):
    """Parse `text`, in which '34 5' is a 3-4 and then a single 5."""
    return [tuple(map(int, roll)) for roll in text.split()]


def build_match(text="", **values):
    return History(make_setup({"sides": [["Ann"], ["Bo"]], **values})).extended(parse_rolls(text))


def play_random_match(setup, seed, max_rolls, is_biased=False):
    """Play seeded random rolls. `is_biased` biases them towards ties and runs of 6-6."""
    rng = random.Random(seed)
    position, throws = create_opening_position(setup), []
    while position.winner is None and len(throws) < max_rolls:
        rolls = get_possible_rolls(position.due)
        if is_biased and len(rolls[0]) == 2:
            rolls = [(3, 4)] * 12 + [(1, 1), (6, 6)]
        throws.append(play_roll(position, rng.choice(rolls)))
        position = throws[-1].after
    return History(setup, tuple(throws), len(throws))


def replace_with_totals(history):
    """Replay `history` with a bare total in place of each roll that one stands for."""
    rolls_by_total = get_accepted_totals(history.setup)
    rolls = (throw.roll for throw in history.played)
    return History(history.setup).extended(
        sum(roll) if roll in rolls_by_total.get(sum(roll), ()) else roll for roll in rolls
    )


names = st.text(st.characters(codec="utf-8") | st.sampled_from(',+\\"=&% '), min_size=1, max_size=12)
names = names.map(str.strip).filter(bool)
sides = st.lists(names, min_size=1, max_size=4)
side_counts = st.sampled_from((1, 2, 2, 2, 3, 4, 8))
SMALL_VALUES = {"start": st.integers(10, 60) | st.just(301), "ends": st.integers(1, 4)}


# Hypothesis validates each new strategy, which takes longer than drawing from it.
@cache
def fixed_size_lists(elements, size):
    return st.lists(elements, min_size=size, max_size=size)


@cache
def chart_changes(game):
    chart = GAMES[game].CHART
    return st.just({}) | st.dictionaries(
        st.sampled_from(list(chart.keys)), st.sampled_from(chart.scores), max_size=8
    )


@cache
def values_by_side(allowed, side_count):
    return st.just([]) | fixed_size_lists(st.sampled_from(allowed), side_count)


def option_values(option, setup):
    """Return a strategy for `option`, biased to small values so that matches end within a test's rolls."""
    if option.value_type == "switch":
        return st.booleans()
    if option.value_type == "chart":
        return chart_changes(setup.game)
    allowed = option.get_allowed_values(setup)
    if option.value_type == "by side":
        return values_by_side(allowed, len(setup.sides))
    return SMALL_VALUES[option.key] if option.key in SMALL_VALUES else st.sampled_from(allowed)


@st.composite
def setups(draw, games=tuple(GAMES)):
    side_count = draw(side_counts)
    setup = make_setup(
        {
            "game": draw(st.sampled_from(games)),
            "sides": draw(fixed_size_lists(sides, side_count)),
            "first": draw(st.integers(0, side_count - 1)),
        }
    )
    for option in get_game_options(setup.game):
        if not option.get_disabled_reason(setup):
            value = draw(option_values(option, setup))
            with suppress(SetupError):  # an endless chart
                setup = changed(setup, **{option.key: value})
    return setup


def histories(games=tuple(GAMES)):
    lengths = st.integers(0, 40) | st.just(400)
    return st.builds(play_random_match, setups(games), st.integers(0, 10_000), lengths, st.booleans())
