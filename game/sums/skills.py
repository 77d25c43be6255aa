"""The skill that a question exercises, and one player's results by skill."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, assert_never

from game.record.stored_keys import StoredKey
from game.sums.marking import Miss, Question
from game.sums.slips import find_slip

# These names are stored.
type Skill = Literal[
    "adding", "taking away", "crossing a ten", "trebles", "points", "running totals", "means", "ways"
]
SKILLS: tuple[Skill, ...] = Skill.__value__.__args__


class Tally(NamedTuple):
    right: Annotated[int, StoredKey("right")] = 0  # at the first attempt
    asked: Annotated[int, StoredKey("asked")] = 0

    @property
    def rate(self) -> float:
        return self.right / self.asked if self.asked else 0


class SlipTally(NamedTuple):
    occurrences: Annotated[int, StoredKey("count")]
    example: Annotated[Miss, StoredKey("example")]


class SumsResult(NamedTuple):
    """One player's first attempts in one match or practice round."""

    name: Annotated[str, StoredKey("name")]
    skills: Annotated[Mapping[str, Tally], StoredKey("skills")]  # by `Skill`
    slips: Annotated[Mapping[str, SlipTally], StoredKey("slips")] = {}  # by `Slip`

    @property
    def total(self) -> Tally:
        return sum_tallies(self.skills.values())


class Attempt(NamedTuple):
    """The first attempt at a question. `miss` is None if it was right, or if only right or wrong is known."""

    skill: Skill
    is_right: bool
    miss: Miss | None = None


def get_skill(question: Question) -> Skill:
    match question.question_type:
        case "dart" if question.is_treble:
            return "trebles"
        case "dice total" | "sum" | "dart" if question.addends:
            return "adding"
        case "dice total" | "sum" | "dart" | "arrow":
            return "points"
        case "score":
            return "crossing a ten" if question.crosses_ten else "taking away"
        case "running total":
            return "running totals"
        case "mean" | "comparison":
            return "means"
        case "ways" | "lowest terms":
            return "ways"
    assert_never(question.question_type)


def sum_tallies(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def build_result(name: str, attempts: list[Attempt]) -> SumsResult:
    asked = Counter(attempt.skill for attempt in attempts)
    right = Counter(attempt.skill for attempt in attempts if attempt.is_right)
    slips: dict[str, SlipTally] = {}
    for miss in (attempt.miss for attempt in attempts):
        if miss and (slip := find_slip(*miss)):
            slips[slip] = SlipTally(slips[slip].occurrences + 1 if slip in slips else 1, miss)
    return SumsResult(name, {skill: Tally(right[skill], asked[skill]) for skill in asked}, slips)
