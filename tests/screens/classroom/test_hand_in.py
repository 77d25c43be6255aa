import random
from urllib.parse import quote, urlsplit

import pytest

from game.app.messages import close_dialog
from game.app.sounds import PlaySound
from game.app.url_parameters import UrlParameters
from game.classroom.register import Register
from game.classroom.tournaments.fixtures import compute_progress
from game.i18n import Language, override_language
from game.record.history import History
from game.record.link import compress_json, decode_link_record
from game.rules.errors import InputError
from game.screens.classroom.code_reading import read_pasted_text, read_scanned_text
from game.screens.classroom.codes import decode_handout, decode_result, encode_result
from game.screens.classroom.collect import open_collect, resolve_conflicts
from game.screens.classroom.documents import get_tournaments, with_register, with_tournament
from game.screens.classroom.hand_out import (
    FixtureChooserDialog,
    open_fixture_chooser,
    show_result_code,
    show_round_code,
)
from game.screens.classroom.scanner import edit_pasted_link, open_round_scanner, set_camera_state
from game.screens.classroom.state import TournamentDialog
from game.screens.classroom.tournament import change_result, open_result_change, pick_winner, repeat_draw
from game.screens.play.opener import change_opener
from game.screens.play.throwing import throw_dice
from game.storage.repository import SAVE_PREFIX
from game.storage.saves import parse_save
from game.sums.levels import parse_level
from tests.support.classroom import (
    get_open_fixtures,
    get_screen_text,
    get_texts_by_test_id,
    open_drawn_tournament,
)
from tests.support.fake_page import FakePage
from tests.support.hand_in import (
    finish_match,
    get_link,
    get_round_link,
    hand_in,
    open_link,
    play_handed_out_fixture,
    press_control,
    rasterize_code,
    scan_code,
)
from tests.support.markup import render_model

CLASS_OF_32 = (
    "Amelia,Oliver,Isla,George,Ava,Noah,Mia,Arthur,Ivy,Leo,Lily,Muhammad,Isabella,Harry,Rosie,Oscar,"
    "Sophia,Archie,Grace,Henry,Willow,Theodore,Freya,Jack,Florence,Charlie,Emily,Priya,Zoë,Jacob,Evie,Aleksander"
)


def create_teacher(setup="start=20", entrants="Ann,Bo,Cy,Di", tournament="knockout"):
    return FakePage(fragment=f"tournament={tournament}&entrants={quote(entrants)}&{setup}", seed=7)


def get_stored_tournament(teacher):
    return next(iter(get_tournaments(teacher.model).values()))


def get_collected_matches(teacher):
    match_ids = get_stored_tournament(teacher).matches.values()
    return [parse_save(match_id, teacher.storage[SAVE_PREFIX + match_id]).match for match_id in match_ids]


def get_status(page):
    return page.model.dialog.outcome.status


def get_conflicts(page):
    return page.model.dialog.questions[0].conflicts


def answer_conflict(page, is_accepted):
    return page.dispatch(resolve_conflicts(page.model.dialog.questions[0].result.match.id, is_accepted))


def get_winner(tablet, fixture):
    return fixture.sides[tablet.match.history.position.winner]


@pytest.fixture
def teacher():
    return create_teacher()


@pytest.fixture
def tablet(teacher):
    return play_handed_out_fixture(get_round_link(teacher))


@pytest.mark.parametrize("setup", ["start=101", "game=clock", "game=archery&ends=2&wind=1&first=1"])
def test_a_round_goes_out_and_comes_back_through_its_codes(setup):
    teacher = create_teacher(f"rounds=2&{setup}", "Zoë,李明,ليلى,<x-evil>,Ed", "league")
    fixtures = get_open_fixtures(teacher)
    round_link = scan_code(render_model(press_control(teacher, "hand-out").model))
    assert round_link == get_link(teacher, "round-link")
    assert urlsplit(round_link)[2:4] == ("/", "")
    press_control(teacher.dispatch(close_dialog()), "collect")
    tablets = [play_handed_out_fixture(round_link, index, seed=index) for index in range(3)]
    for index, tablet in enumerate(tablets):
        assert f"Still to come: {3 - index}" in get_screen_text(teacher)
        teacher.dispatch(read_scanned_text(scan_code(render_model(tablet.model))))
        assert get_status(teacher) == "recorded"
        assert PlaySound("right") in teacher.model.effects
    assert "Hand out the next round" in get_screen_text(teacher)
    assert get_stored_tournament(teacher).winners == {
        fixture.key: get_winner(tablet, fixture) for fixture, tablet in zip(fixtures, tablets, strict=True)
    }
    assert [(match.history, match.mode) for match in get_collected_matches(teacher)] == [
        (tablet.match.history, tablet.match.mode) for tablet in tablets
    ]


