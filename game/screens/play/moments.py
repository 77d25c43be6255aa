"""The visual effects and sounds of a landed roll. A rarer moment has a higher rank and larger effects."""

from markupsafe import Markup

from game.app.sounds import MomentType, Sound
from game.match.state import Match
from game.record.sheet import group_turns
from game.view.board.shapes import EXTENT, build_circle_path, build_line_path, from_polar
from game.view.board_overlay import get_last_mark
from game.view.games import PRESENTATIONS
from game.view.games.types import Moment
from game.view.html.icons import render_confetti
from game.view.html.tags import EMPTY_MARKUP, tag, void_tag

MOMENTS_BY_RANK: tuple[tuple[MomentType, ...], ...] = (
    ("hit", "treble", "gold", "wind"),
    ("bust", "bull"),
    ("ton", "perfect", "game"),
    ("match",),
)
RANKS = {
    moment_type: rank for rank, moment_types in enumerate(MOMENTS_BY_RANK, 1) for moment_type in moment_types
}
MIN_RAYS_RANK, MIN_CONFETTI_RANK = 2, 3
RAY_COUNT = 12
CAPTION_CLEARANCE = 40  # mm above the centre


def get_last_moment(match: Match) -> Moment | None:
    """Return the last roll's moment, or None if it has none or a question is pending."""
    history = match.history
    if history.last_throw is None or match.quiz_state:
        return None
    if history.position.winner is not None:
        return Moment("match")
    return PRESENTATIONS[history.setup.game].get_moment(group_turns(history, history.cursor)[-1])


def get_moment_rank(moment: Moment | None) -> int:
    return RANKS[moment.moment_type] if moment else 0


def get_roll_sounds(match: Match, moment: Moment | None, just_landed: bool) -> list[Sound]:
    last = match.history.last_throw
    impact_sounds: list[Sound] = (
        ["thud"] if just_landed and last and last.landing and not match.hides_last_dart else []
    )
    if moment:
        return [*impact_sounds, moment.moment_type]
    return [*impact_sounds, "hand-over"] if is_hand_over(match) else impact_sounds


def is_hand_over(match: Match) -> bool:
    """Return whether a turn has ended and the next side has not yet rolled."""
    last = match.history.last_throw
    if last is None or match.quiz_state:
        return False
    return last.ends_turn and last.after.winner is None and len(last.after.scores) > 1


def render_moment_regions(match: Match, moment: Moment | None) -> dict[str, Markup]:
    """Render the effect regions. Element IDs include the cursor, so each roll restarts the animations."""
    history, moment_rank = match.history, get_moment_rank(moment)
    last = history.throws[history.cursor - 1]
    side = last.before.side if last.after.winner is None else last.after.winner
    parts, css_class = [], f"moment rank-{moment_rank}"
    if not match.hides_last_dart and (mark := get_last_mark(history)):
        parts.append(_render_impact(mark.point, moment_rank))
        css_class += " below" if mark.point[1] < -CAPTION_CLEARANCE else ""
    if moment and moment.word:
        parts.append(tag("p", moment.word, moment.figure and tag("small", moment.figure, dir="ltr")))
        css_class += f" {moment.moment_type}"
    confetti_markup = render_confetti() * (moment_rank + 1 - MIN_CONFETTI_RANK)
    return {
        "moment": tag("div", *parts, class_=css_class, id=f"moment-{history.cursor}", data_side=side),
        "celebration": tag("div", confetti_markup, id=f"confetti-{history.cursor}", data_side=side)
        if confetti_markup
        else EMPTY_MARKUP,
    }


def _render_impact(point: tuple[float, float], moment_rank: int) -> Markup:
    """Render a ripple around `point`, with rays from MIN_RAYS_RANK upwards."""
    radius = 30 + 18 * moment_rank
    shapes = [
        void_tag("path", d=build_circle_path(radius, point), stroke_width=5 + moment_rank, class_="ripple")
    ]
    if moment_rank >= MIN_RAYS_RANK:
        ray_endpoints = (
            [from_polar(radius * scale, 360 * ray / RAY_COUNT) for scale in (1.2, 1.7)]
            for ray in range(RAY_COUNT)
        )
        rays = "".join(
            build_line_path(*((point[0] + x, point[1] + y) for x, y in ray)) for ray in ray_endpoints
        )
        shapes.append(void_tag("path", d=rays, stroke_width=8, class_="rays"))
    return tag("svg", *shapes, viewBox=f"{-EXTENT} {-EXTENT} {2 * EXTENT} {2 * EXTENT}")
