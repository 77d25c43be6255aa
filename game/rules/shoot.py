"""A match of archery: ends, sets, shoot-offs and teams."""

from typing import Literal, NamedTuple

from game.rules import arrows
from game.rules.chart import Landing
from game.rules.dice import RecordedRoll, Roll, RollType
from game.rules.setup_fields import Setup
from game.rules.sides import add_at, find_leaders, get_opener, get_order_from, replace_at


class Shoot(NamedTuple):
    """A position. Each round of a shoot-off is an end of one arrow whose points are not in `scores`."""

    setup: Setup
    scores: tuple[int, ...]
    match_points: tuple[int, ...]
    arrows_taken: tuple[int, ...]  # excludes extra arrows, which do not advance a team's rotation
    end: int = 0
    order: tuple[int, ...] = ()  # the sides in this end
    order_index: int = 0  # of the current side in `order`
    arrows_left: int = arrows.ARROWS_PER_END
    end_scores: tuple[int, ...] = ()
    awaits_wind: bool = False
    windy: bool = False
    shoot_off: bool = False
    winner: int | None = None

    @property
    def side(self) -> int:
        return self.order[self.order_index]

    @property
    def member(self) -> int:
        return self.arrows_taken[self.side] % len(self.setup.sides[self.side])

    @property
    def has_bonus(self) -> bool:
        return self.setup.bonus and not self.shoot_off

    @property
    def arrows_per_side(self) -> int:
        """The number of arrows for each side in this end, excluding extra arrows."""
        return 1 if self.shoot_off else arrows.ARROWS_PER_END

    @property
    def standing(self) -> tuple[int, ...]:
        return self.match_points if self.setup.sets else self.scores

    @property
    def game_number(self) -> int:
        return 0

    @property
    def round(self) -> int:
        return self.end

    @property
    def in_hand(self) -> int:
        return self.arrows_left

    @property
    def due(self) -> RollType:
        return RollType.WIND_DIE if self.awaits_wind else RollType.TWO_DICE

    def is_in(self, side: int) -> bool:
        return True

    def get_end_head_start(self, side: int) -> int:
        """Return the initial score of `side` in this end."""
        return self.setup.get_head_start(side) if self.setup.sets and not self.shoot_off else 0

    def step(self, roll: Roll) -> Shot:
        side = self.side
        if self.awaits_wind:
            windy = arrows.is_windy_roll(roll)
            after = self._replace(awaits_wind=False, windy=windy)
            return Shot(self, roll, after, "wind" if windy else "calm", None, self.end_scores[side], False)
        landing = arrows.get_arrow_landing(self.setup.chart, roll, self.windy)
        is_extra = self.has_bonus and arrows.earns_extra_arrow(roll)
        arrows_used = 0 if is_extra else 1
        scored = self._replace(
            scores=self.scores if self.shoot_off else add_at(self.scores, side, landing.points),
            end_scores=add_at(self.end_scores, side, landing.points),
            arrows_taken=add_at(self.arrows_taken, side, arrows_used),
            arrows_left=self.arrows_left - arrows_used,
        )
        ends_turn = scored.arrows_left == 0
        after = _end_turn(scored) if ends_turn else scored
        outcome: ShotOutcome = "extra arrow" if is_extra else "scored"
        return Shot(self, roll, after, outcome, landing, scored.end_scores[side], ends_turn)


ShotOutcome = Literal["calm", "wind", "scored", "extra arrow"]


class Shot(NamedTuple):
    """The result of one roll. `end_score` is the shooting side's, including any head start in a set."""

    before: Shoot
    roll: RecordedRoll
    after: Shoot
    outcome: ShotOutcome
    landing: Landing | None
    end_score: int
    ends_turn: bool

    @property
    def points(self) -> int:
        return self.landing.points if self.landing else 0

    @property
    def turn_points(self) -> int:
        return self.end_score - self.before.get_end_head_start(self.before.side)

    @property
    def score(self) -> int:
        return self.after.scores[self.before.side]


def create_shoot(setup: Setup) -> Shoot:
    zeros = (0,) * len(setup.sides)
    return start_end(Shoot(setup, zeros if setup.sets else setup.head_start or zeros, zeros, zeros), 0)


def _end_turn(shoot: Shoot) -> Shoot:
    if shoot.order_index + 1 < len(shoot.order):
        return shoot._replace(order_index=shoot.order_index + 1, arrows_left=shoot.arrows_per_side)
    if shoot.shoot_off:
        return _resolve_winner(shoot, find_leaders(shoot.end_scores, shoot.order))
    if shoot.setup.sets:
        lead = shoot.end_scores[0] - shoot.end_scores[1]
        shoot = shoot._replace(match_points=arrows.add_set_points(shoot.match_points, lead))
    next_end = start_end(shoot, shoot.end + 1)
    is_over = (
        arrows.is_set_match_over(shoot.match_points) if shoot.setup.sets else next_end.end == shoot.setup.ends
    )
    return _resolve_winner(shoot, find_leaders(shoot.standing, next_end.order)) if is_over else next_end


def start_end(shoot: Shoot, end: int) -> Shoot:
    setup = shoot.setup
    order = get_order_from(get_opener(setup, end), len(setup.sides))
    if setup.trailing_first:
        order = tuple(sorted(order, key=shoot.standing.__getitem__))
    new_end = _create_end(shoot, end, order)
    end_scores = tuple(map(new_end.get_end_head_start, range(len(order))))
    return new_end._replace(end_scores=end_scores, awaits_wind=setup.wind)


def _create_end(shoot: Shoot, end: int, order: tuple[int, ...]) -> Shoot:
    zeros = (0,) * len(shoot.scores)
    return Shoot(
        shoot.setup, shoot.scores, shoot.match_points, shoot.arrows_taken, end, order, end_scores=zeros
    )


def _resolve_winner(shoot: Shoot, leading_sides: tuple[int, ...]) -> Shoot:
    """Declare the winner, or start a shoot-off if `leading_sides` has more than one side."""
    if len(leading_sides) > 1:
        return _create_end(shoot, shoot.end + 1, leading_sides)._replace(shoot_off=True, arrows_left=1)
    (winner,) = leading_sides
    if shoot.setup.sets and shoot.shoot_off:
        shoot = shoot._replace(match_points=replace_at(shoot.match_points, winner, arrows.SET_POINTS_TO_WIN))
    return shoot._replace(winner=winner)
