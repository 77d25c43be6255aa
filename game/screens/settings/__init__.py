"""Settings, the language list and the keyboard reference."""

from game.screens.settings.state import KeysDialog, LanguagesDialog, SettingsDialog
from game.screens.settings.view import render_keys_dialog, render_languages_dialog, render_settings_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(SettingsDialog, render_settings_dialog),
    DialogView(LanguagesDialog, render_languages_dialog),
    DialogView(KeysDialog, render_keys_dialog),
)
