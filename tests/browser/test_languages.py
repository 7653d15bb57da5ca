"""Longer words must not push the site's buttons off a phone."""

import pytest

from rollpress.text.languages import bundled_languages

pytestmark = pytest.mark.thorough

OUTSIDE = """[...document.querySelectorAll(".tray button")]
  .filter((button) => button.getBoundingClientRect().right > innerWidth)
  .map((button) => button.textContent)"""


@pytest.mark.parametrize("language", bundled_languages())
def test_the_tray_fits_a_phone(publish, phone, language):
    site = publish({"zine.yaml": f"language: {language}", "tables/t.txt": "a\nb\nc\nd\ne\nf"})
    phone.goto(f"{site}/tables/t.html")
    for button in (".fresh", ".roll"):
        phone.click(f".tray {button}")
    phone.wait_for_selector(".tray .put-back")
    assert phone.evaluate(OUTSIDE) == []
