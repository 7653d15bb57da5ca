"""packaging/install.sh and build.py, with a stand-in for micromamba that only records its call."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from checkout import CHECKOUT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the script is for macOS and Linux")

MICROMAMBA = """#!/bin/sh
mkdir -p "$5/bin" "$5/conda-meta"
echo "$@" > "$5/conda-meta/history"
printf '#!/bin/sh\\necho python "$@"\\n' > "$5/bin/python"
chmod +x "$5/bin/python"
"""
TOOLS = "sh cat chmod cp curl dirname grep mkdir mktemp rm sed touch"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home folder with an awkward name, on a machine that has no conda tool."""
    home, tools, releases = tmp_path / "José O'Neil", tmp_path / "bin", tmp_path / "releases"
    for folder in (home / "Desktop", tools, releases):
        folder.mkdir(parents=True)
    for name in TOOLS.split():
        (tools / name).symlink_to(shutil.which(name) or pytest.skip(f"{name} is missing"))
    for platform in ("linux-64", "osx-arm64"):
        (releases / f"micromamba-{platform}").write_text(MICROMAMBA)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("MICROMAMBA_RELEASES", releases.as_uri())
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    pretend(home, "Linux", "x86_64")
    return home


def pretend(home, system, processor):
    uname = home.parent / "bin/uname"
    uname.write_text(f'#!/bin/sh\n[ "$1" = -s ] && echo {system} || echo {system} {processor}\n')
    uname.chmod(0o755)


def install(*arguments):
    subprocess.run(["sh", CHECKOUT / "packaging/install.sh", *arguments], check=True)


def files_in(home):
    return [path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("system", "launcher"),
    [
        (("Linux", "x86_64"), ".local/share/rollpress/program/studio"),
        (("Darwin", "arm64"), "Applications/rollpress.app/Contents/MacOS/rollpress"),
    ],
)
def test_it_leaves_a_launcher_and_removes_all_of_itself(home, system, launcher):
    pretend(home, *system)
    (home / "Desktop/book.md").write_text("Mine")
    install()
    install()
    assert subprocess.check_output([home / launcher]) == b"python -I -m rollpress studio\n"
    said = subprocess.check_output([home / ".local/bin/rollpress", "build", "a b"])
    assert said == b"python -I -m rollpress build a b\n"
    if system[0] == "Linux":
        assert f'Exec="{home / launcher}"' in (home / "Desktop/rollpress.desktop").read_text()
    install("--remove")
    assert files_in(home) == ["Desktop/book.md"]


def test_a_command_of_the_users_own_is_kept(home):
    (own := home / ".local/bin/rollpress").parent.mkdir(parents=True)
    own.write_text("Mine")
    install()
    install("--remove")
    assert own.read_text() == "Mine"


@pytest.mark.parametrize("online", [True, False])
def test_build_py_borrows_pango_where_it_can(home, online):
    base_python = runpy.run_path(str(CHECKOUT / "build.py"))["base_python"]
    base_python.__globals__.update(has_pango=lambda: False, BORROWED=home / "pango")
    if not online:
        shutil.rmtree(home.parent / "releases")
    assert (base_python() == Path(home, "pango/bin/python")) == online
    if online:
        assert "pango" in (home / "pango/conda-meta/history").read_text().split()
