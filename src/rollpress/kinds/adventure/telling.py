"""An adventure's texts, as they read for one hero."""

import re
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from rollpress.book.parts import KindPart
from rollpress.immutable import immutable
from rollpress.kinds.adventure.model import Adventure, Hero, StoryPassage
from rollpress.kinds.adventure.placeholders import fill
from rollpress.kinds.kind import BookTables
from rollpress.model.problem import Mistake, Problem, Report
from rollpress.model.script import Script, in_print
from rollpress.model.settings import Settings
from rollpress.model.table import Entry, Table
from rollpress.printings.history import reached
from rollpress.printings.record import digest_of
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.references.chains import Tables, Throw, every_throw
from rollpress.tables.references.rolling import Roller
from rollpress.tables.references.scripts import script_of
from rollpress.text.inline import with_products
from rollpress.text.plain import literal
from rollpress.text.words import say, with_die_names

# No slug holds a space, so no table of the book has this id.
PASSAGES = "the passages"


@immutable
class Scene(KindPart):
    """An encounter. Its texts are Markdown; the check and the reward are inline."""

    searched = ("title", "text", "check", "success", "failure", "reward")
    family = "adventures"
    shape = "scene"
    title: str
    # Where it is looked up by number, and ticked off; 0 in a handout.
    number: int
    text: str
    check: str
    success: str
    failure: str
    reward: str


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def filled(passage: StoryPassage, hero: Hero) -> str:
    return fill(passage.text, hero, _unrolled)


class Teller:
    """For a `handout`, from 1, it rolls references and dice; else it prints them to be rolled."""

    def __init__(
        self, adventure: Adventure, hero: Hero, book: BookTables, handout: int = 0
    ) -> None:
        self.adventure, self.hero, self.settings = adventure, hero, book.settings
        self.tables = dict(book.tables)
        self.directory, self.history, self.handout = book.directory, book.history, handout
        self._told = 0
        self.random = Random(f"{adventure.seed} {handout - 1}") if handout else None
        self.report = Report(adventure.file)
        self._left_to_roll: list[tuple[int, Script]] = []

    def tell(self, passage: StoryPassage) -> str:
        line = passage.line
        text = with_products(filled(passage, self.hero))
        script = script_of(text, line, self.directory, self.report)
        if all(isinstance(piece, str) for piece in script):
            return in_print(script)
        if self.random is None:
            self._left_to_roll.append((line, script))
            return in_print(script)
        tables = self._with([(line, script)])
        try:
            roller = Roller(tables, self.random.getrandbits(64))
            told = roller.roll(Throw(PASSAGES), 1, False)[0][0]
        except Mistake as mistake:
            self.report.add(mistake, line)
            return in_print(script)
        self._told += 1
        name = f"{self.adventure.id}: handout {self.handout}, passage {self._told}"
        source = digest_of(self.adventure.source, text)
        return self.history.kept(name, source, str, told, reached([PASSAGES], tables)[1:])

    def unrollable(self) -> list[Problem]:
        """The faults in the references that were printed to be rolled."""
        return every_throw(self._with(self._left_to_roll))[1] if self._left_to_roll else []

    def _with(self, passages: Sequence[tuple[int, Script]]) -> Tables:
        """As the entries of one more table, passages are checked and rolled like any others."""
        entries = tuple(Entry(("",), line, Fraction(1, len(passages))) for line, _ in passages)
        table = Table(PASSAGES, "", self.adventure.file, None, entries)
        scripts = tuple((script,) for _, script in passages)
        return self.tables | {PASSAGES: compose_table(table, Settings(), scripts)}

    def scene(self, place: int) -> Scene:
        encounter, handout = self.adventure.encounters[place], self.random is not None
        stat = literal(encounter.stat)
        if handout:
            value = self.hero.stats[encounter.stat]
            stat = f"{'−' if value < 0 else '+'} {abs(value)} ({stat})"
        else:
            stat = f"+ {stat}"
        roll, against = f"{roll_of(self.adventure)} {stat}", f"**{encounter.difficulty}**"
        if self.adventure.top_bonus:
            check = say("{roll} + bonus against {difficulty}", roll=roll, difficulty=against)
        else:
            check = say("{roll} against {difficulty}", roll=roll, difficulty=against)
        rewards = [self.tell(encounter.reward)]
        if encounter.bonus and self.adventure.top_bonus:
            gain = say("{amount} bonus", amount=signed(encounter.bonus))
            rewards.append(f"**{gain.replace(' ', '&nbsp;')}**")
        return Scene(
            title=encounter.title,
            number=0 if handout else place + 1,
            text=self.tell(encounter.text),
            check=check,
            success=self.tell(encounter.success),
            failure=self.tell(encounter.failure),
            reward=" ".join(filter(None, rewards)),
        )


def roll_of(adventure: Adventure) -> str:
    """In brackets, unless it is one word of dice."""
    roll = literal(with_die_names(adventure.roll))
    return roll if re.fullmatch(r"[\w%!]+", adventure.roll) else f"({roll})"


def _unrolled(word: str) -> str:
    """A hero called D4 is not a die."""
    return re.sub(r"(?<=[dD])[\d%F]", lambda mark: f"&#{ord(mark[0])};", literal(word))
