"""What a reader filled in on a released site is still there after the author upgrades."""

import pytest
from release import frozen

import rollpress

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("version", frozen.VERSIONS)
def test_a_sheet_saved_by_a_release_still_loads(tab, tmp_path, version):
    saved = frozen.recorded(version, "saved-sheet")
    root = frozen.copy(f"{version}/{saved['project']}", tmp_path)
    outcome = rollpress.build(root, only="html")
    assert outcome.ok, outcome.problems
    for path in saved["pages"]:
        tab.goto((root / "site" / path).as_uri())
        tab.evaluate(
            """(items) => {
                localStorage.clear();
                for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
            }""",
            saved["localStorage"],
        )
        tab.reload()
        shown = {}
        for label, value in saved["shown"].items():
            ticked = value is True
            blank = tab.get_by_role("checkbox" if ticked else "textbox", name=label, exact=True)
            shown[label] = blank.is_checked() if ticked else blank.input_value()
        assert shown == saved["shown"], path
        assert not tab.get_by_role("checkbox", name=saved["unticked"], exact=True).is_checked()
