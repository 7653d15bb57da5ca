"""WeasyPrint needs Pango, a system library that pip cannot install."""

import contextlib
import ctypes
import io
import os
import platform
import sys
import tempfile
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rollpress.model.problem import Problem

DEBIAN = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
LINUX = {
    "debian": DEBIAN,
    "ubuntu": DEBIAN,
    "fedora": "sudo dnf install pango",
    "rhel": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "suse": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
    "alpine": "apk add so:libpango-1.0.so.0 so:libpangoft2-1.0.so.0 so:libharfbuzz-subset.so.0",
}
MACOS = (
    "install it with: brew install weasyprint"
    " (if it is installed, set DYLD_FALLBACK_LIBRARY_PATH to Homebrew's lib folder)"
)
WINDOWS = (
    "install MSYS2 (msys2.org), then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango"
    " (if it is installed, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\\bin folder)"
)
WITHOUT_ROOT = "or use an installer that brings it, as docs/install.md says"
HOMEBREW = ("/opt/homebrew/lib", "/usr/local/lib")


@cache
def loading_fault() -> str:
    """What the system said when it could not load Pango; nothing if it could."""
    show_the_way()
    with contextlib.suppress(OSError):  # A temporary folder that cannot be used is reported later.
        use_ascii_temporary_folder()
    try:
        # WeasyPrint prints its own advice before it raises; ours is the one message.
        with (
            contextlib.redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            _without_programs(),
        ):
            import weasyprint  # noqa: F401
    except OSError as error:
        return " ".join(str(error).partition("Additionally")[0].split()).rstrip(".") or "no reason"
    return ""


@contextlib.contextmanager
def _without_programs() -> Iterator[None]:
    """WeasyPrint tries Windows's names first, and Linux runs any compiler on the PATH to look for
    each: a third of the time that loading takes. Only conda needs a program for that."""
    path = os.environ.get("PATH")
    if sys.platform != "linux" or _is_conda() or path is None:
        yield
        return
    os.environ["PATH"] = os.devnull
    try:
        yield
    finally:
        os.environ["PATH"] = path


def _is_conda() -> bool:
    return (Path(sys.base_prefix) / "conda-meta").is_dir()


def show_the_way() -> None:
    """Unless told, macOS and Windows look neither in a conda environment nor in Homebrew's."""
    home = Path(sys.base_prefix)
    if platform.system() == "Darwin":
        folders = [*[str(home / "lib")] * _is_conda(), *HOMEBREW, "/usr/lib"]
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", ":".join(folders))
    elif platform.system() == "Windows" and any(home.glob("Library/bin/*pango*.dll")):
        folder = str(home / "Library" / "bin")
        os.environ.setdefault("WEASYPRINT_DLL_DIRECTORIES", folder)
        # cffi finds a DLL that is named as conda names them, gobject-2.0-0, only on the PATH.
        os.environ["PATH"] = ";".join(filter(None, (folder, os.environ.get("PATH"))))


def use_ascii_temporary_folder() -> None:
    """On Windows, move away from a temporary folder whose path holds a name such as José.

    WeasyPrint copies fonts there, and gives Fontconfig their paths both in UTF-8 and in the
    system's code page. The two agree only for ASCII.
    """
    if sys.platform != "win32":
        return
    if (usual := tempfile.gettempdir()).isascii():
        return
    short = ctypes.create_unicode_buffer(32_768)
    ctypes.windll.kernel32.GetShortPathNameW(usual, short, len(short))
    # A disk may keep no short names. Every user can make a private folder in these.
    for folder in (short.value, os.environ.get("PROGRAMDATA"), os.environ.get("PUBLIC")):
        if folder and folder.isascii():
            with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=folder):
                tempfile.tempdir = folder
                return


def install_advice() -> str:
    return f"{_system_advice()}; {WITHOUT_ROOT}"


def no_subsetter() -> Problem:
    message = "this computer lacks the HarfBuzz subset library, so PDFs are made more slowly"
    return Problem("", None, "note", message, install_advice(), code="missing-library")


def _system_advice() -> str:
    if advice := {"Darwin": MACOS, "Windows": WINDOWS}.get(platform.system()):
        return advice
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        for name in [release["ID"], *release.get("ID_LIKE", "").split()]:
            if name in LINUX:
                return f"install it with: {LINUX[name]}"
    return "install your system's `pango` and `harfbuzz` packages"
