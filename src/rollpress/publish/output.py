"""The output folder: files arrive whole, and only files that a build wrote are ever deleted."""

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rollpress.model.problem import Problem, Stopped

MANIFEST = ".rollpress-files.json"
STAGING = ".rollpress-staging"
TURN = ".rollpress-turn"
SOURCE_FOLDERS = ("tables", "pages", "rules", "templates", "themes")


@dataclass(frozen=True)
class Written:
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    problems: tuple[Problem, ...]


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
    """What earlier builds wrote here. Without a sound manifest, nothing counts as ours."""
    try:
        names = json.loads((out / MANIFEST).read_bytes())["files"]
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, KeyError, TypeError, RuntimeError):
        return set()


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


def write_output(out: Path, files: Mapping[str, bytes], spare: Callable[[str], bool]) -> Written:
    """Bring `out` into line with `files`. Earlier files for which `spare` is true stay.

    Everything is staged before anything is replaced, so a full disk leaves the old site whole. The
    manifest lists old and new together until the old are gone, so a killed build orphans nothing.
    """
    _check_names(out, files)
    staging = out / STAGING
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        earlier = built_files(out)
        changed = [name for name, data in files.items() if not _holds(out / name, data)]
        for number, name in enumerate(changed):
            (staging / str(number)).write_bytes(files[name])
        theirs = [out / name for name in changed if name not in earlier and (out / name).is_file()]
        problems = tuple(map(_set_aside, theirs))
        _record(out, earlier | set(files))
        for number, name in enumerate(changed):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / str(number)).replace(out / name)
        stale = sorted(name for name in earlier - set(files) if not spare(name))
        for name in stale:
            (out / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # The folder stays if anything is left in it.
                (out / name).parent.rmdir()
        _record(out, (earlier | set(files)) - set(stale))
    except OSError as error:
        raise Stopped(unwritable(error, out)) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return Written(tuple(changed), tuple(stale), problems)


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


def replace_file(path: Path, data: bytes) -> None:
    """All at once, so that the file is never half written. Raises OSError."""
    staged = path.with_name(f".{path.name}.new")
    staged.unlink(missing_ok=True)  # A link left under this name must not be followed.
    staged.write_bytes(data)
    staged.replace(path)


def unwritable(error: OSError, place: Path) -> Problem:
    file = str(error.filename2 or error.filename or place)
    hint = "close any program that has it open, and check that the folder can be written to"
    return Problem(
        file, None, "error", f"cannot write here: {error.strerror}", hint, code="cannot-write"
    )


def _set_aside(path: Path) -> Problem:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    message = f"rollpress did not write the file that was here, and has kept it as {kept.name}"
    return Problem(str(path), None, "note", message, code="file-kept")


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _record(out: Path, names: Iterable[str]) -> None:
    data = json.dumps({"files": sorted(names)}, indent=1).encode()
    if not _holds(out / MANIFEST, data):
        staged = out / STAGING / MANIFEST
        staged.write_bytes(data)
        staged.replace(out / MANIFEST)
