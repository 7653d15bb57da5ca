"""Layouts: what is refused, what the rules size, and where everything lands on any paper."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rollpress as api
from rollpress.kinds.sheet.drawing.fitting import fit
from rollpress.kinds.sheet.drawing.marks import DoesNotFit
from rollpress.kinds.sheet.drawing.ticking import per_row
from rollpress.kinds.sheet.filling_out import with_blanks
from rollpress.kinds.sheet.model import Layout, Piece
from rollpress.model.paper import paper_for
from rollpress.model.settings import Settings

GAME = "state: {n: 0}\nturn: [n += %s, end done]\n"
HINTS = st.sampled_from(["", "Choose two.", "When it is full, the lamp goes out for good."])
LEAVES = st.one_of(
    st.builds(Piece, st.sampled_from(["field", "notes", "portrait", "journal"]), st.just("Label")),
    st.builds(Piece, st.just("stat"), st.just("Constitution"), max=st.booleans(), hint=HINTS),
    st.builds(
        Piece,
        st.sampled_from(["track", "clock", "slots", "journal"]),
        st.just("Count"),
        count=st.integers(1, 24),
        width=st.sampled_from([1, 2, 3]),
        hint=HINTS,
    ),
    st.just(Piece("checks", "Moves", items=("Tired", "A much longer move, " * 5, "Lost"))),
)
PIECES = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        Piece, st.sampled_from(["row", "column"]), pieces=st.lists(inner, min_size=1).map(tuple)
    ),
    max_leaves=5,
)


class AnyPaper:
    def __init__(self, across, down):
        self.text_width, self.text_height, self.type_size = across, down, 8.25


def drawn(*pieces, paper=None, **options):
    layout = Layout(with_blanks(Piece("column", pieces=pieces)), **options)
    return layout, fit(layout, "Title", paper or paper_for(Settings()))


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 0.01


@given(
    st.lists(PIECES, min_size=1, max_size=4),
    st.builds(AnyPaper, st.integers(85, 260), st.integers(110, 260)),
    st.integers(1, 2),
)
def test_every_blank_is_on_the_page_and_clear_of_the_others(pieces, paper, sides):
    try:
        layout, drawing = drawn(*pieces, paper=paper, sides=sides)
    except DoesNotFit:
        return
    marks = [mark for side in drawing.sides for mark in side]
    wanted = {b for p in layout.top.leaves() for b in p.blanks[: None if p.count else 1]}
    assert wanted <= drawing.blanks
    for mark in marks:
        assert -0.01 < mark.x <= mark.x + mark.width < drawing.width + 0.01
        assert -0.01 < mark.y <= mark.y + mark.height < drawing.height + 0.01
        assert mark.style != "cross" or 0.99 < mark.width / mark.height < 1.26
    for side in drawing.sides:
        assert not any(overlap(*pair) for pair in combinations([m for m in side if m.blank], 2))


@pytest.mark.parametrize("paper", [AnyPaper(87, 126), AnyPaper(122, 182), AnyPaper(260, 170)])
def test_a_sheet_fills_its_page_and_its_stats_line_up(paper):
    stats = (Piece("stat", "STR", text="starts at 3d6"), Piece("stat", "Armour class", max=True))
    _, drawing = drawn(Piece("row", pieces=stats), Piece("slots", "Pack", count=6), paper=paper)
    (marks,) = drawing.sides
    assert max(mark.y + mark.height for mark in marks) == pytest.approx(drawing.height)
    assert len({(mark.y, mark.height) for mark in marks if mark.style == "frame"}) == 1


def test_columns_of_stats_line_up_whatever_their_hints():
    plain = Piece("stat", "Will", max=True)
    wordy = Piece("stat", "Guard", max=True, hint="comes back with a short rest and a drink")
    columns = tuple(Piece("column", pieces=(top, plain, plain)) for top in (plain, wordy))
    _, drawing = drawn(Piece("row", pieces=(*columns, Piece("portrait", width=2))))
    tabs = [round(mark.y, 2) for mark in drawing.sides[0] if mark.style == "tab"]
    assert tabs[:3] == tabs[3:]


def test_a_sheet_grows_with_its_paper_and_its_notes_take_the_shorter_half():
    pieces = Piece("field", "Name"), Piece("slots", "Pack", count=10), Piece("notes", "Debts")
    assert drawn(*pieces)[1].scale == 1
    assert drawn(*pieces, paper=AnyPaper(188, 275))[1].scale * 8.25 == pytest.approx(10.5, abs=0.05)
    _, wide = drawn(*pieces, paper=AnyPaper(184, 120))
    headings = {mark.text: mark.x for mark in wide.sides[0] if mark.style == "heading"}
    assert headings == {"Debts": 0, "Pack": pytest.approx(wide.width / 2, abs=1)}


def test_a_journal_keeps_whole_lines_where_it_can():
    _, drawing = drawn(Piece("track", "Stale", count=50), Piece("journal", "Hours", count=14))
    assert min(m.width for m in drawing.sides[0] if m.style == "line") > 0.9 * drawing.width


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("{feild: Name}", "did you mean `field`"),
        ("{field: A, stat: B}", "both `field` and `stat`"),
        ("{stat: A, boxes: 3}", "`stat` has no `boxes`"),
        ("{track: A}", "nothing sets the size"),
        ("{slots: A, count: many}", "a whole number"),
        ("{field: A, width: 0}", "`width` cannot be 0"),
        ("{checks: A}", "no `items`"),
        ("{row: []}", "is empty"),
        ("{row: [turn over]}", "inside a row"),
        ("{table: gaer}", "did you mean `gear`"),
        ("{track: A, of: n}", "`of: g.n`"),
        ("{track: A, of: h.n}", "no game `h`"),
        ("{track: A, of: g.m}", "not a variable"),
        ("{slots: Pack, count: 300}", "300 slots of `Pack` do not fit"),
        ("{slots: Pack, count: 99999999999}", "slots of `Pack` do not fit"),
        ("{text: " + "word " * 2000 + ", title: Lore}", "`Lore` does not fit"),
        ("{text: '{{ game(\"g\").trns }}'}", "did you mean `turns`"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_reported_on_its_line(project, piece, words):
    sheet = f"kind: sheet\nlayout:\n  - text: Welcome\n  - {piece}"
    files = {"rules/s.yaml": sheet, "rules/g.yaml": GAME % 1, "tables/gear.txt": "Saw\nAxe"}
    (problem,) = api.check(project(files)).problems
    assert (problem.file, problem.line, problem.severity) == ("rules/s.yaml", 4, "error")
    assert words in str(problem)


def test_the_rules_size_pieces_here_and_in_another_file(project):
    own = "sheet: {layout: [{slots: Finds, of: n, cover: 50%}], reminder: Dig.}"
    other = "kind: sheet\nlayout: [{track: Dread, of: g.n, per_row: 4}, {journal: Days, of: g.n}]"
    root = project({"rules/g.yaml": GAME % "d6" + own, "rules/s.yaml": other})
    assert api.build(root, only="html").problems == ()
    # Half of a d10's rolls are 5 or less, and nine in ten are 9 or less. Rows stop at the ceiling.
    project({"rules/g.yaml": GAME % "d10" + own})
    assert not api.build(root, only="html", locked=True).ok
    assert set(api.build(root, only="html").report) == {
        "Finds: 3 -> 5 boxes (g)",
        "Dread: 6 -> 10 boxes (s)",
        "Days: 6 -> 9 boxes (s)",
    }


@pytest.mark.parametrize(("boxes", "across", "abreast"), [(5, 8.5, 5), (7, 13, 7), (7, 10.5, 4)])
def test_a_short_track_leaves_no_box_alone_on_a_row(boxes, across, abreast):
    assert per_row(Piece("track", count=boxes), across) == abreast
