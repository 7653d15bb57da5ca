"""The words inside a block of the tree."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, replace
from typing import Self

from rollpress.immutable import immutable
from rollpress.model.problem import Span


@immutable(kw_only=True)
class TreeNode:
    """A reader gives the span, and `document.identified` the id. Computed nodes have neither."""

    id: str = field(default="", compare=False)
    span: Span = field(default=Span(""), compare=False)


@immutable(kw_only=True)
class Inline(TreeNode):
    # Its spelling in Markdown, where it was read from that; for a container, its opening mark.
    typed: str | None = field(default=None, compare=False, repr=False)


Words = tuple[Inline, ...]


class Container(Inline):
    """An inline that has `words` inside it."""

    words: Words

    def holding(self, words: Words) -> Self:
        return replace(self, words=words)  # type: ignore[call-arg]


@immutable
class Text(Inline):
    text: str


@immutable
class Verbatim(Inline):
    """Code."""

    text: str


@immutable
class Styled(Container):
    # As in HTML: em, strong, s, u, sub, sup, span and the like.
    tag: str
    words: Words = ()
    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()


@immutable
class Link(Container):
    address: str
    words: Words = ()


@immutable
class PassageLink(Link):
    """Its words are the number of a gamebook's passage, so it needs no page number."""


@immutable
class ListLink(Link):
    """It leads to the first of a list of records, but is no mention of that one."""


@immutable
class Note(Container):
    """A footnote, where it is called."""

    words: Words = ()
    number: int = 0
    # The calls of one note have the same label.
    label: str = ""


@immutable
class Image(Inline):
    source: str
    description: str


@immutable
class Break(Inline):
    """The end of a line. A soft one prints as a space."""

    hard: bool = True


@immutable
class Anchor(Inline):
    """A name by which links can reach the block that holds it."""

    name: str


@immutable
class WikiLink(Inline):
    """`[[target|label]]`, until the links pass finds what it names."""

    target: str
    label: str = ""

    @property
    def shown(self) -> str:
        """Its label, or the last part of its target. A block's id is never shown."""
        named = self.target.partition("^")[0].rstrip("#").rpartition("#")[2]
        return self.label or named.rpartition("/")[2].strip()


@immutable
class Braces(Inline):
    """`{{ a figure }}` or `{% a statement %}`, until the figures pass."""

    source: str


def text_of(words: Iterable[Inline]) -> str:
    """Returns the plain text that the words print as, on one line and without footnotes."""
    text = "".join(map(_text, words))
    # Of all white space only the space is printable, and most texts need no mending.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _text(inline: Inline) -> str:
    match inline:
        case Text() | Verbatim():
            return inline.text
        case Styled() | Link():
            return "".join(map(_text, inline.words))
        case Break():
            return " "
        case Image():
            return inline.description
        case WikiLink():
            return inline.shown
        case Braces():
            return inline.source
    return ""


def inlines_in(words: Iterable[Inline]) -> Iterator[Inline]:
    """Yields every inline in reading order, however deep."""
    for inline in words:
        yield inline
        if isinstance(inline, Container):
            yield from inlines_in(inline.words)


def rewritten(words: Words, change: Callable[[Inline], Iterable[Inline]]) -> Words:
    """Returns the words with each inline, in reading order, replaced by what `change` gives."""
    return tuple(
        new.holding(rewritten(new.words, change)) if isinstance(new, Container) else new
        for inline in words
        for new in change(inline)
    )


def stripped(words: Iterable[Inline]) -> Words:
    """Returns the words less the spaces and line breaks at either end."""
    kept = list(words)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while kept and isinstance(edge := kept[end], Text | Break):
            if isinstance(edge, Text) and (text := strip(edge.text)):
                if text != edge.text:
                    kept[end] = replace(edge, text=text, typed=edge.typed and strip(edge.typed))
                break
            del kept[end]
    return tuple(kept)


def lines_in(words: Words, ends: Callable[[Break], bool] = lambda _: True) -> list[Words]:
    """Returns the words cut before each line break that `ends` accepts."""
    cuts = [n for n, each in enumerate(words) if isinstance(each, Break) and ends(each)]
    return [words[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
