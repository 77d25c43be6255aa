"""Each entrant's exact chance of winning a knock-out."""

from collections import defaultdict

from game.classroom.tournaments.fixtures import Fixture, Progress, get_forfeit_winner
from game.classroom.tournaments.tournament import UNDECIDED, Rules, Tournament
from game.odds.live import solve_opening
from game.odds.slices import Sliced


def solve_first_win_chance(rules: Rules) -> Sliced[float]:
    """Solve for the probability that a fixture's first side wins."""
    return 0.5 if rules.is_even else (yield from solve_opening(rules.setup, rules.has_toss))[0]


def compute_title_chances(
    tournament: Tournament, progress: Progress, first_win_chance: float
) -> dict[int, float]:
    """Map each entrant who is not eliminated to their chance of winning the bracket."""
    fixtures_by_number = {fixture.number: fixture for fixture in progress.fixtures}

    def get_win_chances(fixture: Fixture) -> dict[int, float]:
        if fixture.is_decided:
            return {fixture.winner: 1.0}
        upper, lower = (
            get_win_chances(fixtures_by_number[feeder_number]) if side == UNDECIDED else {side: 1.0}
            for side, feeder_number in zip(fixture.sides, fixture.feeder_numbers, strict=True)
        )
        return _combine_win_chances(tournament, upper, lower, first_win_chance)

    return get_win_chances(progress.bracket[-1][0])


def _combine_win_chances(
    tournament: Tournament, upper: dict[int, float], lower: dict[int, float], first_win_chance: float
) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for first, first_reach_chance in upper.items():
        for second, second_reach_chance in lower.items():
            meeting_chance = first_reach_chance * second_reach_chance
            if first in tournament.withdrawn or second in tournament.withdrawn:
                chances[get_forfeit_winner(tournament.withdrawn, (first, second))] += meeting_chance
            else:
                chances[first] += meeting_chance * first_win_chance
                chances[second] += meeting_chance * (1 - first_win_chance)
    return dict(chances)
