"""A generator as numbered steps, to follow with dice and the book."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import quote

from rollpress.book.book import ArticleSection
from rollpress.book.parts import Prose
from rollpress.dice.syntax import has_dice
from rollpress.kinds.sheet.generator import Generator, Line, Part, RolledColumn, RollStep, Sum
from rollpress.model.project import RulesFile
from rollpress.model.script import Reference
from rollpress.model.settings import Settings
from rollpress.tables.layout.rare_dice import halving_advice
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, listed, say, with_die_names


def steps_article(generator: Generator, rules: RulesFile, settings: Settings) -> ArticleSection:
    items = []
    for (words, _), run in groupby(generator.steps, lambda step: (_words(step), step.piece.kind)):
        labels = [f"**{literal(step.piece.label)}**" for step in run if step.piece.label]
        names = ", ".join(labels)
        if len(labels) > 1:
            items.append(say("{labels}, each in turn: {steps}", labels=names, steps=words))
        else:
            items.append(say("{label}: {steps}", label=names, steps=words) if labels else words)
    sheet = f"[{literal(rules.title)}]({quote(PurePosixPath(rules.file).name)})"
    opening = say("Take a copy of the sheet {sheet}, and fill it in as you go.", sheet=sheet)
    rolls = " ".join(each.typed for step in generator.steps for each in step.sums)
    opening = in_turn([opening, *halving_advice(rolls, settings)])
    numbered = "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))
    title = say("Making a character: {title}", title=rules.title)
    # As prose, it leaves the links to its file, its own among them, to lead to the sheet.
    parts = (Prose(f"{opening}\n\n{numbered}"),)
    return ArticleSection(rules.id, title, rules.file, parts, "making", in_prose=True)


def steps_by_name(generator: Generator) -> dict[str, str]:
    """Returns what each step rolls, for the lock."""

    def typed(part: Part) -> str:
        if isinstance(part, RolledColumn):
            return f"{part.label}: {part.heading}"
        if isinstance(part, Reference):
            return f"[[{part.table} {part.times} {part.modifier or '+0'}]]".replace(" 1 +0]", "]")
        return part if isinstance(part, str) else part.typed

    return {
        step.name: "; ".join("".join(map(typed, line)) for line in step.lines)
        for step in generator.steps
    }


def _in_print(amount: Sum) -> str:
    typed = re.sub(r"\s*(\*|//)\s*", lambda sign: " × " if sign[1] == "*" else " ÷ ", amount.typed)
    return literal(with_die_names(typed).replace(" - ", " − "))


def _words(step: RollStep) -> str:
    divides = any("//" in each.typed for each in step.sums)
    return in_turn([_deed(step), *([say("Round down.")] if divides else [])])


def _deed(step: RollStep) -> str:
    if not step.sum:
        sentences: list[str] = []
        for is_given, run in groupby(step.lines, _is_given):
            lines = list(run)
            sentences += [_given(lines)] if is_given else map(_line, lines)
        if step.shown:
            sentences.append(say("Write its {column}.", column=_named(step.shown.heading)))
        if step.piece.kind == "slots" and (len(step.lines) > 1 or step.references):
            sentences.append(say("Each thing takes a slot."))
        return in_turn(sentences)
    amount, rolled = _in_print(step.sum), has_dice(step.sum.expression)
    match step.piece.kind:
        case "checks":
            return say("Tick {amount} of them, at random or as you choose.", amount=amount)
        case "track" | "clock":
            return say("Start with {amount} marked.", amount=amount)
    words = say("Roll {dice}.", dice=amount) if rolled else say("Write {sum}.", sum=amount)
    if step.piece.max:
        return in_turn([words, say("That is both its present and its greatest value.")])
    return words


def _named(label: str) -> str:
    """Returns it in italics, since a label such as "Why you left" would read as our own words."""
    return f"*{literal(label)}*"


def _is_given(line: Line) -> bool:
    return all(isinstance(part, str) for part in line)


def _given(lines: Sequence[Line]) -> str:
    """Returns one sentence for things that need no roll."""
    if len(lines) == 1:
        return say("Write “{words}”.", words=_text(lines[0]))
    return say("Write {sum}.", sum=listed(say("“{words}”", words=_text(line)) for line in lines))


def _text(line: Line) -> str:
    return " ".join("".join(map(_part, line)).split()).removesuffix(".")


def _line(line: Line) -> str:
    if len(line) == 1 and isinstance(line[0], Reference):
        return say("Roll on {table}.", table=line[0].printed)
    if len(line) == 1 and isinstance(cell := line[0], RolledColumn):
        names = {"column": _named(cell.heading), "label": _named(cell.label)}
        return say("Write the {column} of the entry that you rolled for {label}.", **names)
    if any(
        isinstance(p, Reference) or (isinstance(p, Sum) and has_dice(p.expression)) for p in line
    ):
        return say("Write “{words}”, rolling as you go.", words=_text(line))
    return _given([line])


def _part(part: Part) -> str:
    if isinstance(part, RolledColumn):
        return f"*{literal(part.label)}: {literal(part.heading)}*"
    if isinstance(part, Sum):
        return f"*{_in_print(part)}*"
    return part if isinstance(part, str) else part.printed