def test_a_class_of_32_with_mixed_levels_gets_one_code_that_a_projector_can_show():
    rng, names = random.Random(1), tuple(CLASS_OF_32.split(","))
    levels = {name: rng.choice([False, "add", "score", True]) for name in names}
    teacher = open_drawn_tournament("\n".join(names), "league")
    teacher.session.model = with_register(teacher.model, Register(names, (), levels))
    markup = render_model(press_control(teacher, "hand-out").model)
    assert rasterize_code(markup, scale=1)[0] <= 105
    link = scan_code(markup)
    matches = [press_control(open_link(link), "choose-fixture", index).match for index in range(16)]
    assert levels == {
        side[0]: match.mode.get_level(index, 0)
        for match in matches
        for index, side in enumerate(match.history.setup.sides)
    }


def test_a_dense_round_is_split_into_codes_that_each_work_alone():
    rng = random.Random(1)
    names = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=25)) for _ in range(64)]
    teacher = press_control(create_teacher(entrants=",".join(names)), "hand-out")
    choices = {}
    for index in range(8):
        link = scan_code(render_model(teacher.dispatch(show_round_code(index)).model))
        choices[link] = get_texts_by_test_id(open_link(link), "choose-fixture")
        assert all(text.partition(" ")[2] in get_screen_text(teacher) for text in choices[link])
    assert 1 < len(choices) < 8
    assert sorted(
        word for texts in choices.values() for text in texts for word in text.split()[1::2]
    ) == sorted(names)


def test_the_next_pair_never_lands_in_the_last_pairs_match(teacher):
    link = get_round_link(teacher)
    first = press_control(open_link(link), "choose-fixture").dispatch(throw_dice())
    for tab_match in (None, first.match.id):
        page = open_link(link, first.storage, tab_match=tab_match)
        assert isinstance(page.model.dialog, FixtureChooserDialog)
        assert not page.match.history.throws
        assert not page.match.fixture
    second = press_control(page, "choose-fixture", 1)
    assert not second.match.history.throws
    assert second.match.history.setup.sides != first.match.history.setup.sides
    resumed = press_control(open_link(link, first.storage), "choose-fixture")
    assert resumed.match.history == first.match.history


def test_a_finished_tablet_lists_the_round_again_and_scans_the_next(teacher, tablet):
    press_control(tablet.dispatch(open_fixture_chooser()), "choose-fixture", 1)
    assert not tablet.match.history.throws
    for _ in range(2):
        press_control(teacher, "pick")
    tablet.dispatch(open_round_scanner(), read_scanned_text("https://example.org/"))
    assert "not a round’s code" in tablet.model.transient_error
    tablet.dispatch(read_scanned_text(get_round_link(teacher)))
    assert len(get_texts_by_test_id(tablet, "choose-fixture")) == 1


def test_swapping_the_opener_keeps_the_fixture(teacher):
    tablet = press_control(open_link(get_round_link(teacher)), "choose-fixture").dispatch(change_opener())
    assert get_status(hand_in(press_control(teacher, "collect"), finish_match(tablet))) == "recorded"


def test_a_fixture_chosen_on_the_teachers_device_is_recorded_directly(teacher):
    page = finish_match(press_control(open_link(get_round_link(teacher), teacher.storage), "choose-fixture"))
    assert len(get_stored_tournament(page).winners) == 1
    assert get_status(open_link(get_link(page, "result-link"), teacher.storage)) == "repeat"


