"""Fillable sheets, filled in and then looked at in three viewers."""

import shutil
import subprocess
from textwrap import dedent

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from pypdfium2 import raw

import rollpress as api

pytestmark = pytest.mark.thorough

SHEET = """
kind: sheet
title: Diver
per_page: %d
layout:
  - {field: Name, roll: Łucja Øye}
  - {stat: Brawn, max: true, roll: 3d6}
  - {track: St. Elmo, boxes: 5, roll: 1}
  - turn over
  - {clock: Air, segments: 4}
  - {notes: Debts, roll: "[[debts]]"}
pregens: 2
"""
DEBTS = {"tables/debts.txt": "A boat\nA bell\n"}


def look(viewer, path, folder):
    """The first page, at two pixels to the point."""
    if viewer == "pdfium":
        document = pypdfium2.PdfDocument(path)
        document.init_forms()
        return document[0].render(2).to_pil().convert("L")
    if not shutil.which(viewer):
        pytest.skip(f"there is no `{viewer}` on PATH")
    out = folder / "seen.png"
    options = {
        "pdftoppm": ["-r", "144", "-singlefile", "-png", path, out.with_suffix("")],
        "gs": ["-q", "-r144", "-dLastPage=1", "-sDEVICE=pnggray", "-o", out, path],
    }
    subprocess.run([viewer, *options[viewer]], check=True)
    return Image.open(out).convert("L")


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    root = tmp_path_factory.mktemp("zine")
    for name, text in {"rules/diver.yaml": SHEET % 1, **DEBTS}.items():
        (root / name).parent.mkdir()
        (root / name).write_text(text, "utf-8")
    outcome = api.build(root, only="pdf")
    assert outcome.problems == ()
    assert (outcome.pages["sheets/diver.pdf"], outcome.pages["sheets/diver-pregens.pdf"]) == (2, 4)
    return root / "site/sheets"


def fields(pdf):
    return {str(field.T): field for field in pdf.Root.AcroForm.Fields}


def test_fields_have_a_players_names_and_pregens_can_be_edited(sheets):
    with pikepdf.open(sheets / "diver.pdf") as pdf:
        assert {"Name", "Brawn", "Brawn max", "St· Elmo 5", "Air 4", "Debts"} <= set(fields(pdf))
    with pikepdf.open(sheets / "diver-pregens.pdf") as pdf:
        found = fields(pdf)
        assert len(found) == len(pdf.Root.AcroForm.Fields)
        assert found["Name"].V == found["Name #2"].V == "Łucja Øye"
        assert found["Brawn"].V == found["Brawn max"].V != ""
        assert not any(field.get("/Ff", 0) & 1 for field in found.values())


def test_the_steps_give_page_numbers(sheets, texts):
    pages = [" ".join(page.split()) for page in texts(sheets.parent / "zine.pdf")]
    table = next(n for n, page in enumerate(pages, 1) if "A bell" in page)
    assert "4. Debts: Roll on Debts." in pages[table - 1]
    sheet = next(n for n, page in enumerate(pages, 1) if "ST. ELMO" in page)
    assert any(f"the sheet Diver (p. {sheet})" in page for page in pages)
    # Both of its sides have its own running head, and not that of the steps.
    assert not any("MAKING" in page for page in pages[sheet - 1 : sheet + 1])


@pytest.mark.parametrize("viewer", ["pdftoppm", "pdfium", "gs"])
def test_what_is_filled_in_shows_and_nothing_else_does(sheets, tmp_path, viewer):
    with pikepdf.open(sheets / "diver.pdf") as pdf:
        top = float(pdf.pages[0].mediabox[3])
        boxes = {
            name: [round(2 * float(e)) for e in (x, top - float(y2), x2, top - float(y))]
            for name, field in fields(pdf).items()
            for x, y, x2, y2 in [field.Rect]
            if name.startswith(("Name", "Brawn", "St"))
        }
        # As a viewer saves a tick, and as a script leaves text for the next viewer to draw.
        fields(pdf)["St· Elmo 3"].V = fields(pdf)["St· Elmo 3"].AS = pikepdf.Name.Yes
        fields(pdf)["Name"].V = "Wren"
        del fields(pdf)["Name"].AP
        pdf.save(tmp_path / "filled.pdf")
        del pdf.Root.AcroForm, pdf.pages[0].Annots, pdf.pages[1].Annots
        pdf.save(tmp_path / "bare.pdf")
    bare = look(viewer, tmp_path / "bare.pdf", tmp_path)

    def inked(path):
        change = ImageChops.difference(bare, look(viewer, path, tmp_path)).point(lambda v: v > 99)
        return {name for name, box in boxes.items() if change.crop(box).getbbox()}

    assert inked(sheets / "diver.pdf") == set()
    assert inked(tmp_path / "filled.pdf") == {"Name", "St· Elmo 3"}
    assert inked(sheets / "diver-pregens.pdf") == {"Name", "Brawn", "Brawn max", "St· Elmo 1"}


