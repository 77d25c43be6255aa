"""Win chances in darts and round the clock, where the sides' finishing turns are independent."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import sumprod
from operator import mul

from game.odds.best_of import ChancesByGame, solve_match_chances, solve_match_endings
from game.odds.chances import Chances, average_chances, clamp_chances
from game.odds.finishing import solve_unfinished_chances
from game.odds.slices import Sliced, resumable_cache
from game.odds.survival import SurvivalTable, solve_rolls_by_turn, solve_survival_table
from game.rules.countdown import Countdown
from game.rules.match import create_opening_position
from game.rules.race import Race, count_games_to_win
from game.rules.setup import Setup
from game.rules.sides import get_order_from

# By side, the chance of being unfinished after 0, 1, 2... turns.
type SurvivalBySide = Sequence[Sequence[float]]

# With more distinct start states, one survival table is cheaper than a forward pass from each.
_MAX_FORWARD_PASSES = 2


def create_opening_race(setup: Setup) -> Race:
    race = create_opening_position(setup)
    if not isinstance(race, Race):
        raise ValueError(f"{setup.game} is not a race to zero")
    return race


def get_max_state(race: Race) -> int:
    """Return the start state of a side with no head start."""
    return race.countdown.get_start_state(race.setup._replace(head_start=()), 0)


def solve_race_chances(race: Race, tail: float) -> Sliced[Chances]:
    setup = race.setup
    if race.turn_index or race.darts_thrown or race.awaits_double:
        table = yield from _solve_race_survival(race)
        unfinished = [
            table.compute_thrower_survival(race) if side == race.side else table.get_waiting_survival(state)
            for side, state in enumerate(race.states)
        ]
        chances: Sequence[float] = yield from _solve_game_chances(unfinished, race.side)
    else:
        chances = yield from _solve_new_game(race, race.side)
    if setup.best_of > 1:
        games = yield from solve_chances_by_game(setup)
        chances = yield from solve_match_chances(race.match_points, chances, games, count_games_to_win(setup))
    return _clamp_race_chances(chances)


def solve_chances_by_game(setup: Setup) -> Sliced[ChancesByGame]:
    race = create_opening_race(setup)
    games = []
    for opener in get_order_from(setup.first, len(setup.sides))[: _get_max_game_count(setup)]:
        games.append((yield from _solve_new_game(race, opener)))
    return tuple(games)


def solve_race_opening(setup: Setup, openers: Sequence[int]) -> Sliced[Chances]:
    """Uses the survival table of all states, so each further head start costs only a lookup."""
    race, sides = create_opening_race(setup), range(len(setup.sides))
    unfinished = list(map((yield from _solve_race_survival(race)).get_waiting_survival, race.states))
    by_opener = []
    for opener in sides:
        by_opener.append((yield from _solve_game_chances(unfinished, opener)))
    matches = []
    for first in openers:
        games = (*by_opener[first:], *by_opener[:first])
        matches.append((yield from solve_match_endings(games, count_games_to_win(setup))).wins)
    return _clamp_race_chances(average_chances(matches))


def solve_race_strengths(
    setup: Setup, side: int, head_starts: Sequence[int], openers: Sequence[int]
) -> Sliced[dict[int, float]]:
    """Return `side`'s game win chance by head start. Not monotonic: a bull finishes 50, but not 49."""
    race, side_count = create_opening_race(setup), len(setup.sides)
    survival = yield from _solve_race_survival(race)
    unfinished, ones = (
        list(map(survival.get_waiting_survival, race.states)),
        [1.0] * (survival.turn_count + 1),
    )
    orders = [
        get_order_from(opener, side_count)
        for opener in (openers if setup.best_of == 1 else range(side_count))
    ]
    rival_survival = average_chances(
        [
            [*_weight_by_rival_survival(ones, unfinished, order, order.index(side))][: survival.turn_count]
            for order in orders
        ]
    )
    # Summation by parts: the chance of finishing in a turn is the decrease in the survival function.
    weights = [current - previous for previous, current in pairwise([0.0, *rival_survival, 0.0])]
    strengths = {}
    for head_start in head_starts:
        state = race.countdown.get_start_state(setup._replace(head_start=(head_start,)), 0)
        if survival.turn_table.can_finish_from(state):
            strengths[head_start] = sumprod(survival.get_waiting_survival(state), weights)
        yield
    return strengths


