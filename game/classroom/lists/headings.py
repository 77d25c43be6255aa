"""The vocabulary of headings, titles and summary rows. `layout` and `inference` decide where it applies."""

import re
from typing import Literal

from game.rules.names import get_name_key

type NamePart = Literal["first", "middle", "last", "second_last", "whole", "group"]

# In order of precedence: "first name" is "first", and "first surname" is "last".
_PART_WORDS: dict[NamePart, str] = {
    "last": "last|(last|sur|family|long)name|family|nachname|familienname|zuname|langname|famille|apell?ido"
    "|sobrenome|[uú]ltimo|姓氏?|العائلة|العائلي|اللقب|النسب",
    "middle": "middle(name)?|other|zweiter|deuxième|meio",
    "first": "first(name)?|fore(name)?|given|vorname|rufname|pr[eé]nom|primeiro|primer|pr[oó]prio|pila|名字?"
    "|ال[أا]ول|الشخصي",
    "whole": "(full|student|pupil)?name|nom|nombre|nome|pupil|student|player|child(ren)?|learner|kind(er)?"
    "|sch[uü]e?ler(in|innen|name)?|[eé]l[eè]ve|enfant|alumn[oa]|alumnado|estud(i)?ante|alun[oa]"
    "|educand[oa]|(学生|學生|中文)?姓名|学生|學生|氏名|(ال)?[اإ]سم|(ال)?(طالب|تلميذ)ة?",
    "group": "boy|girl|junge|mädchen|garçon|fille|niñ[oa]|chic[oa]|menin[oa]|[男女]生|الأولاد|البنات",
}
_PART_PATTERNS = {part: re.compile(f"({words})[sn]?") for part, words in _PART_WORDS.items()}
_FILLER = re.compile(
    "[12aeilnosy]|in|innen|of|and|the|full|legal|christian|preferred|known|as|display|sortable|second"
    "|d[aeou]?|d[aeo]s|del|der|la|et|und|complet[oa]?|usage|usuel|naissance|civil|1(er|º|o)|2(º|o|do)"
    "|segundo|[mp]aterno|و|الكامل|(ال)?(رباعي|ثلاثي)"
)
_SECOND = re.compile(r"segundo|materno|2.*")
# Words that are also someone's name, and so are no evidence of a heading on their own.
_AMBIGUOUS = re.compile(
    "child|childs|kind|kinder|given|givens|first|last|fore|family|second|middle|other|primer|pila|boy|girl"
    "|junge|garçon|fille|enfant|chic[oa]|niñ[oa]|menin[oa]|طالب"
)
_TITLE = (
    r"\b(class|klasse|classe|clase|turma|register|roster|(klassen|schüler)?liste|lista(do|gem)?|school"
    r"|schule|grundschule|école|escuela|colegio|escola|term|teacher|team|reception|kindergarten)\b"
    r"|(^|name |pupil |student )list\b|^(mrs?|ms|miss|mx|dr|frau|herr|mme|sra?|prof)\b\.? "
    r"|\b(year|grade|form|group|period|room|table|set|gruppe|groupe|grupo) ?(\d|[a-z]$)"
    r"|班$|年级|名单|名册|الصف|قائمة|مدرسة|[:：]$"
)
_SUMMARY = (
    r"(totals?|totaux|summe|gesamt|anzahl|effectif|points possible|test student|student, test)\b"
    r"|(average|mean|count|durchschnitt|moyenne|promedio|média)[\W\d]*$|合计|总计|平均|المجموع"
    r"|(page|seite|página) \d|(printed|generated|exported) "
)


def get_name_part(heading: str) -> NamePart | None:
    """Return the part of a pupil's name that a column under `heading` holds."""
    if len(heading) > 60:
        return None
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", re.sub("^longName$", "longname", heading))
    words = re.findall(r"[^\W_]+", get_name_key(spaced))
    parts: set[NamePart] = set()
    for word in words:
        word_parts = {part for part, pattern in _PART_PATTERNS.items() if pattern.fullmatch(word)}
        if not word_parts and not _FILLER.fullmatch(word):
            return None
        parts |= word_parts
    if any(map(_SECOND.fullmatch, words)) and "last" in parts:
        return "second_last"
    if re.search(r"\d", heading) and parts <= {"whole", "group"}:  # "Pupil 1" is a name
        return None
    if "segundo" in words and parts:
        return "middle"
    if "second" in words and parts:
        return "last"
    if {"last", "first"} <= parts and "primer" not in words:
        return "whole"
    return next((part for part in _PART_WORDS if part in parts), None)


def is_heading(text: str) -> bool:
    """Whether `text` is a heading of names that could not itself be a name."""
    words = [word for word in get_name_key(text).replace(".", " ").split() if not _FILLER.fullmatch(word)]
    return bool(get_name_part(text)) and not all(map(_AMBIGUOUS.fullmatch, words))


def is_title(text: str) -> bool:
    return bool(re.search(_TITLE, text, re.IGNORECASE))


def is_summary(text: str) -> bool:
    """Whether `text` labels a row that a mark book adds among the pupils."""
    return bool(re.match(_SUMMARY, text, re.IGNORECASE))
