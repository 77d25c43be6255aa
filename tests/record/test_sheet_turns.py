from hypothesis import given
from hypothesis import strategies as st

from game.record.sheet import group_turns
from tests.rules.matches import build_match, histories, seeded


def summarize_turns(history):
    return [(*turn[:4], len(turn.throws), *turn[5:]) for turn in group_turns(history)]


def test_darts_turns_hold_busts_the_double_out_die_and_the_next_game():
    assert summarize_turns(build_match("36 6 6  36 6 5 5  12", start=20, double_out=True, best_of=3)) == [
        (0, 0, 0, 0, 3, 0, 20, True),
        (0, 0, 1, 3, 4, 20, 0, True),
        (1, 0, 1, 7, 1, 3, 17, False),
    ]


def test_clock_turns_count_totals_hit():
    assert summarize_turns(build_match("11 34 12  11", game="clock")) == [
        (0, 0, 0, 0, 3, 2, 2, True),
        (0, 0, 1, 3, 1, 1, 1, False),
    ]


def test_the_wind_die_opens_a_turn_and_a_shoot_off_leaves_the_total():
    history = build_match("1 34 34 34  34 34 34  66", game="archery", ends=1, wind=True)
    assert summarize_turns(history) == [
        (0, 0, 0, 0, 4, 12, 12, True),
        (0, 0, 1, 4, 3, 12, 12, True),
        (0, 1, 1, 7, 1, 10, 12, True),
    ]
    assert [(len(turn.darts), turn.is_shoot_off) for turn in group_turns(history)] == [
        (3, False),
        (3, False),
        (1, True),
    ]


@seeded
@given(histories(), st.integers(0, 60), st.integers(-3, 70))
def test_the_last_rounds_are_the_tail_of_the_whole_sheet(history, cursor, since):
    history = history.with_cursor(cursor)
    all_turns = group_turns(history)
    assert tuple(throw for turn in all_turns for throw in turn.throws) == history.played
    row = max((turn[:2] for turn in all_turns if turn.first_roll <= since), default=(0, 0))
    assert group_turns(history, since) == [turn for turn in all_turns if turn[:2] >= row]
