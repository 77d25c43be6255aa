"""Tournaments on paper, their setup links, and double taps on the buttons that make a draw."""

from random import Random

from playwright.sync_api import expect

from game.classroom.tournaments.draw import draw_tournament
from game.classroom.tournaments.tournament import Rules
from game.screens.play.menu import open_menu
from game.screens.play.taps import DOUBLE_TAP_MS
from game.screens.share.qr_code import show_qr_code
from game.screens.share.state import open_share
from game.storage.document_types import TOURNAMENTS
from game.storage.documents import serialize_document_file
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    build_event_selector,
    open_file,
    press_button,
    reload_page,
)
from tests.browser.play.test_double_taps import DOUBLE_TAP
from tests.browser.printing import check_print_layout, count_pages
from tests.classroom.test_tournaments import play_to_end

ENTRANTS = "entrants=" + ",".join(f"Christopher {number}" for number in range(26))


def emulate_print(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def test_a_printed_league_has_every_rank_inside_the_page(open_match):
    page = open_match(f"#tournament=league&{ENTRANTS}")
    emulate_print(page)
    offsets = page.locator("#paper .rank").evaluate_all(
        "elements => elements.map((element) => element.getBoundingClientRect().left)"
    )
    assert len(offsets) == 26
    assert min(offsets) >= page.locator("#paper").bounding_box()["x"]


def test_a_printed_bracket_has_match_numbers_and_its_final_beside_the_second_half(open_match):
    page = open_match(f"#tournament=knockout&{ENTRANTS}")
    emulate_print(page)
    numbers = page.locator("#paper .pair > b > [aria-hidden]").all_inner_texts()
    assert sorted(map(int, numbers)) == list(range(1, 26))
    half, final = (page.locator("#paper .bracket-part").nth(index).bounding_box() for index in (1, 2))
    assert half["y"] < final["y"] < half["y"] + half["height"]


def test_a_double_tap_makes_one_draw(open_match):
    page = open_match("view=class", viewport=PHONE_VIEWPORT)
    page.get_by_test_id("class-list").fill("Ann, Bo, Cy, Di")
    for label in ("Make the draw", "Draw again"):
        button = page.get_by_role("button", name=label)
        button.scroll_into_view_if_needed()
        button.evaluate(DOUBLE_TAP)
        page.wait_for_timeout(DOUBLE_TAP_MS)
    press_button(page, "Class and tournaments")
    expect(page.locator(".tournament-list li")).to_have_count(2)


def test_a_setup_link_has_only_a_language_that_was_chosen_in_the_menu(open_game):
    page = open_game("#game=darts&lang=de", locale="de-DE")

    def get_link_arguments():
        for event in (open_menu(), open_share()):
            page.locator(build_event_selector(event)).dispatch_event("click")
        page.locator("#tab-setup").dispatch_event("click")
        return page.locator(build_event_selector(show_qr_code("", ""))).get_attribute("data-with")

    assert "lang=" not in get_link_arguments()
    page.evaluate("doubleSix.saveLanguagePreference('fr')")
    reload_page(page)
    assert "lang=fr" in get_link_arguments()


def test_a_large_bracket_with_results_prints_one_half_per_page(open_match):
    entrants = [(f"Christopher Robinson {number}",) for number in range(64)]
    tournament = play_to_end(draw_tournament("knockout", entrants, 1, Rules(), Random(0), 0), min)
    page = open_match("game=darts")
    open_file(page, serialize_document_file(TOURNAMENTS, "large", tournament).encode())
    expect(page.get_by_test_id("champion")).to_be_visible()
    assert [count_pages(page.pdf(format=size)) for size in ("A4", "Letter")] == [2, 2]
    check_print_layout(page)
