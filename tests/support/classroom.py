"""Drives the class screen without a browser."""

import re
from html import unescape

from game.classroom.tournaments.fixtures import compute_progress
from game.screens.classroom.class_list import edit_class_list
from game.screens.classroom.documents import get_tournament
from game.screens.classroom.plan import make_draw, set_draw_format
from game.screens.classroom.state import open_class
from tests.support.fake_page import FakePage
from tests.support.markup import render_model


def open_class_page(text, query="", seed=None):
    return FakePage(query, seed=seed).dispatch(open_class(), edit_class_list().with_value(text))


def open_drawn_tournament(text, tournament_format="knockout", query=""):
    return open_class_page(text, query).dispatch(set_draw_format().with_value(tournament_format), make_draw())


def get_open_tournament(page):
    return get_tournament(page.model, page.model.dialog.name)


def get_open_fixtures(page):
    return [fixture for fixture in compute_progress(get_open_tournament(page)).fixtures if fixture.is_open]


def strip_markup(markup):
    return unescape(re.sub("<[^>]*>|[\u2068\u2069]", "", str(markup)))


def get_screen_text(page):
    return strip_markup(render_model(page.model))


def get_texts_by_test_id(page, test_id):
    pattern = rf'<(\w+)[^>]* data-testid="{test_id}"[^>]*>(.*?)</\1>'
    return [strip_markup(content) for _element, content in re.findall(pattern, render_model(page.model))]
