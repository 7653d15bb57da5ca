"""The parts that print a game of storylets. Their macros are in templates/storylets.html."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Record:
    """What the player writes on."""

    part: ClassVar[str] = "storylet_record"
    # Each with how it starts.
    stats: tuple[tuple[str, str], ...]
    # The turns of each season.
    seasons: tuple[tuple[str, tuple[int, ...]], ...]


@dataclass(frozen=True)
class PrintedChoice:
    # Inline Markdown. Empty where the storylet gives no choice.
    text: str
    needs: str
    effects: str


@dataclass(frozen=True)
class PrintedStorylet:
    part: ClassVar[str] = "storylet"
    number: int
    title: str
    once: bool
    needs: str
    # Inline Markdown.
    text: str
    choices: tuple[PrintedChoice, ...]


StoryletPart = Record | PrintedStorylet
