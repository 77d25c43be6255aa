import random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.record.changes import (
    OrderChanged,
    ThrowersChanged,
    TurnChanged,
    TurnsDropped,
    WinnerChanged,
    find_changes,
)
from game.record.correction import create_correction_draft, get_turn_key
from game.record.history import History
from game.record.splice import compute_splice
from game.rules.dice import get_possible_rolls, is_thrown
from tests.rules.matches import build_match, histories, seeded

TRAILING = "34 34 34 34 34 35 56 56 56 12 12 12 12 13 12 45 45 46"
BUSTS = "66 55 56 66 55 45 1 2 3 1 1 2 5 3 1 1 5 1"


def format_throws(throws):
    return " ".join("".join(map(str, throw.roll)) for throw in throws)


def test_an_end_whose_order_changes_keeps_each_archer_s_arrows():
    draft = create_correction_draft(
        build_match(TRAILING, game="archery", ends=3, trailing_first=True), 0
    ).replace_roll((4, 5))
    assert (draft.pending, draft.new.position.scores, draft.new.position.winner) == ((), (66, 23), 0)
    (change,) = find_changes(draft)
    assert isinstance(change, OrderChanged)
    assert (change.turn.round, change.turn.side, change.previous_side) == (1, 1, 0)


def test_a_turn_that_no_longer_busts_asks_for_its_darts():
    draft = create_correction_draft(build_match(BUSTS, start=101), 8).replace_roll((1,))
    assert (draft.new.position.side, draft.new.position.scores, draft.conflicting_index) == (0, (1, 8), None)
    draft = draft.insert_roll((6,)).insert_roll((4,))
    assert format_throws(draft.new.played) == "66 55 56 66 55 45 1 2 1 1 1 2 5 6 3 1 1 5 4 1"
    change, _next_turn = find_changes(draft)
    assert (change.turn.side, format_throws(change.added), change.dropped) == (0, "6", ())


def test_a_turn_that_busts_sooner_loses_its_last_darts():
    draft = create_correction_draft(build_match("12 13 14 23 23 23", start=40), 0).replace_roll((6, 6))
    assert format_throws(draft.new.played) == "66 23 23 23"
    (change,) = find_changes(draft)
    assert isinstance(change, TurnChanged)
    assert format_throws(change.dropped) == "13 14"


def test_a_roll_with_the_wrong_number_of_dice_is_the_conflicting_roll():
    draft = create_correction_draft(build_match("12 13 14 23", start=20), 0).replace_roll((5, 6))
    assert draft.conflicting_index == 1
    assert format_throws(draft.replace_roll((1,)).replace_roll((2,)).new.played) == "56 1 2 23"


def test_a_bonus_arrow_is_dropped_and_requested_within_its_turn():
    without_bonus = create_correction_draft(
        build_match("66 12 13 14 23 23 23", game="archery", bonus=True), 0
    ).replace_roll((5, 6))
    assert format_throws(without_bonus.new.played) == "56 12 13 23 23 23"
    with_bonus = create_correction_draft(without_bonus.new, 0).replace_roll((6, 6))
    assert (with_bonus.new.position.side, with_bonus.pending) == (0, (3, 4, 5))


def test_a_dart_never_becomes_the_double_out_die():
    draft = create_correction_draft(build_match("6 3 1 1 2", start=12, double_out=True), 1).replace_roll((6,))
    assert (draft.conflicting_index, draft.pending) == (None, (2, 3, 4))


def test_a_game_won_sooner_leaves_the_next_game_as_it_was():
    draft = create_correction_draft(build_match("12 12 12 66 13 13", start=50, best_of=3), 0).replace_roll(
        (6, 6)
    )
    assert format_throws(draft.new.played) == "66 13 13"
    assert [type(change) for change in find_changes(draft)] == [TurnChanged, TurnsDropped, WinnerChanged]
    assert find_changes(draft)[-1] == WinnerChanged(game=0, previous_winner=1, current_winner=0)


def test_a_match_that_is_no_longer_won_is_a_change():
    assert find_changes(create_correction_draft(build_match("66", start=50), 0).replace_roll((5, 6))) == [
        WinnerChanged(None, 0, None)
    ]


def test_a_team_s_rotation_that_moves_is_a_change():
    history = build_match("12 12 12 66 13", start=50, best_of=3, sides=[["Ann"], ["Bo", "Cy"]])
    assert ThrowersChanged in map(
        type, find_changes(create_correction_draft(history, 0).replace_roll((6, 6)))
    )


def test_undone_rolls_that_no_longer_fit_are_dropped_without_a_prompt():
    draft = create_correction_draft(build_match("12 13 14", start=20).with_cursor(1), 0).replace_roll((5, 6))
    assert (draft.pending, find_changes(draft), draft.to_history().undone_roll) == ((), [], None)


def correct_at_random(history, rng):
    """Return the draft, and the index of every roll that the scorer entered."""
    draft, entered = create_correction_draft(history, rng.randrange(history.cursor)), []
    while draft.pending:
        sample = rng.random()
        if sample < 0.05:
            draft = draft.drop_pending_rolls()
        elif sample < 0.2 and draft.conflicting_index is not None:
            draft = draft.remove_roll()
        else:
            roll = rng.choice(get_possible_rolls(draft.new.position.due))
            entered.append(draft.new.cursor)
            draft = draft.insert_roll(roll) if sample < 0.35 else draft.replace_roll(roll)
    return draft, entered


@settings(seeded, max_examples=400)
@given(histories().filter(lambda history: history.cursor), st.integers(0, 10_000))
def test_no_roll_leaves_its_turn_and_every_dropped_roll_is_reported(history, seed):
    draft, entered = correct_at_random(history, random.Random(seed))
    new = draft.to_history()
    assert new == History(history.setup).extended(throw.roll for throw in new.throws)
    assert new.throws[: draft.start] == history.throws[: draft.start]
    for index, origin in enumerate(draft.origins, draft.start):
        if origin is not None:
            old_throw, new_throw = history.throws[origin], new.throws[index]
            assert get_turn_key(old_throw.before) == get_turn_key(new_throw.before)
            assert old_throw.before.side == new_throw.before.side or not is_thrown(old_throw.before.due)
        assert index in entered or new.throws[index].roll == history.throws[origin].roll
    kept = [origin for origin in draft.origins if origin is not None]
    assert sorted([*kept, *draft.dropped]) == list(range(draft.start, history.cursor))

    reported = []
    for change in find_changes(draft):
        if isinstance(change, TurnChanged):
            reported += change.dropped
        elif isinstance(change, TurnsDropped):
            reported += [throw for turn in change.turns for throw in turn.throws]
    assert all(history.throws[index] in reported for index in draft.dropped)
    has_new_winner = history.position.winner != new.position.winner
    assert has_new_winner == (
        WinnerChanged(None, history.position.winner, new.position.winner) in find_changes(draft)
    )

    assert compute_splice(new, history).apply_to(new) == history
    assert compute_splice(history, new).apply_to(history) == new


@seeded
@given(histories().filter(lambda history: history.cursor), st.integers(0, 10_000))
def test_entering_the_same_roll_changes_nothing(history, seed):
    index = seed % history.cursor
    draft = create_correction_draft(history, index).replace_roll(history.throws[index].roll)
    assert (draft.to_history(), draft.pending, find_changes(draft)) == (history, (), [])
