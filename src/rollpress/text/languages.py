"""The catalogue of a language: from the bundled .po files, or from a project's own."""

import gettext
import io
import re
import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rollpress.model.catalogue import (
    COUNTS,
    ENGLISH,
    Catalogue,
    Marks,
    Translation,
    checked_wording,
    slots_of,
)
from rollpress.model.problem import Mistake, MistakeOnLine, Report, quoted
from rollpress.regex import regex

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog

BUNDLED = Path(__file__).with_name("catalogues")
_TAG = regex(r"[a-z]{2,3}(?:[-_][a-z\d]{1,8})*", re.IGNORECASE | re.ASCII)
_PO_HINT = 'each sentence is a `msgid "..."` line, then a `msgstr "..."` line with its translation'


def check_language(language: str) -> None:
    """Raises Mistake."""
    if _TAG.fullmatch(language):
        return
    from babel import Locale

    names = {name.casefold(): code for code, name in Locale("en").languages.items()}
    names |= {(Locale(code).language_name or "").casefold(): code for code in bundled_languages()}
    hint = "write a code such as `de`, `fr` or `pt-BR`"
    if code := names.get(language.casefold()):
        hint = f"did you mean `{code.replace('_', '-')}`?"
    raise Mistake(f"{quoted(language)} is not a language code", hint, code="bad-language")


def base_of(language: str) -> str:
    return re.split("[-_]", language)[0].lower()


def bundled_languages() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.po"))


def bundled_file(language: str) -> Path | None:
    return path if (path := BUNDLED / f"{base_of(language)}.po").is_file() else None


def locale_of(language: str) -> "Locale | None":
    """The nearest that Babel knows: `de-XY` is `de`."""
    from babel import Locale, UnknownLocaleError

    parts = re.split("[-_]", language)
    for length in range(len(parts), 0, -1):
        try:
            return Locale.parse("_".join(parts[:length]))
        except (ValueError, UnknownLocaleError):
            continue
    return None


@cache
def catalogue_for(language: str) -> Catalogue:
    """`language` is well formed. English needs neither Babel nor a file."""
    if base_of(language) == "en":
        return ENGLISH
    catalogue = ENGLISH
    if locale := locale_of(language):
        catalogue = Catalogue(locale, _marks(locale))
    if path := bundled_file(language):
        found = translations_in(parse_po(path.read_text("utf-8")), Report(path.name))
        catalogue = replace(catalogue, translations=found)
    return catalogue


def _marks(locale: "Locale") -> Marks:
    # Babel holds CLDR's quotation marks, but has no property for them.
    given = locale._data.get("delimiters", {})
    names = "quotationStart", "quotationEnd", "alternateQuotationStart", "alternateQuotationEnd"
    marks = [given.get(name, usual) for name, usual in zip(names, ENGLISH.marks, strict=True)]
    if locale.language == "fr":
        marks = [mark.replace("«", "«\xa0").replace("»", "\xa0»") for mark in marks]
    return marks[0], marks[1], marks[2], marks[3]


def parse_po(text: str) -> "Catalog":
    """Raises Mistake."""
    from babel.messages.pofile import PoFileError, read_po

    # The text is decoded already, whatever its header says.
    text = re.sub(r"(?<=; charset=)[\w-]+", "utf-8", text, count=1)
    try:
        with warnings.catch_warnings(action="ignore"):
            return read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise MistakeOnLine(
            error.lineno + 1, "this line cannot be read", _PO_HINT, code="bad-catalogue"
        ) from error
    except (ValueError, LookupError, TypeError, MemoryError, OverflowError) as error:
        raise Mistake(
            "this is not a catalogue in the .po format", _PO_HINT, code="bad-catalogue"
        ) from error


def translations_in(po: "Catalog", report: Report) -> dict[str, Translation]:
    """Those that are whole, not marked `fuzzy`, and sound. Raises Mistake."""
    rule = _plural_rule(po)
    found = {}
    for message in po:
        english = [message.id] if isinstance(message.id, str) else list(message.id)
        forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
        if not english[0] or message.fuzzy or not forms or not all(forms):
            continue
        slots = slots_of(*english[:2])
        try:
            sound = tuple(checked_wording(form, slots) for form in forms)
        except Mistake as mistake:
            report.add(mistake, message.lineno)
            continue
        has_forms = len(sound) > int(max(rule))
        found[english[0]] = Translation(sound, rule) if has_forms else Translation(sound[:1])
    return found


def _plural_rule(po: "Catalog") -> str:
    """Raises Mistake."""
    try:
        # This accepts nothing but sums and comparisons of n.
        forms = list(map(gettext.c2py(po.plural_expr.rstrip("; ")), range(COUNTS)))
    except (ValueError, ArithmeticError, SyntaxError):
        forms = []
    if not forms or not all(0 <= form < min(po.num_plurals, 10) for form in forms):
        hint = "delete that line to use the language's usual rule"
        raise Mistake(
            "the rule after `Plural-Forms` does not give each count a form",
            hint,
            code="bad-catalogue",
        )
    return "".join(str(int(form)) for form in forms)
