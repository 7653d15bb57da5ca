"""Word files through the commands: alone, as pages and as tables."""

import io
import json
import random
import shutil
import subprocess
import zipfile

import pdfplumber
import pytest
from PIL import Image
from word_files import bookmark, docx, drawing, field, numbers, p, style, table

import rollpress as api

FINDS = ["d4", "Find"], ["1-3", "Mud"], ["4", "Gold"]
RULEBOOK = """# Fen

## Omens (d4)

1. A *still* heron
2. A red moon
3. Bells
4. 2d6 frogs

## Steps

1. Choose a boat.
2. Roll for the tide.

## Meetings

Roll 2d6 at dusk.

| 2d6 | Who | Mood |
|---|---|---|
| 2-6 | **Eels**, and [[fen-omens]] | Sour |
| 7-12 | 1d6 x 10 geese | Loud |

| Boat | Cost |
|---|---|
| Punt | 20 gp |
"""


def test_a_word_file_is_a_book(project, rollpress, picture):
    body = [
        *(p("Salt Road", style="Title"), p("A crawl", style="Subtitle")),
        p("See ", field("REF _Ref7 \\h", "Finds"), ", {{ odds(“d4 > 1”) }} of it <b>mud</b>."),
        *(p(drawing("map.png", "The fen")), p(bookmark("_Ref7"), "Finds", style="Heading1")),
        table(*FINDS),
    ]
    data = docx(*body, files={"map.png": picture(90, 60)}, styles=style("Subtitle"))
    root = project({"book.docx": data})
    result = rollpress("build", root / "book.docx", "--out", root / "out", "--only", "html")
    assert (result.exit_code, result.stderr) == (0, "")
    site = "".join(path.read_text("utf-8") for path in (root / "out").rglob("*.html"))
    for words in (
        "Salt Road",
        "A crawl",
        '#finds"',
        "75% of it &lt;b&gt;",
        'alt="The fen"',
        "entry-2",
    ):
        assert words in site


def test_in_pages_and_in_tables(project, rollpress):
    root = project(
        {
            "zine.yaml": "styles: {Whisper: read-aloud}",
            "pages/fen.docx": docx(p("Psst.", style="Whisper"), styles=style("Whisper")),
            "pages/~$fen.docx": b"Word keeps this while the file is open",
            "tables/finds.docx": docx(table(*FINDS)),
            "tables/fish.docx": docx(p("Fish", style="Heading1"), p("Eel"), p(), p("Pike")),
        }
    )
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    assert "read-aloud" in (root / "site/pages/fen.html").read_text("utf-8")
    for name, chances in (("finds", ["3/4", "1/4"]), ("fish", ["1/2", "1/2"])):
        read = json.loads(rollpress("read", root / f"tables/{name}.docx", "--json").stdout)
        assert [entry["chance"] for entry in read["tables"][0]["entries"]] == chances


def test_a_large_picture_in_a_cell_or_a_record(project, rollpress):
    Image.frombytes("L", (300, 300), random.Random(1).randbytes(90_000)).save(
        art := io.BytesIO(), "PNG"
    )
    files, shown = {"eel.png": art.getvalue()}, p(drawing("eel.png", "An eel"))
    root = project(
        {
            "pages/fen.docx": docx(table(*FINDS[:2], ["4", shown]), files=files),
            "pages/pike.docx": docx(p("Beware: ![[Pike]]")),
            "records/fish.docx": docx(table(["Name", "Picture"], ["Pike", shown]), files=files),
        }
    )
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    assert 'alt="An eel"' in (root / "site/pages/fen.html").read_text("utf-8")
    assert "<img" in (root / "site/pages/pike.html").read_text("utf-8")


@pytest.mark.parametrize("folder", ["pages", "tables"])
def test_a_problem_names_its_heading_and_words(project, rollpress, folder):
    data = docx(p("Loot", style="Heading2"), table(*FINDS, ["4", "A bent spoon"]))
    said = rollpress("check", project({f"{folder}/fen.docx": data})).stderr
    assert said.count('(under "Loot", at "4 A bent spoon")') == 1


def swollen(name, size):
    with zipfile.ZipFile(out := io.BytesIO(docx(p("Eel"))), "a") as archive:
        archive.writestr(name, "")
        archive.getinfo(name).file_size = size
    return out.getvalue()


