"""What the computer lacks is said once, and is blamed on no file of the author's."""

import os
import re
import subprocess
import sys

import pytest

from rollpress.pdf import pango

pytestmark = pytest.mark.thorough

NO_SUBSETTER = """
import cffi
load = cffi.FFI.dlopen
def refuse(self, name, flags=0):
    if "subset" in str(name):
        raise OSError(f"cannot load library {name}")
    return load(self, name, flags)
cffi.FFI.dlopen = refuse
"""
# No file may grow past this, as on a disk with so little left.
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
LONG = "\n".join(f"Entry number {n} of a table that is worth a worker" for n in range(300))


def build(root, first=""):
    script = f"{first}\nfrom rollpress.cli.app import main\nmain()"
    command = [sys.executable, "-c", script, "build", root, "--strict", "--only", "pdf"]
    # Short of room, Python itself would leave half a .pyc file behind.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    # On a busy machine, even a short build shows its progress.
    result.stderr = re.sub(r"(?m)^Laying out parts: .*\n", "", result.stderr)
    return result


def test_a_missing_subsetter_is_one_note_until_it_is_installed(project):
    sheet = "kind: sheet\nlayout: [{field: Name}]"
    root = project({"tables/a.txt": "x\ny", "rules/hero.yaml": sheet})
    without = build(root, NO_SUBSETTER)
    assert without.returncode == 0
    assert without.stderr.splitlines() == str(pango.no_subsetter()).splitlines()
    assert build(root).stderr == ""


@pytest.mark.parametrize(("table", "room"), [("x\ny", 1000), (LONG, 1000), (LONG, 0)], ids=range(3))
def test_a_full_temporary_folder_is_an_error_with_a_remedy(project, table, room):
    root = project({"tables/a.txt": table})
    result = build(root, NO_ROOM.format(room))
    assert result.returncode == 1
    assert "zine.pdf: error: not built, because the temporary folder" in result.stderr
    assert "TMPDIR" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (root / "site").exists()


@pytest.mark.parametrize(
    ("system", "variable", "folder"),
    [
        ("Darwin", "DYLD_FALLBACK_LIBRARY_PATH", "lib"),
        ("Windows", "WEASYPRINT_DLL_DIRECTORIES", "Library/bin"),
        ("Windows", "PATH", "Library/bin"),
    ],
)
def test_a_conda_environment_is_searched(monkeypatch, project, system, variable, folder):
    home = project({"conda-meta/history": "", "Library/bin/pango-1.0-0.dll": ""})
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("sys.base_prefix", str(home))
    monkeypatch.setattr("os.environ", {})
    pango.show_the_way()
    assert os.environ[variable].startswith(str(home / folder))


def test_a_build_needs_no_console(project):
    root = project({"tables/a.txt": LONG, "zine.yaml": "appendix: false"})
    script = 'exec "$0" -m rollpress build "$1" <&- >&- 2>&-'
    assert subprocess.run(["sh", "-c", script, sys.executable, root], check=False).returncode == 0
    assert (root / "site/zine.pdf").is_file()


@pytest.mark.parametrize("format", ["obsidian", "foundry", "roll20", "csv"])
def test_an_export_has_no_name_that_windows_reserves(project, rollpress, format):
    tables = {"con": "Hale\nFrail", "cone": "Roll on [[con]]\nIce", "com1": "Hum\nBuzz"}
    root = project({f"tables/{name}.txt": text for name, text in tables.items()})
    assert rollpress("export", format, "--project", root, "--out", root / "out").exit_code == 0
    assert {path.stem for path in (root / "out").iterdir()} == {"con_", "cone", "com1_"}
    if format == "obsidian":
        assert "[[con_^con]]" in (root / "out/cone.md").read_text("utf-8")
