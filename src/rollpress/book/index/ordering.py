"""Alphabetical order, and the letters of the alphabet, as the book's language has them."""

import re

import icu

# What entries stand under that begin with no letter.
OTHERS = "#"


class Alphabet:
    def __init__(self, language: str) -> None:
        locale = icu.Locale(language.replace("-", "_"))
        self._collator = icu.Collator.createInstance(locale)
        # "Room 9" comes before "Room 10".
        self._collator.setAttribute(
            icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON
        )
        letters = icu.AlphabeticIndex(locale)
        letters.addLabels(icu.Locale("en"))
        self._letters = letters.buildImmutableIndex()

    def sort_key(self, title: str) -> tuple[bytes, str]:
        return self._collator.getSortKey(_sorted_by(title)), title

    def letter_of(self, title: str) -> str:
        label, kind = self._letters.getBucket(self._letters.getBucketIndex(_sorted_by(title)))
        return str(label) if kind == icu.UAlphabeticIndexLabelType.NORMAL else OTHERS


def _sorted_by(title: str) -> str:
    """Returns it less a room's number, opening signs and quotes, with spaces for hyphens."""
    return re.sub(r"^[A-Z]?\d+[.)]\s+|^[\W_]+|['’\"“”]", "", title).replace("-", " ") or title
