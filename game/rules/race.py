"""A match of darts or round the clock: turns, games and team rotation over a countdown."""

from typing import Literal, NamedTuple

from game.rules.chart import Landing
from game.rules.countdown import (
    AWAITS_DOUBLE,
    BUST,
    DARTS_PER_TURN,
    NOT_IN,
    Countdown,
    create_dart,
    get_remaining,
    resolve_double_out,
)
from game.rules.dice import RecordedRoll, Roll, RollType
from game.rules.setup_fields import Setup
from game.rules.sides import add_at, get_opener, replace_at


def count_games_to_win(setup: Setup) -> int:
    return setup.best_of // 2 + 1


class Race(NamedTuple):
    """A position. Once there is a winner, `side` is still the side that threw last."""

    setup: Setup
    countdown: Countdown
    states: tuple[int, ...]
    match_points: tuple[int, ...]
    turns_taken: tuple[int, ...]
    side: int
    state_before_turn: int
    turn_index: int = 0  # index within this game, counting every side's turns
    darts_thrown: int = 0
    awaits_double: bool = False
    winner: int | None = None

    @property
    def left(self) -> tuple[int, ...]:
        return tuple(map(get_remaining, self.states))

    @property
    def turn_start(self) -> int:
        """The current side's remaining count at the start of this turn."""
        return get_remaining(self.state_before_turn)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(self.countdown.get_score, self.left))

    @property
    def standing(self) -> tuple[int, ...]:
        return self.match_points

    @property
    def game_number(self) -> int:
        return sum(self.match_points)

    @property
    def round(self) -> int:
        return self.turn_index // len(self.states)

    @property
    def member(self) -> int:
        return self.turns_taken[self.side] % len(self.setup.sides[self.side])

    @property
    def in_hand(self) -> int:
        return DARTS_PER_TURN - self.darts_thrown

    @property
    def shoot_off(self) -> bool:
        return False

    @property
    def windy(self) -> bool:
        return False

    @property
    def due(self) -> RollType:
        return (
            RollType.DOUBLE_OUT_DIE
            if self.awaits_double
            else self.countdown.get_roll_type(self.states[self.side])
        )

    def is_in(self, side: int) -> bool:
        return self.states[side] < NOT_IN

    def compute_next_state(self, roll: Roll) -> int:
        """Return the current side's state after `roll`, or BUST or AWAITS_DOUBLE."""
        state = self.states[self.side]
        if self.awaits_double:
            return resolve_double_out(state, roll)
        return self.countdown.apply_dart(state, create_dart(self.countdown, roll))

    def step(self, roll: Roll) -> RaceThrow:
        state, previous_state = self.compute_next_state(roll), self.states[self.side]
        landing = None if self.awaits_double else self.countdown.get_landing(roll)
        if state == AWAITS_DOUBLE:
            return RaceThrow(
                self, roll, self._replace(awaits_double=True), "awaits double", landing, previous_state, False
            )
        if state == BUST:
            return RaceThrow(
                self, roll, _end_turn(self, self.state_before_turn), "bust", landing, self.turn_start, True
            )
        if state == 0:
            return RaceThrow(self, roll, _win_game(self), "won", landing, 0, True)
        outcome: RaceOutcome = "scored" if state < NOT_IN else "not in"
        if self.in_hand == 1:
            return RaceThrow(self, roll, _end_turn(self, state), outcome, landing, get_remaining(state), True)
        after = self._replace(
            states=replace_at(self.states, self.side, state), darts_thrown=self.darts_thrown + 1
        )
        return RaceThrow(self, roll, after, outcome, landing, get_remaining(state), False)


RaceOutcome = Literal["scored", "not in", "bust", "awaits double", "won"]


class RaceThrow(NamedTuple):
    """The result of one roll. `left` is the thrower's remaining count, before a new game resets it."""

    before: Race
    roll: RecordedRoll
    after: Race
    outcome: RaceOutcome
    landing: Landing | None
    left: int
    ends_turn: bool

    @property
    def points(self) -> int:
        before = self.before
        return 0 if self.outcome == "bust" else get_remaining(before.states[before.side]) - self.left

    @property
    def turn_points(self) -> int:
        return self.before.turn_start - self.left

    @property
    def score(self) -> int:
        return self.before.countdown.get_score(self.left)


def create_race(setup: Setup, countdown: Countdown) -> Race:
    zeros = (0,) * len(setup.sides)
    return start_game(setup, countdown, zeros, zeros)


def start_game(
    setup: Setup, countdown: Countdown, match_points: tuple[int, ...], turns_taken: tuple[int, ...]
) -> Race:
    states = tuple(countdown.get_start_state(setup, side) for side in range(len(setup.sides)))
    side = get_opener(setup, sum(match_points))
    return Race(setup, countdown, states, match_points, turns_taken, side, states[side])


def _end_turn(race: Race, final_state: int) -> Race:
    states = replace_at(race.states, race.side, final_state)
    side = (race.side + 1) % len(states)
    turns_taken = add_at(race.turns_taken, race.side, 1)
    return Race(
        race.setup,
        race.countdown,
        states,
        race.match_points,
        turns_taken,
        side,
        states[side],
        race.turn_index + 1,
    )


def _win_game(race: Race) -> Race:
    match_points = add_at(race.match_points, race.side, 1)
    if match_points[race.side] < count_games_to_win(race.setup):
        return start_game(race.setup, race.countdown, match_points, add_at(race.turns_taken, race.side, 1))
    states = replace_at(race.states, race.side, 0)
    return race._replace(states=states, match_points=match_points, awaits_double=False, winner=race.side)
