"""Renders a model as markup, and parses the events that its controls can dispatch."""

from html.parser import HTMLParser

from game.app.events import Edit, parse_event
from game.app.forecast import Forecast
from game.record.sheet import group_turns
from game.screens.match.sheet import build_sheet_rows
from game.screens.play.frame import render_record_regions, render_regions
from game.screens.registry import prepare_dialog, render_dialog_content, render_dialog_frame
from game.view.dialog import RenderContext
from game.view.links import Site

SITE = Site("https://example.org/")


def render_open_dialog(model, forecast=None):
    forecast = forecast or Forecast()
    forecast.set_history(model.match.history)
    for _ in prepare_dialog(model.dialog, model):
        pass
    return render_dialog_content(model.dialog, RenderContext(model, forecast, SITE))


def render_model(model, forecast=None):
    """Render the open dialog, or else the play screen with the last row of its sheet."""
    if model.dialog:
        return render_dialog_frame(render_open_dialog(model, forecast), model)
    history = model.match.visible_history
    last_row = build_sheet_rows(history.setup, group_turns(history, history.cursor))
    return "".join(
        [
            *render_regions(model, None, model.url_overrides.is_simple_view, base_url=SITE.base_url).values(),
            *render_record_regions(model.match).values(),
            *(row.cells for row in last_row),
        ]
    )


class Controls(HTMLParser):
    """`buttons` has the event of each enabled button or form; `fields` has (edit, attributes) pairs."""

    def __init__(self, markup):
        super().__init__()
        self.buttons, self.fields, self.by_test_id = [], [], {}
        self.elements = set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        self.elements.add((tag, values.get("class")))
        assert tag != "x-evil"
        assert not {"onclick", "style"} & values.keys()
        if tag == "button":
            assert "data-do" in values or values["type"] == "submit"
        if tag == "select":
            values["options"] = self._options = []
        elif tag == "datalist":
            self._options = []
        elif tag == "option":
            self._options.append(values["value"])
        if name := values.get("data-edit"):
            self.fields.append((Edit(parse_event(name, values.get("data-with"))), values))
        elif (name := values.get("data-do") or values.get("data-submit")) and is_usable(values):
            self.buttons.append(parse_event(name, values.get("data-with")))
            self.by_test_id.setdefault(values.get("data-testid"), []).append(self.buttons[-1])


def is_usable(values):
    """Return whether a control with attributes `values` is enabled and not already selected."""
    is_selected = (
        "true" in (values.get("aria-selected"), values.get("aria-pressed")) or "aria-current" in values
    )
    return values.get("aria-disabled") != "true" and not is_selected
