"""The links and the embed code that Save, share, print writes."""

from urllib.parse import urlsplit

import pytest

from game.app.messages import close_dialog
from game.i18n import Language, override_language
from game.screens.share.embed_code import build_embed_code
from game.screens.share.state import (
    ShareDialog,
    open_share,
    select_share_tab,
    set_embed_accent,
    set_embed_theme,
    set_embed_view,
    set_share_names,
)
from game.view.links import Site, build_match_link, build_setup_link
from tests.support.fake_page import FakePage
from tests.support.markup import render_model

SITE = Site("https://example.org/")
SETUP_QUERY = "game=darts&start=101&double_out=1&chart=6-6:25&sides=Ann,Bo%20%22B%22&dice=real"


def test_a_setup_link_round_trips_through_the_fragment_alone():
    match = FakePage(SETUP_QUERY).match
    link = urlsplit(build_setup_link(SITE, match, with_names=True))
    assert (link.path, link.query) == ("/", "")
    opened = FakePage(fragment=link.fragment).match
    assert opened.history.setup._replace(first=0) == match.history.setup._replace(first=0)
    assert opened.mode == match.mode


def test_a_match_link_can_preserve_the_mode():
    page = FakePage(f"{SETUP_QUERY}&work_it_out=1")
    link = urlsplit(build_match_link(SITE, page.match, same_mode=True))
    opened = FakePage(fragment=link.fragment).match
    assert (link.query, opened.history, opened.mode) == ("", page.match.history, page.match.mode)


def test_names_are_omitted_unless_requested():
    match = FakePage(SETUP_QUERY).match
    assert "Ann" not in build_setup_link(SITE, match, with_names=False) + build_embed_code(
        SITE, ShareDialog(), match
    )
    assert 'sides="Ann,Bo &#34;B&#34;"' in build_embed_code(
        SITE, ShareDialog(view="", includes_names=True), match
    )


@pytest.mark.parametrize("is_chosen", [True, False])
def test_a_setup_link_has_a_language_only_if_one_was_chosen(is_chosen):
    page = FakePage().dispatch(open_share(), select_share_tab("setup"))
    with override_language(Language("pt", is_chosen=is_chosen)):
        assert ("lang=pt" in build_setup_link(SITE, page.match, with_names=False)) == is_chosen
        assert ("in this language" in render_model(page.model)) == is_chosen


def test_embed_options_apply_to_the_preview_and_code_and_persist_after_closing():
    page = FakePage("game=archery&sides=Ann,Bo")
    choices = (
        set_embed_view().with_value("chart"),
        set_embed_theme().with_value("dark"),
        set_embed_accent().with_value("#aa0000"),
    )
    page.dispatch(
        open_share(),
        *choices,
        set_share_names().with_value(True),
        close_dialog(),
        open_share(),
        select_share_tab("setup"),
    )
    element = '<double-six game="archery" view="chart" theme="dark" accent="#aa0000"'
    assert element in render_model(page.model)
    assert f'{element} src="https://example.org/"' in build_embed_code(SITE, page.model.dialog, page.match)
    assert not page.model.dialog.includes_names
