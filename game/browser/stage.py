"""The board with its animations and sounds: a throw in flight, and its moment on landing."""

import json
from typing import Any

from js import JSON
from pyscript import window

from game.app.sounds import Sound
from game.browser.audio import AudioPlayer
from game.browser.callbacks import Timer
from game.browser.canvas import BoardCanvas
from game.browser.screen import Screen, get_element
from game.match.state import Match
from game.rules.dice import get_faces
from game.screens.play import moments, motion
from game.screens.play.commentary import get_highlighted_side
from game.view.board.pieces import PIECE_EXTENT
from game.view.board_overlay import get_last_mark
from game.view.games import PRESENTATIONS
from game.view.html.svg import render_svg
from game.view.html.tags import EMPTY_MARKUP


class Stage:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._board = BoardCanvas()
        self._audio_player = AudioPlayer()
        self._reduced_motion = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._animations: list[Any] = []
        self._landed_match: Match | None = None  # the match whose last roll's moment is displayed
        self._moment_timer = Timer(self._render_moment)
        self._has_sound = False

    @property
    def allows_motion(self) -> bool:
        return not self._reduced_motion.matches

    def show_match(self, match: Match, has_sound: bool) -> None:
        if self._has_sound and not has_sound:
            self._audio_player.stop()
        self._has_sound = has_sound
        self._screen.set_data_attributes("rim", side=get_highlighted_side(match))
        if not self._animations:
            self._board.paint(match.history, not match.hides_last_dart)
        if self._landed_match and match.history.last_throw is not self._landed_match.history.last_throw:
            self._set_landed_match(None)

    def play_sounds(self, *sounds: Sound) -> None:
        if self._has_sound and sounds:
            self._audio_player.play(sounds)

    def start_throw(self, match: Match) -> int:
        """Animate the last roll of `match`. Return the milliseconds until it lands."""
        history = match.history
        throw = history.throws[history.cursor - 1]
        mark = None if match.hides_last_dart else get_last_mark(history)
        self._screen.set_data_attributes("play-screen", **{"thrown-dice": len(get_faces(throw.roll))})
        self._board.paint(history, last_has_landed=False)
        if mark:
            self._screen.update_regions(
                {
                    "piece": render_svg(
                        PRESENTATIONS[history.setup.game].draw_piece(mark, (0, 0)), PIECE_EXTENT
                    )
                }
            )
        times = motion.get_throw_timing(throw.before)
        for element_motion in motion.build_throw_animations(throw, mark, times, self._measure_dice_slot()):
            timing = {
                "delay": element_motion.start,
                "duration": element_motion.end - element_motion.start,
                "fill": "forwards",
            }
            keyframes, options = JSON.parse(json.dumps([element_motion.keyframes, timing]))
            self._animations.append(get_element(element_motion.element_id).animate(keyframes, options))
        self.play_sounds("dice")
        return times.landing

    def stop_throw(self) -> None:
        for animation in self._animations:
            animation.cancel()
        self._animations.clear()
        self._screen.set_data_attributes("play-screen", **{"thrown-dice": 0})

    def show_moment(self, match: Match, just_landed: bool) -> int:
        """Show and play the moment of the last roll of `match`. Return the moment's rank, from 0."""
        moment = moments.get_last_moment(match)
        self._set_landed_match(match)
        self.play_sounds(*moments.get_roll_sounds(match, moment, just_landed))
        return moments.get_moment_rank(moment)

    def _set_landed_match(self, match: Match | None) -> None:
        """The moment is rendered in a later task, with its sound, so that the score comes first."""
        self._landed_match = match
        if not self._moment_timer.is_running:
            self._moment_timer.start(0)

    def _render_moment(self) -> None:
        match, regions = self._landed_match, {"moment": EMPTY_MARKUP, "celebration": EMPTY_MARKUP}
        if match:
            regions = moments.render_moment_regions(match, moments.get_last_moment(match))
        self._screen.update_regions(regions)

    @staticmethod
    def _measure_dice_slot() -> motion.DiceSlot:
        start, end = (get_element(name).getBoundingClientRect() for name in ("thrown-dice", "rolled"))
        return motion.DiceSlot(
            end.x + end.width / 2 - start.x - start.width / 2,
            end.y + end.height / 2 - start.y - start.height / 2,
            0.92 * end.height / (start.height or 1),  # a drawn die leaves a margin in its box
        )
