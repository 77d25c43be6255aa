"""State and events of the settings, language and keyboard dialogs."""

from dataclasses import dataclass

from game.app.events import edit, event
from game.app.model import Dialog, Effect, Model


@dataclass(frozen=True)
class KeysDialog(Dialog):
    pass


@dataclass(frozen=True)
class SettingsDialog(Dialog):
    pass


@dataclass(frozen=True)
class LanguagesDialog(Dialog):
    pass


@event
def open_keys(model: Model) -> Model:
    return model.open_dialog(KeysDialog())


@event
def open_settings(model: Model) -> Model:
    return model.open_dialog(SettingsDialog())


@event
def open_languages(model: Model) -> Model:
    return model.open_dialog(LanguagesDialog())


@dataclass(frozen=True)
class SwitchLanguage(Effect):
    code: str


@edit
def set_show_odds(model: Model, is_enabled: bool) -> Model:
    return model._replace(preferences=model.preferences._replace(show_odds=is_enabled))


@edit
def set_sound(model: Model, is_enabled: bool, is_embed: bool) -> Model:
    if is_embed:
        return model._replace(embed_sound=is_enabled)
    return model._replace(preferences=model.preferences._replace(sound=is_enabled))


@edit
def set_face_pad(model: Model, is_enabled: bool) -> Model:
    return model._replace(
        preferences=model.preferences._replace(pad="faces" if is_enabled else "pairs"),
        url_overrides=model.url_overrides._replace(pad=""),
    )


@edit
def set_caller(model: Model, is_enabled: bool) -> Model:
    return model._replace(preferences=model.preferences._replace(caller=is_enabled))


@edit
def set_projector(model: Model, is_enabled: bool) -> Model:
    return model._replace(preferences=model.preferences._replace(projector=is_enabled))


@edit
def set_letter_keys(model: Model, is_enabled: bool) -> Model:
    return model._replace(preferences=model.preferences._replace(letter_keys=is_enabled))


@edit
def set_theme(model: Model, theme_name: str) -> Model:
    return model._replace(
        preferences=model.preferences._replace(theme=theme_name),
        url_overrides=model.url_overrides._replace(theme=""),
    )


@event
def set_language(model: Model, language_code: str) -> Model:
    return model.close_dialog().add_effects(SwitchLanguage(language_code))
