"""The book's wording: its language's catalogue, then the project's words.po, then `words`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from rollpress.model.catalogue import ENGLISH, Catalogue, Translation, checked_wording, slots_of
from rollpress.model.problem import Mistake, Report, quoted
from rollpress.model.settings import Settings
from rollpress.publish.loading.folders import is_inside
from rollpress.publish.unchanged import WORDS_FILE
from rollpress.sources.files import read_text
from rollpress.sources.records import KeyPath
from rollpress.text.languages import (
    base_of,
    bundled_file,
    catalogue_for,
    check_language,
    parse_po,
    translations_in,
)
from rollpress.theme.sentences import sentences

Lines = Mapping[KeyPath, int]


def read_words(root: Path | None, settings: Settings, lines: Lines, report: Report) -> Catalogue:
    """`report` is about the file that holds the settings. A book of one file has no `root`."""
    language, line = settings.language, lines.get(("language",))
    try:
        check_language(language)
    except Mistake as mistake:
        report.add(mistake, line)
        return ENGLISH
    catalogue = catalogue_for(language)
    added = _in_words_file(root, language, report.about(WORDS_FILE)) if root else None
    if added:
        catalogue = replace(catalogue, translations={**catalogue.translations, **added})
    if added is None and base_of(language) != "en" and not bundled_file(language):
        message = f"rollpress has no translation for `{language}`, so its own words stay English"
        where = "" if root else " in a project's folder"
        report.note(
            line,
            message,
            f"to translate them, run `rollpress words {language}`{where}",
            code="no-translation",
        )
    if own := _own_words(root, settings.words, lines, report):
        catalogue = replace(catalogue, own=own)
    return catalogue


def _in_words_file(root: Path, language: str, report: Report) -> dict[str, Translation] | None:
    """Returns None if there is no such file for this language."""
    if not os.path.lexists(path := root / WORDS_FILE) or not is_inside(path, root, report):
        return None
    try:
        po = parse_po(read_text(path, report))
        written = (po.locale_identifier or language).replace("_", "-")
        if base_of(written) == base_of(language):
            return translations_in(po, report)
    except Mistake as mistake:
        report.add(mistake)
        return {}
    message = f"not used: it is for {quoted(written)}, and the book's language is `{language}`"
    report.note(
        None, message, f"to use it, put `language: {written}` in zine.yaml", code="unused-words"
    )
    return None


def _own_words(
    root: Path | None, words: Mapping[str, str], lines: Lines, report: Report
) -> dict[str, str]:
    if not words:
        return {}
    slots: dict[str, set[str]] = {}
    for sentence in sentences(root, holding=words):
        for form in sentence.forms:
            slots[form] = slots.get(form, set()) | slots_of(*sentence.forms)
    unknown = [english for english in words if english not in slots]
    known = [form for each in sentences(root) for form in each.forms] if unknown else []
    own = {}
    for english, text in words.items():
        line = lines.get(("words", english))
        if english in unknown:
            message = f"rollpress writes no sentence {quoted(english)}"
            report.error(line, message, _nearest(english, known), code="unknown-sentence")
            continue
        try:
            own[english] = checked_wording(text, slots[english])
        except Mistake as mistake:
            report.add(mistake, line)
    return own


def _nearest(english: str, known: list[str]) -> str:
    folded = {form.casefold(): form for form in known}
    near = get_close_matches(english.casefold(), folded, n=1)
    # An author may have copied only the start of a long one.
    near += [form for form in folded if len(english) > 12 and english.casefold() in form]
    if near:
        return f"did you mean `{folded[near[0]]}`?"
    return "write the English, with its slots in braces; `rollpress words en` lists it all"