def test_the_list_of_who_is_still_to_come_follows_the_next_round():
    teacher = create_teacher("start=20&rounds=2", tournament="league")
    collector = press_control(FakePage("", teacher.storage, teacher.url_parameters.fragment), "collect")
    press_control(press_control(teacher, "pick"), "pick")
    assert "All the results are in" in get_screen_text(collector.receive_broadcast())
    hand_in(collector, play_handed_out_fixture(get_round_link(teacher)))
    assert "Still to come: 1" in get_screen_text(collector)


def test_a_repeat_changes_nothing(teacher, tablet):
    hand_in(press_control(teacher, "collect"), tablet)
    stored = dict(teacher.storage)
    assert get_status(hand_in(teacher, tablet)) == "repeat"
    assert teacher.storage == stored
    assert len(teacher.list_past_matches().saves) == 1


@pytest.mark.parametrize(
    ("language", "expected_prefix"),
    [(Language(), "handout="), (Language(is_chosen=True), "lang=en&"), (Language("ar"), "lang=ar&")],
)
def test_the_round_link_carries_the_teachers_language(teacher, language, expected_prefix):
    with override_language(language):
        assert urlsplit(get_round_link(teacher)).fragment.startswith(expected_prefix)


def test_opening_the_link_records_the_result_without_the_camera(teacher, tablet):
    page = open_link(get_link(tablet, "result-link"), teacher.storage)
    assert (get_status(page), type(page.model.dialog)) == ("recorded", TournamentDialog)
    assert len(get_stored_tournament(teacher.receive_broadcast()).winners) == 1
    assert len(get_open_fixtures(page)) == 1


def test_a_result_checked_after_collect_is_closed_does_not_reopen_it(teacher, tablet):
    for _status in ("recorded", "repeat"):
        press_control(teacher, "collect").defers_transactions = True
        hand_in(teacher, tablet).dispatch(close_dialog()).flush_transactions()
        assert isinstance(teacher.model.dialog, TournamentDialog)
        assert len(get_collected_matches(teacher)) == 1


def test_pasted_links_are_found_in_a_message(teacher, tablet):
    other = play_handed_out_fixture(get_round_link(teacher), 1)
    text = f"Ours is {get_link(tablet, 'result-link')}. And ({get_link(other, 'result-link').lower()})"
    press_control(teacher, "collect").defers_transactions = True
    teacher.dispatch(edit_pasted_link().with_value(text), read_pasted_text()).flush_transactions()
    assert len(get_collected_matches(teacher)) == 2


def test_a_result_for_another_device_is_shown_and_not_recorded(tablet):
    page = open_link(get_link(tablet, "result-link"))
    text = get_screen_text(page)
    assert "not on this device" in text
    assert "wins" in text
    assert "recorded" not in text.lower()
    assert not page.list_past_matches().saves


def test_a_result_that_cannot_be_saved_is_not_recorded(teacher, tablet):
    press_control(teacher, "collect").storage.full = True
    assert get_status(hand_in(teacher, tablet)) == "unsaved"
    assert not get_stored_tournament(teacher).winners


def test_a_result_that_agrees_with_a_tapped_winner_adds_its_match(teacher, tablet):
    fixture = get_open_fixtures(teacher)[0]
    teacher.dispatch(pick_winner(fixture.key, get_winner(tablet, fixture)))
    assert get_status(hand_in(press_control(teacher, "collect"), tablet)) == "recorded"
    assert len(get_collected_matches(teacher)) == 1


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_contradiction_is_put_to_the_teacher_with_what_it_clears(teacher, tablet, is_accepted):
    fixture = get_open_fixtures(teacher)[0]
    winner = get_winner(tablet, fixture)
    teacher.dispatch(pick_winner(fixture.key, sum(fixture.sides) - winner))
    tapped = get_stored_tournament(press_control(press_control(teacher, "pick"), "pick"))
    assert get_conflicts(hand_in(press_control(teacher, "collect"), tablet)) == ("winner",)
    assert "This clears 1 later result: Match 3" in get_screen_text(teacher)
    assert get_stored_tournament(teacher) == tapped
    tournament = get_stored_tournament(answer_conflict(teacher, is_accepted))
    assert (tournament != tapped, tournament.winners[fixture.key] == winner) == (is_accepted, is_accepted)
    assert (compute_progress(tournament).champion is None) == is_accepted


