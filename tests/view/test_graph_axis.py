import pytest

from game.app.forecast import Forecast
from game.view.components.graph import render_chance_graph
from tests.rules.matches import build_match


@pytest.mark.parametrize(("start", "marked_roll", "axis_end"), [(64, None, 3), (301, 1, 3), (301, None, 24)])
def test_the_axis_is_padded_only_while_the_match_can_continue(start, marked_roll, axis_end):
    history, forecast = build_match("34 34 66", start=start), Forecast()
    forecast.set_history(history)
    assert f">Roll {axis_end}<" in render_chance_graph(history, forecast, marked_roll)
