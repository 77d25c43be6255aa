import pytest

from game.app.forecast import COMEBACK_RATIO, GRAPH_TAIL, MAX_GRAPH_STEPS, Forecast
from game.odds.live import win_chances
from game.rules.setup import Setup
from tests.rules.matches import build_match, play_random_match

THREE_SIDED_SETUP = Setup("archery", (("Ann",), ("Bo",), ("Cy",)), ends=24, wind=True)


def solve_forecast(history, forecast=None):
    forecast = forecast or Forecast()
    forecast.set_history(history)
    while not forecast.is_idle:
        forecast.run_slice()
    return forecast


def test_a_short_match_has_a_point_for_every_roll_whatever_the_cursor():
    history = build_match("34 66 25 11")
    points = solve_forecast(history.with_cursor(1)).get_graph_points()
    assert points == [
        (roll_count, win_chances(history.with_cursor(roll_count).position)) for roll_count in range(5)
    ]


def test_a_long_match_is_drawn_from_few_points_and_coarse_first():
    history, forecast = play_random_match(THREE_SIDED_SETUP, seed=1, max_rolls=230), Forecast()
    forecast.set_history(history)
    while len(forecast.get_graph_points()) < 5:
        forecast.run_slice()
    assert [roll_count for roll_count, _ in forecast.get_graph_points()] == [0, 64, 128, 192, 230]
    points = solve_forecast(history, forecast).get_graph_points()
    assert MAX_GRAPH_STEPS / 2 < len(points) <= MAX_GRAPH_STEPS + 1
    for roll_count, chances in points[::10]:
        assert chances == pytest.approx(
            win_chances(history.with_cursor(roll_count).position), abs=2 * GRAPH_TAIL
        )


def test_stepping_onto_a_point_of_the_graph_gives_its_exact_chances():
    history = play_random_match(THREE_SIDED_SETUP, seed=1, max_rolls=9)
    forecast = solve_forecast(history.with_cursor(4), solve_forecast(history))
    assert forecast.current_chances == win_chances(history.with_cursor(4).position)


def test_another_roll_after_an_undo_replaces_the_chances_after_it():
    history = build_match("34 66 25")
    other = history.with_cursor(1).extended([(1, 2)])
    assert (
        solve_forecast(other, solve_forecast(history)).get_graph_points()
        == solve_forecast(other).get_graph_points()
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_comeback_is_the_winners_exact_lowest_chance_and_lies_on_the_graph(seed):
    history = play_random_match(THREE_SIDED_SETUP._replace(ends=1), seed, max_rolls=99)
    forecast, winner = solve_forecast(history), history.position.winner
    chances = [win_chances(throw.before)[winner] for throw in history.throws]
    is_comeback = min(chances) < COMEBACK_RATIO * chances[0]
    assert forecast.comeback_chance == (pytest.approx(min(chances), abs=1e-12) if is_comeback else None)
    if is_comeback:
        assert forecast.comeback_chance == min(point[winner] for _, point in forecast.get_graph_points())


def test_there_is_no_comeback_unless_the_match_is_over_and_the_winner_trailed():
    history = build_match("66 66 56 11 11 11 66 66 66 11 11 11", game="archery", ends=2)
    assert 0 < solve_forecast(history).comeback_chance < 0.001
    assert solve_forecast(build_match("66", start=50)).comeback_chance is None
    assert solve_forecast(history.with_cursor(5)).comeback_chance is None
