"""Rolling a character. templates/site/scripts/sheets/characters.js does the same in the browser."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import Expression, Name, Number, names_used, substitute
from rollpress.immutable import immutable
from rollpress.kinds.sheet.generator import Generator, Line, Part, RolledColumn, RollStep
from rollpress.kinds.sheet.model import TICKED
from rollpress.model.script import Reference
from rollpress.tables.references.chains import Tables, Throw, modifier_for_scripts
from rollpress.tables.references.rolling import Roller
from rollpress.text.numbers import number
from rollpress.text.plain import literal, plain
from rollpress.text.words import say

# A number, words, or the things in some slots or ticked in a list.
Value = int | str | list[str]
TRIES_AT_A_NAME = 30


@immutable
class Character:
    # By the label of each piece, and by the key of each blank.
    fields: dict[str, Value]
    filling: dict[str, str | bool]

    @property
    def text(self) -> str:
        return "\n".join(f"{label}: {_in_words(value)}" for label, value in self.fields.items())


def _in_words(value: Value) -> str:
    if isinstance(value, list):
        return "; ".join(value)
    return value if isinstance(value, str) else number(value, 0)


@lru_cache(maxsize=4096)
def _chances(expression: Expression) -> tuple[list[int], list[float]]:
    chances = odds(expression).chances
    return list(chances), list(map(float, chances.values()))


class CharacterRoller:
    def __init__(self, generator: Generator, tables: Tables, seed: int | None) -> None:
        self.generator, self.roller = generator, Roller(tables, seed)
        self.values: dict[str, Value] = {}
        # The entries of each step that is one roll on a table.
        self.entries: dict[str, list[tuple[str, ...]]] = {}

    def roll(self) -> Character:
        """Raises Mistake."""
        character = Character({}, {})
        for step in self.generator.steps:
            piece = step.piece
            value = self._number(step.sum.expression) if step.sum else self._words(step)
            if piece.kind in TICKED:
                assert isinstance(value, int)
                value = max(value, 0)
            self.values[step.name] = value
            if piece.kind in TICKED and isinstance(value, int):
                places = list(range(value))
                if piece.kind == "checks":
                    places = sorted(self.roller.random.sample(range(len(piece.items)), len(places)))
                    value = [plain(piece.items[place]) for place in places]
                character.filling.update((piece.blanks[place].key, True) for place in places)
            else:
                texts = value if isinstance(value, list) else [_in_words(value)] * 2
                character.filling.update(zip((b.key for b in piece.blanks), texts, strict=False))
            label = piece.label or step.piece.kind
            names = (label, *(f"{label} ({n})" for n in range(2, len(character.fields) + 2)))
            character.fields[next(n for n in names if n not in character.fields)] = value
        return character

    def party(self, size: int) -> list[Character]:
        """No two have the same first field, which is the name, while another can be found."""
        names = [s.piece.blanks[0].key for s in self.generator.steps if s.piece.kind == "field"][:1]
        party: list[Character] = []
        for _ in range(size):
            taken = {(key, each.filling[key]) for each in party for key in names}
            for _ in range(TRIES_AT_A_NAME):
                character = self.roll()
                if taken.isdisjoint(character.filling.items()):
                    break
            party.append(character)
        return party

    def _number(self, expression: Expression) -> int | str:
        if isinstance(expression, Name):
            value = self.values[expression.name]
            return value if isinstance(value, int) else _in_words(value)
        known = {
            name: Number(value)
            for name in names_used(expression)
            if isinstance(value := self.values[name], int)
        }
        return self.roller.random.choices(*_chances(substitute(expression, known)))[0]

    def _words(self, step: RollStep) -> Value:
        texts = [plain(text) for line in step.lines for text in self._line(line, step)]
        return texts if step.piece.kind == "slots" else "; ".join(texts)

    def _line(self, line: Line, step: RollStep) -> list[str]:
        """A line that is one reference gives each result apart, so that each can have a slot."""
        if len(line) == 1 and isinstance(line[0], Reference):
            entries = self.entries[step.name] = self._entries(line[0])
            return self._column(step.shown) if step.shown else list(map(_whole, entries))
        return ["".join(map(self._part, line))]

    def _column(self, cell: RolledColumn) -> list[str]:
        return [entry[cell.place] for entry in self.entries[cell.step]]

    def _part(self, part: Part) -> str:
        if isinstance(part, RolledColumn):
            return "; ".join(self._column(part))
        if isinstance(part, Reference):
            return "; ".join(map(_whole, self._entries(part))) or say("nothing")
        return part if isinstance(part, str) else literal(_in_words(self._number(part.expression)))

    def _entries(self, reference: Reference) -> list[tuple[str, ...]]:
        times = int(self._number(parse(reference.times)))
        return self.roller.roll(Throw.of(reference), times, reference.no_repeats)


def _whole(entry: tuple[str, ...]) -> str:
    return ", ".join(filter(None, entry))


def for_scripts(generator: Generator, tree: Callable[[Expression], object]) -> Iterator[object]:
    """Each step as data. In a roll's tree, {"of": NAME} stands for the value of another step."""

    def roll(expression: Expression) -> object:
        stand_ins: Mapping[str, Expression] = {
            name: Number({"of": name})  # type: ignore[arg-type]
            for name in names_used(expression)
        }
        return tree(substitute(expression, stand_ins))

    def part(each: Part) -> object:
        if isinstance(each, RolledColumn):
            return {"step": each.step, "place": each.place}
        if isinstance(each, Reference):
            options = {
                "modifier": modifier_for_scripts(each.modifier, tree),
                "fresh": each.no_repeats,
            }
            return {"table": each.table, "times": roll(parse(each.times)), **options}
        # Spaces at its ends part it from its neighbours.
        return (
            plain(f"|{each}|")[1:-1] if isinstance(each, str) else {"roll": roll(each.expression)}
        )

    for step in generator.steps:
        yield {
            "name": step.name,
            "kind": step.piece.kind,
            "keys": [blank.key for blank in step.piece.blanks],
            "uses": step.uses,
            "shown": step.shown and part(step.shown),
            "lines": [list(map(part, line)) for line in step.lines],
        }
