"""Recognise a build that would change nothing, by content, before anything heavy is loaded."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

from rollpress.model.outcome import Outcome
from rollpress.model.problem import Problem
from rollpress.publish.cache import Cache, key_of
from rollpress.publish.writing.output import SOURCE_FOLDERS, listed_files, path_of
from rollpress.sources.bundle import bundled_templates
from rollpress.sources.folder import ProjectFiles, digest
from rollpress.sources.spool import Content

LOCK_FILE = "zine.lock"
WORDS_FILE = "words.po"


def sources(root: Path) -> list[Path]:
    found = [path for path in sorted(root.glob("zine.*")) if path.suffix in (".yaml", ".yml")]
    return found + [path for name in SOURCE_FOLDERS for path in _files(root / name)]


def fingerprint(root: Path, *flags: str | None) -> str | None:
    """Returns None if some source cannot be read, as when it is linked from outside the project."""
    own, theme = ProjectFiles(root), ProjectFiles(bundled_templates())
    own.unchanged({path.relative_to(root).as_posix(): "" for path in sources(root)})
    own.unchanged({path.name: "" for path in [root / WORDS_FILE] if os.path.lexists(path)})
    theme.unchanged({path.relative_to(theme.root).as_posix(): "" for path in _files(theme.root)})
    if not all(own.seen.values()):
        return None
    return key_of("build", *flags, json.dumps([own.seen, theme.seen], sort_keys=True))


def remember(
    cache: Cache,
    key: str,
    outcome: Outcome,
    files: ProjectFiles,
    out: Path,
    made: Mapping[str, Content],
) -> None:
    files.unchanged({LOCK_FILE: ""})
    record = {
        "outcome": asdict(replace(outcome, changed=(), removed=(), report=())),
        "read": files.seen,
        "made": {name: digest(data) for name, data in made.items()},
        "listed": listed_files(out),
    }
    cache.put(key, json.dumps(record).encode())


def recall(cache: Cache, key: str, root: Path, out: Path) -> Outcome | None:
    """What the last such build said, if all that it read and wrote is as it left it."""
    record = json.loads(cache.get(key) or "null")
    if not record or record["listed"] != listed_files(out):
        return None
    if not ProjectFiles(root).unchanged(record["read"]):
        return None
    try:
        if any(digest(path_of(out, n).read_bytes()) != was for n, was in record["made"].items()):
            return None
    except (OSError, ValueError):
        return None
    said = record["outcome"]
    problems = tuple(Problem(**problem) for problem in said["problems"])
    kept = {key: said[key] for key in ("size", "pages", "format", "checked")}
    return Outcome(problems, files=tuple(said["files"]), **kept)


def _files(folder: Path) -> list[Path]:
    """A linked or closed folder is listed as if it were a file, which then cannot be read."""
    found = []

    def closed(error: OSError) -> None:
        if os.path.lexists(error.filename):
            found.append(Path(error.filename))

    for parent, folders, names in os.walk(folder, onerror=closed):
        folders[:] = [name for name in folders if not name.startswith(".")]
        links = [name for name in folders if os.path.islink(Path(parent, name))]  # noqa: PTH114
        found += [Path(parent, name) for name in names + links if not name.startswith(".")]
    return sorted(found)
