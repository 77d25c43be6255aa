"""The menu dialog."""

from dataclasses import dataclass

from markupsafe import Markup

from game.app.effects import open_rules_article
from game.app.events import Event, event
from game.app.model import Dialog, Model
from game.i18n import LANGUAGES, _, get_language
from game.screens.classroom.state import open_class
from game.screens.history.state import open_history
from game.screens.odds.state import open_odds
from game.screens.settings.state import open_languages, open_settings
from game.screens.setup.new_match import open_setup
from game.screens.share.state import open_share
from game.screens.sums.practice import open_practice
from game.view.dialog import DialogContent, RenderContext
from game.view.html.icons import render_icon
from game.view.html.tags import button, join_markup, tag


@dataclass(frozen=True)
class MenuDialog(Dialog):
    pass


@event
def open_menu(model: Model) -> Model:
    return model.open_dialog(MenuDialog())


def render_menu_dialog(dialog: MenuDialog, context: RenderContext) -> DialogContent:
    past_matches = _render_item("past", _("Past matches"), open_history())
    rules = _render_item("book", _("Rules"), open_rules_article())
    odds = _render_item("odds", _("Odds"), open_odds())
    if context.site.is_embed:
        # The header's "Open in a new tab" leads to the full menu.
        items = [_render_item("new", _("New match"), open_setup()), past_matches, rules, odds]
    else:
        items = [
            _render_item("share", _("Save, share, print"), open_share()),
            past_matches,
            _render_item("trophy", _("Class and tournaments"), open_class()),
            _render_item("sums", _("Practice"), open_practice()),
            rules,
            odds,
        ]
    language = LANGUAGES[get_language().code]
    footer = tag(
        "footer",
        _render_item("settings", _("Settings"), open_settings()),
        _render_item(
            "globe", language, open_languages(), aria_label=_("Language: {language}", language=language)
        ),
    )
    return DialogContent("menu", _("Menu"), tag("div", tag("div", *items), footer, class_="menu"))


def _render_item(icon_name: str, label: str, event: Event, **attributes: object) -> Markup:
    return button(join_markup([render_icon(icon_name), tag("span", label)]), event, **attributes)
