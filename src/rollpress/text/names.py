"""Ids and titles made from the names of files and tables."""

import re
import unicodedata
from pathlib import PurePosixPath

from rollpress.regex import regex

# Ids become file names, which hold 255 bytes; a table's id is two slugs and a number.
MAX_SLUG_BYTES = 100

_BYLINE = regex(
    r"(?i:(?:written|created|compiled|designed) by|authors?:|source:|credits?:) +\S.*"
    r"|by (?!(?:the|an?) )\S.*|By(?: [A-Z][\w.'’-]*){2,4}|By /?u/\S+"
    r"|(?:©|(?i:copyright|\(c\)) (?:©|\d)).*|https?://\S+"
    r"|(?i:version |v)\d+\.\d.*"
)


def is_byline(line: str) -> bool:
    """Whether a line says who made a thing, or which edition it is, and so is no title."""
    return len(line) < 200 and bool(_BYLINE.fullmatch(line))


def slug(text: str) -> str:
    """Lower case with hyphens. Letters of any script stay, with their accents and vowel signs."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text.lower()))
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    return "-".join(words).encode()[:MAX_SLUG_BYTES].decode(errors="ignore").strip("-")


def file_id(name: str) -> str:
    return slug(PurePosixPath(name).stem) or "untitled"


def portable_name(name: str) -> str:
    """A file's name that Windows accepts: it keeps `con.md` and the like for devices."""
    return re.sub(r"\A(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|\Z)", r"\1_", name)


def record_key(name: str) -> str:
    """Returns what a record's name is matched by. `Sword +1` and `Sword -1` stay apart."""
    signed = re.sub(r"(?<!\w)[-−](?=\d)", " minus ", name).replace("+", " plus ")
    return slug(signed) or "-".join(f"{ord(letter):x}" for letter in name.strip())


def file_title(name: str) -> str:
    title = " ".join(re.sub(r"[-_]+", " ", PurePosixPath(name).stem).split())
    return title[:1].upper() + title[1:]


def numbered(titles: list[str]) -> list[str]:
    """The titles, with 2, 3, ... after each whose slug has come before."""
    written = {slug(title) for title in titles}
    counts: dict[str, int] = {}
    result = []
    for title in titles:
        key = slug(title)
        counts[key] = counts.get(key, 0) + 1
        while counts[key] > 1 and f"{key}-{counts[key]}" in written:
            counts[key] += 1
        result.append(f"{title} {counts[key]}" if counts[key] > 1 else title)
    return result
