"""The author's numbers stand in the table, and are no part of what is rolled."""


def test_a_roll_leaves_out_the_numbers_in_brackets(publish, tab):
    rows = "|d13|Find|\n|-|-|\n|1-6|A boot|\n|7-13|A bell|\n"
    tab.goto(publish({"pages/fen.md": rows}) + "/pages/fen.html")
    assert "(7–13) A bell" in tab.inner_text(".table")
    tab.locator(".table").get_by_role("button", name="Roll").first.click()
    said = tab.locator(".tray").get_by_text("A b").first
    said.wait_for()
    assert said.inner_text() in ("A boot", "A bell")
