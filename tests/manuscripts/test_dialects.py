"""What an author sees in their own program is what is read, and nothing that they hid is."""

import pytest

from rollpress.model.document import Cells, Heading, Inset, Items, Picture, Terms, Turn
from rollpress.model.inlines import lines_in, text_of
from rollpress.model.problem import Report
from rollpress.readers.choice import markdown_document

PIXEL = "data:image/png;base64,iVBORw0KGgo="
BREW = "{{pageNumber,auto}}\n\n"


def shown(flow):
    """Blocks are parted by ` ¶ ` and lines by ` / `; a box is `[kind: ...]`."""
    return " ¶ ".join(filter(None, map(block, flow)))


def line(words):
    return " / ".join(map(text_of, lines_in(words, lambda end: end.hard)))


def block(element):
    match element:
        case Heading():
            return f"{'#' * element.level} {element.text}"
        case Inset():
            title = f"{line(element.title)}. " if element.title else ""
            return f"[{element.classes[0]}: {title}{shown(element.flow)}]"
        case Items():
            counted = range(element.start or 0, (element.start or 0) + len(element.items))
            marks = element.numbers or (counted if element.start else "-" * len(counted))
            return "; ".join(f"{m} {shown(i)}" for m, i in zip(marks, element.items, strict=True))
        case Terms():
            pairs = zip(element.terms, element.meanings, strict=True)
            return "; ".join(f"{shown(term)} = {shown(meaning)}" for term, meaning in pairs)
        case Cells():
            return "; ".join("|".join(line(cell.words) for cell in row) for row in element.rows)
        case Picture():
            return f"<{element.source.partition('-')[0]}>"
        case Turn():
            return f"<{element.to}>"
    return " ".join([*map(line, element.phrases()), *map(shown, element.inside())])


def read(text, in_vault=False):
    report = Report("p.md")
    return shown(markdown_document(text, report, in_vault).flow), report.problems


