"""A form for the game, options and mode of matches whose players are supplied by the caller."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from game.app.events import edit_in, event_in
from game.app.model import Model
from game.i18n import _
from game.match.state import Mode
from game.rules.options import get_available_options
from game.rules.setup import Setup
from game.screens.setup.options import OptionsDialog
from game.screens.setup.options_view import (
    render_dice_field,
    render_game_cards,
    render_option_fields,
)
from game.view.html.fields import render_action_bar, render_form, render_submit_button


@dataclass(frozen=True)
class RulesFormDialog(OptionsDialog):
    """A subclass implements `apply_rules`. The options are validated for two sides."""

    mode: Mode

    def get_mode(self, model: Model) -> Mode:
        return self.mode

    def apply_rules(self, model: Model, setup: Setup, mode: Mode) -> Model:
        raise NotImplementedError


@edit_in(RulesFormDialog)
def set_rules_dice(dialog: RulesFormDialog, model: Model, dice: str) -> RulesFormDialog:
    return replace(dialog, mode=dialog.mode._replace(real_dice=dice == "real"))


@event_in(RulesFormDialog)
def submit_rules(dialog: RulesFormDialog, model: Model) -> Model:
    return dialog.apply_rules(model, dialog.parsed_options.get_valid_setup(), dialog.mode)


def render_rules_form(dialog: RulesFormDialog) -> Markup:
    parsed = dialog.parsed_options
    options = (option for option in get_available_options(parsed.setup) if option.value_type != "by side")
    return render_form(
        submit_rules(),
        render_game_cards(dialog.draft),
        render_option_fields(options, dialog.draft, parsed),
        render_dice_field(set_rules_dice(), dialog.mode.real_dice),
        render_action_bar(render_submit_button(_("Done"))),
    )
