"""The studio's jobs, done as a writer would do them."""

import re
import zipfile

import pytest
from playwright.sync_api import expect
from serving import studio
from word_files import docx, p

pytestmark = pytest.mark.thorough

SLOW = 180_000
SETTINGS = """\
# Mine
title: Marsh  # for now
appendix: false
chapters:
  - {title: Out, contents: [road]}  # first
  - {title: Back, contents: [finds, inn]}
"""
FILES = {
    "zine.yaml": SETTINGS,
    "pages/road.md": "# The road\n\nIt runs east.\n\nIt floods at dusk.\n",
    "pages/inn.md": "# The inn\n\nIt is shut.\n",
    "tables/finds.csv": "d4,Find\n1,Boot\n2-4,Eel\n",
}


@pytest.fixture
def page(new_tab):
    page = new_tab(viewport={"width": 1400, "height": 900})
    page.set_default_timeout(SLOW)
    return page


@pytest.fixture
def root(project, page, tmp_path):
    """The project, open in `page`."""
    root = project(FILES)
    with studio(tmp_path / "home", root) as address:
        page.goto(address)
        laid_out(page)
        yield root
        page.goto("about:blank")


def laid_out(page):
    expect(page.locator("#status")).to_have_text(re.compile(r"\d+ pages?"), timeout=SLOW)


