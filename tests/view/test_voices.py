import pytest

from game.view.text.voices import Voice, find_best_voice

# As Safari lists them: every one claims to be the default.
SAFARI_VOICES = [
    Voice("Albert", "com.apple.speech.synthesis.voice.Albert", "en-US", True, True),
    Voice("Mauvaises nouvelles", "com.apple.speech.synthesis.voice.BadNews", "en-US", True, True),
    Voice("Grandma (Français)", "Grandma (Français)", "fr-FR", True, True),
    Voice("Samantha", "com.apple.voice.compact.en-US.Samantha", "en-US", True, True),
    Voice("Daniel", "com.apple.voice.compact.en-GB.Daniel", "en-GB", True, True),
    Voice("Thomas", "com.apple.voice.compact.fr-FR.Thomas", "fr-FR", True, True),
    Voice("Sinji", "com.apple.voice.compact.zh-HK.Sinji", "zh-HK", True, True),
    Voice("Tingting", "com.apple.voice.compact.zh-CN.Tingting", "zh_CN", True, True),
    Voice("Online", "online", "de-DE", False, True),
]


@pytest.mark.parametrize(
    ("language", "browser", "name"),
    [
        ("en", "en-US", "Samantha"),
        ("en", "en-GB", "Daniel"),
        ("fr", "en-GB", "Thomas"),
        ("zh", "zh", "Tingting"),
    ],
)
def test_a_non_novelty_voice_of_the_language_is_selected(language, browser, name):
    assert SAFARI_VOICES[find_best_voice(SAFARI_VOICES, language, browser)].name == name


def test_a_remote_voice_is_never_selected():
    assert find_best_voice(SAFARI_VOICES, "de", "de-DE") is None


@pytest.mark.parametrize("scheme", ["", "urn:moz-tts:osx:"])
@pytest.mark.parametrize(("language", "name"), [("en", "Alex"), ("fr", "Amélie"), ("es", "Jorge")])
def test_ordinary_voices_of_macos_11_and_12_are_used(scheme, language, name):
    voices = [
        Voice(voice_name, f"{scheme}com.apple.speech.synthesis.voice.{suffix}", tag, True, True)
        for voice_name, suffix, tag in [
            ("Mauvaises nouvelles", "BadNews", "en-US"),
            ("Superestrella", "Princess", "en-US"),
            ("Alex", "Alex", "en-US"),
            ("Amélie", "amelie", "fr-CA"),
            ("Jorge", "jorge.premium", "es-ES"),
        ]
    ]
    assert voices[find_best_voice(voices, language, "en-US")].name == name
