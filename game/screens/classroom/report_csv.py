"""The class report as CSV. Counts have their own columns, since a spreadsheet parses 9/11 as a date."""

from game.app.effects import DownloadFile
from game.app.events import event_in
from game.app.model import Model
from game.classroom.report import Report, find_usual_slip
from game.i18n import _
from game.screens.classroom.report import ReportDialog, build_report
from game.sums.skills import Tally
from game.view.spreadsheet import format_csv
from game.view.sums_text import SKILL_LABELS, SLIP_LABELS, format_miss
from game.view.text.plain_text import escape_spreadsheet_cell

_BIDI_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


@event_in(ReportDialog)
def export_report(dialog: ReportDialog, model: Model, delimiter: str) -> Model:
    text = format_csv(_build_rows(build_report(model, dialog)), delimiter)
    return model.add_effects(DownloadFile(text, "report", "csv"))


def _build_rows(report: Report) -> list[list[str]]:
    skills = report.skills
    headings = [_("Pupil"), _("Not handed in")]
    for label in (_("All sums"), *(_(SKILL_LABELS[skill]) for skill in skills)):
        headings += [_("{skill}: right", skill=label), _("{skill}: asked", skill=label)]
    rows = [[*headings, _("Usual slip"), _("Example")]]
    for result in report.results:
        tallies = (result.total, *(result.skills.get(skill, Tally()) for skill in skills))
        slip = find_usual_slip(result)
        example = format_miss(result.slips[slip].example).translate(_BIDI_ISOLATES) if slip else ""
        rows.append(
            [
                escape_spreadsheet_cell(result.name),
                "" if report.handed_in.get(result.name, True) else _("Not handed in"),
                *(str(count) for tally in tallies for count in tally),
                _(SLIP_LABELS[slip]) if slip else "",
                escape_spreadsheet_cell(example),
            ]
        )
    return rows
