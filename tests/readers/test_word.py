"""A Word file gives the tree that the same thing in Markdown gives."""

import io

from PIL import Image
from word_files import (
    BOLD,
    HIDDEN,
    ITALIC,
    PAGE_BREAK,
    bookmark,
    cell,
    docx,
    drawing,
    field,
    numbers,
    p,
    row,
    run,
    style,
    table,
    text_box,
    w,
)

from rollpress.model.document import Cells, Inset, Items, inlines_of_flow, walk
from rollpress.model.inlines import Note, Styled, text_of
from rollpress.model.problem import Report
from rollpress.pictures.embedded import embedded_picture
from rollpress.readers.word.reader import read_word
from rollpress.text.markup import markdown_of

COUNTED = ("decimal", "%1.", 1)
LISTS = (
    numbers(1, COUNTED, ("lowerLetter", "(%2)", 1))
    + numbers(2, ("decimal", "%1.", 11))
    + numbers(3, ("upperLetter", "Area %1", 1), ("decimal", "%1%2.", 1))
    + numbers(4, ("bullet", "-", 1))
    + w(
        "num",
        w("abstractNumId", val=1),
        w("lvlOverride", w("startOverride", val=1), ilvl=0),
        numId=5,
    )
)


def flow(*body, named=None, **parts):
    return read_word(docx(*body, numbering=LISTS, **parts), Report("t.docx"), named or {}).flow


def sketch(blocks):
    """Returns each block on a line, much as Markdown would write it."""
    lines = []
    for block in blocks:
        words = [markdown_of(each) for each in block.phrases()]
        if isinstance(block, Items):
            for place, item in enumerate(block.items):
                counted = "-" if block.start is None else f"{block.start + place}."
                first, *later = sketch(item)
                lines.append(f"{block.numbers[place] if block.numbers else counted} {first}")
                lines += [f"  {line}" for line in later]
        elif isinstance(block, Inset):
            lines.append(f"{block.classes[0]} {words[0]}{sketch(block.flow)}")
        elif isinstance(block, Cells):
            lines += words[:1] if words[0] else []
            lines += ["|".join(markdown_of(each.words) for each in cells) for cells in block.rows]
        else:
            marks = "#" * getattr(block, "level", 0)
            lines.append(f"{marks} {words[0]}".strip() if words else type(block).__name__)
    return lines


def read(*body, **parts):
    return sketch(flow(*body, **parts))


def test_headings_by_style_and_with_their_labels():
    room = style("Room", w("pPr", w("numPr", w("numId", val=3))), based_on="Heading2")
    body = p("Keep", style="Heading1"), p("Gate", style="Room"), p("Yard", style="Room")
    inner = p("Well", style="Heading3", numbered=(3, 1))
    assert read(*body, inner, styles=room) == [
        *("# Keep", "## Area A Gate", "## Area B Yard", "### B1. Well")
    ]


def test_large_bold_lines_are_headings():
    def large(text, points):
        return p(run(text, BOLD, w("sz", val=2 * points)))

    text = "The marsh goes on for six days in every direction."
    body = large("Fen", 18), p(text), p(), p(), large("Eels", 14), p(run("Bite", BOLD)), p(text)
    assert read(*body, large("Sea", 18)) == ["# Fen", text, "## Eels", "**Bite**", text, "# Sea"]


def test_lists_nest_resume_and_start_again():
    items = [("a", 1, 0), ("b", 1, 1), ("c", 4, 0), ("d", 1, 0), ("", 0, 0), ("e", 1, 0)]
    items += [("f", 1, 1), ("", 0, 0), ("g", 5, 0), ("h", 2, 0)]
    body = (p(text, numbered=(id, level)) if id else p("So.") for text, id, level in items)
    assert read(*body) == [
        *("1. a", "  (a) b", "- c", "2. d", "So.", "3. e", "  (a) f", "So.", "1 g", "11 h")
    ]


def test_typed_lists_rules_and_rows():
    body = p("•\tRope"), p("•\tOar"), p("* * *"), p("1. Up"), p("3. Down"), p()
    rows = p("d4\t\tFind"), p("1-3\tMud"), p("\t4\t", run("Gold", ITALIC))
    assert read(*body, *rows, p("\tAn indent.")) == [
        *("- Rope", "- Oar", "Divider", "1 Up", "3 Down", "d4|Find", "1-3|Mud", "4|*Gold*"),
        "An indent.",
    ]


