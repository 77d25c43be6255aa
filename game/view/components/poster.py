"""The board as an SVG image, for pages that display it before Python starts or without Python."""

from typing import cast

from markupsafe import Markup

from game.rules.setup_fields import Game
from game.view.board_overlay import draw_board_background
from game.view.html.svg import render_svg


def render_poster_svg(game: str) -> Markup:
    return render_svg(draw_board_background(cast(Game, game)), xmlns="http://www.w3.org/2000/svg")
