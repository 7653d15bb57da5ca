"""Links from one table to another of its file, which can be written once both have ids."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from rollpress.regex import regex
from rollpress.text.names import slug

_LINK = regex(r"\[\[([^\[\]|#^]*)(?:#?(\^)|#)([^\[\]|]+)(\|[^\[\]]*)?\]\]")


def link_to(target: str, shown: str = "") -> str:
    target, shown = (" ".join(re.sub(r"[\[\]|]", " ", text).split()) for text in (target, shown))
    return f"[[{target}|{shown}]]" if shown and shown != target else f"[[{target}]]"


def link_to_anchor(anchor: str, shown: str) -> str:
    """A link to the table of this file whose `Context.anchor` this is."""
    return link_to(f"#^{anchor}", shown)


def with_ids(text: str, file_id: str, anchors: Mapping[str, str], titles: Mapping[str, str]) -> str:
    """`anchors` and `titles` give ids, by anchor in lower case and by the slug of a title."""

    def rewrite(link: re.Match[str]) -> str:
        note, is_block, name, shown = link.groups(default="")
        note = PurePosixPath(note.strip()).name.removesuffix(".md")
        if note and slug(note).replace("-", "") != file_id.replace("-", ""):
            return link_to(f"{note}#{is_block}{name}", shown[1:])
        id = anchors.get(name.lower()) if is_block else titles.get(slug(name))
        return link_to(id or name, shown[1:])

    return _LINK.sub(rewrite, text) if "[[" in text else text
