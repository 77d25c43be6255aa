"""Extracts messages from the sources, and updates and validates the gettext catalogues in locales/."""

import os
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from game.i18n import LANGUAGES
from sitebuild.steps import ROOT

LOCALES_DIRECTORY = ROOT / "locales"
TEMPLATE_PATH = LOCALES_DIRECTORY / "messages.pot"
TRANSLATED_CODES = [code for code in LANGUAGES if code != "en"]

_EXTRACTION_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_SOURCE_DIRECTORIES = ("game", "sitebuild", "assets/templates")
_TEMPLATE_HEADER = "# Double Six: every message that a player meets."
_TRANSLATION_HEADER = (
    "# Double Six in {name}.\n# This translation is machine-made, and not yet checked by native speakers."
)


@cache
def extract_messages() -> Catalog:
    catalogue = _create_empty_catalogue(None, _TEMPLATE_HEADER)
    for directory in _SOURCE_DIRECTORIES:
        messages = extract_from_dir(
            ROOT / directory,
            _EXTRACTION_METHODS,
            keywords=DEFAULT_KEYWORDS,
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        )
        for name, _line, message, comments, context in messages:
            location = f"{directory}/{name.replace(os.sep, '/')}"
            catalogue.add(message, locations=[(location, 0)], auto_comments=comments, context=context)
    return catalogue


def read_catalogue(code: str) -> Catalog:
    path = LOCALES_DIRECTORY / f"{code}.po"
    if not path.exists():
        return _create_empty_catalogue(code, _TRANSLATION_HEADER.format(name=LANGUAGES[code]))
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update_catalogues() -> None:
    """Add new messages, mark changed ones as fuzzy and remove obsolete ones."""
    LOCALES_DIRECTORY.mkdir(exist_ok=True)
    write_catalogue(extract_messages(), TEMPLATE_PATH)
    for code in TRANSLATED_CODES:
        catalogue = read_catalogue(code)
        catalogue.update(extract_messages(), update_creation_date=False)
        write_catalogue(catalogue, LOCALES_DIRECTORY / f"{code}.po")


def write_catalogue(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)


def find_catalogue_errors(catalogue: Catalog, template: Catalog) -> list[str]:
    """Return an error for each message that is missing from `catalogue`, obsolete or malformed."""
    expected, actual = (
        {(entry.context, entry.id) for entry in source if entry.id} for source in (template, catalogue)
    )
    errors = [f"missing: {key[1]!r}" for key in expected - actual]
    errors += [f"no longer used: {key[1]!r}" for key in actual - expected]
    for entry in catalogue:
        if entry.id and (error := _find_entry_error(entry, catalogue.num_plurals)):
            errors.append(f"{error}: {entry.id!r}")
    return sorted(errors)


def _find_entry_error(entry: Message, plural_count: int) -> str:
    forms = _get_plural_forms(entry.string or "")
    if entry.fuzzy or not all(forms):
        return "marked fuzzy" if entry.fuzzy else "not translated"
    if entry.pluralizable and len(forms) != plural_count:
        return f"needs {plural_count} plural forms"
    # A plural form may spell its number out, as in "one roll".
    optional = {"count"} if entry.pluralizable else set()
    placeholders = _parse_placeholders(_get_plural_forms(entry.id)[-1]) - optional
    try:
        return (
            ""
            if all(_parse_placeholders(form) - optional == placeholders for form in forms)
            else "has different placeholders"
        )
    except ValueError:
        return "has an unmatched brace"


def _get_plural_forms(message: str | tuple[str, ...] | list[str]) -> list[str]:
    return [message] if isinstance(message, str) else list(message)


def _parse_placeholders(message: str) -> set[str]:
    return {name for _text, name, _format, _conversion in Formatter().parse(message) if name is not None}


def _create_empty_catalogue(code: str | None, header: str) -> Catalog:
    return Catalog(
        code,
        header_comment=header,
        project="Double Six",
        version="",
        msgid_bugs_address="",
        last_translator="Machine translation" if code else None,
        language_team="None",
        fuzzy=False,
    )
