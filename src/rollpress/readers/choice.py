"""Which reader a document needs, going by its name."""

import re
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path, PurePosixPath

from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.model.problem import Report
from rollpress.readers.word.files import WORD_SUFFIXES, read_word_file
from rollpress.sources.files import read_text
from rollpress.sources.front_matter import split_front_matter
from rollpress.sources.limits import check_page
from rollpress.sources.nodes import Node
from rollpress.text.inline import printable

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
DOCUMENT_SUFFIXES = (*MARKDOWN_SUFFIXES, *WORD_SUFFIXES)
# A picture that is written into a file, as Google Docs writes them.
PICTURE_DATA = r"data:image/[\w+]+;base64,[\w+/=]+"


@immutable
class SourceDocument:
    """A file as it was read. Its nodes have spans, and as yet no ids."""

    flow: Flow
    front_matter: dict[str, Node] = field(default_factory=dict)
    # From the front matter, or wherever else the format keeps one outside the text.
    title: str = ""
    # The block ids, such as `^omens`, that its Dice Roller buttons roll on.
    rolls_on: frozenset[str] = frozenset()


def read_document(
    path: Path, report: Report, styles: Mapping[str, str] | None = None
) -> SourceDocument:
    """Reads a file that has one of DOCUMENT_SUFFIXES. Raises Mistake.

    `styles` are those of zine.yaml, and None for a file that is a book by itself.
    """
    if path.suffix.lower() in WORD_SUFFIXES:
        word = read_word_file(path, report, styles)
        front = {key: Node(text, 1) for key, text in word.about.items() if key != "title"}
        return SourceDocument(word.flow, front, word.about.get("title", ""))
    text = read_text(path, report)
    check_page(re.sub(PICTURE_DATA, "", text), 1)
    return markdown_document(text, report, is_in_vault(path, report.file))


def markdown_document(text: str, report: Report, in_vault: bool = False) -> SourceDocument:
    """Raises Mistake."""
    from rollpress.readers.markdown.reader import read_titled

    front = split_front_matter(printable(text), report)
    in_vault = in_vault or bool(front.front_matter.keys() & {"aliases", "cssclass", "cssclasses"})
    flow, title = read_titled(front.text, report, front.line, in_vault)
    rolls_on = frozenset(re.findall(r"\bdice[-+\w]*:[^`\n^]{0,300}(\^[\w-]+)", text))
    return SourceDocument(flow, front.front_matter, front.title or title, rolls_on)


def is_in_vault(path: Path, name: str) -> bool:
    """Whether Obsidian's settings lie in a folder between the file and its project's."""
    folders = path.absolute().parents[: len(PurePosixPath(name).parts)]
    return any((folder / ".obsidian").is_dir() for folder in folders)
