"""A document's tables and lists, each with the heading and the paragraphs above it."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rollpress.model.problem import Report, has_errors
from rollpress.regex import regex
from rollpress.tables.draft import Context, Draft, DraftRow, RawRow, RawTable
from rollpress.tables.formats.lead_ins import in_english
from rollpress.tables.inference.evidence import LONG_LIST, dice_above
from rollpress.tables.inference.lists import Doubt, doubt_about, may_be_rolled
from rollpress.tables.inference.numbered import is_header, numbered_rows
from rollpress.tables.inference.rolls import dice_in
from rollpress.tables.inference.spans import bare
from rollpress.tables.outgrown import outgrown
from rollpress.tables.strays import NoTable
from rollpress.text.names import is_byline
from rollpress.text.plain import plain, unlinked

# More than a few sentences that introduce the tables.
MUCH_PROSE_WORDS = 100
# Paragraphs and bullets above a table that may say how it is read.
NEARBY = 12

_NAME_A_DIE = "to roll on it, name its die in its heading, as in `## Omens (d6)`"
_CAPTION = regex(r"(?:Table\s?\d*\s?[-:–—.]|:)\s+(.+)", re.IGNORECASE)


@dataclass
class _Candidate:
    # The line of its heading; below zero where it has a caption of its own.
    section: int
    part: RawTable | Draft
    # Why a list may be mere prose. None for a table, and for a list that is surely rolled on.
    doubt: Doubt | None = None


class Outline:
    """Takes a document's blocks in order, as `tree.TableFinder` hands them over."""

    def __init__(self, title: str, base: Context, report: Report) -> None:
        self.base = replace(base, marked_up=True)
        self.report = report
        self.headings = {0: title}
        self.section = 0
        self.paragraphs: list[str] = []
        self._said: list[str] = []
        self.found: list[_Candidate] = []
        self.prose: list[tuple[int, str]] = []
        self.follows_table = False
        # The heading names a die, and no table has followed it yet.
        self.promised = False

    def heading(self, level: int, words: str, line: int) -> None:
        self.headings = {above: name for above, name in self.headings.items() if above < level}
        self.headings[level] = words
        self.section, self.paragraphs, self.follows_table = line, [], False
        self._said = []
        self.promised = is_header(title_in(words))

    def paragraph(self, words: str, line: int) -> None:
        if self.promised and (words.count(",") > 3 or re.search(r"\s3[.)]\s", words)):
            hint = "if it holds the entries, give each a line of its own that starts with `- `"
            self.report.note(
                line,
                "this paragraph is read as prose, so is not printed",
                hint,
                code="prose-left-out",
            )
        self.paragraphs.append(words)
        self._said.append(words)
        self.follows_table = False
        if not caption_in(words):
            self.prose.append((line, words))

    def table(
        self, rows: tuple[RawRow, ...], line: int, caption: str = "", foot: tuple[str, ...] = ()
    ) -> None:
        section, context = self._place(line, caption)
        context = replace(context, footnotes=foot)
        self._add(_Candidate(section, RawTable(rows, context, headed=True)))

    def items(self, lines: dict[int, str], line: int, places: list[int] | None = None) -> None:
        """A list, less its bullets. `places` gives lines where the keys of `lines` do not."""
        section, context = self._place(line)
        numbered = numbered_rows(lines, bool(dice_above(context) or context.settings.roll))
        rows = numbered or tuple(DraftRow((text,), n) for n, text in lines.items())
        if places:
            rows = tuple(replace(row, line=places[row.line or 0]) for row in rows)
        draft = Draft(rows, context, guessed=not dice_in(context.heading))
        doubt = doubt_about(draft)
        self._add(
            _Candidate(section, draft, None if doubt and outgrown(draft, Report("")) else doubt)
        )

    def name_last(self, anchor: str) -> None:
        """Obsidian's block id, which makes even a plain list a thing to roll on."""
        if self.follows_table:
            last = self.found[-1]
            last.part = replace(last.part, context=replace(last.part.context, anchor=anchor))
            last.doubt = None

    def tables(self) -> list[RawTable | Draft]:
        """Raises Mistake if there are none."""
        kept = self._kept()
        if not kept and not has_errors(self.report.problems):
            raise NoTable(
                "this file has no table or list",
                "move prose to pages/, or set `skip: true`",
                code="no-table",
            )
        printed = {found.part.context.settings.intro for found in kept}
        printed |= {note for found in kept for note in found.part.context.footnotes}
        prose = [(line, words) for line, words in self.prose if words not in printed]
        count = sum(len(words.split()) for _, words in prose)
        if kept and count:
            self.report.note(
                next(line for line, words in prose if words),
                f"the prose around the tables, {count:,} words, is not printed",
                "to print it, copy it to a Markdown file in pages/",
                code="prose-left-out",
            )
        return self._placed(kept, bool(self.prose) or len(kept) > 1, count > MUCH_PROSE_WORDS)

    def sure(self) -> list[RawTable | Draft]:
        """For a manuscript: its tables, and only those lists that something says are rolled on."""
        kept = [found for found in self.found if not found.doubt]
        return self._placed(kept, in_document=True, among_rules=True)

    def _placed(
        self, kept: list[_Candidate], in_document: bool, among_rules: bool
    ) -> list[RawTable | Draft]:
        under = Counter(found.section for found in kept)
        parts = []
        for found in kept:
            context = replace(
                found.part.context,
                shares_heading=len(kept) > 1 and (under[found.section] > 1 or not found.section),
                in_document=in_document,
                among_rules=among_rules,
            )
            parts.append(replace(found.part, context=context))
        return parts

    def _kept(self) -> list[_Candidate]:
        """The tables, and the lists that are taken for tables."""
        sure = [found for found in self.found if not found.doubt]
        terse = sum(len(words.split()) for _, words in self.prose) <= MUCH_PROSE_WORDS
        kept = []
        for found in self.found:
            part, numbered = found.part, found.doubt is Doubt.NUMBERED
            line = part.context.line
            if not found.doubt or isinstance(part, RawTable):
                kept.append(found)
            elif (
                found.doubt is Doubt.RULES
                or (terse and (numbered or not sure))
                or (numbered and not sure)
            ):
                alone = terse and (len(self.found) == 1 or not part.context.prose[0])
                if found.doubt is Doubt.BULLETS or (numbered and may_be_rolled(part, alone)):
                    hint = "if it is not one, set `skip: true` or `random: false` for it"
                    self.report.note(
                        line,
                        "this list names no die, but is read as a table",
                        hint,
                        code="table-assumed",
                    )
                else:
                    found = replace(found, part=replace(part, random=False))
                    self.report.note(
                        line,
                        "this list is printed as it stands, not rolled",
                        _NAME_A_DIE,
                        code="not-rolled",
                    )
                kept.append(found)
            elif numbered or terse or len(part.rows) >= LONG_LIST:
                self.report.note(
                    line,
                    "this list is read as prose, so is not printed",
                    _NAME_A_DIE,
                    code="prose-left-out",
                )
        return kept

    def _add(self, found: _Candidate) -> None:
        self.found.append(found)
        points = found.part.rows if isinstance(found.part, Draft) and found.doubt else ()
        self._said = [*self._said[-NEARBY:], *(row.cells[0] for row in points)] if points else []
        self.paragraphs, self.follows_table, self.promised = [], True, False

    def _place(self, line: int, caption: str = "") -> tuple[int, Context]:
        above = self.paragraphs
        if not caption and above and (caption := caption_in(above[-1])):
            above = above[:-1]
        names = [title_in(name) for name in (*self.headings.values(), *filter(None, [caption]))]
        if len(names) > 1 and is_byline(names[-1]):
            names.pop()
        lead = above[-1] if above else ""
        settings = self.base.settings
        # Only a paragraph that says how to roll is surely about this table.
        if re.search(r"\broll\b", in_english(lead), re.IGNORECASE):
            settings = replace(settings, intro=lead)
        nearest = (lead, *reversed(above[-3:-1]), *reversed(names[:-1]))
        prose = tuple(in_english(text.replace("\xa0", " ")) for text in nearest)
        context = replace(self.base, line=line, heading=names[-1], prose=prose, settings=settings)
        said = " ".join(in_english(text.replace("\xa0", " ")) for text in self._said[-NEARBY:])
        context = replace(context, said_above=said)
        context = replace(context, parent=names[-2] if len(names) > 1 else "")
        return -line if caption else self.section, context


def caption_in(paragraph: str) -> str:
    words = bare(paragraph)
    if "\n" in words or len(words) > 80:
        return ""
    if labelled := _CAPTION.fullmatch(words):
        return labelled[1]
    bold = paragraph.startswith(("**", "__")) and words != paragraph
    # "d8 The innkeeper is..."
    led_by_die = re.match(r"\d?d\d+\W+[A-Z]", words) and words.endswith(("...", "…", ":", "?"))
    return words if led_by_die or (bold and not re.search(r"(?<!\.)\.$", words)) else ""


def title_in(heading: str) -> str:
    """A heading as plain text, less its tags and its {#anchor}."""
    return plain(re.sub(r"\{[#:][^{}]*\}|</?[a-z][^<>]*>|\s\^[\w-]+$", "", unlinked(heading)))
