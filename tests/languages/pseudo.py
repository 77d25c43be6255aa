"""A pseudo-locale, 40% longer than English, in which unaccented letters reveal untranslated text."""

import re
from gettext import NullTranslations
from string import ascii_letters

from game.i18n import Language

ACCENTED = str.maketrans(ascii_letters, "áƀçđéƒǧħíĵķłɱñóþǫŕšŧúṽŵẋýžÁƁÇĐÉƑǦĦÍĴĶŁṀÑÓÞǪŔŠŦÚṼŴẊÝŽ")
EXPANSION_RATIO = 0.4


def _expand_word(match):
    word = match[0]
    return (
        word
        if word.startswith("{")
        else (word + word[: round(len(word) * EXPANSION_RATIO)]).translate(ACCENTED)
    )


def pseudolocalize(message):
    return re.sub(r"\{[^}]*\}|[A-Za-z]+", _expand_word, message)


class PseudoTranslations(NullTranslations):
    def gettext(self, message):
        return pseudolocalize(message)

    def pgettext(self, context, message):
        return pseudolocalize(message)

    def ngettext(self, singular, plural, count):
        return pseudolocalize(singular if count == 1 else plural)


# Uses a real language's code, so that it appears in the language menu.
PSEUDO = Language(
    "es",
    PseudoTranslations(),
    list_patterns=("{0} & {1}",) * 3,
    month_names=tuple(map(pseudolocalize, Language().month_names)),
)
