"""The parser's inline tokens to words, and a paragraph's pieces to blocks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from rollpress.model.document import Element, Paragraph, Picture, Transclusion
from rollpress.model.inlines import (
    Anchor,
    Break,
    Image,
    Link,
    Styled,
    Text,
    Verbatim,
    WikiLink,
    Words,
    inlines_in,
    stripped,
)
from rollpress.model.problem import Span
from rollpress.readers.markdown.nesting import BlockPiece, Closing, Naming, Opening, words_in
from rollpress.readers.markdown.rules import MarkdownPiece, Pieces
from rollpress.text.plain import plain
from rollpress.text.tags import TagEnd, Tagged, TagStart, nested_words


def commonmark_piece(token: Token, span: Span) -> MarkdownPiece:
    match token.type:
        case "softbreak":
            return Break(hard=False, span=span)
        case "hardbreak":
            return Break(typed="  \n", span=span)
        case "code_inline":
            return Verbatim(token.content, span=span)
        case "image":
            title = str(token.attrs.get("title", ""))
            caption = (Text(title, span=span),) if title else ()
            return Picture(str(token.attrs["src"]), plain(token.content), caption, span=span)
        case "link_open":
            return TagStart("]", Link(str(token.attrs["href"]), span=span))
        case "link_close":
            return TagEnd("]")
    if token.nesting > 0:
        return TagStart(token.markup, Styled(token.tag, typed=token.markup, span=span))
    if token.nesting < 0:
        return TagEnd(token.markup)
    typed = token.markup if token.type == "text_special" else token.content
    return Text(token.content, typed=typed, span=span)


def as_words(pieces: Pieces) -> Words:
    """Returns the pieces for a cell or a title: a block is a line, and an item has a bullet."""
    done: list[Tagged] = []
    counts: list[int | None] = []

    def end_line() -> None:
        while done and isinstance(done[-1], Text) and not done[-1].text.strip():
            done.pop()
        if done and not isinstance(done[-1], Break):
            done.append(Break())

    for piece in pieces:
        match piece:
            case Picture():
                done.append(Image(piece.source, piece.description, span=piece.span))
            case Transclusion():
                done.append(WikiLink(piece.target, piece.label, span=piece.span))
            case Naming():
                done.append(Anchor(piece.name))
            case Element():
                end_line()
                done += words_in((piece,))
            case Opening(until="ul" | "ol"):
                counts.append((piece.number or 1) if piece.until == "ol" else None)
            case Opening(until="li"):
                end_line()
                number = counts[-1] if counts else None
                done.append(Text("• " if number is None else f"{number}. ", span=piece.span))
                counts[-1:] = [number and number + 1]
            case Opening() | Closing():
                del counts[len(counts) - (getattr(piece, "mark", "") in ("ul", "ol")) :]
                end_line()
            case _:
                done.append(piece)
    return stripped(nested_words(done))


def as_blocks(pieces: Pieces) -> Iterator[BlockPiece]:
    """Yields a paragraph, parted wherever a tag or an embed stands in it."""
    run: list[MarkdownPiece] = []
    for piece in pieces:
        if isinstance(piece, Tagged | Picture | Transclusion):
            run.append(piece)
        else:
            yield from _with_embeds(run)
            yield piece
            run = []
    yield from _with_embeds(run)


def _with_embeds(run: Sequence[MarkdownPiece]) -> Iterator[BlockPiece]:
    """A picture on a line of its own is a block.

    So is a note that ends a line, or a part of a note. In mid-sentence, a whole note is a link.
    """
    start = depth = 0
    for at, piece in enumerate(run):
        if isinstance(piece, TagStart | TagEnd):
            depth = depth + 1 if isinstance(piece, TagStart) else max(depth - 1, 0)
        if not isinstance(piece, Transclusion) and (depth or not isinstance(piece, Picture)):
            continue
        sides = (reversed(run[max(at - 2, 0) : at]), run[at + 1 : at + 3])
        before, after = (next((p for p in side if not _is_space(p)), Break()) for side in sides)
        if isinstance(piece, Picture):
            if isinstance(before, Break) and isinstance(after, Break | Picture):
                yield from _with_pictures(run[start:at])
                start = at
        elif _is_block(piece, before, after, depth):
            yield from (*_with_pictures(run[start:at]), piece)
            start = at + 1
    yield from _with_pictures(run[start:])


def _is_block(note: Transclusion, before: MarkdownPiece, after: MarkdownPiece, depth: int) -> bool:
    ends_line = isinstance(after, Break | Transclusion)
    if depth:
        return ends_line and isinstance(before, Break | Transclusion)
    return ends_line or "#" in note.target


def _with_pictures(run: Sequence[MarkdownPiece]) -> Iterator[BlockPiece]:
    """A picture is a block if it has a size or a place, or if no words share the first line."""
    seen = [piece for piece in run if not _is_space(piece)]
    first = next((piece for piece in seen if not isinstance(piece, Break)), None)
    lifted: list[Picture] = []
    if any(isinstance(piece, Picture) for piece in seen):
        after = next((p for p in seen[seen.index(first) :] if not isinstance(p, Picture)), Break())  # type: ignore[arg-type]
        lifted, run = _lifted(run, lambda p: isinstance(after, Break) or bool(p.width or p.classes))
    words = as_words(run)
    leads = bool(lifted) and lifted[0] is first
    if leads and len(lifted) == len(words) == 1:
        (only,) = words
        if isinstance(only, Styled) and only.tag == "em":
            lifted, words = [replace(lifted[0], caption=only.words)], ()
    text: list[BlockPiece]
    if all(map(_is_unseen, words)):
        text = [Naming(each.name) for each in inlines_in(words) if isinstance(each, Anchor)]
    else:
        text = [Paragraph(words, span=next((w.span for w in words if w.span.file), Span("")))]
    # A floated picture stands beside what comes after it.
    if leads or any({"left", "right"} & set(picture.classes) for picture in lifted):
        yield from (*lifted, *text)
    else:
        yield from (*text, *lifted)


def _lifted(
    run: Sequence[MarkdownPiece], is_block: Callable[[Picture], bool]
) -> tuple[list[Picture], list[MarkdownPiece]]:
    """Returns the pictures that are blocks, and the rest. A picture in a link stays there."""
    pictures, rest, links = [], list[MarkdownPiece](), 0
    for piece in run:
        if isinstance(piece, TagStart | TagEnd) and piece.name in ("]", "a"):
            links += 1 if isinstance(piece, TagStart) else -1
        if isinstance(piece, Picture) and links <= 0 and is_block(piece):
            pictures.append(piece)
        else:
            rest.append(piece)
    return pictures, rest


def _is_space(piece: MarkdownPiece) -> bool:
    return isinstance(piece, Text) and not re.search(r"\S", piece.text)


def _is_unseen(piece: MarkdownPiece) -> bool:
    return isinstance(piece, Break | Anchor) or _is_space(piece)