def test_a_die_column_is_counted_and_cells_merge():
    number, down = p(numbered=(1, 0)), w("vMerge", val="restart")
    rows = [
        [cell(p(run("Finds", BOLD)), look=w("gridSpan", val=3))],
        [p(run(text, BOLD)) for text in ("d2", "Find", "Where")],
        [number, "Eel", cell("Mud", "Reeds", look=down)],
        [number, "Oar", cell("", look=w("vMerge"))],
    ]
    (cells,) = flow(table(*rows))
    assert sketch([cells]) == ["Finds", "d2|Find|Where", "1|Eel|Mud\nReeds", "2|Oar|"]
    assert cells.rows[1][2].down == 2 and cells.rows[2][2].covered


def test_a_first_row_like_the_rest_is_no_header():
    assert read(table(["1", "Eel"], ["2", "Oar"])) == ["|", "1|Eel", "2|Oar"]
    assert read(table(["Axe", "d8"], ["Oar", "d4"])) == ["|", "Axe|d8", "Oar|d4"]
    title = cell("Finds", look=w("gridSpan", val=2))
    assert read(table([title], ["1", "Eel"], ["2", "Oar"])) == ["Finds", "|", "1|Eel", "2|Oar"]


def test_boxes():
    styles = "".join(map(style, ("READ aloud", "Stat Block", "Stat Block Title", "Whisper")))
    body = [
        *(p("Dark.", style="ReadAloud"), p("Wet.", style="ReadAloud")),
        *(p("Eel", style="StatBlockTitle"), p("Bites.", style="StatBlock")),
        *(p("Pike", style="StatBlockTitle"), p("Lurks.", style="StatBlock")),
        p("Psst.", style="Whisper"),
        table([cell(p(run("Tip", BOLD)), "Run.")]),
        p("Beside.", text_box(p("Boxed."))),
    ]
    assert read(*body, styles=styles, named={"whisper": "aside"}) == [
        *("read-aloud ['Dark.', 'Wet.']", "statblock Eel['Bites.']", "statblock Pike['Lurks.']"),
        *("aside ['Psst.']", "note Tip['Run.']", "Beside.", "aside ['Boxed.']"),
    ]


def test_only_what_word_shows_is_read():
    gone, hidden_mark = w("rPr", w("del")), w("rPr", HIDDEN)
    contents = w("sdtPr", w("docPartObj", w("docPartGallery", val="Table of Contents")))
    begin, _, end = field("TOC \\o", "ZZ").partition(run("ZZ"))
    secret = style("Secret", w("rPr", HIDDEN)) + style("Gm", w("rPr", HIDDEN), type="character")
    blocks = flow(
        w("sdt", contents, w("sdtContent", p("ZZ"))),
        *(p(begin, "ZZ"), p("ZZ"), p(end)),
        p("One", w("del", w("r", w("delText", "ZZ"))), w("moveFrom", run("ZZ")), numbered=(1, 0)),
        p(w("del", w("r", w("delText", "ZZ"))), numbered=(1, 0), look=gone),
        p(run("ZZ", HIDDEN), field('XE "ZZ"'), numbered=(1, 0), look=hidden_mark),
        p(w("ins", run("Two")), run("ZZ", w("rStyle", val="Gm")), numbered=(1, 0)),
        p("ZZ", text_box(p("ZZ")), style="Secret"),
        p("Joined ", look=gone),
        p("up.", w("r", w("rPr", HIDDEN), w("footnoteReference", id=1))),
        table(["A", "B"], row("ZZ", "ZZ", look=w("del")), [p(run("ZZ", HIDDEN)), ""], ["C", "D"]),
        styles=secret,
        notes=[p("ZZ")],
    )
    assert "ZZ" not in repr(blocks)
    assert sketch(blocks) == [*("1. One", "2. Two", "Joined up.", "A|B", "C|D")]


