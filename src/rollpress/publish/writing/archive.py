"""A build's site as one zip, with index.html at its top, as itch.io takes it."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rollpress.model.problem import Problem, Stopped
from rollpress.publish.writing.output import replace_file, unwritable
from rollpress.publish.writing.ownership import (
    SIGNATURE_LENGTH,
    in_the_way,
    may_replace_signed,
    signed,
)
from rollpress.sources.spool import Content

ITCH_MOST_FILES = 1_000


def check_zip(path: Path) -> None:
    """Raises Stopped if a zip at this path would replace a file that must be kept."""
    try:
        if not may_replace_signed(path):
            raise Stopped(in_the_way(path, "give the zip another name, or delete this file"))
    except OSError as error:
        raise Stopped(unwritable(error, path)) from error


def write_zip(files: Mapping[str, Content], path: Path) -> list[Problem]:
    """The files carry no dates, so equal sites give equal zips. Raises Stopped."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        archive.comment = b" " * SIGNATURE_LENGTH  # A zip ends with its comment.
        for name in sorted(files):
            member = ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(member, bytes(files[name]), ZIP_DEFLATED)
    check_zip(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, signed(data.getvalue()))
    except OSError as error:
        raise Stopped(unwritable(error, path)) from error
    if len(files) <= ITCH_MOST_FILES:
        return []
    message = f"the zip holds {len(files):,} files, and itch.io takes {ITCH_MOST_FILES:,}"
    hint = "split the zine, or use another host"
    return [Problem(str(path), None, "note", message, hint, code="over-limit")]
