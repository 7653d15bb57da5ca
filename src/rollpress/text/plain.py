"""Plain text from Markdown, and Markdown from plain text."""

import re
from functools import lru_cache

from rollpress.model.inlines import text_of
from rollpress.text.markup import entity, inlines_of


def literal(text: str) -> str:
    """Plain text as Markdown that prints it unchanged."""
    return re.sub(r"[\\`*_\[\]<&~]|=(?==)|%(?=%)", entity, text)


@lru_cache(maxsize=16384)
def plain(markdown: str) -> str:
    """Returns the words that a short text prints as, on one line."""
    return text_of(inlines_of(markdown))


def unlinked(markdown: str) -> str:
    """Returns it with the words of each `[[name]]` or `[[name|words]]` in its place."""
    return re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", markdown)


def opening_words(markdown: str, letters: int = 44) -> str:
    """The start of an entry, without its markup, as Markdown."""
    text = plain(unlinked(markdown))
    if len(text) > letters:
        text = text[: letters + 1].rsplit(" ", 1)[0][:letters].rstrip(",;:.") + "…"
    return literal(text)


def spoken(name: str) -> str:
    """A name from the rules, as words."""
    return name.replace("_", " ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_options(link: str, times: str, dice: str = "", no_repeats: bool = False) -> str:
    """A link, and in words how it is rolled. `dice` stand in for the table's own."""
    options = ([f"{times} times"] if times not in ("", "1") else []) + (
        ["no repeats"] if no_repeats else []
    )
    options += [f"rolled with {dice}"] if dice else []
    return f"{link} ({', '.join(options)})" if options else link
