"""The studio loses nothing, stays in its project, and obeys only its own page."""

import json
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from serving import studio
from word_files import PAGE_BREAK, docx, p, style

from rollpress.model.problem import Mistake
from rollpress.pdf.page_map import PageMap
from rollpress.publish.cache import Cache
from rollpress.publish.loading.project import read_project
from rollpress.publish.prepare import prepare
from rollpress.publish.studio import arranging, drops, forms, texts
from rollpress.publish.studio.history import UndoHistory
from rollpress.publish.studio.views import BookView


@pytest.fixture
def history(project):
    return UndoHistory(project({"pages/a.md": "One\n", "zine.yaml": "# Mine\nPage size: a4\n"}))


def save(history, name, text):
    texts.save(history, "it", name, texts.opened(history, name)["version"], text)


def everything(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_every_change_can_be_undone_and_done_again(history):
    states = [everything(history.root)]
    for change in (
        lambda: save(history, "pages/a.md", "Two\n"),
        lambda: drops.add_file(history, "finds.csv", b"a,b"),
        lambda: forms.set_value(history, "it", ["page_size"], "a4", "a6"),
    ):
        change()
        states.append(everything(history.root))
    assert history.read("zine.yaml") == b"# Mine\nPage size: a6\n"
    for step, expected in ((history.undo, states[-2::-1]), (history.redo, states[1:])):
        for state in expected:
            step()
            assert everything(history.root) == state


def test_what_another_program_saved_is_never_overwritten(history):
    version = texts.opened(history, "pages/a.md")["version"]
    save(history, "pages/a.md", "Mine\n")
    (history.root / "pages/a.md").write_text("Theirs\n")
    before = everything(history.root)
    for attempt in (
        history.undo,
        lambda: texts.save(history, "it", "pages/a.md", version, "Mine again\n"),
        lambda: forms.set_value(history, "it", ["page_size"], "a5", "a6"),
    ):
        with pytest.raises(Mistake, match="changed by another program"):
            attempt()
    assert everything(history.root) == before


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_file_keeps_its_line_endings(history, mark, end):
    (history.root / "pages/a.md").write_bytes(mark + end.join([b"One", b"", b"Two", b""]))
    assert texts.opened(history, "pages/a.md")["text"] == "One\n\nTwo\n"
    save(history, "pages/a.md", "One\n\nSix\nTen")
    assert history.read("pages/a.md") == mark + end.join([b"One", b"", b"Six", b"Ten"])


def test_a_file_in_another_encoding_is_shown_and_not_changed(history):
    (history.root / "pages/a.md").write_bytes("Épée".encode("utf-16"))
    assert texts.opened(history, "pages/a.md")["text"] == "Épée"
    with pytest.raises(Mistake, match="not UTF-8"):
        save(history, "pages/a.md", "Sword")


@pytest.mark.parametrize("name", ["../out.md", "pages/link/out.md", ".git/config", "run.py"])
def test_nothing_is_written_outside_the_sources(history, tmp_path, name):
    (history.root / "pages/link").symlink_to(tmp_path)
    with pytest.raises(Mistake):
        texts.save(history, "it", name, "", "Text")
    assert not (history.root / name).exists()


@pytest.mark.parametrize(
    ("dropped", "data", "kept"),
    [
        ("a.md", b"", "pages/a 2.md"),
        ("A.csv", b"", "tables/A 2.csv"),
        ("..\\../My Book.DOCX", b"", "pages/My Book.docx"),
        ("_con?.txt", b"", "tables/con 1.txt"),
        ("hero.yaml", b"kind: sheet", "rules/hero.yaml"),
        ("a.png", b"", "art/a.png"),
    ],
)
def test_a_dropped_file_replaces_nothing(history, dropped, data, kept):
    assert drops.add_file(history, dropped, data) == kept
    assert (history.read(kept), history.read("pages/a.md")) == (data, b"One\n")


@pytest.mark.parametrize(
    ("text", "home"),
    [
        ("Name,HP,AC\nEel,4,12\nHen,2,10", "records"),
        ("Name,Wants\nOld Perrin,Sleep\nHob,Quiet", "records"),
        ("d4,Name,HP,AC\n1,Eel,4,12\n2-4,Hen,2,10", "tables"),
        ("Name,Wants\nMaud,Silence\nWick,Bread", "tables"),
    ],
)
def test_a_sheet_of_things_goes_among_the_records_and_is_printed(history, text, home):
    save(history, "pages/a.md", "Ask [[Old Perrin]].")
    before = everything(history.root)
    assert arranging.add(history, "folk.csv", text.encode()) == f"{home}/folk.csv"
    chapters = read_project(history.root)[0].settings.chapters
    is_unnamed = home == "records" and "Perrin" not in text
    assert [each.contents for each in chapters] == ([("a",), ("folk",)] if is_unnamed else [])
    history.undo()
    assert everything(history.root) == before


def test_a_newer_copy_takes_a_files_place_only_if_asked_and_the_old_is_kept(history):
    assert drops.namesake(history.root, "A (1).md") == "pages/a.md"
    for data in (b"Two", b"Three"):
        arranging.succeed(history, "pages/a.md", data)
    names = "pages/a.md", "_earlier/a.md", "_earlier/a 2.md"
    assert [history.read(name) for name in names] == [b"Three", b"One\n", b"Two"]


def test_a_file_is_taken_out_with_what_the_settings_say_of_it(history):
    save(history, "tables/finds.txt", "Boot\nEel")
    save(
        history,
        "zine.yaml",
        "chapters:\n- contents: [finds]\n- contents: [a]\ntables:\n  finds: {room: 6}\n",
    )
    before = everything(history.root)
    assert history.read(arranging.take_out(history, "tables/finds.txt")) == b"Boot\nEel"
    project, problems = read_project(history.root)
    assert not problems and not project.tables and not project.settings.tables
    assert [each.contents for each in project.settings.chapters] == [("a",)]
    history.undo()
    assert everything(history.root) == before


def test_a_new_book_takes_its_title_from_its_manuscript(project):
    history = UndoHistory(
        project({"pages/x.md": "---\nauthor: Quill\n---\n# Salt: a road\n\nEast."})
    )
    arranging.begin_settings(history, "pages/x.md")
    settings = read_project(history.root)[0].settings
    assert (settings.title, settings.author) == ("Salt: a road", "Quill")


def test_a_pages_grid_that_is_not_rolled_is_listed_and_can_be_rolled(history):
    save(history, "pages/a.md", "# A\n\n## Finds\n\n| Find |\n|---|\n| Boot |\n| Eel |\n| Oar |\n")

    def tables():
        view = BookView(prepare(history.root, Cache(history.root))[0], PageMap())
        return [(each["id"], each["line"], bool(each["dice"])) for each in view.tables()]

    assert tables() == [("a-finds", 5, False)]
    forms.set_value(history, "it", ["tables", "a-finds", "random"], "", "true")
    assert tables() == [("a-finds", 5, True)]


@pytest.mark.parametrize("below", [(), (p(PAGE_BREAK),), (p("By Jo"), p(PAGE_BREAK))])
def test_a_word_files_title_page_is_left_to_the_cover(history, below):
    front = p("Bell", style="Title"), p("A tale", style="Subtitle")
    heads = *front, *below, p("One", style="Heading1")
    data = docx(*heads, p("Text."), styles=style("Subtitle"))
    (history.root / "zine.yaml").unlink()
    arranging.begin_settings(history, drops.add_file(history, "b.docx", data))
    project = read_project(history.root)[0]
    assert (project.settings.title, project.settings.subtitle) == ("Bell", "A tale")
    assert (project.pages[1].title, len(project.pages[1].flow)) == ("One", 1)
    forms.set_value(history, "it", ["title"], "Bell", "Knell")
    forms.set_value(history, "it", ["subtitle"], "A tale", "A yarn")
    # Beside another page it is only a part of the book, with a title of its own.
    assert read_project(history.root)[0].pages[1].title == "Bell"
    arranging.take_out(history, "pages/a.md")
    assert [(e.title, len(e.flow)) for e in read_project(history.root)[0].pages] == [("One", 1)]


def test_a_setting_that_the_model_refuses_is_not_saved(history):
    with pytest.raises(Mistake, match="spine"):
        forms.set_value(history, "it", ["print", "spine"], "", "thick")
    assert not history.done


def test_the_form_has_the_models_choices(history):
    fields = {each["key"]: each for each in forms.settings_form(history)["fields"]}
    assert {key for group in forms.LEADING.values() for key in group} <= fields.keys()
    assert [word for word, _ in fields["columns"]["choices"]] == ["1", "2", "3"]
    assert ["drivethru", "DriveThruRPG"] in fields["print.shop"]["choices"]
    assert fields["page_size"]["value"] == "a4"


def test_only_its_own_page_with_the_key_is_obeyed(history, tmp_path):
    with studio(tmp_path / "home", history.root) as address:
        own, query = urlsplit(address).netloc, dict(parse_qsl(urlsplit(address).query))

        def request(method, name, key=query["key"], **headers):
            connection = HTTPConnection(own)
            path = f"/api/{name}?{urlencode({'key': key})}"
            path += f"&{urlencode({'project': history.root})}" if method == "POST" else ""
            body = json.dumps({"title": "Finds", "text": "Boot"}) if method == "POST" else None
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

        site = json.loads(request("GET", "state")[1])["value"]["site"].rstrip("/")
        refused = [
            request("GET", "state", key=""),
            request("GET", "state", Origin=site),
            request("POST", "paste"),
            request("POST", "paste", Origin=site),
            request("POST", "paste", Origin="null"),
            request("POST", "paste", key="guess", Origin=f"http://{own}"),
            request("POST", "paste", Host="example.org", Origin="http://example.org"),
        ]
        assert [status for status, _ in refused] == [403] * len(refused)
        assert request("GET", "paste")[0] == 400
        assert not (history.root / "tables").exists()
        assert request("POST", "paste", Origin=f"http://{own}")[0] == 200
        assert history.read("tables/Finds.txt") == b"Boot"
