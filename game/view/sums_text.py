"""Names of the levels, skills and slips of sums, and a one-line example of a miss."""

from game.i18n import N_, _, format_expression, format_number
from game.rules.dice import format_roll
from game.sums.levels import Level
from game.sums.marking import Miss
from game.sums.skills import Tally

LEVEL_LABELS: dict[Level, str] = {
    False: N_("No sums"),
    "add": N_("Add the dice"),
    "score": N_("Find the score"),
    True: N_("Everything"),
}
SKILL_LABELS: dict[str, str] = {
    "adding": N_("Adding"),
    "taking away": N_("Taking away"),
    "crossing a ten": N_("Taking away across a ten"),
    "trebles": N_("The trebles"),
    "points": N_("Points from the chart"),
    "running totals": N_("Running totals"),
    "means": N_("Means"),
    "ways": N_("Ways in 36"),
}
SLIP_LABELS: dict[str, str] = {
    "stopped at the total": N_("Stops at the total"),
    "doubled": N_("Doubles instead of trebling"),
    "total for an arrow": N_("Gives the total for an arrow"),
    "ignored the wind": N_("Forgets the wind"),
    "smaller from larger": N_("Takes the smaller digit from the larger"),
    "kept the tens": N_("Crosses a ten but keeps the tens"),
    "added": N_("Adds instead of taking away"),
    "counted the start": N_("Counts the starting number"),
    "dropped the carry": N_("Forgets to carry a ten"),
    "subtracted": N_("Takes away instead of adding"),
}


def format_miss(miss: Miss) -> str:
    """Return what was answered, such as "83 − 7 = 84" or "4-4 → 8"."""
    question, entry = miss
    if question.question_type == "score":
        return format_expression(question.operands[0], "−", question.operands[1], "=", entry)
    if question.addends:
        return format_expression("\u00a0+\u00a0".join(map(str, question.addends)), "=", entry)
    return format_expression(format_roll(question.roll), "→", entry)


def format_slip(slip: str, example: Miss) -> str:
    return _("{slip}: {example}", slip=_(SLIP_LABELS[slip]), example=format_miss(example))


def format_tally(tally: Tally) -> str:
    return _("{right} of {count}", right=format_number(tally.right), count=format_number(tally.asked))
