"""The caller's voice, through the Web Speech API."""

from typing import Any

from pyscript import window

from game.i18n import get_language
from game.view.text.voices import Voice, find_best_voice


class Caller:
    def __init__(self) -> None:
        self._has_spoken = False

    @staticmethod
    def _find_voice() -> Any:
        voices = list(window.speechSynthesis.getVoices()) if hasattr(window, "speechSynthesis") else []
        candidates = [
            Voice(each.name, each.voiceURI, each.lang, each.localService, each.default) for each in voices
        ]
        best_index = find_best_voice(candidates, get_language().code, window.navigator.language)
        return None if best_index is None else voices[best_index]

    def preload_voices(self) -> None:
        """Request the voice list, because browsers start loading it only on the first request."""
        self._find_voice()

    def speak(self, text: str) -> bool:
        """Interrupt any speech and speak `text`. Return False if no voice suits the language."""
        self.cancel_speech()
        voice = self._find_voice()
        if voice is not None:
            utterance = window.SpeechSynthesisUtterance.new(text)
            utterance.voice, utterance.lang = voice, voice.lang
            window.speechSynthesis.speak(utterance)
            self._has_spoken = True
        return voice is not None

    def cancel_speech(self) -> None:
        if self._has_spoken:
            window.speechSynthesis.cancel()
