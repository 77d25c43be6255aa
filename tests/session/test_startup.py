import pytest

from game.app.loading import accept_offer, decline_offer, get_offered_match
from game.app.saved_state import UrlOverrides
from game.app.spelling import find_near_miss
from game.app.url_parameters import KNOWN_KEYS, UrlParameters
from game.match.state import Mode
from game.screens.settings import state
from game.screens.setup.levels import choose_level, open_sums
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.storage import get_listed_scores, start_another_match

PAGE = "https://example.org/rules/"


def test_a_url_resumes_its_own_unfinished_match():
    storage = create_real_dice_page("start=50").enter_digits("12").storage
    assert create_real_dice_page("start=50&utm_source=x&theme=dark&lang=es", storage=storage).rolls == "12"
    assert create_real_dice_page("start=51", storage=storage).rolls == ""
    assert FakePage("", storage).rolls == "12"
    create_real_dice_page("start=50", storage=storage).press_key("backspace").enter_digits("66")
    assert create_real_dice_page("start=50", storage=storage).rolls == ""


@pytest.mark.parametrize(
    ("query", "fragment"),
    [
        ("", "start=50&best_of=3&dice=real&work_it_out=1"),
        ("start=50&dice=real", "best_of=3&work_it_out=1"),
        ("start=50&amp;best_of=3&amp;amp;dice=real&amp%3Bwork_it_out=1", ""),
        ("start=50&", "038;best_of=3&#038;dice=real&#38;work_it_out=1"),
        ("START=50&Best-Of=3&Dice=Real&work-it-out=TRUE", "sets"),
    ],
)
def test_keys_are_read_however_they_are_written(query, fragment):
    url_parameters = UrlParameters(query, fragment)
    assert (url_parameters.setup_values, url_parameters.mode) == (
        {"start": 50, "best_of": 3},
        Mode(True, (), True),
    )
    assert (
        url_parameters.storage_keys
        == UrlParameters("start=50&best_of=3&dice=real&work_it_out=1").storage_keys
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("start=5", "start"),
        ("game=clock&wind=1", "wind"),
        ("dice=loaded", "dice"),
        ("dice=real&dice=virtual", "dice is given twice"),
        ("start=50&start=51", "start is given twice"),
        ("computers=x", "computers"),
        ("game=darts&computers=5", "computers"),
        ("pad=big", "pad"),
        ("lang=xx", "lang"),
        ("theme=pink", "theme"),
        ("accent=red;x", "accent"),
        ("view=nothing", "view"),
        ("start=%E9", "start"),
        ("sides=%E9,B", "Unicode"),
        ("match=abc", "cut short"),
        pytest.param("x=" + "y" * 1_000_000, "1 MB", id="too long"),
    ],
)
def test_a_bad_url_names_the_cause_and_keeps_the_match(query, cause):
    page = FakePage("", create_real_dice_page().enter_digits("12").storage, fragment=query)
    assert (cause in page.model.persistent_error, page.rolls) == (True, "12")


def test_display_parameters_apply_to_the_visit_and_are_not_saved():
    storage = FakePage().dispatch(state.set_theme().with_value("light")).storage
    model = FakePage("theme=Dark&lang=pt-BR&pad=faces", storage, fragment="accent=#C03").model
    assert model.url_overrides == UrlOverrides("faces", "pt", "dark", "#cc0033")
    assert (FakePage("", storage).model.url_overrides, FakePage("", storage).model.preferences.theme) == (
        UrlOverrides(),
        "light",
    )


@pytest.mark.parametrize("view", ["chart", "odds", "lab", "class"])
@pytest.mark.parametrize("query", ["", "embed=1"])
def test_view_opens_a_screen_over_the_match_that_the_url_asks_for(query, view):
    model = FakePage(query, fragment=f"game=archery&view={view}").model
    assert (view in type(model.dialog).__name__.lower(), model.match.history.setup.game) == (True, "archery")


def test_a_tournaments_setup_keys_keep_the_match():
    page = FakePage(
        "",
        create_real_dice_page().enter_digits("12").storage,
        fragment="tournament=knockout&entrants=A,B,C&start=50",
    )
    assert (type(page.model.dialog).__name__, page.rolls) == ("TournamentDialog", "12")


def test_a_new_visit_says_that_it_resumed_and_offers_a_new_match():
    first = create_real_dice_page("start=50").enter_digits("12")
    assert get_offered_match(first.reload().model) is None
    assert (
        get_offered_match(
            create_real_dice_page("start=50", storage=first.storage).dispatch(decline_offer()).model
        )
        is None
    )
    assert (
        get_offered_match(
            create_real_dice_page("start=50", storage=first.storage)
            .enter_digits("3")
            .press_key("backspace")
            .model
        )
        is not None
    )
    page = create_real_dice_page("start=50", storage=first.storage).dispatch(accept_offer())
    assert (page.rolls, get_offered_match(page.model), get_listed_scores(page)) == ("", None, [(47, 50)])
    assert create_real_dice_page("start=50", storage=first.storage).match.id == page.match.id


def test_the_mode_in_the_url_overrides_the_stored_mode():
    storage = (
        create_real_dice_page("work_it_out=1")
        .dispatch(open_sums(), choose_level("0"))
        .enter_digits("12")
        .storage
    )
    page = create_real_dice_page("work_it_out=1", storage=storage)
    assert (page.rolls, page.match.mode.work_it_out, page.reload().match.mode.work_it_out) == (
        "12",
        True,
        True,
    )
    assert FakePage("work_it_out=1", storage).match.mode.work_it_out