def test_a_second_match_for_a_fixture_is_put_to_the_teacher(teacher, tablet):
    link, winner = get_round_link(teacher), tablet.match.history.position.winner
    replays = (play_handed_out_fixture(link, seed=seed) for seed in range(2, 50))
    replay = next(page for page in replays if page.match.history.position.winner == winner)
    hand_in(press_control(teacher, "collect"), tablet)
    assert get_conflicts(hand_in(teacher, replay)) == ("match",)
    assert get_collected_matches(answer_conflict(teacher, True))[0].history == replay.match.history


def test_a_result_from_an_earlier_pairing_can_only_be_kept(teacher):
    semi_final = get_open_fixtures(teacher)[0]
    press_control(press_control(teacher, "pick"), "pick")
    tablet = play_handed_out_fixture(get_round_link(teacher))
    teacher.dispatch(open_result_change(semi_final.key), change_result(semi_final.sides[1]))
    tournament = get_stored_tournament(teacher)
    assert get_conflicts(hand_in(press_control(teacher, "collect"), tablet)) == ("pairing",)
    assert get_status(answer_conflict(teacher, True)) == "kept"
    assert get_stored_tournament(teacher) == tournament
    assert len(teacher.list_past_matches().saves) == 1


def test_a_result_from_an_earlier_draw_is_put_to_the_teacher(teacher, tablet):
    teacher.dispatch(repeat_draw(get_stored_tournament(teacher).seed))
    assert get_conflicts(open_link(get_link(tablet, "result-link"), teacher.storage)) == ("draw",)
    answer_conflict(hand_in(press_control(teacher, "collect"), tablet), True)
    assert [len(tournament.winners) for tournament in get_tournaments(teacher.model).values()] == [0, 1]


def test_another_setup_and_other_names_are_put_to_the_teacher(teacher, tablet):
    name, tournament = teacher.model.dialog.name, get_stored_tournament(teacher)
    rules = tournament.rules._replace(setup=tournament.rules.setup._replace(start=101))
    renamed = tournament.rename_players({tablet.match.history.setup.sides[0][0]: "Eve"})
    teacher.session.model = with_tournament(teacher.model, name, renamed._replace(rules=rules))
    assert get_conflicts(hand_in(teacher.dispatch(open_collect(name)), tablet)) == ("names", "setup")
    assert get_collected_matches(answer_conflict(teacher, True))[0].history.setup.sides[0] == ("Eve",)
    assert get_status(hand_in(teacher, tablet)) == "repeat"


def play_with_sums(teacher):
    """Return a tablet that finished the first fixture, with a third of its entries wrong."""
    rng = random.Random(1)

    def answer_question(page):
        question = page.match.questions[page.match.quiz_state.question_index]
        page.submit_answer(int(question.answer) + rng.choice([0, 0, 10]))

    tablet = press_control(open_link(get_round_link(teacher), seed=1), "choose-fixture")
    return finish_match(tablet, answer_question)


@pytest.mark.parametrize("level", ["1", "add", "score"])
@pytest.mark.parametrize("setup", ["start=301", "game=clock", "game=archery"])
def test_the_level_goes_out_and_the_first_answers_come_back(setup, level):
    teacher = create_teacher(f"{setup}&work_it_out={level}")
    tablet = play_with_sums(teacher)
    assert tablet.match.mode.get_level(0, 0) == parse_level(level)
    # Round the clock takes several hundred rolls.
    assert setup == "game=clock" or scan_code(render_model(tablet.model)) == get_link(tablet, "result-link")
    hand_in(press_control(teacher, "collect"), tablet)
    assert get_collected_matches(teacher)[0].answers == tablet.match.answers
    assert any(answer.missed for answer in tablet.match.answers)