def panel(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def button(place, name):
    return place.get_by_role("button", name=name).first


def drop(page, name, text):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        dispatchEvent(Object.assign(new Event("drop"), {dataTransfer}));
    }"""
    page.evaluate(script, [name, text])


def saved(page, path, words):
    """Waits until the file has them."""
    for _ in range(600):
        if path.exists() and words in path.read_text("utf-8"):
            return path.read_text("utf-8")
        page.wait_for_timeout(50)
    pytest.fail(f"{path.name} never had {words!r}")


def test_a_click_on_the_page_opens_its_line_and_nothing_is_overwritten(root, page, axe):
    file, box = root / "pages/road.md", page.locator("#source")
    panel(page, "Contents").get_by_role("button", name=re.compile("^The road")).click()
    button(page, "pages/road.md, line 5").click()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    page.wait_for_function(
        f"box => ({selected})(box) == 'It floods at dusk.'", arg=box.element_handle()
    )
    page.keyboard.type("It is dry.")
    page.keyboard.press("Control+s")
    assert saved(page, file, "dry") == FILES["pages/road.md"].replace("floods at dusk", "is dry")

    file.write_text("# The road\n\nFrom my editor.\n")
    expect(box).to_have_value(re.compile("From my editor"))
    box.fill("# The road\n\nTyped here.\n")
    file.write_text("# The road\n\nSaved there.\n")
    expect(page.locator("#clash")).to_be_visible()
    page.keyboard.press("Control+s")
    assert axe(page) == []
    assert "Saved there" in file.read_text()
    button(page, "Replace it with mine").click()
    saved(page, file, "Typed here")
    button(page, "Undo").click()
    saved(page, file, "Saved there")

    for name in ("Settings", "Tables", "Problems", "Publish"):
        panel(page, name)
        assert axe(page) == []
    assert not page.faults


def test_a_save_by_another_program_just_after_the_studios_own_is_shown(root, page):
    box = page.locator("#source")

    def overtake(route):
        answer = route.fetch()
        (root / "pages/road.md").write_text("# The lane\n")
        expect(button(panel(page, "Contents"), re.compile("^The lane"))).to_be_visible()
        route.fulfill(response=answer)

    button(panel(page, "Contents"), re.compile("^The road")).click()
    expect(box).to_have_value(FILES["pages/road.md"])
    page.route("**/api/save?*", overtake)
    box.fill("# The track\n")
    page.keyboard.press("Control+s")
    expect(box).to_have_value("# The lane\n")
    expect(page.locator("#clash")).to_be_hidden()


def test_settings_and_the_order_change_only_their_keys(root, page):
    file = root / "zine.yaml"
    form = panel(page, "Settings")
    form.get_by_label("Title", exact=True).fill("Fen")
    page.keyboard.press("Tab")
    assert saved(page, file, "Fen") == SETTINGS.replace("Marsh", "Fen")
    expect(page.locator("#book-title")).to_have_text("Fen")
    form.get_by_label("doom").check()
    form.get_by_label("Size").select_option("a6")
    assert saved(page, file, "a6").endswith("theme: doom\npage_size: a6\n")
    expect(page.get_by_alt_text("Page 1", exact=True)).to_have_attribute("width", "297")

    contents = panel(page, "Contents")
    button(contents, "Move Back").press("ArrowUp")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    text = saved(page, file, "[inn, finds]")
    assert text.index("Back") < text.index("title: Out  # first")
    laid_out(page)
    button(contents, "Move The inn").drag_to(button(contents, "Move Out"))
    assert saved(page, file, "[inn, road]").startswith("# Mine\ntitle: Fen  # for now\n")


def test_a_build_that_began_before_a_move_does_not_put_it_back(root, page):
    contents, held = panel(page, "Contents"), []
    page.route("**/api/book?*", lambda route: held.append((route, route.fetch())), times=1)
    page.route("**/api/state?*", lambda route: None if held else route.continue_())
    (root / "zine.yaml").write_text(SETTINGS.replace("Marsh", "Fen"))
    while not held:
        page.wait_for_timeout(50)
    with page.expect_response("**/api/order?*"):
        button(contents, "Move Back").press("ArrowUp")
    route, answer = held[0]
    route.fulfill(response=answer)
    expect(page.locator("#book-title")).to_have_text("Fen")
    assert page.locator("#chapters").inner_text().split()[0] == "Back"


def test_a_setting_that_is_changed_twice_at_once_keeps_the_second(root, page):
    choose = """form => ["doom", "dossier"].forEach(
        name => form.querySelector(`[data-focus="theme ${name}"]`).click())"""
    panel(page, "Settings").evaluate(choose)
    assert saved(page, root / "zine.yaml", "dossier") == SETTINGS + "theme: dossier\n"


def test_a_table_shows_its_odds_and_a_problem_its_line(root, page, axe):
    button(panel(page, "Tables"), "Finds").click()
    expect(page.locator("#understood tbody tr").last).to_have_text("2–4Eel75%")
    assert axe(page) == []
    page.get_by_role("switch").check()
    saved(page, root / "zine.yaml", "finds:\n    random: false")
    expect(page.locator("#understood")).to_contain_text("Not rolled")
    page.get_by_role("switch").uncheck()
    expect(page.locator("#understood")).to_contain_text("75%")
    assert (root / "zine.yaml").read_text() == SETTINGS

    (root / "pages/inn.md").write_text("# The inn\n\nIt is shut.\n\nSee [the map](nowhere).\n")
    problem = button(panel(page, "Problems"), "nowhere")
    expect(problem).to_contain_text(re.compile(r"pages/inn.md, line 5, page \d"))
    problem.click()
    expect(page.locator("#source-name")).to_have_text("pages/inn.md")
    (root / "zine.yaml").write_text("titel: Marsh")
    expect(page.locator("#status")).to_have_text("Stopped by a problem")
    assert axe(page) == []


def test_files_are_made_and_can_be_stopped(root, page):
    makers, task = panel(page, "Publish"), page.locator("#task")
    button(makers, "The zine").click()
    button(task, "Stop").click()
    expect(task).to_contain_text("Stopped")
    assert not (root / "site/zine.pdf").exists()
    for name, file in [
        ("Booklet", "site/zine-booklet.pdf"),
        ("a print shop", "site-print/zine-print.pdf"),
        ("as a zip", "site.zip"),
        ("Foundry", "exports/foundry/finds.json"),
    ]:
        button(makers, name).click()
        link = task.get_by_role("link", name=file)
        size = link.evaluate("async link => (await (await fetch(link.href)).blob()).size")
        assert size == (root / file).stat().st_size
    assert "index.html" in zipfile.ZipFile(root / "site.zip").namelist()
    makers.get_by_label("Name of the printing").fill("first")
    page.keyboard.press("Enter")
    expect(task).to_contain_text("printings/first.json", timeout=SLOW)
    (root / "tables/finds.csv").write_text("d4,Find\n1,Oar\n2-4,Eel\n")
    button(makers, "Errata").click()
    expect(task).to_contain_text("site/errata/first.pdf", timeout=SLOW)
    button(page, "Undo").click()
    expect(page.locator("#notice")).to_contain_text("Undid")
    assert not (root / "printings").exists()


def test_a_page_on_another_port_can_do_nothing_even_with_the_key(root, page):
    other = page.context.new_page()
    other.goto(page.get_by_role("link", name="The site").get_attribute("href"))
    origin, key = page.url.split("/?key=")
    assert key not in other.content() + other.url and not other.url.startswith(origin)
    attempts = """async ([origin, query]) => {
        const body = JSON.stringify({title: "Planted", text: "Boot"}), read = [];
        const post = {method: "POST", mode: "no-cors", body}, key = query.split("&")[0];
        await fetch(`${origin}/api/paste?${query}`, post).catch(() => {});
        await fetch(`${origin}/api/state?${key}`).then(r => read.push(r.status), () => {});
        return read;
    }"""
    assert other.evaluate(attempts, [origin, f"key={key}&project={root}"]) == []
    other.close()
    assert not [*root.glob("tables/Planted*")]


def test_the_ways_to_begin(page, tmp_path, axe):
    books = tmp_path / "home/rollpress books"
    with studio(tmp_path / "home") as address:
        page.goto(address)
        expect(button(page, "The Old Toll Road").locator("img")).to_be_visible()
        assert axe(page) == []
        drop(page, "Salt.md", "# Salt\n\nIt runs east.")
        laid_out(page)
        assert (books / "Salt/pages/Salt.md").is_file()

        button(page, "All books").click()
        button(page.locator("#start"), "Paste a list").click()
        page.get_by_label("Its title").fill("Finds")
        page.get_by_label("One entry on each line").fill("Boot\nEel\nOar")
        assert axe(page) == []
        button(page, "Make the table").click()
        expect(page.locator("#book-title")).to_have_text("Finds", timeout=SLOW)
        laid_out(page)

        button(page, "All books").click()
        button(page, "The Old Toll Road").click()
        expect(page.locator("#book-title")).to_have_text("The Old Toll Road", timeout=SLOW)
        button(page, "All books").click()
        expect(page.locator("#recent li")).to_have_count(3)
        button(page, "Open a folder").click()
        button(page.locator("#folders"), "Salt").click()
        expect(page.get_by_label("Folder", exact=True)).to_have_value(str(books / "Salt"))
        button(page, "Open this folder").click()
        expect(page.locator("#book-title")).to_have_text("Salt", timeout=SLOW)

        button(page, "Quit").click()
        expect(page.get_by_role("heading")).to_have_text("The studio has closed")
        page.goto("about:blank")
    page.faults[:] = [fault for fault in page.faults if "/api/state" not in fault]


def test_a_word_file_and_a_sheet_of_monsters_make_a_book(page, tmp_path, axe):
    manuscript, sheet = tmp_path / "Bell.docx", tmp_path / "monsters.csv"
    heads = p("The Bell", style="Title"), p("The font", style="Heading1")
    manuscript.write_bytes(docx(*heads, p("It is deep."), p("![[Eel]]")))
    sheet.write_text("Name,HP,Wants\nMud Hen,2,Laces\nEel,6,Wafers\n")
    with studio(tmp_path / "home") as address:
        page.goto(address)
        with page.expect_file_chooser() as chooser:
            button(page, "Choose files").click()
        chooser.value.set_files([sheet, manuscript])
        expect(page.locator("#notice")).to_contain_text("records/monsters.csv", timeout=SLOW)
        button(page, "Large").click()
        button(panel(page, "Contents"), re.compile("^The font")).click()
        expect(page.locator("#source")).to_have_value(re.compile("It is deep"))
        expect(page.locator("#source")).not_to_be_editable()
        button(page, "records/monsters.csv, line 3").click()
        expect(page.locator("#source-name")).to_have_text("records/monsters.csv")
        expect(page.locator("#book-title")).to_have_text("The Bell")
        assert axe(page) == []

        drop(page, sheet.name, "Name,HP,Wants\nEel,7,Wafers\n")
        button(page, "in its place").click()
        expect(page.locator("#source")).to_have_value(re.compile("Eel,7"), timeout=SLOW)
        button(page, "Take out this file").click()
        button(page.locator("#question"), "Take it out").click()
        expect(page.locator("#notice")).to_contain_text("_earlier/monsters 2.csv")
        page.goto("about:blank")
