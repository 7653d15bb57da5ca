"""An adventure's texts, as they read for one hero."""

import re
from fractions import Fraction
from random import Random

from rollpress.compose.adventures.parts import Scene
from rollpress.compose.chains import Throw, every_throw
from rollpress.compose.procedures import Surroundings
from rollpress.compose.references import Directory, script_of
from rollpress.compose.rolling import Roller
from rollpress.compose.tables import compose_table
from rollpress.compose.wording import literal
from rollpress.model.adventures import Adventure, Hero, Passage
from rollpress.model.problem import Mistake, Problem
from rollpress.model.script import in_print
from rollpress.model.table import Entry, Table
from rollpress.readers.adventures.placeholders import fill

# No slug holds a space, so no table of the book has this id.
PASSAGE = "this passage"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


class Teller:
    """With a seed it rolls references and inline dice; without, it prints them to be rolled."""

    def __init__(
        self, adventure: Adventure, hero: Hero, surroundings: Surroundings, seed: str | None = None
    ) -> None:
        self.adventure, self.hero, self.settings = adventure, hero, surroundings.settings
        self.tables = dict(surroundings.tables)
        self.directory = Directory([section.table for section in self.tables.values()])
        self.random = None if seed is None else Random(seed)
        self.problems: list[Problem] = []

    def tell(self, passage: Passage) -> str:
        file, line = self.adventure.file, passage.line
        text = fill(passage.text, self.hero, _unrolled)
        script = script_of(text, file, line, self.directory, self.problems)
        if all(isinstance(piece, str) for piece in script):
            return in_print(script)
        # As the only entry of a table, a passage is checked and rolled like any other.
        table = Table(PASSAGE, "", file, line, (Entry((text,), line, Fraction(1)),))
        tables = self.tables | {PASSAGE: compose_table(table, self.settings, ((script,),))}
        if self.random is None:
            self.problems += every_throw(tables)[1]
            return in_print(script)
        try:
            roller = Roller(tables, self.random.getrandbits(64))
            return roller.roll(Throw(PASSAGE), 1, False)[0][0]
        except Mistake as mistake:
            self.problems.append(mistake.at(file, line))
            return in_print(script)

    def scene(self, place: int) -> Scene:
        encounter, handout = self.adventure.encounters[place], self.random is not None
        stat = literal(encounter.stat)
        if handout:
            value = self.hero.stats[encounter.stat]
            stat = f"{'−' if value < 0 else '+'} {abs(value)} ({stat})"
        else:
            stat = f"+ {stat}"
        bonus = " + bonus" * bool(self.adventure.top_bonus)
        rewards = [self.tell(encounter.reward)]
        if encounter.bonus and self.adventure.top_bonus:
            rewards.append(f"**{signed(encounter.bonus)}&nbsp;bonus**")
        return Scene(
            title=encounter.title,
            number=0 if handout else place + 1,
            text=self.tell(encounter.text),
            check=f"{roll_of(self.adventure)} {stat}{bonus} against **{encounter.difficulty}**",
            success=self.tell(encounter.success),
            failure=self.tell(encounter.failure),
            reward=" ".join(filter(None, rewards)),
        )


def roll_of(adventure: Adventure) -> str:
    """In brackets, unless it is one word of dice."""
    roll = literal(adventure.roll)
    return roll if re.fullmatch(r"[\w%!]+", adventure.roll) else f"({roll})"


def _unrolled(word: str) -> str:
    """A hero called D4 is not a die."""
    return re.sub(r"(?<=[dD])[\d%F]", lambda mark: f"&#{ord(mark[0])};", literal(word))
