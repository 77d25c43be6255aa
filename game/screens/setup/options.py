"""The unparsed game and options, shared by every dialog that edits them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from game.app.events import edit_in
from game.app.model import Dialog, Model
from game.i18n import _
from game.match.state import HeadStartTarget, Mode
from game.rules.errors import SetupError
from game.rules.games import GAMES
from game.rules.option_types import Option
from game.rules.options import OPTIONS, get_game_options
from game.rules.setup import Game, Setup
from game.view.text.numbers import format_range_error


class ParsedOptions(NamedTuple):
    """An invalid option has its default value in `setup`, and a message under its key in `errors`."""

    setup: Setup
    errors: Mapping[str, str]

    def get_valid_setup(self) -> Setup:
        for key, error in self.errors.items():
            # Translators: a field's name, and a sentence on what is wrong with it
            raise SetupError(_("{label}: {error}", label=_(OPTIONS[key].label), error=error))
        return self.setup


class OptionsDraft(NamedTuple):
    """The option fields' text. It is stored per game, so switching games discards nothing."""

    game: Game
    texts: Mapping[tuple[Game, str, int], str]  # by game, key and side, which is 0 for most options

    @staticmethod
    def from_setup(setup: Setup) -> OptionsDraft:
        draft = OptionsDraft(setup.game, {})
        for option in get_game_options(setup.game):
            draft = draft.with_value(option, option.get_value(setup))
        return draft

    def get_text(self, option: Option, side: int = 0) -> str:
        return self.texts.get((self.game, option.key, side), option.to_text(option.default))

    def with_text(self, key: str, text: str, side: int = 0) -> OptionsDraft:
        return self._replace(texts={**self.texts, (self.game, key, side): text})

    def with_value(self, option: Option, value: Any) -> OptionsDraft:
        if option.value_type != "by side":
            return self.with_text(option.key, option.to_text(value))
        other_texts = {
            field_key: text
            for field_key, text in self.texts.items()
            if field_key[:2] != (self.game, option.key)
        }
        option_texts = {
            (self.game, option.key, side): str(number) for side, number in enumerate(value) if number
        }
        return self._replace(texts=other_texts | option_texts)

    def without_side(self, removed_side: int) -> OptionsDraft:
        texts = {
            (game, key, side - (side > removed_side)): text
            for (game, key, side), text in self.texts.items()
            if side != removed_side or OPTIONS[key].value_type != "by side"
        }
        return self._replace(texts=texts)

    def parse_options(self, players: Setup) -> ParsedOptions:
        """Parse the fields into a setup that has the sides and opener of `players`."""
        setup = Setup(self.game, players.sides, players.first, team_names=players.team_names)
        errors = {}
        for option in get_game_options(self.game):
            if not option.get_disabled_reason(setup):
                try:
                    setup = setup._replace(**{option.key: self._parse_value(option, setup)})
                except SetupError:
                    errors[option.key] = format_range_error(option.get_allowed_values(setup))
        try:
            if setup.chart:
                GAMES[setup.game].validate_chart(setup)
        except SetupError as error:
            errors["chart"] = str(error)
        return ParsedOptions(setup, errors)

    def _parse_value(self, option: Option, setup: Setup) -> Any:
        if option.value_type == "by side":
            texts = (self.get_text(option, side).strip() or "0" for side in range(len(setup.sides)))
            return option.validate(option.from_text(",".join(texts)), setup)
        value = option.from_text(self.get_text(option).strip())
        if option.value_type == "choice":
            return option.clamp_value(setup._replace(**{option.key: value}))
        return option.validate(value, setup)


@dataclass(frozen=True)
class OptionsDialog(Dialog):
    draft: OptionsDraft

    @property
    def players(self) -> Setup:
        """The sides and opener against which the options are validated."""
        return Setup()

    @property
    def parsed_options(self) -> ParsedOptions:
        return self.draft.parse_options(self.players)

    def get_mode(self, model: Model) -> Mode:
        """Return the mode for a match with these options: by default, the current dice and sums settings."""
        return Mode(real_dice=model.match.mode.real_dice, work_it_out=model.match.mode.work_it_out)

    def get_head_start_target(self) -> HeadStartTarget | None:
        return None

    def with_draft(self, draft: OptionsDraft) -> OptionsDialog:
        return replace(self, draft=draft)


@edit_in(OptionsDialog)
def select_game(dialog: OptionsDialog, model: Model, selected_game: str) -> Dialog:
    return dialog.with_draft(
        dialog.draft._replace(game=next(game for game in GAMES if game == selected_game))
    )


@edit_in(OptionsDialog)
def set_option(dialog: OptionsDialog, model: Model, text: str, key: str, side: int = 0) -> Dialog:
    return dialog.with_draft(dialog.draft.with_text(key, text, side))


@edit_in(OptionsDialog)
def set_boolean_option(dialog: OptionsDialog, model: Model, is_checked: bool, key: str) -> Dialog:
    return dialog.with_draft(dialog.draft.with_value(OPTIONS[key], is_checked))
