"""State and events of the Odds dialog. No event modifies the current match."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args

from game.app.events import edit_in, event, event_in
from game.app.model import Model
from game.odds.situation import position_at, situation_keys
from game.rules.match import Position, create_opening_position
from game.rules.setup import Setup, get_default_name
from game.screens.setup.new_match import build_setup_form, get_last_choices
from game.screens.setup.options import OptionsDialog, OptionsDraft
from game.view.text.numbers import parse_whole_number

Comparison = Literal["at least", "at most", "between"]


class RangeQuery(NamedTuple):
    """A range query on one distribution, with its bounds as unparsed text."""

    comparison: Comparison = "at least"
    first_text: str = ""
    second_text: str = ""

    @property
    def bounds(self) -> tuple[int | None, int | None] | None:
        """The inclusive bounds, or None while a required field is empty."""
        texts = (self.first_text, self.second_text) if self.comparison == "between" else (self.first_text,)
        if not all(map(str.strip, texts)):
            return None
        numbers = [parse_whole_number(text) for text in texts]
        return (
            None if self.comparison == "at most" else min(numbers),
            None if self.comparison == "at least" else max(numbers),
        )


@dataclass(frozen=True)
class OddsDialog(OptionsDialog):
    reveals_answer = True
    is_draft = True

    current_setup: Setup  # the current match's
    side_count: int
    page: str = ""  # an unknown key selects the first page
    is_precise: bool = False
    selected_score: int | None = None  # selected on the "ways" page
    queries: Mapping[str, RangeQuery] = field(default_factory=dict)  # by plot key
    position_texts: Mapping[tuple[str, int], str] = field(default_factory=dict)  # by field key and side

    @property
    def players(self) -> Setup:
        current = self.current_setup
        if self.side_count == len(current.sides):
            return current
        added_sides = ((get_default_name(side),) for side in range(len(current.sides), self.side_count))
        return Setup(
            sides=(*current.sides, *added_sides)[: self.side_count], first=current.first % self.side_count
        )

    @property
    def setups(self) -> tuple[Setup, ...]:
        """The baseline setup, followed by the edited setup if that is valid and different."""
        (edited, errors), current = self.parsed_options, self.current_setup
        baseline = (
            current if edited.game == current.game else Setup(edited.game, current.sides, current.first)
        )
        baseline = baseline._replace(team_names=current.team_names)
        return (baseline,) if errors or edited == baseline else (baseline, edited)

    def get_query(self, plot_key: str) -> RangeQuery:
        return self.queries.get(plot_key, RangeQuery())

    def with_query(self, plot_key: str, query: RangeQuery) -> OddsDialog:
        return replace(self, queries={**self.queries, plot_key: query})

    def parse_position(self, setup: Setup) -> Position:
        """Parse the position fields. An empty field takes its value from the opening position."""
        opening, sides = create_opening_position(setup), range(len(setup.sides))

        def parse_field(key: str, default: Any, side: int = 0) -> Any:
            text = self.position_texts.get((key, side), "").strip()
            return parse_whole_number(text) if text else default

        details = {
            "match_points": tuple(parse_field("match_points", 0, side) for side in sides),
            "turn_start": parse_field("turn_start", None),
            "not_in": tuple(side for side in sides if parse_field("not_in", 0, side)),
            "ends_to_go": parse_field("ends_to_go", setup.ends),
            "windy": bool(parse_field("windy", 0)),
        }
        return position_at(
            setup,
            tuple(parse_field("scores", score, side) for side, score in enumerate(get_opening_scores(setup))),
            min(parse_field("side", opening.side), sides[-1]),
            parse_field("in_hand", opening.in_hand),
            **{key: details[key] for key in situation_keys(setup)},
        )


def get_opening_scores(setup: Setup) -> tuple[int, ...]:
    return (
        tuple(map(setup.get_head_start, range(len(setup.sides))))
        if setup.sets
        else create_opening_position(setup).scores
    )


def restore_odds_dialog(model: Model) -> OddsDialog:
    """Return the draft if it is for the current setup, otherwise a new dialog."""
    setup, draft = model.match.history.setup, model.get_draft(OddsDialog)
    initial = OddsDialog(OptionsDraft.from_setup(setup), setup, len(setup.sides))
    return draft if draft and draft.current_setup == setup else initial


@event
def open_odds(model: Model) -> Model:
    return model.open_dialog(restore_odds_dialog(model))


@edit_in(OddsDialog)
def select_odds_page(dialog: OddsDialog, model: Model, page: str) -> OddsDialog:
    return replace(dialog, page=page)


@edit_in(OddsDialog)
def set_odds_precision(dialog: OddsDialog, model: Model, is_checked: bool) -> OddsDialog:
    return replace(dialog, is_precise=is_checked)


@event_in(OddsDialog)
def select_odds_score(dialog: OddsDialog, model: Model, score: int) -> OddsDialog:
    return replace(dialog, selected_score=None if score == dialog.selected_score else score)


@edit_in(OddsDialog)
def set_odds_side_count(dialog: OddsDialog, model: Model, count: str) -> OddsDialog:
    return replace(dialog, side_count=int(count))


@edit_in(OddsDialog)
def set_query_comparison(dialog: OddsDialog, model: Model, selected: str, plot_key: str) -> OddsDialog:
    comparison = next(candidate for candidate in get_args(Comparison) if candidate == selected)
    return dialog.with_query(plot_key, dialog.get_query(plot_key)._replace(comparison=comparison))


@edit_in(OddsDialog)
def set_query_first_bound(dialog: OddsDialog, model: Model, text: str, plot_key: str) -> OddsDialog:
    return dialog.with_query(plot_key, dialog.get_query(plot_key)._replace(first_text=text))


@edit_in(OddsDialog)
def set_query_second_bound(dialog: OddsDialog, model: Model, text: str, plot_key: str) -> OddsDialog:
    return dialog.with_query(plot_key, dialog.get_query(plot_key)._replace(second_text=text))


@event_in(OddsDialog)
def select_plot_bar(dialog: OddsDialog, model: Model, plot_key: str, value: int) -> OddsDialog:
    """Use `value` as a bound. For "between", successive taps set the two bounds."""
    query = dialog.get_query(plot_key)
    if query.comparison == "between" and query.first_text and not query.second_text:
        return dialog.with_query(plot_key, query._replace(second_text=str(value)))
    return dialog.with_query(plot_key, query._replace(first_text=str(value), second_text=""))


@edit_in(OddsDialog)
def set_position_field(dialog: OddsDialog, model: Model, text: str, key: str, side: int = 0) -> OddsDialog:
    return replace(dialog, position_texts={**dialog.position_texts, (key, side): text})


@edit_in(OddsDialog)
def set_position_flag(
    dialog: OddsDialog, model: Model, is_checked: bool, key: str, side: int = 0
) -> OddsDialog:
    return replace(dialog, position_texts={**dialog.position_texts, (key, side): "1" * is_checked})


@event_in(OddsDialog)
def reset_odds_options(dialog: OddsDialog, model: Model) -> OddsDialog:
    return replace(
        dialog,
        draft=OptionsDraft.from_setup(dialog.current_setup),
        side_count=len(dialog.current_setup.sides),
    )


@event_in(OddsDialog)
def open_setup_from_odds(dialog: OddsDialog, model: Model) -> Model:
    form = build_setup_form(dialog.parsed_options.get_valid_setup(), model.match.mode)
    return model.close_dialog().open_dialog(replace(form, initial_choices=get_last_choices(model)))
