"""The playing screen: a static frame, and the markup for each of its regions."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _
from game.match.state import Match
from game.odds.chances import Chances
from game.rules.dice import FACES, RecordedRoll
from game.screens.match import sheet as score_sheet
from game.screens.play import commentary, controls
from game.screens.play.first_screen import render_game_tabs
from game.screens.play.goal import render_goal
from game.screens.play.pads import get_two_dice_pad_type
from game.screens.play.phase import get_phase
from game.screens.play.result import render_result_card
from game.screens.play.scoreboard import render_scoreboard
from game.screens.play.simple_view import render_simple_regions
from game.screens.play.throwing import tap_board
from game.screens.sums.question_card import render_open_question
from game.view.components.chart_card import render_chart_card
from game.view.components.messages import render_messages
from game.view.html.icons import render_die
from game.view.html.tags import EMPTY_MARKUP, join_markup, tag

MAX_CARDS_PER_ROW = 4

_CUBE = join_markup(tag("div", render_die(face)) for face in FACES)

FRAME = Markup(f"""
<div class="play-screen" id="play-screen" data-thrown-dice="0">
<header id="header"></header>
<main>
<div id="standings"><div id="games"></div><section id="scores"></section></div>
<div id="field">
<div id="board">
<div id="face" data-do="{tap_board().name}" aria-hidden="true">
<div id="rim"></div>
<canvas id="background"></canvas><canvas id="marks"></canvas><div id="moment"></div><div id="piece"></div>
<div id="thrown-dice">
<div class="bounce" id="bounce-0"><div class="cube" id="cube-0">{_CUBE}</div></div>
<div class="bounce" id="bounce-1"><div class="cube" id="cube-1">{_CUBE}</div></div>
</div>
</div>
</div>
<div id="commentary">
<div id="goal"></div>
<div id="last-roll"><div id="rolled"></div><div id="call"></div></div>
<div id="next"><div id="next-roll"></div><div id="hint"></div></div>
</div>
</div>
<div id="sum"></div>
<div id="outcome"></div>
<div id="messages"></div>
<section id="play">
<div id="controls"></div>
<div id="tools"></div>
</section>
<section id="record"><div>
<div id="chart"></div>
<div id="sheet-box" class="scroller" role="group" tabindex="0">
<table class="sheet" id="sheet"><thead id="sheet-head"></thead><tbody id="sheet-rows"></tbody></table>
</div>
<div id="graph"></div>
</div></section>
<div id="celebration"></div>
<div id="announcer" class="visually-hidden" role="status" aria-atomic="false"></div>
</main>
</div>
<dialog id="dialog" aria-labelledby="dialog-title">
<div id="dialog-body"></div>
<div id="dialog-announcer" class="visually-hidden" role="status" aria-atomic="false"></div>
</dialog>
<div id="paper"></div>
""")


def get_frame_labels() -> dict[str, str]:
    """Return the accessible labels of the frame's elements, keyed by element ID."""
    return {
        "scores": _("Scores"),
        "play": _("Play"),
        "record": _("Sheet and chances"),
        "sheet-box": _("Latest turns"),
        "sheet": _("Score sheet"),
    }


def get_layout_flags(model: Model) -> dict[str, object]:
    """Return the data attributes that the stylesheets select the layout by."""
    match = model.match
    side_count = len(match.history.setup.sides)
    return {
        "dice": get_two_dice_pad_type(model) if match.mode.real_dice else "virtual",
        "game": match.history.setup.game,
        "sides": side_count,
        "rows": 1 if side_count <= MAX_CARDS_PER_ROW else 2,
        "phase": get_phase(model),
    }


def _get_highlighted_roll(match: Match) -> RecordedRoll | None:
    """Return the roll to highlight on the chart, or None if that would reveal an answer."""
    last = match.history.last_throw
    return last.roll if last and not match.hides_last_dart else None


def render_record_regions(match: Match) -> dict[str, Markup]:
    """Render the regions beside the board, which follow a roll and do not delay it."""
    return {
        "chart": render_chart_card(match.history.setup, _get_highlighted_roll(match)),
        "sheet-head": score_sheet.render_sheet_header(match.history.setup),
    }


def render_regions(
    model: Model,
    chances: Chances | None,
    is_embed: bool,
    comeback_chance: float | None = None,
    base_url: str = "",
) -> dict[str, Markup]:
    regions = {
        "header": controls.render_header(model, is_embed),
        "games": EMPTY_MARKUP if is_embed else render_game_tabs(model),
        "scores": render_scoreboard(model, chances),
        "goal": render_goal(model),
        "sum": render_open_question(model),
        "outcome": render_result_card(model, comeback_chance, base_url),
        "messages": EMPTY_MARKUP if model.dialog else render_messages(model),
        "rolled": commentary.render_last_dice(model),
        "call": commentary.render_call(model),
        "next-roll": commentary.render_prompt(model),
        "hint": commentary.render_hint(model),
        "controls": controls.render_main_controls(model),
        "tools": controls.render_toolbar(model),
    }
    return regions | render_simple_regions(model) if model.url_overrides.is_simple_view else regions
