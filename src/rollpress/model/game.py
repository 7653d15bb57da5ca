"""A turn-based game, as its rules file describes it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    file: str
