"""Every format gives the same records, and each fault names its place."""

import io
import json

import openpyxl
import pytest

import rollpress as api
from rollpress.model.inlines import text_of
from rollpress.publish.loading.project import read_project

ROWS = [["Name", "HP", "Two words"], ["Bell Eel", "6", "Bites, twice"], ["Mud Hen", "007", ""]]
EXPECTED = {"Bell Eel": {"HP": "6", "Two words": "Bites, twice"}, "Mud Hen": {"HP": "007"}}
CSV = 'Name,HP,Two words\nBell Eel,6,"Bites, twice"\nMud Hen,007,\n'


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def records_in(root):
    project, problems = read_project(root)
    assert [each for each in problems if each.severity != "note"] == []
    return {r.name: r.fields for each in project.records for r in each.records}


@pytest.mark.parametrize(
    "files",
    [
        {"m.csv": CSV},
        {
            "m.csv": "\ufeffBeasts;;\r\n;;\r\nName;HP;Two words\r\n"
            "Bell Eel;6;Bites, twice\r\n;;\r\nMud Hen;007\r\n"
        },
        {"m.csv": 'd2,Name,HP,Two words\n1,Bell Eel,6,"Bites, twice"\n2,Mud Hen,007,\n'},
        {"m.csv": 'HP,Name,Two words\n6,Bell Eel,"Bites, twice"\n007,Mud Hen,\nTotal,,\n'},
        {"m.txt": "\n".join(map("\t".join, ROWS)).encode("utf-16")},
        {"m.xlsx": workbook(Sheet1=ROWS)},
        {
            "m.md": "# Beasts\n\n"
            + "".join(f"|{'|'.join(r)}|\n" for r in [ROWS[0], "---", *ROWS[1:]])
        },
        {"m.html": "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS) + "</table>"},
        {"m.json": json.dumps([fields | {"name": name} for name, fields in EXPECTED.items()])},
        {"m.yaml": "Bell Eel: {hp: 6, two_words: [Bites, twice]}\nMud Hen: {hp: 007}"},
        {
            "m.yaml": "beasts:\n- {name: Bell Eel, HP: 6, Two words: 'Bites, twice'}\n"
            "- {name: Mud Hen, HP: 007}"
        },
        {
            "m/Bell Eel.md": "---\nHP: 6\nTwo words: Bites, twice\ntags: [fish]\n---\nLong.",
            "m/birds/mud-hen.md": "---\nHP: 007\n---\n# Mud Hen\n",
            "m/Secret.md": "---\ndraft: true\n---\n",
        },
    ],
)
def test_each_format_and_its_exports(project, rollpress, tmp_path, files):
    root = project({f"records/{name}": content for name, content in files.items()})
    assert records_in(root) == EXPECTED
    if "m.xlsx" in files:
        for format in ("csv", "obsidian"):
            out = tmp_path / format / "records"
            assert rollpress("export", format, "--project", root, "--out", out).exit_code == 0
            assert records_in(out.parent) == EXPECTED


@pytest.mark.parametrize("line", ["{}: {}", "- **{}:** {}", "- **{}.** {}", "{} — {}"])
def test_a_list_of_names_and_what_they_are(project, line):
    things = {"Bell Eel": "a fish: long", "Mud-Hen": "a bird"}
    name = "records/m.md" if line.startswith("-") else "records/m.txt"
    root = project({name: "\n".join(line.format(*each) for each in things.items())})
    (listed,) = read_project(root)[0].records
    assert {each.name: text_of(each.text[0].words) for each in listed.records} == things


def test_each_sheet_of_a_workbook_is_a_list(project):
    root = project({"records/all.xlsx": workbook(Beasts=ROWS, Gear=[["Item", "Cost"], ["Pot", 2]])})
    lists = read_project(root)[0].records
    assert [(each.id, each.group, len(each.records)) for each in lists] == [
        ("beasts", "all", 2),
        ("gear", "all", 1),
    ]


def test_a_sheet_with_a_title_row_is_also_known_by_its_tab(project, rollpress):
    sheets = {
        "Beasts": [["Things of the fen"], *ROWS],
        "Gear": [["Kit"], ["Item", "Cost"], ["Pot", 2]],
    }
    files = {
        "records/all.xlsx": workbook(**sheets),
        "records/beasts.layout.md": "{{ Name }} lurks.",
        "tables/gear.txt": "Rope\nLamp",
        "pages/a.md": "# A\n\n![[Beasts]]\n\n![[gear]]",
        "zine.yaml": "cards: {beasts: poker}",
    }
    root = project(files)
    assert rollpress("build", root, "--only", "html").exit_code == 0
    page = (root / "site/pages/a.html").read_text("utf-8")
    assert "Bell Eel lurks." in page and "Rope" in page and "Pot" not in page
    assert [each.has_cards for each in read_project(root)[0].records] == [True, False]


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"pages/p.md": "A\n\n![[Bel Eel]]"}, ("pages/p.md", 3), "did you mean `Bell Eel`?"),
        ({"pages/p.md": "A\n\nSee [[Bell Eal]]"}, ("pages/p.md", 3), "did you mean `Bell Eel`?"),
        ({"pages/p.md": '{{ record("Mud Hem").HP }}'}, ("pages/p.md", 1), "`Mud Hen`?"),
        ({"pages/p.md": '{{ record("Mud Hen").HPP }}'}, ("pages/p.md", 1), "did you mean `HP`?"),
        ({"tables/t.txt": "Fog\nA [[Mud Hem]]"}, ("tables/t.txt", 2), "`Mud Hen`?"),
        ({"records/n.csv": "Name,HP\nbell eel,1"}, ("records/n.csv", 2), "records/m.csv:2 and"),
        ({"records/n.csv": "Name,HP\nPike,1\n,2"}, ("records/n.csv", 3), "has no name"),
        ({"records/n.csv": "Name,HP,HP\nPike,1,2"}, ("records/n.csv", None), "two columns"),
        ({"records/m.layout.md": "{{ Name }}\n\n{{ HPP }}"}, ("records/m.layout.md", 3), "`HP`?"),
        ({"records/m.layout.md": '\n{{ field("Tw") }}'}, ("records/m.layout.md", 2), "no field"),
        ({"records/x.layout.md": "{{ Name }}"}, ("records/x.layout.md", None), "no records called"),
    ],
)
def test_a_fault_has_its_place_and_remedy(project, files, place, words):
    (problem,) = api.build(project({"records/m.csv": CSV, **files}), only="html").problems
    assert (problem.severity, problem.file, problem.line) == ("error", *place)
    assert words in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize("gap", [[[]], [[], ["Gear"]]])
def test_a_list_below_another_has_its_own_fields(project, gap):
    rows = [["Name", "HP"], ["Eel", 6], *gap, ["Name", "Cost"], ["Oar", 3]]
    book = workbook(Fen=rows, Town=[["Name", "Age"], ["Ada", 30]])
    root = project({"records/m.xlsx": book, "pages/p.md": "![[Fen]]"})
    assert records_in(root) == {"Eel": {"HP": "6"}, "Oar": {"Cost": "3"}, "Ada": {"Age": "30"}}
    assert api.build(root, only="html").ok
    page = (root / "site/pages/p.html").read_text("utf-8")
    assert "Eel" in page and "Ada" not in page
    # Under a title, it is a list of its own.
    assert ("Oar" in page) == (len(gap) == 1)