def test_embeds_are_isolated_from_each_other_and_from_the_page():
    storage = create_real_dice_page("embed=1&slot=a").enter_digits("12").storage
    assert (create_real_dice_page("embed=1&slot=b", storage=storage).rolls, FakePage("", storage).rolls) == (
        "",
        "",
    )
    create_real_dice_page("embed=1&slot=a", storage=storage).dispatch(start_another_match()).enter_digits(
        "66"
    )
    assert create_real_dice_page("embed=1&slot=a", storage=storage).rolls == "66"


def get_resumed_and_offered_rolls(page):
    """Return the rolls at start-up, and the rolls of the offered match or None."""
    rolls, other = page.rolls, get_offered_match(page.model)
    return rolls, page.dispatch(accept_offer()).rolls if other and other.history.throws else None


def test_a_match_in_a_shared_slot_is_offered_and_each_article_then_keeps_its_own():
    one, two = (f"embed=1&slot={slot}&shared_slot=s" for slot in ("one", "two"))
    storage = create_real_dice_page(one).dispatch(start_another_match()).enter_digits("12").storage
    second = create_real_dice_page(two, storage=storage)
    assert (second.rolls, get_offered_match(second.model).history.cursor) == ("", 1)
    second.enter_digits("66")
    assert [create_real_dice_page(query, storage=storage).rolls for query in (one, two)] == ["12", "66"]


def test_a_match_in_a_former_slot_is_offered_and_is_resumed_once_it_is_accepted():
    storage = create_real_dice_page("embed=1&slot=a").enter_digits("12").storage
    query = "embed=1&slot=c&shared_slot=s&former_slots=x,a"
    assert get_resumed_and_offered_rolls(create_real_dice_page(query, storage=storage)) == ("", "12")
    assert create_real_dice_page(query, storage=storage).rolls == "12"


def test_a_finished_match_of_another_article_is_not_offered():
    storage = create_real_dice_page("embed=1&start=50&slot=a&shared_slot=s").enter_digits("66").storage
    assert (
        get_offered_match(
            create_real_dice_page("embed=1&start=50&slot=b&shared_slot=s", storage=storage).model
        )
        is None
    )


@pytest.mark.parametrize(
    ("host_page", "frame_number", "expected"),
    [
        (PAGE + "?utm_source=x&fbclid=y", 0, ("12", None)),
        (PAGE + "index.html", 0, ("12", None)),
        (PAGE + "?name=two", 0, ("", "12")),
        (PAGE + "?two", 0, ("", "12")),
        (PAGE + "#/two", 0, ("", "12")),
        (PAGE, 1, ("", None)),
        (PAGE + "other.html", 0, ("", None)),
        (PAGE + "?p=7", 0, ("", None)),
    ],
)
def test_a_plain_frame_resumes_only_in_the_same_article(host_page, frame_number, expected):
    storage = create_real_dice_page("embed=1", host_page=PAGE).enter_digits("12").storage
    page = create_real_dice_page("embed=1", storage=storage, host_page=host_page, frame_number=frame_number)
    assert get_resumed_and_offered_rolls(page) == expected


@pytest.mark.parametrize(
    ("suffix", "expected"), [("", ("12", None)), ("?name=one", ("", "12")), ("#/one", ("", "12"))]
)
def test_a_match_that_a_plain_frame_saved_in_release_1_1_is_found(suffix, expected):
    storage = create_real_dice_page("embed=1&slot=example.org/rules? 0").enter_digits("12").storage
    assert (
        get_resumed_and_offered_rolls(
            create_real_dice_page("embed=1", storage=storage, host_page=PAGE + suffix)
        )
        == expected
    )


@pytest.mark.parametrize("referrer", ["https://example.org/", PAGE, ""])
def test_a_cross_origin_frame_with_no_slot_offers_its_match(referrer):
    frame = {"host_page": referrer, "is_cross_origin": True}
    storage = create_real_dice_page("embed=1", **frame).enter_digits("12").storage
    assert get_resumed_and_offered_rolls(create_real_dice_page("embed=1", storage=storage, **frame)) == (
        "",
        "12",
    )


@pytest.mark.parametrize(
    ("key", "suggestion"),
    [
        ("strat", "start"),
        ("doubleout", "double_out"),
        ("doubleOut", "double_out"),
        ("dubleout", "double_out"),
        ("dobleot", "double_out"),
        ("best-off", "best_of"),
        ("side", "sides"),
        ("gaem", "game"),
        ("computer", "computers"),
        ("tournement", "tournament"),
        *(
            (key, None)
            for key in ("name", "ref", "gad", "utm_term", "fbclid", "source", "state", "pid", "id", "s", "")
        ),
    ],
)
def test_a_near_miss_of_a_key_is_named_and_other_unknown_keys_are_ignored(key, suggestion):
    for page in (FakePage(f"{key}=1"), FakePage(fragment=f"{key}=1")):
        persistent_error = page.model.persistent_error
        assert (
            suggestion in persistent_error.partition("Did you mean")[2]
            if suggestion
            else persistent_error == ""
        )


@pytest.mark.parametrize("key", KNOWN_KEYS)
def test_every_single_edit_after_the_initial_is_a_near_miss(key):
    for index in range(1, len(key)):
        prefix, suffix = key[:index], key[index:]
        for edited in (suffix[1:], f"x{suffix}", f"x{suffix[1:]}", suffix[1::-1] + suffix[2:]):
            assert find_near_miss(prefix + edited, [key]) == key
