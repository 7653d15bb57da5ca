"""Installs dist/rollpress-setup.exe under Wine, for a user called José, and uses it.

Run it with the Python of a checkout at the installer's commit: each starter is built there too, and
the two must give the same pages. `WORK` is as for `build`. Wine is not Windows.

Name some starters to try only those.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pypdfium2

from rollpress.publish.init import STARTERS

HERE = Path(__file__).resolve().parent
DIST = HERE.parents[1] / "dist"
WORK = Path(os.environ.get("WORK", DIST / "windows")).resolve() / "trial"
USER = "José"
HOME = WORK / "wine/drive_c/users" / USER
PROGRAM = HOME / "AppData/Local/Programs/rollpress"
ENTRY = HOME / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/rollpress.lnk"
BOOKS = HOME / "Mes livres d'été"
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "HOME": str(WORK),
    "USER": USER,
    "LANG": "C.UTF-8",
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    # numpy needs more of the C library than Wine's own has.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
}
failures: list[str] = []


def expect(holds: object, claim: str) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        failures.append(claim)


def wine(*command: object, folder: Path = WORK) -> str:
    """Returns what the command printed, and shows it if it failed. Its streams must be pipes."""
    done = subprocess.run(
        ["wine", *map(str, command)],
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=ENVIRONMENT,
        timeout=1800,
    )
    said = done.stdout.decode("cp1252", "replace")
    if done.returncode:
        expect(False, f"{' '.join(map(str, command))} ends well; it said:\n{said}")
    return said


def rollpress(*arguments: str) -> str:
    return wine(PROGRAM / "python/python.exe", "-m", "rollpress", *arguments, folder=BOOKS)


def wait_for_wine() -> None:
    subprocess.run(["wineserver", "--wait"], env=ENVIRONMENT, check=True, timeout=600)


def install() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    wine("wineboot", "--init")
    wine("winecfg", "-v", "win10")
    library = WORK / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-o", library, HERE / "wine_random.c"]
    subprocess.run([*compiler, "-ladvapi32"], check=True)
    wine(DIST / "rollpress-setup.exe", "/S")
    expect(ENTRY.is_file(), "it installs, with an entry in the Start menu")
    expect(any(PROGRAM.glob("licences/pango/pango1.0-*")), "it carries the licences")
    (PROGRAM / "python/DLLs/_wmi.pyd").unlink()  # Under Wine, platform.system() crashes with it.
    BOOKS.mkdir()


def texts(project: Path) -> dict[str, list[str]]:
    """The text of each page of each PDF."""
    found = {}
    for path in sorted(project.glob("site*/**/*.pdf")):
        with pypdfium2.PdfDocument(path) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
        found[path.relative_to(project).as_posix()] = pages
    return found


def build_starter(name: str) -> None:
    rollpress("init", name, "--starter", name)
    compare(name, ["--edition", "print", "--edition", "accessible"] if name == "rulebook" else [])


def build_from_word() -> None:
    """No starter has a Word file, a bitmap or an index, and each needs libraries of its own."""
    sys.path.append(str(HERE.parents[1] / "tests"))
    from word_files import docx, p

    (pages := BOOKS / "word/pages").mkdir(parents=True)
    (pages / "Écluse.docx").write_bytes(docx(p("An écluse keeps an eel from a zander.")))
    (pages / "more.md").write_text("# More\n\n![A die](icon.png){width=30%}\n")
    shutil.copyfile(HERE.parent / "icon.png", pages / "icon.png")
    (BOOKS / "word/zine.yaml").write_text("index: [zander, écluse, eel]\n", "utf-8")
    compare("word", [])


def compare(name: str, flags: list[str]) -> None:
    on_linux = shutil.copytree(BOOKS / name, WORK / "linux" / name)
    said = rollpress("build", name, "--strict", *flags)
    command = [sys.executable, "-m", "rollpress", "build", on_linux, *flags]
    subprocess.run(command, check=True, capture_output=True)
    here, there = texts(BOOKS / name), texts(on_linux)
    size = f"{len(there)} PDFs, {sum(map(len, there.values()))} pages"
    expect(here == there and there, f"{name}: the same text on each page as on Linux ({size})")
    pages = [path.relative_to(on_linux) for path in on_linux.glob("site/**/*.html")]
    same = all((BOOKS / name / p).read_bytes() == (on_linux / p).read_bytes() for p in pages)
    expect(same and pages, f"{name}: the same bytes in each of {len(pages)} web pages")
    expect("Fontconfig" not in said and "Warning" not in said, f"{name}: no library complains")


def build_while_viewing() -> None:
    (BOOKS / "tables/pages/more.md").write_text("# More\n\n![A die](ICON.PNG){width=10%}\n")
    shutil.copyfile(HERE.parent / "icon.png", BOOKS / "tables/pages/icon.png")
    script = "import rollpress; held = open('tables/site/zine.pdf'); rollpress.build('tables')"
    wine(PROGRAM / "python/python.exe", "-c", script, folder=BOOKS)
    site = BOOKS / "tables/site"
    made = (site / "zine.new.pdf").is_file() and (site / "pages/more.html").is_file()
    expect(made, "with zine.pdf held open, the site and zine.new.pdf are written")
    # `start` gives it no streams, as the Start menu does. So much text needs a worker too.
    lines = (f"Entry number {n} of a table that is worth a worker\n" for n in range(300))
    (BOOKS / "tables/tables/long.txt").write_text("".join(lines))
    pythonw = PureWindowsPath("C:/", PROGRAM.relative_to(HOME.parents[1]), "python/pythonw.exe")
    wine("start", "/wait", pythonw, "-m", "rollpress", "build", "tables", folder=BOOKS)
    built = "Entry number 299" in " ".join(texts(BOOKS / "tables")["site/zine.pdf"])
    expect(built and not (site / "zine.new.pdf").exists(), "it builds with no console")


def export() -> None:
    (BOOKS / "tables/tables/con!.txt").write_text("Hale\nFrail\n")
    rollpress("export", "foundry", "--project", "tables", "--out", "exported")
    expect((BOOKS / "exported/con_.json").is_file(), "it exports, and a table called con too")
    (BOOKS / "tables/tables/con!.txt").unlink()


def use_studio() -> None:
    """It is started as the Start menu starts it, but for the browser."""
    command = ["wine", PROGRAM / "python/pythonw.exe", "-m", "rollpress", "studio", "--no-open"]
    pipe = subprocess.PIPE
    studio = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, cwd=HOME, env=ENVIRONMENT
    )
    assert studio.stdout
    origin, key = re.findall(r"(http://\S+)/\?key=(\S+)", studio.stdout.readline().decode())[0]
    state: dict = {"version": "", "project": None}

    def call(name: str, given: object = None, **query: object) -> bytes:
        query |= {"key": key} | ({} if given is None else {"project": project("path")})
        body = None if given is None else json.dumps(given).encode()
        request = Request(f"{origin}/api/{name}?{urlencode(query)}", body, {"Origin": origin})
        return build_opener(ProxyHandler({})).open(request, timeout=300).read()

    def project(fact: str) -> Any:
        return (state["project"] or {}).get(fact) or ""

    def wait_until(holds: Callable[[], object]) -> bool:
        deadline = time.monotonic() + 600
        while not holds() and time.monotonic() < deadline:
            state.update(json.loads(call("state", after=state["version"]))["value"])
        return bool(holds())

    call("begin", {"starter": "tables"})
    shown = wait_until(lambda: project("plan")) and call("page.png", page=0).startswith(b"\x89PNG")
    expect(shown, "the studio begins a book, and shows its pages")
    (page,) = (HOME / "Documents").glob("rollpress books/*/pages/welcome.md")
    before = project("plan")
    page.write_text(page.read_text("utf-8") + "\nSaved from another program.\n", "utf-8")
    expect(wait_until(lambda: project("plan") not in ("", before)), "it follows a save")
    call("make", {"kind": "pdf", "name": "zine.pdf"})
    wait_until(lambda: project("task") and not project("task")["running"])
    made = " ".join(texts(page.parents[1]).get("site/zine.pdf", []))
    expect("Saved from another program." in made, "its button makes the PDF")
    call("quit", {})
    expect(studio.wait(120) == 0, "Quit ends it")


def uninstall() -> None:
    (PROGRAM / "notes.txt").write_text("Mine")
    books = sorted(BOOKS.rglob("*"))
    wine(PROGRAM / "uninstall.exe", "/S")
    wait_for_wine()
    left = [path.name for path in PROGRAM.iterdir()]
    expect(left == ["notes.txt"] and not ENTRY.exists(), "it uninstalls all that it installed")
    expect(sorted(BOOKS.rglob("*")) == books, "the projects are left alone")


def main() -> None:
    subprocess.run([HERE / "require", "wine", "wine64", "gcc-mingw-w64-x86-64-win32"], check=True)
    try:
        install()
        for name in sorted(
            {"tables", *(sys.argv[1:] or (each.name for each in STARTERS.iterdir()))}
        ):
            build_starter(name)
        build_from_word()
        build_while_viewing()
        export()
        use_studio()
        uninstall()
    finally:
        subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT, check=False)
    sys.exit(f"{len(failures)} failed" if failures else 0)


if __name__ == "__main__":
    main()