def test_words_keep_their_emphasis_and_signs():
    runs = run("Hi", BOLD), run("ts: ", BOLD), "2*3 ", run("o", w("rFonts", ascii="Wingdings"))
    half = "<m:f><m:num><m:t>x+1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f>"
    (line,) = flow(
        p(*runs, " ", w("fldSimple", run("7 "), instr="SEQ"), f"<m:oMath>{half}</m:oMath>")
    )
    assert line.words[0] == Styled("strong", line.words[0].words)
    assert text_of(line.words) == "Hits: 2*3 □ 7 (x+1)/2"


def test_links_and_references_to_pages():
    named, page = field("REF _Ref1 \\h", "Crypt"), field("PAGEREF _Ref1 \\h", "99")
    lines = read(
        p(bookmark("_Ref1"), "Crypt", style="Heading1"),
        p("See ", named, " on page ", page, ", or ", named, " (p. ", page, ")."),
        p("Go to page ", page, "."),
        p(f'<w:hyperlink r:id="web">{run("Web", w("u", val="single"))}</w:hyperlink>'),
        p(field('HYPERLINK "https://example.com/b" \\o "Tip"', "Field")),
        links={"web": "https://example.com/a"},
    )
    assert lines[1:] == [
        *("See [Crypt](#_Ref1), or [Crypt](#_Ref1).", "Go to [Crypt](#_Ref1)."),
        *("[Web](https://example.com/a)", "[Field](https://example.com/b)"),
    ]


def test_footnotes_and_index_fields():
    call = w("r", w("footnoteReference", id=1))
    blocks = flow(
        p("Big eels", field('XE "monsters:eel" \\b'), " bite.", call), notes=[p(" Hard.")]
    )
    term, note = (each for each in inlines_of_flow(blocks) if isinstance(each, Styled | Note))
    assert (text_of(term.words), term.attributes) == ("eels", (("index", "monsters: eel"),))
    assert (text_of(note.words), note.number) == ("Hard.", 1)


def test_a_cross_reference_to_a_note_gives_the_number_that_it_prints_with():
    def mention(name):
        return w("fldSimple", run("iv"), instr=f"NOTEREF {name} \\h")

    def call(id):
        reference = w("r", w("footnoteReference", id=id))
        return w("bookmarkStart", id=id, name=f"_Ref{id}") + reference + w("bookmarkEnd", id=id)

    blocks = flow(
        p("See ", mention("_Ref1"), " and ", mention("_Gone"), "."),
        p("Pike", call(2), " and eels", call(1)),
        notes=[p("As in note ", mention("_Ref2"), "."), p("Hard.")],
    )
    notes = [each for each in inlines_of_flow(blocks) if isinstance(each, Note)]
    assert text_of(blocks[0].words) == "See 2 and iv."
    assert [(n.number, text_of(n.words)) for n in notes] == [(1, "Hard."), (2, "As in note 1.")]


def test_page_breaks():
    body = p(PAGE_BREAK), p("A", PAGE_BREAK, "B"), p(PAGE_BREAK), p("C", look=w("pageBreakBefore"))
    assert read(*body, p(look=w("sectPr")), p("D"), p(PAGE_BREAK)) == [
        *("A", "Turn", "B", "Turn", "C", "Turn", "D")
    ]


def test_a_picture_keeps_its_words_and_loses_what_was_cropped(picture):
    body = p(drawing("map.png", "The fen", cut='r="75000"')), p("Seen from above", style="Caption")
    (found,) = walk(flow(*body, files={"map.png": picture(400, 100)}, styles=style("caption")))
    assert (found.description, text_of(found.caption)) == ("The fen", "Seen from above")
    assert found.width == "46%"
    assert Image.open(io.BytesIO(bytes(embedded_picture(found.source)))).size == (100, 100)


def test_rows_may_be_spaced_out_by_hand():
    rows = "d4   Find    Worth", "1-3  Mud.  Wet.   0", "", "4\tGold\t9", "", "d2\tHat", "1-2\tCap"
    assert read(*map(p, rows)) == [
        *("d4|Find|Worth", "1-3|Mud. Wet.|0", "4|Gold|9", "d2|Hat", "1-2|Cap")
    ]