def test_answers_from_before_a_change_of_level_keep_their_marks():
    match = play_with_sums(create_teacher("start=101&work_it_out=1")).match
    decoded = decode_result(encode_result(match._replace(mode=match.mode.with_levels((("add",), (False,))))))
    assert [answer[:4] for answer in decoded.answers] == [answer[:4] for answer in match.answers]


def test_later_answers_update_a_collected_match_without_a_question():
    teacher = create_teacher("start=101&work_it_out=1")
    match = play_with_sums(teacher).match
    press_control(teacher, "collect")
    for answers, expected in ((match.answers[:-1], "recorded"), (match.answers, "recorded"), ((), "repeat")):
        teacher.dispatch(read_scanned_text(f"#handin={encode_result(match._replace(answers=answers))}"))
        assert get_status(teacher) == expected
    assert get_collected_matches(teacher)[0].answers == match.answers
    assert len(teacher.list_past_matches().saves) == 1


def test_bare_totals_get_across(tablet):
    history = History(tablet.match.history.setup).extended([(1, 2), 11, (6,)])
    match = tablet.match._replace(history=history)
    assert decode_result(encode_result(match)).history == history


def test_a_match_too_long_for_one_code_gets_across_in_any_order():
    teacher = create_teacher("start=1001&best_of=9")
    tablet = play_handed_out_fixture(get_round_link(teacher))
    assert "Show the codes" in get_screen_text(tablet)
    links = {scan_code(render_model(tablet.dispatch(show_result_code(index)).model)) for index in range(6)}
    last, *others = sorted(links)
    press_control(teacher, "collect").dispatch(*map(read_scanned_text, others * 2))
    assert f"Read {len(others)} of {len(links)} codes" in get_screen_text(teacher)
    teacher.dispatch(read_scanned_text(last))
    assert get_collected_matches(teacher)[0].history == tablet.match.history


@pytest.mark.parametrize(
    ("state", "expected"), [("refused", "was refused"), ("missing", "No camera"), ("insecure", "https")]
)
def test_a_camera_failure_is_explained(teacher, state, expected):
    text = get_screen_text(press_control(teacher, "collect").dispatch(set_camera_state(state)))
    assert expected in text
    assert "tap each winner" in text


@pytest.mark.parametrize("key", ["handout", "handin"])
def test_a_truncated_or_newer_link_names_the_cause(teacher, tablet, key):
    link = get_round_link(teacher) if key == "handout" else get_link(tablet, "result-link")
    assert "cut short" in get_screen_text(open_link(link[:-9], teacher.storage))
    assert "newer version" in get_screen_text(open_link(link.replace("=1.", "=2."), teacher.storage))


def mutate_json(data, rng):
    """Return `data` with one nested value replaced."""
    if data and isinstance(data, dict | list) and rng.random() < 0.85:
        key, copy = rng.choice(list(data) if isinstance(data, dict) else range(len(data))), data.copy()
        copy[key] = mutate_json(data[key], rng)
        return copy
    return rng.choice([None, True, -1, 3, 10**15, 0.5, "", "x", "a :0,9 0,9", ":0,1", [], [9], [[]], {}])


def test_a_malformed_code_is_refused_or_handled():
    teacher = create_teacher("start=50&work_it_out=1")
    tablet = play_with_sums(teacher)
    rng, name = random.Random(1), teacher.model.dialog.name
    round_code = UrlParameters("", urlsplit(get_round_link(teacher)).fragment).parameters["handout"]
    round_data, result_data = (
        decode_link_record(round_code[2:]),
        decode_link_record(encode_result(tablet.match)[2:]),
    )
    teacher.dispatch(open_collect(name))
    refused_count = 0
    for _ in range(300):
        code = f"1.{compress_json(mutate_json(round_data, rng))}"
        try:
            decode_handout(code)
        except InputError:
            refused_count += 1
        else:
            render_model(press_control(open_link(f"#handout={code}"), "choose-fixture").model)
        teacher.dispatch(read_scanned_text(f"#handin=1.{compress_json(mutate_json(result_data, rng))}"))
        render_model(teacher.model)
        if teacher.model.dialog.questions:
            answer_conflict(teacher, True)
    assert refused_count > 150
    assert len(get_stored_tournament(teacher).winners) <= 1
