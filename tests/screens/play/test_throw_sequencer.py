from game.app.messages import show_notice
from game.screens.play.throw_sequencer import ThrowSequencer
from game.screens.play.throwing import throw_dice, throw_for_computer, throw_turn
from tests.support.fake_page import FakePage


class FakeTimer:
    def __init__(self, callback):
        self.callback, self.is_running = callback, False

    def start(self, milliseconds):
        self.is_running = True

    def stop(self):
        self.is_running = False


class Harness:
    """A sequencer with manual timers. It is also the sequencer's animator."""

    def __init__(self, query="", allows_motion=True):
        self.page, self.allows_motion = FakePage(f"sides=Ann,Bo&first=0&{query}", seed=1), allows_motion
        self.timers, self.landed_batches, self.is_animating = [], [], False
        self.sequencer = ThrowSequencer(
            lambda: self.page.model,
            self,
            render=lambda model: None,
            on_landed=lambda models: self.landed_batches.append([m.match.history.cursor for m in models]),
            create_timer=self.create_timer,
            computer_timer=self.create_timer(lambda: self.dispatch(throw_for_computer())),
        )

    @property
    def visible_roll_count(self):
        return self.sequencer.visible_model.match.history.cursor

    def create_timer(self, callback):
        self.timers.append(FakeTimer(callback))
        return self.timers[-1]

    def start_throw(self, match):
        self.is_animating = True
        return 1

    def stop_throw(self):
        self.is_animating = False

    def show_moment(self, match, just_landed):
        return 0

    def dispatch(self, event):
        previous = self.page.model
        if not self.sequencer.handle_event(event, previous, self.page.dispatch(event).model):
            self.sequencer.refresh_view()

    def run_timers(self):
        while running := [timer for timer in self.timers if timer.is_running]:
            (timer,) = running
            timer.stop()
            timer.callback()


def test_the_rolls_of_a_turn_are_hidden_until_they_land_one_by_one():
    harness = Harness()
    harness.dispatch(throw_turn())
    assert (harness.visible_roll_count, harness.is_animating) == (0, True)
    harness.run_timers()
    assert harness.landed_batches == [[1], [2], [3]]
    assert (harness.visible_roll_count, harness.is_animating) == (3, False)


def test_without_motion_all_rolls_land_immediately():
    harness = Harness(allows_motion=False)
    harness.dispatch(throw_turn())
    assert (harness.landed_batches, harness.is_animating) == ([[1, 2, 3]], False)


def test_another_throw_lands_the_pending_roll():
    harness = Harness()
    harness.dispatch(throw_dice())
    harness.dispatch(throw_dice())
    assert (harness.landed_batches, harness.visible_roll_count, harness.is_animating) == ([[1]], 1, True)


def test_a_notice_is_rendered_without_revealing_the_pending_roll():
    harness = Harness()
    harness.dispatch(throw_dice())
    harness.dispatch(show_notice("Copied."))
    assert harness.sequencer.visible_model.notice == "Copied."
    assert (harness.visible_roll_count, harness.is_animating) == (0, True)


def test_the_computer_plays_its_turn_after_the_last_roll_has_landed():
    harness = Harness("computers=1")
    harness.dispatch(throw_turn())
    harness.run_timers()
    assert harness.landed_batches == [[1], [2], [3], [4], [5], [6]]
