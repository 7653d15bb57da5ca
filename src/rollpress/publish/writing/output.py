"""The output folders: files arrive whole, and an author's file that is in the way is kept."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from rollpress.model.outcome import is_for_shop
from rollpress.model.problem import Problem, Stopped
from rollpress.publish.writing.ownership import WrittenFiles, in_the_way
from rollpress.sources.folder import digest
from rollpress.sources.spool import Content

MANIFEST = ".rollpress-files.json"
EXPORTED = "exported.json"
STAGING = ".rollpress-staging"
TURN = ".rollpress-turn"
SOURCE_FOLDERS = ("tables", "pages", "rules", "records", "printings", "templates", "themes")


@dataclass
class Written:
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def print_folder(out: Path) -> Path:
    """Where the files for a print shop go: beside the site, so that they are never published."""
    named = out if out.name not in ("", "..") else out.resolve()
    return named.parent / f"{named.name}-print"


def path_of(out: Path, name: str) -> Path:
    """Where a build that is sent to `out` puts the file of this name."""
    return (print_folder(out) if is_for_shop(name) else out) / name


def from_output(out: Path, name: str) -> str:
    """The same place, as a path that starts at `out`."""
    return f"../{print_folder(out).name}/{name}" if is_for_shop(name) else name


def clash_with_sources(root: Path, out: Path) -> Problem | None:
    """The site has a tables/ of its own, so it must keep clear of the sources."""
    # Unlike `Path.resolve`, this passes over a looped link, which the readers report.
    places = (root, out, *(root / name for name in SOURCE_FOLDERS))
    root, resolved, *sources = (Path(os.path.realpath(place)) for place in places)
    if root.is_relative_to(resolved) or any(resolved.is_relative_to(folder) for folder in sources):
        hint = "give --out a folder of its own, such as site"
        return Problem(
            str(out),
            None,
            "error",
            "the output folder overlaps the sources",
            hint,
            code="output-overlaps",
        )
    return None


def built_files(out: Path) -> set[str]:
    """What earlier builds wrote here, and is still as they left it."""
    ledger = _ledger_of(out)
    try:
        return {n for n in ledger.digests if (out / n).is_file() and ledger.may_replace(out, n)}
    except OSError:
        return set()


def listed_files(out: Path) -> list[str]:
    return sorted(WrittenFiles(out / MANIFEST).digests)


def _ledger_of(out: Path) -> WrittenFiles:
    """A manifest may come with a download, so names that lead out of the folder are dropped."""
    ledger, inside = WrittenFiles(out / MANIFEST), os.path.realpath(out)
    ledger.digests = {
        name: digests
        for name, digests in ledger.digests.items()
        if name.isprintable() and Path(os.path.realpath(out / name)).is_relative_to(inside)
    }
    return ledger


@contextlib.contextmanager
def turn_to_write(out: Path, cache: Path) -> Iterator[None]:
    """Wait for other builds of this project, then for others that write to this folder.

    The system frees the locks of a build that is killed.
    """
    from filelock import FileLock

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # A project may be read-only.
            if not cache.is_symlink():
                stack.enter_context(FileLock(cache / TURN))
        try:
            stack.enter_context(FileLock(out / TURN))
        except OSError as error:
            raise Stopped(unwritable(error, out)) from error
        yield


def write_output(out: Path, files: Mapping[str, Content], spare: Callable[[str], bool]) -> Written:
    """Bring `out` into line with `files`. Earlier files for which `spare` is true stay.

    Everything is staged before anything is replaced, so a full disk leaves the old site whole. The
    manifest lists old and new together until the old are gone, so a killed build orphans nothing.
    """
    _check_names(out, files)
    staging, ledger, written, files = out / STAGING, _ledger_of(out), Written(), dict(files)
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        changed = [name for name, data in files.items() if not holds(out / name, data)]
        for number, name in enumerate(changed):
            (staging / str(number)).write_bytes(bytes(files[name]))
        theirs = {name for name in changed if not ledger.may_replace(out, name)}
        digests = ledger.add(files)
        _save(ledger)
        for number, name in enumerate(changed):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                if name in theirs and not (out / name).is_dir():
                    written.problems.append(_set_aside(out / name))
                (staging / str(number)).replace(out / name)
                written.changed.append(name)
            except PermissionError:  # Windows lets nothing replace a file that a viewer has open.
                other = name.removesuffix(".pdf") + ".new.pdf"
                if not name.endswith(".pdf") or not ledger.may_replace(out, other):
                    raise
                files[other] = files[name]
                digests |= ledger.add({other: files[other]})
                (staging / str(number)).replace(out / other)
                written.changed.append(other)
                written.problems.append(_held_open(out / name, out / other))
        for name in sorted(ledger.digests.keys() - files.keys()):
            if not spare(name):
                _remove(out, name, ledger, written)
        settled = files.keys() - set(changed) | set(written.changed)
        ledger.digests |= {name: [digests[name]] for name in settled}
        _save(ledger)
    except OSError as error:
        raise Stopped(unwritable(error, out)) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return written


def write_among_others(folder: Path, files: Mapping[str, Content], cache: Path) -> list[Problem]:
    """Write into a folder of the author's, unless one of their files is in the way.

    The ledger is kept in the project's `cache`, so the folder gets these files and no others.
    """
    _check_names(folder, files)
    ledger = WrittenFiles(cache / EXPORTED)
    try:
        changed = {name: data for name, data in files.items() if not holds(folder / name, data)}
        hint = "give --out another folder, or move or delete this file"
        if theirs := [name for name in changed if not ledger.may_replace(folder, name)]:
            return [in_the_way(folder / name, hint) for name in theirs]
        folder.mkdir(parents=True, exist_ok=True)
        ledger.add(files)
        with contextlib.suppress(OSError):  # A project may be read-only.
            if not cache.is_symlink():
                cache.mkdir(exist_ok=True)
                replace_file(cache / ".gitignore", b"*\n")
                _save(ledger)
        for name, data in changed.items():
            (folder / name).parent.mkdir(exist_ok=True)
            replace_file(folder / name, bytes(data))
    except OSError as error:
        return [unwritable(error, folder)]
    return []


def _save(ledger: WrittenFiles) -> None:
    if not holds(ledger.path, ledger.encoded()):
        replace_file(ledger.path, ledger.encoded())


def _remove(out: Path, name: str, ledger: WrittenFiles, written: Written) -> None:
    path = out / name
    if ledger.may_replace(out, name):
        try:
            path.unlink(missing_ok=True)
        except PermissionError:
            message = "this file is out of date, but another program has it open"
            hint = "close it and build again, before you publish the folder"
            written.problems.append(Problem(str(path), None, "warning", message, hint, "file-open"))
            return
        written.removed.append(name)
        with contextlib.suppress(OSError):  # The folder stays if anything is left in it.
            path.parent.rmdir()
    else:
        message = "this file is not part of the zine any more, but you changed it, so it is kept"
        written.problems.append(Problem(str(path), None, "note", message, code="file-kept"))
    del ledger.digests[name]


def _check_names(out: Path, names: Iterable[str]) -> None:
    try:
        for name in names:
            os.fsencode(name)
    except UnicodeEncodeError as error:
        message = f"this system's file names cannot hold the letters of `{name}`"
        hint = "set PYTHONUTF8=1, or use a UTF-8 locale; nothing was written"
        raise Stopped(
            Problem(str(out), None, "error", message, hint, code="bad-file-name")
        ) from error


def holds(path: Path, data: Content) -> bool:
    is_as_long = path.is_file() and path.stat().st_size == len(data)
    return is_as_long and digest(path.read_bytes()) == digest(data)


def replace_file(path: Path, data: bytes) -> None:
    """All at once, so that the file is never half written. Raises OSError.

    The caller has applied the rule, or has read the file and keeps what it held.
    """
    staged = path.with_name(f".{path.name}.new")
    staged.unlink(missing_ok=True)  # A link left under this name must not be followed.
    try:
        staged.write_bytes(data)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def unwritable(error: OSError, place: Path) -> Problem:
    file = str(error.filename2 or error.filename or place)
    hint = "close any program that has it open, and check that the folder can be written to"
    return Problem(
        file, None, "error", f"cannot write here: {error.strerror}", hint, code="cannot-write"
    )


def _set_aside(path: Path) -> Problem:
    """A PDF keeps its ending, so that a sheet that was filled in still opens."""
    stem, ending = (path.stem, ".pdf") if path.suffix == ".pdf" else (path.name, "")
    names = (path.with_name(f"{stem}.{number}.bak{ending}") for number in count(1))
    kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    message = f"the file that was here was yours, or you changed it, so it is kept as {kept.name}"
    hint = "move it out of this folder before you publish the folder"
    return Problem(str(path), None, "note", message, hint, code="file-kept")


def _held_open(path: Path, other: Path) -> Problem:
    message = f"another program has this file open, so the new one is {other.name}"
    hint = "close it and build again, before you publish the folder"
    return Problem(str(path), None, "warning", message, hint, code="file-open")
