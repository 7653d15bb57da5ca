"""Settings for a file or a table that are given outside it, under `tables:`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from rollpress.model.problem import Problem, Report, did_you_mean
from rollpress.model.project import SETTINGS_FILE, TableFile
from rollpress.model.settings import Settings
from rollpress.model.table import TableSettings
from rollpress.text.names import file_id


def file_names(name: str) -> list[str]:
    """What a file may be called: its id, and its name with any of the folders above it."""
    path = PurePosixPath(name)
    return [file_id(name), path.stem, *("/".join(path.parts[n:]) for n in range(len(path.parts)))]


def said_of(names: Iterable[str], tables: Mapping[str, TableSettings]) -> TableSettings:
    """All that is said under any of the names; the first name wins."""
    settings = TableSettings()
    for name in names:
        if name in tables:
            settings = settings.over(tables[name])
    return settings


def unmatched(
    settings: Settings, lines: Mapping[tuple[str | int, ...], int], files: Sequence[TableFile]
) -> list[Problem]:
    """The keys of zine.yaml's `tables` that name nothing, or things in several files.

    `files` must hold every file that was read, even those that gave no tables.
    """
    report = Report(SETTINGS_FILE)
    for key in settings.tables:
        line = lines.get(("tables", key))
        owners = [file.file for file in files if key in file.names]
        # A file that could not be read cannot say which tables it has.
        excused = any(file.unread and key.startswith(f"{file.id}-") for file in files)
        if len(owners) > 1:
            message = f"`{key}` names something in both {owners[0]} and {owners[1]}"
            report.error(
                line, message, "use the id that `rollpress read` shows", code="ambiguous-name"
            )
        elif not owners and not excused:
            ids = {name for file in files for name in file.names if name.startswith(file.id)}
            titles = {name for file in files for name in file.names}
            hint = did_you_mean(key, titles)
            hint = hint if hint.endswith("?") else did_you_mean(key, ids)
            report.error(
                line,
                f"`{key}` is not the id, name or title of any file or table",
                hint,
                code="unknown-id",
            )
    return report.problems
