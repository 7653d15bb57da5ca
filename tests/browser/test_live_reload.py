from playwright.sync_api import expect
from serving import served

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
