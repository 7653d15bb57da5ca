from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from serving import served

pytestmark = pytest.mark.thorough

FINDS = "title: Finds\nentries:\n  - Boot\n  - Map\n"


def test_the_open_page_follows_a_save_a_mistake_and_its_mending(project, tab, axe):
    root = project({"tables/finds.yaml": FINDS})
    with served(root) as address:
        tab.goto(f"{address}tables/finds.html")
        main, panel = tab.locator("main"), tab.locator("#preview-problems")
        project({"tables/finds.yaml": FINDS.replace("Map", "Eel")})
        expect(main).to_contain_text("Eel")

        project({"tables/finds.yaml": FINDS + "  - {text: Oar, weight: heavy}\n"})
        expect(panel).to_contain_text("tables/finds.yaml:5")
        expect(main).to_contain_text("Eel")
        tab.wait_for_load_state()
        assert axe(tab) == []

        project({"tables/finds.yaml": FINDS + "  - Oar\n"})
        expect(main).to_contain_text("Oar")
        expect(panel).to_have_count(0)
        tab.goto("about:blank")  # It would go on asking a server that has stopped.


def chapter(title, paragraphs):
    return (
        f"# {title}\n\n" + "The tide goes out a mile, and comes back at a run. " * 12 * paragraphs
    )


def test_the_printed_pages_keep_the_readers_place(project, tab):
    root = project({"pages/a.md": chapter("Ebb", 10), "pages/b.md": chapter("Flood", 30)})
    with served(root) as address:
        tab.goto(address)
        tab.get_by_role("link", name="Printed pages").click()
        status = tab.get_by_role("status")
        expect(status).to_contain_text(" pages", timeout=60_000)
        expect(status).not_to_contain_text("Laying", timeout=60_000)

        def flood():
            page = tab.request.get(f"{address}.preview/spreads.json").json()["places"]["Flood 1"]
            return tab.locator("main img").nth(page)

        before, count = flood().get_attribute("alt"), status.inner_text()
        flood().evaluate("image => image.scrollIntoView({block: 'center'})")
        top = flood().bounding_box()["y"]
        project({"pages/a.md": chapter("Ebb", 30)})
        expect(status).not_to_have_text(count, timeout=60_000)
        assert flood().get_attribute("alt") != before
        assert abs(flood().bounding_box()["y"] - top) < 2
        tab.wait_for_function("image => image.naturalWidth > 500", arg=flood().element_handle())
        tab.goto("about:blank")


def test_a_page_says_that_the_preview_has_stopped_and_follows_the_next(project, tab):
    root = project({"tables/finds.yaml": FINDS})
    with served(root) as address:
        tab.goto(f"{address}tables/finds.html")
    expect(tab.get_by_role("alert")).to_contain_text("The preview has stopped")
    project({"tables/finds.yaml": FINDS.replace("Map", "Eel")})
    with served(root, urlsplit(address).port):
        expect(tab.locator("main")).to_contain_text("Eel")
        project({"tables/finds.yaml": FINDS.replace("Map", "Oar")})
        expect(tab.locator("main")).to_contain_text("Oar")
        tab.goto("about:blank")
    tab.faults[:] = [fault for fault in tab.faults if "/.preview/version" not in fault]


def test_the_printed_pages_say_when_an_error_has_stopped_them(project, tab):
    with served(project({"tables/finds.yaml": FINDS + "  - {weight: heavy}\n"})) as address:
        tab.goto(f"{address}.preview/spreads.html")
        expect(tab.get_by_role("status")).to_contain_text("Not laid out")
        expect(tab.locator("#preview-problems")).to_contain_text("tables/finds.yaml:5")
        tab.goto("about:blank")
