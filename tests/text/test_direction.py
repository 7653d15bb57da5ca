"""What is isolated in text that runs both ways. ⟦ opens left to right, ⟪ right to left."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollpress.text.direction import with_elements, with_marks

SHOWN = str.maketrans("\u2066\u2067\u2069", "⟦⟪⟧")


@pytest.mark.parametrize(
    "notation",
    [
        *("2d6", "d20", "d%", "4dF", "W6", "4d6kh3", "2d6+1", "d4-1", "2d6 - 1", "3d6 × 10"),
        *("1–3", "1-3", "01–05", "−2–4", "-1", "+2", "−3", "10+", "1/6", "16.7%", "±1"),
    ],
)
def test_notation_is_kept_whole(notation):
    for word in ("זאב", "ذئب"):
        marked = with_marks(f"{word} {notation}, {word}", True).translate(SHOWN)
        assert marked == f"{word} ⟦{notation}⟧, {word}"


@pytest.mark.parametrize(
    ("right_to_left", "expected"),
    [
        (True, "חדר 4 – 3 זאבים"),
        (True, "ב-3 זאבים"),
        (True, "ב-⟦2d6⟧ זאבים"),
        (True, "זאב ⟦d6⟧, ⟦d8⟧"),
        (True, "זאב ⟦2d6 gp⟧ זאב"),
        (True, "הספר <b>⟦The Black</b> Tower (2nd ed.)⟧ כאן"),
        (True, "<td>⟦A sword (1d8).⟧</td>"),
        (True, '<li><b class="label">⟦1–3⟧</b>⟦A sword.⟧</li>'),
        (True, '<a title="1-3 > a">זאב</a><script>a = "1-3"</script>'),
        (False, "Say ⟪שלום⟧ 2d6 times."),
        (False, "<td>⟪⟦2d6⟧ זאבים, ועוד 3.⟧</td><td>2d6 wolves</td>"),
        (False, '<td>⟪<span data-roll="0">⟦2d6⟧</span> זאבים⟧</td>'),
    ],
)
def test_what_runs_against_its_line(right_to_left, expected):
    plain = expected.translate(str.maketrans("", "", "⟦⟪⟧"))
    assert with_marks(plain, right_to_left).translate(SHOWN) == expected


def test_a_paragraph_takes_its_own_direction():
    assert with_marks("<p>זאב גדול.</p>") == '<p dir="rtl">זאב גדול.</p>'
    assert with_marks("<p>A wolf.</p>", True) == '<p dir="ltr">A wolf.</p>'


def test_english_is_left_alone():
    html = "<p>Roll 2d6 on 1–3.</p>"
    assert with_marks(html) == with_elements(html) == html


PIECES = [*"(), -+1aא<&", "2d6", "ذئب", "<b>", "</b>", "<td>", "</td>", "<br>", "&amp;", "&fjlig;"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_nothing_is_lost_or_moved(html, right_to_left):
    html = f"<td>זאב 2d6 זאב</td>{html}"
    marked = with_marks(html, right_to_left).translate(SHOWN)
    assert "⟦2d6⟧" in marked
    assert "".join(sign for sign in marked if sign not in "⟦⟪⟧") == html
    depths = list(accumulate((sign in "⟦⟪") - (sign == "⟧") for sign in marked))
    assert min(depths) == depths[-1] == 0
