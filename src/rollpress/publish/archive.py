"""The built site as one zip, with index.html at its top, as itch.io takes it."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rollpress.model.problem import Problem
from rollpress.publish.output import built_files, replace_file, unwritable

ITCH_MOST_FILES = 1_000


def write_zip(out: Path, path: Path) -> list[Problem]:
    """Only what builds wrote goes in. The files carry no dates, so equal sites give equal zips."""
    names = sorted(name for name in built_files(out) if (out / name).is_file())
    data = io.BytesIO()
    try:
        with ZipFile(data, "w") as archive:
            for name in names:
                member = ZipInfo(name)
                member.create_system, member.external_attr = 3, 0o100644 << 16  # a plain Unix file
                archive.writestr(member, (out / name).read_bytes(), ZIP_DEFLATED)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data.getvalue())
    except OSError as error:
        return [unwritable(error, path)]
    if len(names) <= ITCH_MOST_FILES:
        return []
    message = f"the zip holds {len(names):,} files, and itch.io takes {ITCH_MOST_FILES:,}"
    return [
        Problem(
            str(path),
            None,
            "note",
            message,
            "split the zine, or use another host",
            code="over-limit",
        )
    ]
