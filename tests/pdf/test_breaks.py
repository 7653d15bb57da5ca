"""Where pages end, for strips of known heights."""

from itertools import combinations, pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollpress.pdf.composer import breaks
from rollpress.pdf.composer.breaks import PAGE, Breaker
from rollpress.pdf.composer.galleys import Galley
from rollpress.pdf.composer.items import Part, items_of
from rollpress.pdf.composer.pages import PagePlanner
from rollpress.pdf.jobs import BreakKind, Proof, Strip

ROW, ROOM = 10, 500


def items(*blocks, columns=1):
    """A block is a number of rows, or ("text", lines), "heading", or a chapter's "title"."""
    parts = []
    for number, block in enumerate(blocks):
        if block in ("heading", "title"):
            kinds = [("h2", BreakKind.BLOCKS)]
        elif isinstance(block, tuple):
            inner = (
                BreakKind.LINES if 1 < n < block[1] - 1 else BreakKind.JOINED
                for n in range(1, block[1])
            )
            kinds = [("line", each) for each in (BreakKind.BLOCKS, *inner)]
        else:
            inner = BreakKind.WHOLE if block <= 12 else BreakKind.ROWS
            kinds = [("", BreakKind.BLOCKS), *[("", inner)] * (block - 1)]
        strips = [
            Strip(
                n * ROW,
                n * ROW + ROW,
                0,
                before,
                bool(n and not kind),
                kind,
                columns=columns,
                pitch=200,
            )
            for n, (kind, before) in enumerate(kinds)
        ]
        parts.append(Part(Galley(str(number), "", begins_chapter=block == "title"), Proof(strips)))
    return items_of(parts, {}, (ROOM, ROOM))


def pages_of(listed, first=2):
    """The items of each column of each page."""
    return [
        [listed[column.start : column.end] for each in plan.sets for column in each.columns]
        for _, plan in Breaker(listed, ROOM).best(first).pages
    ]


def sizes(listed, first=2):
    return [sum(map(len, page)) for page in pages_of(listed, first)]


def test_a_split_is_better_than_a_large_gap():
    assert sizes(items(30, 45)) == [50, 25]


def test_a_table_breaks_across_a_spread_sooner_than_over_a_turn():
    assert sizes(items(42, 40), first=2) == [50, 32]
    assert sizes(items(42, 40), first=3) == [42, 40]


def test_an_early_page_gives_up_lines_to_spare_the_last_from_being_nearly_empty():
    assert min(sizes(items(*[("text", 9)] * 12))) > 50 / 3


def test_a_page_that_ends_inside_a_table_is_full():
    """The table that follows has a page to itself, so half a page must be left empty before it."""
    listed = items(25, 52, "heading", 12, 12, 12, 12)
    assert sizes(listed)[0] >= 46


def test_a_short_section_alone_in_columns_is_shared_between_them():
    (page,) = pages_of(items("heading", ("text", 8), columns=2))
    assert [len(column) for column in page] == [5, 4]


BLOCKS = st.one_of(st.integers(1, 70), st.tuples(st.just("text"), st.integers(1, 12)))
SECTIONS = st.lists(st.lists(BLOCKS, min_size=1, max_size=3), min_size=1, max_size=10)


@given(SECTIONS, st.integers(1, 3))
def test_everything_is_placed_in_order_with_no_bad_break(sections, columns):
    listed = items(*(each for blocks in sections for each in ("heading", *blocks)), columns=columns)
    pages = pages_of(listed)
    assert [item for page in pages for column in page for item in column] == listed[:-1]
    for page in pages:
        assert page[0][0].strip.before < BreakKind.WHOLE
        for column in filter(None, page):
            assert len(column) * ROW <= ROOM * 1.03
            assert not column[-1].is_heading
            assert column[0].strip.before != BreakKind.JOINED


@given(st.lists(st.lists(st.integers(1, 12), min_size=1, max_size=6), min_size=1, max_size=10))
def test_plain_text_breaks_alike_on_either_side(sections):
    blocks = (each for own in sections for each in ("heading", *(("text", n) for n in own)))
    listed = items(*blocks)
    assert sizes(listed, first=2) == sizes(listed, first=3)


@given(st.integers(4, 60))
def test_columns_end_level(paragraphs):
    left, right = pages_of(items(*[("text", 6)] * paragraphs, columns=2))[-1]
    assert abs(len(left) - len(right)) <= 2


@given(st.lists(BLOCKS, min_size=1, max_size=4).filter(lambda blocks: len(items(*blocks)) < 90))
def test_the_breaks_are_the_best_of_all_that_can_be_listed(blocks):
    listed = items(*blocks)
    breaker, planner, last = Breaker(listed, ROOM), PagePlanner(listed, ROOM), len(listed) - 1
    plans = {
        (a, b): planner.plan(a, b, "book" if b == last else None)
        for a, b in combinations(range(last + 1), 2)
    }
    costs = [
        sum(
            PAGE + plans[page].cost + breaker.penalty(page[1], number)
            for number, page in enumerate(pairwise(edges), 2)
        )
        for count in range(3)
        for inner in combinations(range(1, last), count)
        if all(map(plans.get, pairwise(edges := (0, *inner, last))))
    ]
    with patch.object(breaks, "STATES", 100):
        best = breaker.best(2)
    assert best.cost == pytest.approx(min(costs), abs=1)


def test_the_less_stands_under_a_chapters_title_the_dearer_a_break_is():
    chapter = items("title", ("text", 40))
    soon, later, well_down = (chapter[lines].penalty.turn for lines in (4, 13, 30))
    assert soon > later > well_down
