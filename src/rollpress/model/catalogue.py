"""A language's sentences and marks, and the author's own wording of them."""

import re
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, quoted
from rollpress.regex import regex

if TYPE_CHECKING:
    from babel import Locale

SLOT = regex(r"\{(\w+)\}")
# Past 100, every language's plural goes by the last two digits, so this many counts give its rule.
COUNTS = 200
# Noncharacters hold places while text is set, and no control character can be printed.
_UNPRINTABLE = regex("[\0-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")

Marks = tuple[str, str, str, str]


@immutable
class Translation:
    forms: tuple[str, ...]
    # The form for each of the first COUNTS counts, as a digit.
    rule: str = "0" * COUNTS

    def form(self, count: int) -> str:
        count = abs(int(count))
        return self.forms[int(self.rule[count if count < COUNTS else 100 + count % 100])]


@immutable
class Catalogue:
    # None for English, and for a language whose numbers and lists Babel does not know.
    locale: "Locale | None" = None
    # Opening and closing: the outer quotation marks, then the inner.
    marks: Marks = ("“", "”", "‘", "’")
    # By the English; by its singular, where it has two forms.
    translations: Mapping[str, Translation] = field(default_factory=dict)
    # By the English, each form on its own. An empty text silences the sentence.
    own: Mapping[str, str] = field(default_factory=dict)

    def sentence(self, one: str, several: str, count: int) -> str:
        english = one if count == 1 else several
        if english in self.own:
            return self.own[english]
        return self.translations[one].form(count) if one in self.translations else english

    @cached_property
    def stamp(self) -> str:
        """The same for two catalogues only if they word everything alike."""
        return sha256(ascii(self).encode()).hexdigest()


ENGLISH = Catalogue()


def slots_of(one: str, several: str | None = None) -> set[str]:
    """Those that a wording of this sentence may use."""
    return {*SLOT.findall(one), *(("count", *SLOT.findall(several)) if several else ())}


def checked_wording(text: str, slots: set[str]) -> str:
    """On one line. Raises Mistake if it has braces that are not one of the slots."""
    for found in re.finditer(r"\{[^{}]*\}|[{}]", text):
        if not SLOT.fullmatch(found[0]) or found[0][1:-1] not in slots:
            known = ", ".join(f"{{{slot}}}" for slot in sorted(slots))
            hint = (
                f"it can use {known}, spelled just so"
                if slots
                else "it has none: remove the braces"
            )
            raise Mistake(
                f"{quoted(found[0])} is not a slot of this sentence", hint, code="unknown-slot"
            )
    return _UNPRINTABLE.sub(" ", text)
