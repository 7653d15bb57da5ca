"""Watch a project for saves."""

import time
from collections.abc import Iterator
from pathlib import Path

from watchfiles import Change, watch

from rollpress.publish.loading.place import files_of

# Milliseconds: of quiet after which a save is taken to be complete, and the longest wait for that.
SETTLE, LONGEST_SETTLE = 20, 400
# Milliseconds between two looks when nothing is saved.
IDLE = 100
# What builds and the studio write in a project.
OUTPUTS = ("site", "site-print", "site.zip", "exports", "zine.lock")


def saves(project: Path) -> Iterator[set[Path]]:
    """The files that were saved, and an empty set every so often. The first is the project itself.

    So is the first after its folder was replaced, as by unpacking a newer copy.
    """
    folder = files_of(project).root

    def is_source(_: Change, path: str) -> bool:
        """Pictures and fonts may be anywhere in the project; editors' own files do not count."""
        parts = Path(path).relative_to(folder).parts
        scratch = any(part.startswith(".") or part.endswith("~") for part in parts)
        return not scratch and not any(part in OUTPUTS for part in parts[:1])

    while True:
        if (watched := _identity(folder)) is None:
            yield {project}
            while _identity(folder) is None:
                time.sleep(IDLE / 1000)
                yield set()
            continue
        batches = watch(
            folder,
            watch_filter=is_source,
            step=SETTLE,
            debounce=LONGEST_SETTLE,
            rust_timeout=IDLE,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        # The first build waits until the watch is set, so that a save during it is not missed.
        for number, changes in enumerate(batches):
            paths = {Path(path) for _, path in changes}
            if _identity(folder) != watched or (Change.deleted, str(folder)) in changes:
                break
            yield paths if number else {project}


def _identity(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None
