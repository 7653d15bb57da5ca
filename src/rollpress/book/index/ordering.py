"""Alphabetical order, and the letters of the alphabet, as the book's language has them."""

import re

import icu

# What entries stand under that begin with no letter.
OTHERS = "#"
# The articles that a title is not filed under, as patterns. In "A to Z", A is a letter.
ARTICLES = {
    "de": "(der|die|das|eine?) ",
    "en": "(the|an|a(?! (to|and|or|is|&) )) ",
    "es": "(el|la|los|las|una?) ",
    "fr": "(le|la|les|une?) |l['’]",
    "it": "(il|lo|la|i|gli|le|un[oa]?) |(l|un)['’]",
    "nl": "(de|het|een) ",
    "pt": "([oa]s?|uma?) ",
}


class Alphabet:
    def __init__(self, language: str) -> None:
        locale = icu.Locale(language.replace("-", "_"))
        self._articles = ARTICLES.get(locale.getLanguage())
        self._collator = icu.Collator.createInstance(locale)
        # "Room 9" comes before "Room 10".
        self._collator.setAttribute(
            icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON
        )
        letters = icu.AlphabeticIndex(locale)
        letters.addLabels(icu.Locale("en"))
        self._letters = letters.buildImmutableIndex()

    def sort_key(self, title: str) -> tuple[bytes, str]:
        return self._collator.getSortKey(self._sorted_by(title)), title

    def letter_of(self, title: str) -> str:
        bucket = self._letters.getBucketIndex(self._sorted_by(title))
        label, kind = self._letters.getBucket(bucket)
        return str(label) if kind == icu.UAlphabeticIndexLabelType.NORMAL else OTHERS

    def _sorted_by(self, title: str) -> str:
        """Returns it less a room's number, its article, signs and quotes; hyphens are spaces."""
        words = re.sub(r"^([A-Z]?\d+[.)]\s+)?[\W_]*", "", " ".join(title.split()))
        if self._articles:
            words = re.sub(rf"(?i)^({self._articles})[\W_]*", "", words)
        return re.sub("['’\"“”]", "", words).replace("-", " ") or title
