"""Markup of the settings, language and keyboard dialogs."""

from game.app.messages import announce_scores
from game.app.sounds import has_sound
from game.i18n import LANGUAGES, N_, _, get_language
from game.screens.settings import state as settings
from game.screens.settings.state import KeysDialog, LanguagesDialog, SettingsDialog, open_keys
from game.screens.setup.levels import open_sums
from game.screens.setup.players import open_players
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_checkbox, render_note, render_radio_group, render_tiles
from game.view.html.tags import button, join_markup, render_table, tag, to_aria_boolean

# Translators: "System" is the theme that follows the device's.
THEME_LABELS = {"system": N_("System"), "light": N_("Light"), "dark": N_("Dark")}
KEY_DESCRIPTIONS = (
    (N_("Space or Enter"), N_("Throw virtual dice, or check an answer")),
    ("T", N_("Throw the rest of the turn")),
    ("1–6", N_("Enter a real die")),
    (N_("Backspace"), N_("Clear half a roll, or else undo")),
    ("Ctrl+Z, ⌘Z", N_("Undo")),
    ("⇧Ctrl+Z, ⇧⌘Z", N_("Redo")),
    ("S", N_("Read the scores")),
    ("N", N_("New match")),
    ("M", N_("Menu")),
    ("?", N_("Keys")),
    ("Esc", N_("Close")),
)


def render_settings_dialog(dialog: SettingsDialog, context: RenderContext) -> DialogContent:
    model, site = context.model, context.site
    preferences = model.preferences
    themes = {theme: _(label) for theme, label in THEME_LABELS.items()}
    download_link = site.single_file_url and tag(
        "a", _("Download the game as one file"), href=site.single_file_url, download=True
    )
    has_face_pad = (model.url_overrides.pad or preferences.pad) == "faces"
    parts = [
        render_checkbox(_("Sound"), settings.set_sound(site.is_embed), has_sound(model, site.is_embed)),
        render_checkbox(
            _("Enter each die"), settings.set_face_pad(), has_face_pad, _("Two taps for a roll, not one.")
        )
        if model.match.mode.real_dice
        else "",
        render_checkbox(
            _("Show the chances"),
            settings.set_show_odds(),
            preferences.show_odds,
            _("Who is likely to win, after every roll."),
        ),
        tag("p", button(_("Do the sums"), open_sums())),
        # Translators: a voice that calls out the scores.
        render_checkbox(
            _("Caller"),
            settings.set_caller(),
            preferences.caller,
            _("Speaks each roll with a voice on this device."),
        ),
        tag(
            "div",
            render_checkbox(
                _("Projector view"),
                settings.set_projector(),
                preferences.projector,
                _("Light, with very large scores."),
            ),
            class_="for-large-screens",
        ),
        render_radio_group(
            _("Theme"), settings.set_theme(), themes, model.url_overrides.theme or preferences.theme
        ),
        render_tiles(
            button(_("Players"), open_players()),
            button(_("Read the scores"), announce_scores()),
            button(_("Keys"), open_keys(), class_="for-keyboards"),
        ),
        render_note(_("Ready for offline play.") if site.works_offline else "", " ", download_link),
    ]
    return DialogContent("settings", _("Settings"), join_markup(parts))


def render_languages_dialog(dialog: LanguagesDialog, context: RenderContext) -> DialogContent:
    language_buttons = (
        button(
            name,
            settings.set_language(code),
            lang=code,
            aria_pressed=to_aria_boolean(code == get_language().code),
        )
        for code, name in LANGUAGES.items()
    )
    translation_note = render_note(
        _("The translations are machine-made, and not yet checked by native speakers.")
    )
    return DialogContent("languages", _("Language"), render_tiles(*language_buttons) + translation_note)


def render_keys_dialog(dialog: KeysDialog, context: RenderContext) -> DialogContent:
    rows = ((tag("kbd", _(key), dir="auto"), _(action)) for key, action in KEY_DESCRIPTIONS)
    key_table = render_table(_("With the game in focus"), (_("Key"), _("Action")), rows, class_="keys")
    letter_keys_checkbox = render_checkbox(
        _("Single-letter keys"),
        settings.set_letter_keys(),
        context.model.preferences.letter_keys,
        "T, S, N, M, ?",
    )
    return DialogContent("keys", _("Keys"), key_table + letter_keys_checkbox)
