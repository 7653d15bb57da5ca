"""One value of a YAML file is changed, and the rest stays as it was typed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollpress.model.problem import Mistake
from rollpress.sources.yaml_edits import values_in, with_value

TYPED = """\
# My zine
title:   'Old'   # for now
author:
back_text: |
  Two lines,
  # and no comment.

print: {shop: lulu, spine: 3}  # from the template
margins:
    top: 9mm  # tight
# The order
chapters:  # so far
- title: One  # first
  contents: [a, b]
# Secret
- title: Two
  contents:
  - c  # long
  - d
# The end
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ("title", "Salt: a #1 road", "'Old'", '"Salt: a #1 road"'),
        ("title", None, "title:   'Old'   # for now\n", "# for now\n"),
        ("author", "Épée", "author:", "author: Épée"),
        ("back_text", "One", "|\n  Two lines,\n  # and no comment.", "One"),
        ("print.shop", "mixam", "lulu", "mixam"),
        ("print.shop", None, "shop: lulu, ", ""),
        ("print.spine", None, ", spine: 3", ""),
        ("print.inside", "grey", "3}", "3, inside: grey}"),
        ("margins.inner", "2cm", "# tight\n", "# tight\n    inner: 2cm\n"),
        ("tables.a.random", "false", "- d\n", "- d\ntables:\n  a:\n    random: false\n"),
    ],
)
def test_only_that_value_changes(path, value, old, new):
    assert with_value(TYPED, path.split("."), value) == TYPED.replace(old, new)


def test_comments_move_with_their_chapters():
    order = [{"title": "Two", "contents": ["d"]}, {"title": "One", "contents": ["a", "c", "b"]}]
    made = with_value(TYPED, ["chapters"], order)
    assert made.partition("# The order\n")[2] == (
        "chapters:  # so far\n  # Secret\n  - title: Two\n    contents: [d]\n"
        "  - title: One  # first\n    contents:\n      - a\n      - c  # long\n      - b\n"
        "# The end\n"
    )


@pytest.mark.parametrize("text", ["", "# Nothing yet", "---\ntitle: A", "{title: A}"])
def test_a_key_can_be_added_to_any_file(text):
    made = with_value(text, ["print", "shop"], "lulu")
    assert values_in(made) == values_in(text) | {"print": {"shop": "lulu"}}


def test_a_change_that_would_reach_another_key_is_refused():
    with pytest.raises(Mistake, match="cannot be changed from here"):
        with_value("title: &name Salt\nsubtitle: *name\n", ["title"], "Tar")


KEYS = ["title", "author", "back_text", "theme", "print.shop", "print.spine", "margins.top"]
WORDS = st.text("aé :#'\"-[{\n", min_size=1, max_size=6)


@given(st.lists(st.tuples(st.sampled_from(KEYS), st.none() | WORDS), max_size=4))
def test_any_changes_read_back_and_lose_no_comment(changes):
    text = TYPED
    for key, value in changes:
        text = with_value(text, key.split("."), value)
        *above, name = key.split(".")
        assert (values_in(text).get(above[0], {}) if above else values_in(text)).get(name) == value
    assert all(each in text for each in re.findall(r"# (?!and no).*", TYPED))
