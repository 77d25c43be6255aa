"""Markup of the Sums tab of Past matches: each player's skills over time."""

from collections.abc import Sequence

from markupsafe import Markup

from game.i18n import _, format_list
from game.rules.names import get_name_key, get_sort_key
from game.screens.sums.practice import start_practice
from game.sums.practice import TOPICS
from game.sums.progress import DatedResult, Progress, build_progress, find_weakest_skill, has_improved
from game.sums.skills import Skill, Tally, sum_tallies
from game.view.html.fields import render_note
from game.view.html.tags import button, join_markup, render_table, render_visually_hidden, tag, void_tag
from game.view.sums_text import SKILL_LABELS, format_tally
from game.view.text.names import isolate_name

BAR_COUNT = 8
BAR_PITCH, BAR_HEIGHT = 8, 24


def render_skills(results: Sequence[DatedResult]) -> Markup:
    spellings = sorted((dated.result.name for dated in results), reverse=True)  # capitals last, so they win
    names = sorted({get_name_key(name): name for name in spellings}.values(), key=get_sort_key)
    sections = join_markup(_render_player(name, build_progress(results, name)) for name in names)
    if not sections:
        return render_note(_("Players appear here once they do the sums."))
    return sections + render_note(_("Each bar is one match or practice round."))


def _render_player(name: str, progress: Progress) -> Markup:
    headings = _("Skill"), _("Over time"), _("Right first time")
    rows = (_render_cells(skill, tallies) for skill, tallies in progress.items())
    weakest = find_weakest_skill(progress, TOPICS)
    return tag(
        "div",
        render_table(isolate_name(name), headings, rows),
        button(_("Practise: {skill}", skill=_(SKILL_LABELS[weakest])), start_practice(weakest, name))
        if weakest
        else "",
        class_="skills",
    )


def _render_cells(skill: Skill, tallies: list[Tally]) -> tuple[str, ...]:
    improvement_mark = " " + tag("small", _("Improving")) if has_improved(tallies) else ""
    return (
        _(SKILL_LABELS[skill]) + improvement_mark,
        _render_bars(tallies[-BAR_COUNT:]),
        format_tally(sum_tallies(tallies)),
    )


def _render_bars(tallies: list[Tally]) -> Markup:
    def build_path_data(rates: list[float]) -> str:
        return "".join(
            f"M{(index + 0.5) * BAR_PITCH} {BAR_HEIGHT}v{-BAR_HEIGHT * rate:.1f}"
            for index, rate in enumerate(rates)
        )

    chart = tag(
        "svg",
        void_tag("path", d=build_path_data([1] * len(tallies))),
        void_tag("path", d=build_path_data([tally.rate for tally in tallies])),
        viewBox=f"0 0 {BAR_COUNT * BAR_PITCH} {BAR_HEIGHT}",
        aria_hidden="true",
    )
    return chart + render_visually_hidden(format_list(map(format_tally, tallies)))
