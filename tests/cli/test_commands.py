"""init, check and build, as a user runs them."""

import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest
from checkout import CHECKOUT

from rollpress.pdf import pango


def test_the_starter_builds_without_a_warning(rollpress, tmp_path):
    assert rollpress("init", tmp_path / "new zine").exit_code == 0
    result = rollpress("build", tmp_path / "new zine", "--strict")
    assert result.exit_code == 0, result.stderr
    assert (tmp_path / "new zine/site/zine.pdf").read_bytes().startswith(b"%PDF")


def test_init_overwrites_nothing(rollpress, project):
    root = project({"zine.yaml": "title: Mine"})
    assert rollpress("init", root).exit_code == 1
    assert [path.name for path in root.iterdir()] == ["zine.yaml"]
    assert (root / "zine.yaml").read_text() == "title: Mine"


def test_check_reports_everything_at_once_and_writes_nothing(rollpress, project):
    root = project(
        {
            "zine.yaml": "titel: Oops",
            "tables/gap.md": "| d6 | What |\n|---|---|\n| 1-2 | a |\n| 5-6 | b |\n",
            "tables/pin.yaml": "dice: d4\nentries: [a, b, c, d, e, f]",
        }
    )
    result = rollpress("check", root)
    assert result.exit_code == 1
    for words in ("zine.yaml:1", "did you mean `title`", "tables/gap.md:", "tables/pin.yaml:1"):
        assert words in result.stderr
    assert not (root / "site").exists()


def test_an_unknown_id_in_the_contents_suggests_the_nearest(rollpress, project):
    root = project({"zine.yaml": "chapters:\n- contents:\n  - beests", "tables/beasts.txt": "a\nb"})
    result = rollpress("check", root)
    assert result.exit_code == 1
    assert "zine.yaml:3" in result.stderr
    assert "did you mean `beasts`" in result.stderr


def test_a_build_deletes_only_what_it_wrote(rollpress, project):
    root = project({"tables/a.txt": "x\ny", "tables/b.txt": "x\ny", "site/CNAME": "zine.example"})
    rollpress("build", root)
    (root / "tables/b.txt").unlink()
    assert rollpress("build", root, "--only", "html").exit_code == 0
    assert [path.name for path in (root / "site/tables").iterdir()] == ["a.html"]
    assert (root / "site/CNAME").exists()
    assert not (root / "site/zine.pdf").exists(), "it still held the deleted table"


@pytest.mark.parametrize("out", [".", "..", "tables", "pages/site"])
def test_the_output_must_keep_clear_of_the_sources(rollpress, project, out):
    root = project({"tables/a.txt": "x\ny"})
    result = rollpress("build", root, "--out", root / out)
    assert result.exit_code == 1
    assert "overlaps the sources" in result.stderr


def test_without_pango_the_site_is_still_built(project):
    root = project({"tables/a.txt": "x\ny"})
    script = """
import cffi
def refuse(self, name, flags=0):
    raise OSError(f"cannot load library {name}")
cffi.FFI.dlopen = refuse
from rollpress.cli.app import main
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, "build", root], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0
    assert len(result.stderr.splitlines()) == 2
    assert pango.install_advice() in result.stderr
    assert "cannot load library libgobject" in result.stderr
    assert "WeasyPrint" not in result.stdout
    assert "zine.pdf" not in (root / "site/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("system", "release", "command"),
    [
        ("Darwin", {}, "brew install weasyprint"),
        ("Windows", {}, "pacman -S mingw-w64-ucrt-x86_64-pango"),
        ("Linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install libpango"),
        ("Linux", {"ID": "fedora"}, "dnf install pango"),
    ],
)
def test_the_install_command_suits_the_system(monkeypatch, system, release, command):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: release)
    assert command in pango.install_advice()


def test_real_files_build_unedited(rollpress, project, shared):
    names = ["cairn/npc-tables.md", "swordandsource/town-buildings-from-twitter.json"]
    root = project({f"tables/{Path(n).name}": (shared / "tables" / n).read_bytes() for n in names})
    assert rollpress("build", root).exit_code == 0
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    for word in ("Alaric", "Seraphine", "Xenophobic", "abattoir", "wizard"):
        assert word in text


def test_build_py_refuses_to_stand_in_for_the_build_package():
    result = subprocess.run(
        [sys.executable, "-m", "build"], cwd=CHECKOUT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 1
    assert "pip wheel" in result.stderr