def test_a_title_page_made_by_hand_goes_to_the_cover():
    text = "The marsh goes on for six days in every direction, and has no inn."
    front = p(run("Fen", w("sz", val=60))), p(run("A crawl", w("sz", val=30))), p(), p("by Jo")
    data = docx(*front, p(PAGE_BREAK), p("Eels", style="Heading1"), p(text))
    found = read_word(data, Report("t.docx"), None)
    assert found.about == {"title": "Fen", "subtitle": "A crawl", "author": "Jo"}
    assert sketch(found.flow) == ["# Fen", "# Eels", text]


def test_a_number_with_no_words_is_a_heading_or_a_place_to_write():
    assert read(p(style="Heading1", numbered=(3, 0)), p("Mud.")) == ["# Area A", "Mud."]
    assert read(*[p(numbered=(1, 0))] * 3) == ["1. ", "2. ", "3. "]
    assert read(p("Rat", numbered=(1, 0)), p(numbered=(1, 0))) == ["1. Rat"]


def test_bullets_and_counts_that_mean_something():
    kinds = [("bullet", "❏"), ("bullet", "☑"), ("bullet", "+"), ("bullet", "-")]
    kinds += [("ordinalText", "%1 night:"), ("japaneseCounting", "第%1章")]
    lists = "".join(numbers(n, (*kind, 1)) for n, kind in enumerate(kinds))

    def items(*ids):
        data = docx(*(p("x", numbered=(id, 0)) for id in ids), numbering=lists)
        return read_word(data, Report("t.docx"), {}).flow

    assert items(0, 1)[0].ticks == (False, True)
    assert sketch(items(2, 3)) == ["- + x", "- - x"] and sketch(items(3, 3)) == ["- x", "- x"]
    assert sketch(items(4, 4, 5)) == ["First night: x", "Second night: x", "第一章 x"]
    typed = ["+ 2 STR", "- 1 DEX", "- 2 WIL"]
    assert read(*map(p, typed)) == typed


def test_blanks_to_fill_in():
    line = w("u", val="single")
    stop = w("tabs", w("tab", val="right", leader="underscore", pos=9000))
    blocks = flow(
        p("Name ", run("\t", line), ", aged ", run("    ", line)),
        p(run("Old", line), run("   ", line, BOLD), run("Tom", line)),
        p("Trade\t", look=stop),
    )
    texts = [" ".join(text_of(block.words).split()) for block in blocks]
    assert texts == ["Name ______, aged ____", "Old Tom", "Trade ____________"]


def test_signs_and_words_that_word_keeps_apart_from_the_text():
    die = w("r", w("sym", font="Segoe UI Symbol", char="2680"))
    assert read(p(die, run("³→", w("rFonts", ascii="Symbol")))) == ["⚀≥→"]
    assert read(p(w("r", w("pict", '<v:shape><v:textpath string="Doom"/></v:shape>')))) == ["Doom"]
    menu = w("ddList", w("result", val=1), w("listEntry", val="Low"), w("listEntry", val="High"))
    chosen = field("FORMDROPDOWN").replace('"begin">', f'"begin">{w("ffData", menu)}')
    assert read(p("Tide: ", chosen)) == ["Tide: High"]
    read_word(docx(p("Go."), p(field("AUTONUM"), "Hall")), report := Report("t.docx"), {})
    assert [(each.code, each.line) for each in report.problems] == [("part-left-out", 2)]


def test_an_equation_keeps_its_value():
    def m(tag, *inside):
        held = (x if x.startswith("<") else f"<m:r><m:t>{x}</m:t></m:r>" for x in inside)
        return f"<m:{tag}>{''.join(held)}</m:{tag}>"

    half, root = m("f", m("num", "1"), m("den", "2")), m("rad", m("deg", "3"), m("e", "a+b"))
    most = m("func", m("fName", "max"), m("e", m("d", m("e", "a"), m("e", "b"))))
    (said,) = read(p("So ", m("oMath", "1", half, "+", root, "+", most)))
    assert said == "So 1 1/2+<sup>3</sup>√(a+b)+max (a|b)"


def test_figures_raised_by_hand_and_readings_above_words():
    raised = w("position", val=8)
    assert read(p("10", run("2", raised), run(" paces", raised))) == ["10<sup>2</sup> paces"]
    ruby = w("ruby", w("rubyPr"), w("rt", run("ぬま")), w("rubyBase", run("沼")))
    assert read(p(w("r", ruby), "へ")) == ["沼（ぬま）へ"]