def solve_race_rolls(setup: Setup) -> Sliced[float]:
    race = create_opening_race(setup)
    survival = yield from _solve_race_survival(race)
    unfinished = list(map(survival.get_waiting_survival, race.states))
    rolls = yield from solve_rolls_by_turn(survival, race.states)
    lengths = (
        yield from solve_match_endings((yield from solve_chances_by_game(setup)), count_games_to_win(setup))
    ).lengths
    total = 0.0
    for game_index in range(max(lengths)):
        played_chance = sum(chance for length, chance in lengths.items() if length > game_index)
        order = get_order_from((setup.first + game_index) % len(rolls), len(rolls))
        for order_index, side in enumerate(order):
            total += played_chance * sum(
                _weight_by_rival_survival(rolls[side], unfinished, order, order_index)
            )
        yield
    return total


def _get_max_game_count(setup: Setup) -> int:
    return (count_games_to_win(setup) - 1) * len(setup.sides) + 1


def _solve_race_survival(race: Race) -> Sliced[SurvivalTable]:
    return solve_survival_table(race.countdown, get_max_state(race), len(race.states))


def _solve_new_game(race: Race, opener: int) -> Sliced[Chances]:
    return _solve_game_from_states(race.countdown, get_max_state(race), race.states, opener)


@resumable_cache(32)
def _solve_game_from_states(
    countdown: Countdown, max_state: int, states: tuple[int, ...], opener: int
) -> Sliced[Chances]:
    by_state = {}
    for state in set(states):
        if len(set(states)) > _MAX_FORWARD_PASSES:
            table = yield from solve_survival_table(countdown, max_state, len(states))
            by_state[state] = table.get_waiting_survival(state)
        else:
            by_state[state] = yield from solve_unfinished_chances(countdown, state)
    return (yield from _solve_game_chances([by_state[state] for state in states], opener))


def _solve_game_chances(unfinished: SurvivalBySide, opener: int) -> Sliced[Chances]:
    """Return each side's chance of winning a game in which `opener` throws first.

    A turn either wins or is followed by the next side's turn, so a side's chance is its mean turn count
    minus the next side's. The opener's first turn has no predecessor and is not counted.
    """
    in_order = [unfinished[side] for side in get_order_from(opener, len(unfinished))]
    # A side takes a turn if it and the later sides are unfinished, and so are the earlier sides a turn later.
    later_products = [*accumulate(reversed(in_order), _multiply_elements)][::-1]
    yield
    earlier_products = accumulate([survival[1:] for survival in in_order[:-1]], _multiply_elements)
    mean_turns = [sum(later_products[0])]
    for later, earlier in zip(later_products[1:], earlier_products, strict=True):
        mean_turns.append(sum(map(mul, later, earlier)))
    yield
    chances = [own_mean - next_mean for own_mean, next_mean in pairwise([*mean_turns, mean_turns[0] - 1])]
    return tuple(chances[side - opener] for side in range(len(chances)))


def _multiply_elements(first: Sequence[float], second: Sequence[float]) -> Sequence[float]:
    return list(map(mul, first, second))


def _weight_by_rival_survival(
    by_turn: Iterable[float], unfinished: SurvivalBySide, order: Sequence[int], order_index: int
) -> Iterator[float]:
    """Multiply `by_turn` by the chance that no rival has won yet. Earlier sides are one turn ahead."""
    values = iter(by_turn)
    for rival_index, rival in enumerate(order):
        if rival_index != order_index:
            values = map(
                mul, values, unfinished[rival][1:] if rival_index < order_index else unfinished[rival]
            )
    return values


def _clamp_race_chances(chances: Sequence[float]) -> Chances:
    # Any side can miss indefinitely, so every side can still win an unfinished race.
    return clamp_chances(chances, [True] * len(chances))
