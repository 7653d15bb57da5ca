"""An adventure, whose slots draw on pools of encounters, and its figures."""

from rollpress.immutable import immutable
from rollpress.kinds.tags import Condition, Tags
from rollpress.model.project import RulesFile

# The tag that every encounter has, from its check.
STAT = "stat"


@immutable
class StoryPassage:
    """Markdown with placeholders."""

    text: str
    line: int


@immutable
class Hero:
    name: str
    # They, them, their, theirs, themself.
    pronouns: tuple[str, ...]
    weapon: str
    # Jabs, jab.
    verb: tuple[str, str]
    stats: dict[str, int]


@immutable
class Encounter:
    title: str
    line: int
    tags: Tags
    weight: int
    text: StoryPassage
    stat: str
    difficulty: int
    success: StoryPassage
    failure: StoryPassage
    # Both are won by a success.
    reward: StoryPassage
    bonus: int


@immutable
class Slot:
    title: str
    line: int
    where: tuple[Condition, ...]
    times: int
    # The encounters that pass, by their places in the adventure's list.
    pool: tuple[int, ...]


@immutable
class CoverageCell:
    written: int
    target: int


@immutable
class Coverage:
    # Empty where the encounters have no tag but their stat: the grid then has one row.
    row_tag: str
    column_tag: str
    # The encounters under each value of the column's tag.
    columns: dict[str, tuple[int, ...]]
    rows: dict[str, tuple[CoverageCell, ...]]


@immutable
class Adventure(RulesFile):
    kind = "adventure"
    intro: StoryPassage
    roll: str
    max_bonus: int
    heroes: tuple[Hero, ...]
    story: tuple[StoryPassage | Slot, ...]
    encounters: tuple[Encounter, ...]
    coverage: Coverage
    handouts: int
    seed: int

    @property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(step for step in self.story if isinstance(step, Slot))

    @property
    def draws(self) -> tuple[tuple[int, ...], ...]:
        """The pool of each roll for an encounter, in the order of play."""
        return tuple(slot.pool for slot in self.slots for _ in range(slot.times))

    @property
    def top_bonus(self) -> int:
        """The cap, or 0 if no reward raises the bonus."""
        return self.max_bonus if any(each.bonus for each in self.encounters) else 0


@immutable
class SlotOdds:
    # Its own encounters, and the most of its pool that earlier slots can use up.
    needs: int
    # The chance that its last roll finds the whole pool already met.
    runs_out: float


@immutable
class HeroOdds:
    # For each encounter, the chance of success with no bonus and with the top bonus. Always exact.
    checks: tuple[tuple[float, float], ...]
    # For each slot, the chance of success at an encounter that it gives; None if it never can.
    slots: tuple[float | None, ...]
    # Means over a whole play.
    successes: float
    bonus: float
    exact: bool


@immutable
class Variety:
    """What one play meets of a group of encounters."""

    met: float
    # How many of those the play before also met.
    repeated: float
    exact: bool


@immutable
class Doubling:
    # A value of the coverage grid's column tag; empty for all the encounters.
    group: str
    as_written: Variety
    twice_the_weight: Variety
    twice_the_entries: Variety


@immutable
class AdventureOdds:
    # Of `slots`, `met` and `repeats`.
    exact: bool
    # How many plays stand behind each figure that is not exact.
    plays: int
    slots: tuple[SlotOdds, ...]
    # The chance that a play meets each encounter.
    met: tuple[float, ...]
    # By the number of a play, how many of its encounters some earlier play met.
    repeats: dict[int, float]
    heroes: tuple[HeroOdds, ...]
    doublings: tuple[Doubling, ...]
    # For each handout, the encounters that each slot gave.
    handouts: tuple[tuple[tuple[int, ...], ...], ...]
