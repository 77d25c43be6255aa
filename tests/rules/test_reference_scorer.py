"""Compare the rules with an independent reference scorer that follows the written rules step by step."""

from itertools import count, cycle

from hypothesis import given, settings

from game.rules.dice import RollType, get_dice_count
from tests.rules.matches import histories, seeded


class ReferenceScorer:
    """`play` yields (side, member, dice) for each roll, is sent that roll, and returns the winner."""

    def __init__(self, setup):
        self.setup = setup
        self.sides = range(len(setup.sides))
        self.members = [cycle(range(len(side))) for side in setup.sides]
        self.head_start = setup.head_start or [0 for _ in self.sides]
        self.chart = dict(setup.chart)
        self.scores = [0 if setup.sets else head_start for head_start in self.head_start]
        self.match_points = [0 for _ in self.sides]

    def play(self):
        return self.play_archery() if self.setup.game == "archery" else self.play_games()

    def get_order(self, index):
        return [(self.setup.first + index + offset) % len(self.sides) for offset in self.sides]

    def play_games(self):
        is_darts = self.setup.game == "darts"
        for game in count():
            self.scores = [
                self.setup.start - head_start if is_darts else head_start for head_start in self.head_start
            ]
            self.is_in = [not self.setup.double_in for _ in self.sides]
            for side in cycle(self.get_order(game)):
                play_turn = self.play_darts_turn if is_darts else self.play_clock_turn
                if (yield from play_turn(side, next(self.members[side]))):
                    break
            self.match_points[side] += 1
            if 2 * self.match_points[side] > self.setup.best_of:
                return side

    def play_darts_turn(self, side, member):
        turn_start, was_in = self.scores[side], self.is_in[side]
        for _ in range(3):
            roll = yield side, member, 1 if self.scores[side] <= 12 and self.is_in[side] else 2
            self.is_in[side] = self.is_in[side] or roll[0] == roll[1]
            doubles = {(1, 1): 2, (2, 2): 12, (3, 3): 18, (4, 4): 24, (5, 5): 30, (6, 6): 50}
            points = self.chart.get("-".join(map(str, sorted(roll))), doubles.get(roll, sum(roll)))
            left = self.scores[side] - points * self.is_in[side]
            if left == 0 and self.setup.double_out:
                pair = roll if len(roll) == 2 else roll + (yield side, member, 1)
                left = 0 if pair[0] == pair[1] else -1
            self.scores[side], self.is_in[side] = (
                (left, self.is_in[side]) if left >= 0 else (turn_start, was_in)
            )
            if left <= 0:
                return left == 0
        return False

    def play_clock_turn(self, side, member):
        for _ in range(3):
            if sum((yield side, member, 2)) == self.scores[side] + 2:
                self.scores[side] += 1
            if self.scores[side] == 11:
                return True
        return False

    def play_archery(self):
        setup = self.setup
        standing = self.match_points if setup.sets else self.scores
        for end in count():
            order = self.get_order(end)
            if setup.trailing_first:
                order.sort(key=lambda side: standing[side])
            if (max(standing) >= 6 or standing == [5, 5]) if setup.sets else end == setup.ends:
                return (
                    yield from self.play_shoot_off(
                        [side for side in order if standing[side] == max(standing)]
                    )
                )
            previous_scores = list(self.scores)
            yield from self.play_end(order)
            if setup.sets:
                first, second = (
                    self.scores[side] - previous_scores[side] + self.head_start[side] for side in (0, 1)
                )
                standing[0] += (first > second) + (first >= second)
                standing[1] += (second > first) + (second >= first)

    def score_arrow(self, roll):
        return self.chart.get(str(sum(roll)), sum(roll) - 2)

    def play_end(self, order):
        windy = self.setup.wind and (yield order[0], None, 1) == (1,)
        for side in order:
            for _ in range(3):
                member = next(self.members[side])
                while True:
                    roll = yield side, member, 2
                    self.scores[side] += max(0, self.score_arrow(roll) - windy)
                    if not (self.setup.bonus and roll == (6, 6)):
                        break

    def play_shoot_off(self, tied_sides):
        while len(tied_sides) > 1:
            arrows = {}
            for side in tied_sides:
                arrows[side] = self.score_arrow((yield side, next(self.members[side]), 2))
            tied_sides = [side for side in tied_sides if arrows[side] == max(arrows.values())]
            if self.setup.sets and len(tied_sides) == 1:
                self.match_points[tied_sides[0]] = 6
        return tied_sides[0]


@settings(seeded, max_examples=400)
@given(histories())
def test_every_position_agrees_with_the_reference_scorer(history):
    scorer = ReferenceScorer(history.setup)
    generator = scorer.play()
    expected, winner = next(generator), None
    for throw in history.throws:
        before, after = throw.before, throw.after
        member = None if before.due is RollType.WIND_DIE else before.member
        assert (before.side, member, get_dice_count(before.due)) == expected
        try:
            expected = generator.send(throw.roll)
        except StopIteration as stop:
            winner = stop.value
        assert list(after.scores) == scorer.scores
        assert list(after.match_points) == scorer.match_points
        assert after.winner == winner
