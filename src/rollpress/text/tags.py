"""The HTML tags that authors type, and the nesting of whatever opens and closes among words."""

from collections.abc import Iterable
from html import unescape

from rollpress.immutable import immutable
from rollpress.model.inlines import Container, Inline, Styled, Text, Verbatim, Words, text_of
from rollpress.regex import regex

# The tags that give a `Styled`.
STYLES = "b|i|em|strong|u|s|sub|sup|small|del|ins|mark|kbd|code|cite|q|abbr"
# What follows the first word of `<a rival>` or `<small hidden thing>`, which are no tags.
MERE_WORDS = (
    r"(?!(?:\s+(?:open|hidden|reversed|markdown|noshade|download|clear))+\s*>)(?:\s+[^\W\d]+)+\s*"
)
# A tag with a script in it, as `onclick` has, does not match, and so stays text.
ATTRIBUTES = (
    rf"(?!{MERE_WORDS}>)"
    r"""(?:\s+(?!on)[\w:-]+(?:\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))?)*\s*/?"""
)
# Around what the site rolls in a text. `Rolls.marked` writes it.
ROLLED = r"roll-(?P<roll>\d+)"
DEEPEST_WORDS = 40

_ATTRIBUTE = regex(r"""([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+)))?""")


def attributes_of(tag: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


@immutable
class TagStart:
    name: str
    # What is to hold the words up to its end. With None, they are left out.
    container: Container | None


@immutable
class TagEnd:
    name: str


Tagged = Inline | TagStart | TagEnd


def roll_tag(number: str, ends: bool) -> Tagged:
    span = Styled("span", attributes=(("data-roll", number),))
    return TagEnd(f"roll-{number}") if ends else TagStart(f"roll-{number}", span)


def nested_words(pieces: Iterable[Tagged]) -> Words:
    """Returns the words with each start and its end made into a container.

    As in a browser, an end with no start is dropped, and a start with no end runs to the last word.
    """
    stack: list[tuple[TagStart, list[Inline]]] = [(TagStart("", None), [])]

    def close() -> None:
        start, held = stack.pop()
        container, words = start.container, _joined(held)
        if isinstance(container, Styled) and container.tag == "code":
            stack[-1][1].append(Verbatim(text_of(words), span=container.span))
        elif container == Styled("span"):
            stack[-1][1].extend(words)
        elif container:
            stack[-1][1].append(container.holding(words))

    for piece in pieces:
        if isinstance(piece, Inline):
            stack[-1][1].append(piece)
        elif isinstance(piece, TagStart):
            if len(stack) < DEEPEST_WORDS:
                stack.append((piece, []))
        elif any(start.name == piece.name for start, _ in stack):
            while stack[-1][0].name != piece.name:
                close()
            close()
    while stack[1:]:
        close()
    return _joined(stack[0][1])


def _joined(inlines: list[Inline]) -> Words:
    """Returns them with neighbouring texts made one. An escape keeps its spelling, apart."""
    done: list[Inline] = []
    for each in inlines:
        last = done[-1] if done else None
        if (
            isinstance(each, Text)
            and isinstance(last, Text)
            and (each.typed, last.typed) == (each.text, last.text)
        ):
            text = last.text + each.text
            done[-1] = Text(text, typed=text, span=last.span)
        elif not isinstance(each, Text) or each.text:
            done.append(each)
    return tuple(done)
