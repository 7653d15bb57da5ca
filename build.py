"""Set up a virtual environment, then build the sample zine or run the tests.

python3 build.py          build the sample zine into site/
python3 build.py test     run the tests; further arguments go to pytest
"""

import ctypes.util
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
# Python and Pango from conda-forge, for a machine that has no Pango or too old a Python.
BORROWED = ROOT / ".pango"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(*command: object) -> int:
    return subprocess.call([str(word) for word in command], cwd=ROOT)


def has_pango() -> bool:
    homebrew = (
        Path(prefix, "lib/libpangoft2-1.0.dylib") for prefix in ("/opt/homebrew", "/usr/local")
    )
    in_conda = Path(sys.base_prefix).glob("lib/libpangoft2-1.0.*")
    return any(map(Path.exists, [*homebrew, *in_conda])) or bool(
        ctypes.util.find_library("pangoft2-1.0")
    )


def base_python() -> Path:
    """Returns the Python for .venv: this one if it can make PDFs, or else conda-forge's."""
    is_recent = sys.version_info >= OLDEST_PYTHON
    if os.name != "nt" and not (is_recent and has_pango()):
        if not run("sh", ROOT / "packaging/install.sh", "--pango", BORROWED):
            return BORROWED / "bin/python"
        print("Going on without Pango. Delete .venv to try again.", file=sys.stderr)
    if not is_recent:
        sys.exit("rollpress needs Python 3.11 or newer: https://www.python.org/downloads/")
    return Path(sys.executable)


def set_up(target: str) -> None:
    """Install `target` into .venv, unless that was done for this pyproject.toml in this folder."""
    wanted = target.encode() + bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up .venv (this takes a minute, once)...", file=sys.stderr)
    if not (VENV / "created").exists() or not PYTHON.exists():
        if run(base_python(), "-m", "venv", VENV):
            sys.exit("Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv")
        (VENV / "created").touch()
    if run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target):
        sys.exit("Could not install the dependencies; pip gives the reason above.")
    stamp.touch()


def main(arguments: "list[str]") -> int:
    if __spec__ is not None:
        sys.exit("This build.py hides the `build` package. To make a wheel: pip wheel --no-deps .")
    if arguments[:1] == ["test"]:
        set_up(".[test]")
        return run(PYTHON, "-m", "pytest", *(arguments[1:] or ["-n", "auto"]))
    set_up(".")
    return run(PYTHON, "-m", "rollpress", "build", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