def type_in_pdfium(path, entries, out):
    """Click on each field as a player would, type its text, and save."""
    with pikepdf.open(path) as pdf:
        places = {name: list(map(float, field.Rect)) for name, field in fields(pdf).items()}
    document = pypdfium2.PdfDocument(path)
    document.init_forms()
    form, page = document.formenv, document[0]
    for name, text in entries.items():
        left, bottom, right, top = places[name]
        for event in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
            event(form, page, 0, (left + right) / 2, (bottom + top) / 2)
        for letter in text:
            raw.FORM_OnChar(form, page, ord(letter), 0)
    raw.FORM_ForceToKillFocus(form)
    document.save(out)
    return {name: places[name] for name in entries}


def test_what_is_typed_on_dark_paper_is_light_in_every_viewer(project, tmp_path):
    sheet = """
    kind: sheet
    layout:
      - {field: Name, hint: "one of {{ 2 * 3 }}"}
      - row: [{stat: Brawn}, {clock: Air, segments: 4}]
      - {checks: Moves, items: ["**Dive.** Roll {{ 1 + 1 }}d6."]}
      - {track: Luck, boxes: 5, first: -2}
      - {notes: Debts}
    """
    # A dark theme's sheets are white, for a home printer; only the author's styles darken them.
    dark = ":root { --paper: #111; --ink: #fff; --stripe: #333 } @page { background: #111 }"
    root = project({"rules/s.yaml": dedent(sheet), "templates/custom.css": dark})
    assert api.build(root, only="pdf").problems == ()
    blank, filled = root / "site/sheets/s.pdf", tmp_path / "filled.pdf"
    words = pypdfium2.PdfDocument(blank)[0].get_textpage().get_text_bounded()
    assert all(each in words for each in ("one of 6", "Roll 2d6", "−2"))
    entries = {"Name": "Wren", "Brawn": "12/18", "Debts": "A bell"}
    places = type_in_pdfium(blank, entries | {"Air 1": "", "Dive": "", "Luck -1": ""}, filled)
    with pikepdf.open(filled) as pdf:
        assert {name: fields(pdf)[name].V for name in entries} == entries
        height = float(pdf.pages[0].mediabox[3])
    for viewer in ("pdfium", "pdftoppm", "gs"):
        before, after = look(viewer, blank, tmp_path), look(viewer, filled, tmp_path)
        for name, (left, bottom, right, top) in places.items():
            box = [round(2 * edge) for edge in (left, height - top, right, height - bottom)]
            assert ImageChops.subtract(after, before).crop(box).getextrema()[1] > 150, name
            # No white ground is painted behind the words.
            assert name not in entries or ImageStat.Stat(after.crop(box)).mean[0] < 100, name


def test_two_to_a_page_and_a_picture_in_a_reminder(project, picture):
    game = "turn: [end done]\nsheet: {journal: {lines: 14}, stats: [A], reminder: '![](a.png)'}"
    files = {"rules/diver.yaml": SHEET % 2, "rules/g.yaml": game, "a.png": picture(900, 2000)}
    root = project(files | DEBTS)
    outcome = api.build(root, only="pdf")
    assert outcome.problems == ()
    assert [outcome.pages[f"sheets/{id}.pdf"] for id in ("g", "diver", "diver-pregens")] == [
        1,
        2,
        2,
    ]
    with pikepdf.open(root / "site/sheets/diver.pdf") as pdf:
        middle = pdf.pages[0].mediabox[3] / 2
        assert fields(pdf)["Name #2"].Rect[3] < middle < fields(pdf)["Name"].Rect[1]


def test_text_that_outgrows_its_estimate_is_an_error(project):
    sheet = f"kind: sheet\nlayout:\n  - {{title: Lore, text: {'word ' * 60}}}"
    css = ".sheet .m-words p { letter-spacing: 1em !important; }"
    root = project({"rules/s.yaml": sheet, "templates/custom.css": css})
    (problem,) = api.build(root, only="pdf").problems
    assert (problem.file, problem.line, problem.severity) == ("rules/s.yaml", 3, "error")
    assert "`Lore` does not fit" in problem.message


def test_a_pregen_in_letters_that_cannot_be_set_is_kept_and_reported(project):
    root = project({"rules/s.yaml": "kind: sheet\nlayout: [{field: Name, roll: 李}]\npregens: 1"})
    warnings = [p.message for p in api.build(root, only="pdf").problems if p.severity == "warning"]
    assert any("`李` in a pregen" in message for message in warnings)
    with pikepdf.open(root / "site/sheets/s-pregens.pdf") as pdf:
        name = fields(pdf)["Name"]
        assert (name.V, "/AP" in name, pdf.Root.AcroForm.NeedAppearances) == ("李", False, True)
