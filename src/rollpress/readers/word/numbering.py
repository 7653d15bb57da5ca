"""Word's automatic numbers, which a file does not hold but only says how to count."""

import re
from xml.etree.ElementTree import Element as Xml

from rollpress.immutable import immutable
from rollpress.readers.counting import written_count
from rollpress.readers.word.package import NOTHING, W, child, value, whole
from rollpress.readers.word.styles import Look, WordStyles, look_of

LEVELS = 9
BULLET = "•"
# Whether each is ticked.
_BOXES = dict.fromkeys("☐□❏❑❒", False) | dict.fromkeys("☑☒", True)
_WINGDINGS = str.maketrans("\uf06f\uf070\uf071\uf072\uf0a8\uf0fb\uf0fc\uf0fd\uf0fe", "□□❑❒□✗✓☒☑")
FOR, AGAINST = frozenset("+✓✔"), frozenset("-–−✗✘")
_SIGNS = FOR | AGAINST


@immutable
class ListMark:
    # "3.", "Area A", BULLET, or nothing for a further paragraph of the item above.
    label: str
    # Which list it is in, how deep, and how far it is indented.
    list: str = ""
    level: int = 0
    indent: int = 0
    # What a bullet shows: a box with or without a tick, or a sign for or against.
    tick: bool | None = None
    sign: str = ""


class WordNumbering:
    """Counts the paragraphs as they are read."""

    def __init__(self, xml: Xml, styles: WordStyles) -> None:
        self._styles = styles
        self._designs = {d.get(W + "abstractNumId", ""): d for d in xml.iter(W + "abstractNum")}
        self._lists = {each.get(W + "numId", ""): each for each in xml.iter(W + "num")}
        self._levels: dict[str, tuple[str, list[Xml]]] = {}
        # Lists of one design go on from each other, unless one is told to start again.
        self._counts: dict[str, list[int | None]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, look: Look, style: str) -> ListMark | None:
        """Returns the mark of the next paragraph, or None if it is in no list."""
        if (id := look.get("numId", "")) not in self._lists:
            return None
        design, levels = self._levels.get(id) or self._levels.setdefault(id, self._design(id))
        of_style = (n for n, each in enumerate(levels) if style and value(each, "pStyle") == style)
        depth = min(max(whole(look.get("ilvl"), -1), 0), LEVELS - 1)
        depth = depth if "ilvl" in look else next(of_style, 0)
        if (level := levels[depth]) is NOTHING:
            return None
        counts = self._count(id, design, levels, depth)

        def number(found: re.Match[str]) -> str:
            place = int(found[1]) - 1
            is_legal = look_of(level).get("isLgl")
            kind = "decimal" if is_legal else value(levels[place], "numFmt")
            count = counts[place]
            return written_count(_start(levels[place]) if count is None else count, kind)

        label = re.sub(r"%([1-9])", number, value(level, "lvlText")[:100])
        # The last is the space of the font Symbol.
        label = label.strip(" \xa0\t\uf020")
        tick, sign = None, ""
        if label and value(level, "numFmt") == "bullet":
            is_wingding = value(child(level, "rPr"), "rFonts", "ascii") == "Wingdings"
            shown = label.translate(_WINGDINGS) if is_wingding else label
            label, tick, sign = BULLET, _BOXES.get(shown), shown if shown in _SIGNS else ""
        indent = look.get("indent") or look_of(child(level, "pPr")).get("indent")
        return ListMark(label, design, depth, whole(indent, 720 * (depth + 1)), tick, sign)

    def _count(self, id: str, design: str, levels: list[Xml], depth: int) -> list[int | None]:
        counts = self._counts.setdefault(design, [None] * LEVELS)
        restart = value(self._override(id, depth), "startOverride")
        if restart and (id, depth) not in self._begun:
            counts[depth] = whole(restart)
        else:
            last = counts[depth]
            counts[depth] = _start(levels[depth]) if last is None else last + 1
        self._begun.add((id, depth))
        for above in range(depth):
            # A level that was skipped counts as begun: 1.1 is followed by 2.
            counts[above] = _start(levels[above]) if counts[above] is None else counts[above]
        for below in range(depth + 1, LEVELS):
            if depth < whole(value(levels[below], "lvlRestart"), below):
                counts[below] = None
        return counts

    def _override(self, id: str, depth: int) -> Xml:
        overrides = self._lists[id].findall(W + "lvlOverride")
        return next((each for each in overrides if each.get(W + "ilvl") == str(depth)), NOTHING)

    def _design(self, id: str) -> tuple[str, list[Xml]]:
        name = value(self._lists[id], "abstractNumId")
        if link := value(self._designs.get(name, NOTHING), "numStyleLink"):
            linked = self._styles.paragraph(link, {}).paragraph.get("numId", "")
            name = value(self._lists.get(linked, NOTHING), "abstractNumId")
        design = self._designs.get(name, NOTHING)
        usual = {whole(each.get(W + "ilvl")): each for each in design.findall(W + "lvl")}
        own = (child(self._override(id, depth), "lvl") for depth in range(LEVELS))
        return name, [each if len(each) else usual.get(n, NOTHING) for n, each in enumerate(own)]


def _start(level: Xml) -> int:
    return whole(value(level, "start"), 1)
