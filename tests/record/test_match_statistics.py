from hypothesis import given

from game.record.sheet import group_turns
from game.record.statistics import (
    ArcheryStatistics,
    ClockStatistics,
    DartsStatistics,
    compute_member_statistics,
    compute_side_statistics,
)
from tests.rules.matches import build_match, histories, seeded

TEAMS = [["Ann", "Cy"], ["Bo"]]


def test_a_bust_counts_three_darts_and_a_winning_turn_only_those_thrown():
    history = build_match("66 66 34  12 12 12  66  12 12 12  44", start=131, sides=TEAMS)
    assert compute_side_statistics(history) == [
        DartsStatistics(7, 131, 131 * 3 / 7, 107, 1, 3, 1, 1, 24, 7),
        DartsStatistics(6, 18, 9, 9, 0, 0, 0, 0, None, None),
    ]
    assert compute_member_statistics(history)[0] == [
        DartsStatistics(4, 131, 131 * 3 / 4, 107, 1, 2, 0, 1, 24, 7),
        DartsStatistics(3, 0, 0, 0, 0, 1, 1, 0, None, None),
    ]


def test_the_average_is_pooled_over_games_and_darts_per_game_only_over_those_won():
    (ann, _) = compute_side_statistics(build_match("66  66  12 12 12 12 12 12 56 55", start=50, best_of=3))
    assert (ann.average, ann.darts_per_won_game, ann.best_checkout) == (100 * 3 / 6, 3, 50)


def test_the_double_out_die_is_not_another_dart():
    history = build_match("6 4 4", start=10, double_out=True)
    assert [compute_side_statistics(history.with_cursor(cursor))[0][:2] for cursor in (1, 2, 3)] == [
        (1, 6),
        (1, 6),
        (2, 10),
    ]


def test_a_turn_in_play_is_no_ton_yet_and_nothing_thrown_has_no_average():
    ann, bo = compute_side_statistics(build_match("66 66"))
    assert (ann.average, ann.tons, ann.best_turn, bo.average) == (150, 0, None, None)


def test_clock_statistics():
    assert compute_side_statistics(build_match("11 34 12", game="clock"))[0] == ClockStatistics(
        3, 2, 2 / 3, 2, 0, None
    )


def test_arrows_count_after_wind_with_extra_arrows_but_not_the_shoot_off():
    rolls = "1 66 56 12 11  56 56 13  66 11"
    history = build_match(rolls, game="archery", ends=1, wind=True, bonus=True, sides=TEAMS)
    assert history.position.winner == 1
    assert compute_side_statistics(history)[0] == ArcheryStatistics(
        4, 17, 4.25, 1, 2, 17, (2, *[0] * 7, 1, 1, 0)
    )
    assert [member[:2] for member in compute_member_statistics(history)[0]] == [(3, 17), (1, 0)]


@seeded
@given(histories())
def test_members_add_up_to_their_side_and_sides_to_the_score(history):
    setup, position = history.setup, history.position
    for side, (side_totals, members) in enumerate(
        zip(compute_side_statistics(history), compute_member_statistics(history), strict=True)
    ):
        assert side_totals[:2] == tuple(sum(member[field] for member in members) for field in (0, 1))
        if setup.best_of == 1:
            assert side_totals[1] == abs(position.scores[side] - history.with_cursor(0).position.scores[side])


def test_a_head_start_never_counts_in_a_statistic():
    darts, _ = compute_side_statistics(build_match("66", head_start=[251, 0]))
    assert (darts.points, darts.average, darts.best_checkout) == (50, 150, 50)
    clock, _ = compute_side_statistics(build_match("23 11 11", game="clock", head_start=[3, 0]))
    assert (clock.hits, clock.best_turn) == (1, 1)
    for sets in (False, True):
        history = build_match("34 34 34", game="archery", sets=sets, head_start=[12, 0])
        archer, _ = compute_side_statistics(history)
        assert (archer.points, archer.best_end, group_turns(history)[0].points) == (15, 15, 15)


def test_darts_before_the_double_in_count_as_thrown_and_score_nothing():
    darts, _ = compute_side_statistics(build_match("56 22 34", double_in=True))
    assert (darts.darts, darts.points, darts.average) == (3, 19, 19)


def test_bulls_are_those_of_the_chart_in_play():
    darts, _ = compute_side_statistics(build_match("66 12 12", chart={"6-6": 25, "1-2": 50}))
    assert (darts.bulls, darts.tons) == (3, 1)
