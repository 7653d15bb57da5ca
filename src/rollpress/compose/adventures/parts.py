"""The parts that only adventures print. Their macros are in templates/adventures.html."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Scene:
    """An encounter. Its texts are Markdown; the check and the reward are inline."""

    part: ClassVar[str] = "scene"
    title: str
    # Where it is looked up by number, and ticked off; 0 in a handout.
    number: int
    text: str
    check: str
    success: str
    failure: str
    reward: str


@dataclass(frozen=True)
class Briefing:
    """How to play, in Markdown, with a box for each point of bonus."""

    part: ClassVar[str] = "briefing"
    text: str
    boxes: int
    # The section that holds it has its pages to itself.
    handout: bool
