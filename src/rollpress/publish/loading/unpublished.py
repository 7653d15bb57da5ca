"""Files that lie among the sources but are not part of the book: drafts and conflicted copies."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rollpress.model.problem import Mistake, Problem, Report
from rollpress.model.settings import Settings
from rollpress.regex import regex
from rollpress.sources.files import read_text
from rollpress.sources.records import KeyPath
from rollpress.tables.summing_up import listed
from rollpress.text.names import file_id, slug

UNPUBLISHED = "unpublished"
_FRONT_MATTER = regex(r"\s*(?:---|\+\+\+)[ \t]*\n(.*?\n)(?:---|\+\+\+|\.\.\.)\s*$", re.S | re.M)
# Not read as YAML: a draft must stay private even if its front matter has a slip in it.
_MARK = regex(
    r"""^["']?(?:(?:draft|skip)["']? *[:=]\s*["']?(?:true|yes|on|1)"""
    r"""|publish(?:ed)?["']? *[:=]\s*["']?(?:false|no|off|0))["']?[ \t]*(?:#.*)?$""",
    re.IGNORECASE | re.MULTILINE,
)
# Pages use these wherever they lie, so they are not left out with their folder.
_ARTWORK = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".otf")

# Dropbox, in several languages, and Nextcloud; Syncthing; ownCloud; Seafile; Synology.
_CONFLICT = regex(
    r"\(.*(conflicted copy|case conflict|sync conflict|whitespace conflict|konflikt stehende kopie"
    r"|copie en conflit|c[oó]pia (en|in|em) confli).*\)"
    r"|\.sync-conflict-\d{8}|_conflict-\d{8}|\(sfconflict .*\)|_\w{3}-\d+-\d+-\d{4}_\w*conflict",
    re.IGNORECASE,
)
# An author might choose these names too, so they count only beside the original: pCloud and Google
# Drive; Resilio; OneDrive, which adds the computer's name.
_BESIDE_ORIGINAL = regex(
    r"(.+?)(?: ?[(\[](?i:conflicted|conflict)(?: [\d .:-]+)?[)\]]|_conf\(\d+\)|\.Conflict\d*"
    r"|-(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}(?:-\d+)?|-[^-]+['’]s (?:MacBook|iMac|Mac)[\w ]*)"
)


def why_unpublished(path: Path, root: Path) -> str:
    """Returns a few words such as "a draft", or "" for a file that is part of the book."""
    for folder in path.relative_to(root).parents[:-1]:
        if folder.name.startswith("_"):
            return "in a folder whose name begins with _"
        if _CONFLICT.search(folder.name):
            return "a conflicted copy"
    copy = _BESIDE_ORIGINAL.fullmatch(path.stem)
    if _CONFLICT.search(path.stem) or (copy and path.with_stem(copy[1]).exists()):
        return "a conflicted copy"
    return "a draft" if path.suffix.lower() in (".md", ".markdown") and _is_draft(path) else ""


def _is_draft(path: Path) -> bool:
    """A file that cannot be read is no draft, so that its reader says what is wrong."""
    try:
        front = _FRONT_MATTER.match(read_text(path))
    except Mistake:
        return False
    return bool(front and _MARK.search(front[1]))


def note_unpublished(path: Path, why: str, report: Report) -> None:
    if path.suffix.lower() not in _ARTWORK:
        report.note(None, why, code=UNPUBLISHED)


def unpublished_ids(problems: Iterable[Problem]) -> frozenset[str]:
    """The ids that the unpublished files would have, with their folders' names and without."""
    paths = [PurePosixPath(each.file) for each in problems if each.code == UNPUBLISHED]
    in_folders = (slug(" ".join((*path.parts[1:-1], path.stem))) for path in paths)
    return frozenset([*(file_id(path.name) for path in paths), *in_folders])


def without_in_chapters(
    ids: frozenset[str], settings: Settings, lines: dict[KeyPath, int]
) -> tuple[Settings, dict[KeyPath, int]]:
    """Returns the settings with these ids taken out of the chapters, and the lines to match."""
    chapters, moved = [], dict(lines)
    for place, chapter in enumerate(settings.chapters):
        kept = [(at, name) for at, name in enumerate(chapter.contents) if name not in ids]
        chapters.append(replace(chapter, contents=tuple(name for _, name in kept)))
        key = ("chapters", place, "contents")
        moved |= {(*key, n): lines.get((*key, at), 1) for n, (at, _) in enumerate(kept)}
    return replace(settings, chapters=tuple(chapters)), moved


def in_one_note(problems: list[Problem]) -> list[Problem]:
    """Returns the problems, with a single note in place of one for each unpublished file."""
    notes = [problem for problem in problems if problem.code == UNPUBLISHED]
    if not notes:
        return problems
    names = listed([f"{note.file} ({note.message})" for note in notes])
    note = Problem("", None, "note", f"not published: {names}", code=UNPUBLISHED)
    return [*(problem for problem in problems if problem.code != UNPUBLISHED), note]
