"""Screen reader announcements over a sequence of events."""

import re

from game.app.messages import announce_scores, show_notice
from game.screens.match.correction import open_correction
from game.screens.play.opener import start_rematch
from game.screens.play.speech import DUPLICATE_WINDOW_SECONDS, AnnouncementComposer
from tests.support.fake_page import create_real_dice_page


def compose_announcement(model):
    return AnnouncementComposer().compose(model, None)


def record_announcements(table):
    """Return a list that collects the announcement of every later event, including storage events."""
    composer, announcements, dispatch = AnnouncementComposer(), [], table.session.dispatch

    def dispatch_and_announce(event):
        dispatch(event)
        if text := composer.compose(table.model, None):
            announcements.append(text)

    table.session.dispatch = dispatch_and_announce
    return announcements


def test_a_half_entered_roll_is_announced_after_a_reload_and_with_the_scores():
    table = create_real_dice_page().enter_digits("34 5")
    for model in (table.reload().model, table.dispatch(announce_scores()).model):
        assert compose_announcement(model).endswith("Ann to roll two dice. First die: 5. And the other die?")


def test_a_half_typed_answer_is_announced_with_the_scores():
    table = create_real_dice_page("work_it_out=1").enter_digits("44 2").dispatch(announce_scores())
    assert compose_announcement(table.model).endswith("Your answer so far: 2.")


def test_the_series_and_a_record_are_announced_once_for_each_match():
    table = create_real_dice_page("start=50")
    announcements = record_announcements(table)
    table.enter_digits("12 12 12 66").dispatch(show_notice(""), start_rematch())
    table.enter_digits("12 12 12 55 12 12 12 12 12").enter_digits("46 4").dispatch(show_notice(""))
    sentences = re.findall(r"Bo leads.*?\.|Ann and Bo.*?\.|New record.*?\.", " ".join(announcements))
    assert sentences == [
        "Bo leads by 1 match to 0.",
        "Bo leads by 1 match to 0.",
        "Ann and Bo have won 1 match each.",
        "New record for Ann! Best turn: 36.",
    ]


def test_a_series_that_arrives_from_storage_later_is_announced_by_itself():
    model = (
        create_real_dice_page("start=50")
        .enter_digits("66")
        .dispatch(start_rematch())
        .model._replace(change_type="match")
    )
    composer = AnnouncementComposer()
    assert "leads" not in composer.compose(model._replace(saved=model.saved._replace(tallies={})), None)
    assert composer.compose(model._replace(change_type=""), None) == "Ann leads by 1 match to 0."


def test_a_correction_announces_what_it_will_change():
    table = create_real_dice_page("start=50").enter_digits("34 34 34 66")
    announcement = compose_announcement(table.dispatch(open_correction(0)).enter_digits("66").model)
    assert announcement.startswith("What will change. ")
    assert "The match. Now won by Ann, not Bo." in announcement
    assert announcement.endswith("Ann 0 left. Bo 50 left.")


def test_a_notice_is_not_duplicated_but_is_announced_when_it_recurs():
    model, composer = (
        create_real_dice_page().model._replace(change_type="", notice="Copied."),
        AnnouncementComposer(),
    )
    later = model._replace(
        environment=model.environment._replace(now=model.environment.now + DUPLICATE_WINDOW_SECONDS)
    )
    assert [composer.compose(each, None) for each in (model, model, later)] == ["Copied.", "", "Copied."]