COMMENTS = {
    "One <!-- a\n\nb --> two <!-- c\nd --> three.": "One two three.",
    "One %% a\n# b\n%% two.": "One two.",
    "- one <!-- a\n- b -->\n- two": "- one; - two",
    "| a | b |\n|---|---|\n<!-- | x | y | -->\n| c <!-- | --> | d |": "a|b; c|d",
    "## Inn <!-- a --> %% b %%": "## Inn",
    "One.\n[//]: # (a)\n\n[comment]: <> (b\nc)\n\nTwo.": "One. ¶ Two.",
    "One {# a #} {/* b */} {>> c <<}two.": "One two.",
    '<span style="display: none">a</span>One <b hidden>b</b>two.': "One two.",
    "`<!-- kept -->` and `%% kept %%`": "<!-- kept --> and %% kept %%",
    "100%% sure.\n\nOne %% a %% <!-->two.": "100%% sure. ¶ One two.",
    "Roll d%% and then d%% again.": "Roll d%% and then d%% again.",
    "A {--red --}{++blue++} {~~cat~>dog~~} {==barks==}.": "A blue dog barks.",
}
NUMBERS = {
    "1. a\n2. b\n4. c": "1 a; 2 b; 4 c",
    "3. a\n2. b\n1. c": "3 a; 2 b; 1 c",
    "1. a\n1. b\n1. c": "1 a; 2 b; 3 c",
    "01. a\n02. b": "01 a; 02 b",
    "1. a\n2.b\n3. c": "1 a; 2 b; 3 c",
    "1. hall\n1a. closet\n2. nave": "1 hall / 1a. closet; 2 nave",
    "a. one\nb. two": "a. one / b. two",
    "Take [[/r 2d6 #fire]] or [[/r 1d4]]{less}.": "Take 2d6 or less.",
    "1d6*10 or 2d6*20": "1d6*10 or 2d6*20",
    "10*level or 1d8*DEX, (2d4)*5 or 3*d6": "10*level or 1d8*DEX, (2d4)*5 or 3*d6",
    "*1d6* and *d6*10 gp*": "1d6 and d6*10 gp",
}
OBSIDIAN = {
    "Above\n![[map.png]]\nBelow": "Above ¶ <map.png> ¶ Below",
    "Geese. ^a1b2": "Geese.",
    "> [!infobox]\n> Small": "[aside: Small]",
    "Sells [wares:: eels] to all.": "Sells wares eels to all.",
    "Trade: flour\nFears: geese": "Trade: flour / Fears: geese",
    "**Speed** 30\n**Senses** keen": "Speed 30 / Senses keen",
    "````ad-note\ntitle: Out\nicon: x\n```ad-tip\nIn\n```\n````": "[note: Out. [note: Tip. In]]",
    '!!! note "Tides"\n    Mind\n\n    them.\n\nAfter': "[note: Tides. Mind ¶ them.] ¶ After",
    "--- start-multi-column: a\nOne\n--- column-break ---\nTwo\n--- end-multi-column": (
        "[columns: One ¶ <column> ¶ Two]"
    ),
    "```statblock\nname: Hag\nlayout: Basic\nhp: 9\nhit_dice: 2d8\nsaves:\n  - wisdom: 3\n"
    "spells:\n  - At will: light\ntraits:\n  - [Damp, She drips.]\n"
    "actions:\n  - name: Claw\n    desc: Hit: 4 damage.\n    attack_bonus: 2\n```": (
        "[statblock: Hag. Hit Points 9 (2d8) / Saving Throws Wisdom +3 ¶ Spellcasting. "
        "At will: light ¶ Damp. She drips. ¶ ##### Actions ¶ Claw. Hit: 4 damage.]"
    ),
}
HOMEBREWERY = {
    "```metadata\ntitle: Tin\n```\n\n```css\n.page {}\n```\n\nWords.": "Words.",
    "[hp]: 12\n\n$[hp] $[floor(hp / 5)] $[(hp + 2) * 2] $[signed(hp)] $[toRomans(hp)]": (
        "12 2 28 +12 XII"
    ),
    "Map $[n](1), map $[n]($[n + 1]), $[1 / 0], $[lost]": "Map 1, map 2, $[1 / 0], $[lost]",
    BREW + ":-: Centred\n\n-: Right": "Centred ¶ Right",
    BREW + "**Speed**::30\n**Size** :: Tiny": "Speed = 30; Size = Tiny",
    BREW + "Rest :gi_campfire: on a :df_d6_4:, {{pen,color:red once}}.": "Rest on a 4, once.",
    BREW + "One\n{{footnote PART 1}}\n\\page\nTwo": "One ¶ <page> ¶ Two",
    BREW + "| a | b |\n|:--30%--|--70%--:|\n| c | d |": "a|b; c|d",
    "{{frontCover}}\n{{footnote\nFor four.\n}}": "[blurb: For four.]",
    "<style>.phb {}</style>\n\n##Mine\n\n> Damp.\n\n```\n```\n\nDark.": (
        "## Mine ¶ [note: Damp.] ¶ <column> ¶ Dark."
    ),
}
GOOGLE_DOCS = {
    "# **Salt** {#salt:-one}\n\n[**Salt\t1**](#salt:-one)\n\nGo\\! 2 \\+ 2": "# Salt ¶ Go! 2 + 2",
    f"![][image1]\n\n[image1]: <{PIXEL}>": "<embedded>",
    f"![a]({PIXEL})\n![][b]\n\n[b]: {PIXEL}": "<embedded> ¶ <embedded>",
    "| The door creaks. |\n| :---- |": "[note: The door creaks.]",
    "One\n\n&nbsp;\n\nTwo": "One ¶ Two",
}
SAMPLES = COMMENTS | NUMBERS | OBSIDIAN | HOMEBREWERY | GOOGLE_DOCS


@pytest.mark.parametrize("text", SAMPLES, ids=lambda text: text[-30:])
def test_it_reads_as_its_program_shows_it(text):
    assert read(text) == (SAMPLES[text], [])


@pytest.mark.parametrize("text", SAMPLES, ids=lambda text: text[-30:])
def test_front_matter_changes_nothing(text):
    assert read(f"---\ntitle: Eels\n---\n{text}\n")[0] == SAMPLES[text]


def test_a_vault_keeps_its_lines_unless_they_are_wrapped():
    assert read("Mud\nand (mood:: grim) eels", in_vault=True)[0] == "Mud / and grim eels"
    wrapped = "The causeway runs on for six days through the marsh, and\nthen it ends."
    assert read(wrapped, in_vault=True)[0] == " ".join(wrapped.split())
    assert read("> [!NOTE]\n> One.\n> Two.")[0] == "[note: Note. One. Two.]"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("![[theme.mp3]]", "bad-embed"),
        ("```dataview\nLIST\n```", "plug-in-left-out"),
        ("<!-- never closed\n\nWords.", "unclosed-comment"),
    ],
)
def test_what_cannot_print_is_left_out_and_reported(text, code):
    words, (problem,) = read(f"One.\n\n{text}")
    assert (words, problem.code, problem.line) == ("One.", code, 3)
