"""Sounds through Web Audio, and vibration where the device has it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from time import monotonic
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from game.app.sounds import Sound
from game.browser.callbacks import FrameCallback, Timer, spawn_task
from game.screens.play.sounds import NOTES, VIBRATIONS, Note

NOISE_SAMPLES = 44_100
NOISE_PEAK = 128
FINAL_GAIN_RATIO = 0.01  # a note's final gain relative to its volume; an exponential ramp cannot reach 0
STALL_TIMEOUT_SECONDS = 1


async def _ignore_rejection(promise: Any) -> None:
    with suppress(JsException):
        await promise


class AudioPlayer:
    def __init__(self) -> None:
        self._context: Any = None
        self._output: Any = None
        self._audio_time = self._audio_time_seen_at = 0.0
        self._activation = getattr(window.navigator, "userActivation", None)
        self._has_web_audio = hasattr(window, "AudioContext")
        self._vibrate = getattr(window.navigator, "vibrate", None)
        self._pending_sounds: list[Sound] = []
        self._timer = Timer(self._play_pending_sounds)
        self._frame_callback = FrameCallback(lambda: self._timer.start(0))

    def play(self, sounds: Sequence[Sound]) -> None:
        # Before user activation, browsers block vibration and queue sounds to play all at once later.
        if self._activation is not None and not self._activation.hasBeenActive:
            return
        self._pending_sounds += sounds
        # Creating the first context blocks while the audio device opens, so it follows the frame.
        # Safari allows that, because it asks only for a recent gesture (transient activation).
        if self._context is None:
            self._frame_callback.schedule()
        else:
            self._timer.start(0)

    def _resume_context(self) -> None:
        state = "closed" if self._context is None else self._context.state
        # After a phone call, iOS can leave a context interrupted, or running with a stopped clock.
        if state in ("interrupted", "closed") or self._has_clock_stopped():
            self._replace_context()
            state = self._context.state
        if state == "suspended":
            spawn_task(_ignore_rejection(self._context.resume()))

    def _play_pending_sounds(self) -> None:
        sounds, self._pending_sounds = self._pending_sounds, []
        for sound in sounds:
            if sound in VIBRATIONS and self._vibrate is not None:
                self._vibrate(to_js(VIBRATIONS[sound]))
        if not (sounds and self._has_web_audio):
            return
        self._resume_context()
        if self._output is None:
            self._output = self._context.createGain()
            self._output.connect(self._context.destination)
        now = self._context.currentTime
        for sound in sounds:
            for note in NOTES[sound]:
                self._schedule_note(note, now + note.start)

    def stop(self) -> None:
        self._timer.stop()
        self._pending_sounds = []
        if self._output is not None:
            self._output.disconnect()
            self._output = None

    def _has_clock_stopped(self) -> bool:
        audio_time, now = self._context.currentTime, monotonic()
        if audio_time != self._audio_time:
            self._audio_time, self._audio_time_seen_at = audio_time, now
        return now - self._audio_time_seen_at > STALL_TIMEOUT_SECONDS

    def _replace_context(self) -> None:
        self.stop()
        if self._context is not None:
            spawn_task(_ignore_rejection(self._context.close()))
        self._context = window.AudioContext.new()
        self._audio_time, self._audio_time_seen_at = self._context.currentTime, monotonic()

    @cached_property
    def _noise_buffer(self) -> Any:
        buffer = self._context.createBuffer(1, NOISE_SAMPLES, NOISE_SAMPLES)
        buffer.getChannelData(0).set(to_js(memoryview(Random(0).randbytes(NOISE_SAMPLES)).cast("b")))
        return buffer

    def _schedule_note(self, note: Note, start: float) -> None:
        context, end, volume = self._context, start + note.duration, note.volume
        if note.wave == "noise":
            source, pitch_node = context.createBufferSource(), context.createBiquadFilter()
            source.buffer, source.loop, pitch_node.type = self._noise_buffer, True, "bandpass"
            source.connect(pitch_node)
            volume *= 2 / NOISE_PEAK  # the filter attenuates by about half
        else:
            source = pitch_node = context.createOscillator()
            source.type = note.wave
        pitch = pitch_node.frequency.setValueAtTime(note.pitch, start)
        if note.end_pitch:
            pitch.exponentialRampToValueAtTime(note.end_pitch, end)
        envelope = context.createGain()
        gain = envelope.gain
        gain.value = 0
        gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + note.attack)
        gain.exponentialRampToValueAtTime(volume * FINAL_GAIN_RATIO, end)
        pitch_node.connect(envelope).connect(self._output)
        source.start(start)
        source.stop(end)