OLD = b"\xd0\xcf\x11\xe0" + bytes(500)
REFUSED = {
    "old.doc": (OLD, "old format"),
    "locked.docx": (OLD + "EncryptedPackage".encode("utf-16-le"), "password"),
    "cut.docx": (docx(p("Eel"))[:-200], "damaged"),
    "unclosed.docx": (docx("<w:p>"), "damaged"),
    "deep.docx": (docx("<w:customXml>" * 5000 + "</w:customXml>" * 5000), "damaged"),
    "text.docx": (b"Eels", "not a Word document"),
    "endless.docx": (docx("<w:p/>" * 300_001), "300,000 paragraphs"),
    "writer.odt": (b"PK", "save a manuscript as .docx"),
    "swollen.docx": (swollen("word/media/a.png", 500_000_000), "400 MB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_gets_its_cause(project, rollpress, name):
    data, cause = REFUSED[name]
    result = rollpress("check", project({name: data}) / name)
    assert result.exit_code == 1 and cause in result.stderr


def test_a_numbered_list_under_a_die_is_rolled(read):
    items = (p(text, numbered=(1, 0)) for text in ("Eel", "Oar", "Net", "Hat"))
    data = docx(
        p("Finds (d4)", style="Heading2"), *items, numbering=numbers(1, ("decimal", "%1)", 1))
    )
    (found,), _ = read("t.docx", data)
    assert (found.roll, found.entries[3].cells) == ("d4", ("Hat",))


@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
@pytest.mark.parametrize("saved_again", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_a_rulebook_gives_the_same_tables_as_in_markdown(read, tmp_path, saved_again):
    def gist(tables):
        return [(t.id, t.roll, t.intro, [(e.cells, e.chance) for e in t.entries]) for t in tables]

    expected = gist(read("fen.md", RULEBOOK)[0])
    subprocess.run(["pandoc", "fen.md", "-o", "fen.docx"], cwd=tmp_path, check=True)
    if saved_again:
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--convert-to", "docx", "--outdir", "again", "fen.docx"]
        subprocess.run(command, cwd=tmp_path, check=True)
    data = (tmp_path / ("again" if saved_again else "") / "fen.docx").read_bytes()
    assert gist(read("fen.docx", data)[0]) == expected
    assert [roll for _, roll, _, _ in expected if roll] == ["d4", "2d6"]


def test_other_programs_files(shared, rollpress):
    for path in (shared / "word").rglob("*.docx"):
        result = rollpress("check", path)
        assert result.exit_code == 0, (path.name, result.stderr)


def test_a_book_with_words_index_gets_ours(project, rollpress):
    marked = p("Eels", field('XE "fish:eel"'), " bite.")
    data = docx(marked, p("Index", style="Heading1"), p(field("INDEX \\c 2", "fish, 99")))
    root = project({"book.docx": data})
    result = rollpress("build", root / "book.docx", "--out", root / "out", "--only", "html")
    assert (result.exit_code, result.stderr) == (0, "")
    pages = [path.read_text("utf-8") for path in (root / "out").rglob("*.html")]
    assert not any("fish, 99" in page or 'id="index">Index<' in page for page in pages)
    assert any("<li>fish<" in page for page in pages)


def test_a_word_file_gives_way_to_a_copy_made_from_it(project, rollpress):
    files = {"pages/fen.md": "Mud.", "tables/fish.txt": "Eel\nPike", "pages/old.doc": OLD}
    files |= dict.fromkeys(
        ["pages/fen.docx", "tables/fish.docx", "pages/sea.docx"], docx(p("Salt"))
    )
    result = rollpress("check", project(files | {"pages/sea.png": b""}), "--json")
    left_out = {each["file"] for each in json.loads(result.stdout)["problems"]}
    assert result.exit_code == 0
    assert left_out == {"pages/fen.docx", "tables/fish.docx", "pages/old.doc"}


@pytest.mark.thorough
def test_a_long_label_of_a_list_stays_on_the_page(project):
    lists = numbers(1, ("ordinalText", "%1 night of the flood:", 1))
    items = (p(word, numbered=(1, 0)) for word in ("Fog", "Rain"))
    root = project({"pages/p.docx": docx(p("Weather"), *items, numbering=lists)})
    assert api.build(root).ok
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        left = {word["text"]: word["x0"] for page in pdf.pages for word in page.extract_words()}
    assert min(left["First"], left["Second"]) >= left["Weather"]
