"""The Players dialog, which edits the current match's line-up. Each edit applies immediately."""

from dataclasses import dataclass, replace

from game.app.effects import FocusElement
from game.app.events import event, event_in
from game.app.model import Model
from game.i18n import _
from game.match.state import Match
from game.screens.setup.lineup import Entrant, LineupDialog, build_entrants, focus_invalid_name
from game.screens.setup.lineup_view import render_entrant_fields, render_name_datalist, render_sums_fields
from game.storage.merging import merge_values
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_form, render_submit_button


def _build_match_entrants(match: Match) -> tuple[Entrant, ...]:
    return build_entrants(match.history.setup, match.mode)


@dataclass(frozen=True)
class PlayersDialog(LineupDialog):
    match_id: str
    base: tuple[Entrant, ...]  # the match's, when the fields were last synchronized with it

    def synchronize(self, model: Model) -> PlayersDialog:
        current = _build_match_entrants(model.match)
        if current == self.base or model.match.id != self.match_id:
            return self
        entrants = merge_values(self.base, current, self.entrants)
        return replace(self, entrants=entrants, base=current)

    def apply_to(self, model: Model) -> Model:
        match = model.match
        setup = match.history.setup
        if match.id != self.match_id:  # another tab has deleted it
            return model.close_dialog()
        if not self.name_error and (self.sides, self.team_names) != (setup.sides, setup.team_names):
            match = match.replace_history(match.history.with_names(self.sides, self.team_names))
        match = match.with_mode(self.build_mode(match.mode))
        # If the pending question is dropped, its typed digits must not be parsed as a die.
        entry = model.entry if match.quiz_state == model.match.quiz_state else ""
        return model._replace(
            dialog=replace(self, base=_build_match_entrants(match)), match=match, entry=entry
        )


@event
def open_players(model: Model, side: int | None = None) -> Model:
    entrants = _build_match_entrants(model.match)
    updated_model = model.open_dialog(PlayersDialog(entrants, model.match.id, entrants))
    return updated_model if side is None else updated_model.add_effects(FocusElement(f"name-{side}-0"))


@event_in(PlayersDialog)
def close_players(dialog: PlayersDialog, model: Model) -> Model:
    return focus_invalid_name(dialog, model) if dialog.name_error else model.close_dialog()


def render_players_dialog(dialog: PlayersDialog, context: RenderContext) -> DialogContent:
    sides = (render_entrant_fields(dialog, side) for side in range(len(dialog.entrants)))
    names = render_name_datalist(context.model.saved.recent_names)
    content = render_form(
        close_players(),
        *sides,
        render_sums_fields(dialog),
        names,
        render_action_bar(render_submit_button(_("Done"))),
        class_="players",
    )
    return DialogContent("players", _("Players"), content)
