"""The sentences that rollpress writes into a book. Each is whole, so that it can be translated."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import reduce

from rollpress.model.catalogue import ENGLISH, SLOT, Catalogue
from rollpress.regex import regex

# The die of "2d6", "3×d8r" or "4dF", but not the d of "odd6".
_DIE = regex(r"(?<![^\W\d])d(\d+|%|F)")


@dataclass
class Speech:
    catalogue: Catalogue
    # Whether anything has been worded, so that another catalogue might have given other words.
    used: bool = False


_speech: ContextVar[Speech | None] = ContextVar("speech", default=None)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[Speech]:
    """Outside this, as in the terminal, all is English. A thread needs a copy of the context."""
    token = _speech.set(speech := Speech(catalogue))
    try:
        yield speech
    finally:
        _speech.reset(token)


def spoken_now() -> Catalogue:
    if (speech := _speech.get()) is None:
        return ENGLISH
    speech.used = True
    return speech.catalogue


def say(english: str, /, **values: object) -> str:
    """`say("Throw a {die}.", die="d6")`. The English must be written out where this is called."""
    return _filled(spoken_now().sentence(english, english, 1), values)


def say_count(one: str, several: str, count: int, /, **values: object) -> str:
    """The form for `count`, which the sentence may print as `{count}`."""
    sentence = spoken_now().sentence(one, several, count)
    return _filled(sentence, {"count": grouped(count), **values})


def _filled(sentence: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, through which a sentence could read a value's attributes."""
    if "{" not in sentence:
        return sentence
    return SLOT.sub(lambda slot: str(values.get(slot[1], slot[0])), sentence)


def grouped(whole: int) -> str:
    """Returns the number with its thousands set apart."""
    if (locale := spoken_now().locale) is None or -1000 < whole < 1000 or abs(whole) >= 10**27:
        return f"{whole:,}" if locale is None else str(whole)
    from babel.numbers import format_decimal

    # Few fonts have the narrow space of French.
    return format_decimal(whole, locale=locale).replace("\u202f", "\xa0")


def listed(items: Iterable[str]) -> str:
    """ "a, b and c"."""
    *rest, last = [item for item in items if item] or [""]
    # The list stands in an English sentence if the language has no translation.
    if (locale := spoken_now().locale) is None or not spoken_now().translations:
        return f"{', '.join(rest)} and {last}" if rest else last
    from babel.lists import format_list

    return format_list([*rest, last], locale=locale)


def any_word(words: Sequence[str]) -> str:
    """ "a or b or c"."""
    return reduce(lambda a, b: say("{one} or {other}", one=a, other=b), words) if words else ""


def in_turn(sentences: Iterable[str]) -> str:
    """Whole sentences as a paragraph. A full stop of Japanese or Chinese has its own space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, sentences)))


def die_name(sides: int | str) -> str:
    return say("d{sides}", sides=sides)


def with_die_names(notation: str) -> str:
    """A roll as the book writes it: 2d6+1 is 2W6+1 in German."""
    return _DIE.sub(lambda die: die_name(die[1]), notation)
