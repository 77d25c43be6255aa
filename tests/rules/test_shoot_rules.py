from game.rules.match import get_thrower_name
from tests.rules.matches import build_match

TIED_END = "34 " * 6
HIGH_TURN, LOW_TURN = "55 55 55 ", "12 12 12 "


def build_archery_match(rolls, **values):
    return build_match(rolls, game="archery", **values)


def test_an_arrow_scores_its_total_less_two():
    landings = [build_archery_match(roll).last_throw.landing for roll in ["11", "12", "34", "66"]]
    assert landings == [("miss", 0, 0), ("ring", 1, 1), ("ring", 5, 5), ("ring", 10, 10)]


def test_wind_costs_every_side_a_point_an_arrow_for_one_end():
    position = build_archery_match("1 11 12 34 34 34 34 2 34", wind=True).position
    assert position.scores == (4, 12 + 5)


def test_a_shoot_off_has_no_wind_no_bonus_and_adds_nothing():
    history = build_archery_match("1 " + TIED_END + "66 56", ends=1, wind=True, bonus=True)
    assert [shot.points for shot in history.throws[-2:]] == [10, 9]
    assert (history.position.scores, history.position.winner) == ((12, 12), 1)


def test_a_team_of_three_shoots_one_arrow_each_and_an_extra_arrow_stays_with_its_archer():
    history = build_archery_match("34 66 66 34 34", bonus=True, sides=[["Ann", "Bo", "Cy"]])
    assert [get_thrower_name(shot.before) for shot in history.throws] == ["Ann", "Bo", "Bo", "Bo", "Cy"]


def test_trailing_first_goes_by_set_points_in_a_set_match():
    narrow_win = "34 34 35 34 34 34 "
    position = build_archery_match(
        narrow_win + HIGH_TURN + LOW_TURN + TIED_END + narrow_win, sets=True, trailing_first=True
    ).position
    assert (position.match_points, position.scores) == ((3, 5), (49, 70))
    assert position.order == (0, 1)


def test_tied_sides_keep_the_usual_order_when_trailing_first():
    position = build_archery_match(
        LOW_TURN + HIGH_TURN + LOW_TURN, trailing_first=True, sides=[["Ann"], ["Bo"], ["Cy"]]
    ).position
    assert position.order == (2, 0, 1)


def test_a_set_match_can_finish_seven_three():
    position = build_archery_match(
        TIED_END * 3 + LOW_TURN + HIGH_TURN + HIGH_TURN + LOW_TURN, sets=True
    ).position
    assert (position.match_points, position.winner) == ((7, 3), 0)


def test_a_lone_archer_wins_without_a_shoot_off():
    assert build_archery_match(LOW_TURN, ends=1, sides=[["Ann"]]).position.winner == 0
