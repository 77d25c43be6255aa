"""All text on every screen goes through gettext, and is extracted by Babel."""

import re
from html.parser import HTMLParser

from game.i18n import LANGUAGES, override_language
from game.rules.games import GAMES
from game.rules.setup import Setup
from game.screens.play import speech
from game.screens.play.simple_view import render_simple_poster
from game.screens.registry import render_dialog_paper
from game.screens.share.blank_sheet import render_blank_sheet
from game.screens.share.paper import render_match_paper
from sitebuild.catalogues import extract_messages
from tests.languages.pseudo import PSEUDO, PseudoTranslations
from tests.support.exploration import get_reachable_models
from tests.support.markup import render_model

UNTRANSLATED_PATTERN = re.compile(
    "|".join([r"Ann|Bo\b|Cy\b|Double Six|Ctrl|Esc|QR|CSV|https?://\S+", *LANGUAGES.values()])
)


class TextCollector(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.texts = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.texts += [
            value for key, value in attributes if key in ("aria-label", "title", "alt", "placeholder")
        ]

    def handle_data(self, data):
        self.texts.append(data)


class RecordingTranslations(PseudoTranslations):
    def __init__(self):
        super().__init__()
        self.messages = set()

    def gettext(self, message):
        self.messages.add(message)
        return super().gettext(message)


def iter_model_texts(model):
    """Yield the displayed, printed and spoken text of `model`."""
    paper = render_dialog_paper(model) if model.dialog else render_match_paper(model.match, font_size=10)
    for markup in (render_model(model), paper):
        yield from TextCollector(markup).texts
    for change_type in ("roll", "answer", "undo", "scores", "match"):
        changed_model = model._replace(change_type=change_type)
        yield speech.AnnouncementComposer().compose(changed_model, None)
        yield speech.format_caller_speech(changed_model)


def test_all_text_is_translated_and_every_message_is_in_the_catalogues():
    translations = RecordingTranslations()
    with override_language(PSEUDO._replace(catalogue=translations)):
        texts = {text for model in get_reachable_models() for text in iter_model_texts(model)}
        for game in GAMES:
            texts.update(TextCollector(render_simple_poster(game) + render_blank_sheet(Setup(game))).texts)
    assert {text for text in texts if re.search("[A-Za-z]{2}", UNTRANSLATED_PATTERN.sub("", text))} == set()
    unknown = {message for message in translations.messages if extract_messages().get(message) is None}
    assert {
        message for message in unknown if re.search("[a-z]{3}", re.sub(r"\{\w+\}|Ctrl|Esc", "", message))
    } == set()
