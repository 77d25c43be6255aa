"""Which language a visitor gets before Python runs, and what they download for it."""

import re

import pytest
from playwright.sync_api import expect

from game.i18n import LANGUAGES
from sitebuild.languages import compile_language
from tests.browser.site.support import READY_SELECTOR, load_game, read_frame_parameters


def translate(code, message):
    return compile_language(code).catalogue.gettext(message)


def get_fetched_languages(host):
    return set(re.findall(r"(?:language|embed|darts|archery)-([a-z]{2})\b", " ".join(host.requests)))


@pytest.mark.parametrize(
    ("locale", "saved_code", "url_suffix", "code"),
    [
        ("pt-BR", "", "", "pt"),
        ("ja", "", "", "en"),
        ("pt-BR", "de", "", "de"),
        ("pt-BR", "de", "&lang=ar", "ar"),
    ],
)
def test_the_url_takes_precedence_then_the_saved_choice_then_the_browser(
    create_context, site_url, locale, saved_code, url_suffix, code
):
    page = create_context(locale=locale).new_page()
    page.add_init_script(f"localStorage['double-six language ' + location.pathname] = '{saved_code}'")
    page.goto(f"{site_url}#embed=1{url_suffix}")
    expect(page.get_by_role("button")).to_have_text(translate(code, "Play"))
    assert page.evaluate("[document.documentElement.lang.slice(0, 2), document.dir]") == [
        code,
        "rtl" if code == "ar" else "ltr",
    ]


def test_a_visitor_downloads_only_their_language_and_has_it_offline(create_context, host, errors):
    page = create_context(locale="es-MX", service_workers="allow").new_page()
    load_game(page, host.site_url)
    page.locator("[data-offline]").wait_for()
    assert get_fetched_languages(host) == {"es"}
    assert not any(path.endswith("/darts.html") for path in host.requests)
    host.stop()

    load_game(page, f"{host.site_url}index.html")
    assert page.evaluate("[doubleSix.language.code, doubleSix.language.bytes.length > 0]") == ["es", True]
    assert (
        page.evaluate(
            "doubleSix.loadLanguage('fr').then(() => 'loaded', () => document.documentElement.lang)"
        )
        == "es"
    )
    for url in (
        page.evaluate("doubleSix.links.darts"),
        f"{host.site_url}darts.html",
        f"{host.site_url}darts-fr.html",
    ):
        page.goto(url, wait_until="commit")
        expect(page.locator("html[lang=es] h1")).to_have_text(translate("es", "Dice darts"))
    errors.clear()


def test_a_link_sets_the_language_of_an_open_tab_until_the_menu_changes_it(open_game):
    page = open_game("#game=darts")
    page.goto(f"{page.url}&lang=de")
    page.locator(f"html[lang=de] {READY_SELECTOR}").wait_for()
    page.evaluate("doubleSix.saveLanguagePreference('fr')")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "fr")


def test_an_article_opens_in_the_readers_language_and_links_to_the_others(create_context, host, run_axe):
    page = create_context(locale="ar-EG", viewport={"width": 320, "height": 640}).new_page()
    page.goto(f"{host.site_url}archery.html", wait_until="commit")
    expect(page.get_by_role("button", name=translate("ar", "Can you beat the computer?"))).to_be_visible()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert run_axe(page) == []
    page.locator("summary", has_text=LANGUAGES["ar"]).click()
    expect(page.locator(".article-languages a")).to_have_count(len(LANGUAGES) - 1)
    page.get_by_role("link", name="English").click()
    page.wait_for_url("**/archery.html")
    expect(page.get_by_role("button", name="Can you beat the computer?")).to_be_visible()


def test_an_embed_follows_the_text_around_it_unless_it_has_a_language(page, host, publish_article):
    content = '<div lang="fr-CA"><double-six></double-six><double-six lang="zh"></double-six></div>'
    page.goto(publish_article(content))
    expect(page.locator("double-six span")).to_have_text(
        [translate(code, "Play dice darts") for code in ("fr", "zh")]
    )
    assert [read_frame_parameters(page, index)["lang"] for index in (0, 1)] == ["fr", "zh"]
    assert get_fetched_languages(host) == {"fr", "zh"}


def test_the_one_file_edition_has_every_language(create_context, site_directory):
    page = create_context().new_page()
    page.goto((site_directory / "double-six.html").as_uri())
    page.locator(READY_SELECTOR).wait_for()
    for code in LANGUAGES:
        assert page.evaluate(
            "code => doubleSix.loadLanguage(code).then(({bytes}) => bytes.length > 0)", code
        ) == (code != "en")
    with page.context.expect_page() as new_page_event:
        page.evaluate("open(doubleSix.links.archery)")
    expect(new_page_event.value.locator("html")).to_have_attribute("lang", "zh-Hans")
