"""A question that the author asks in the `odds` of zine.yaml, and the appendix answers."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    roll: str
    title: str = ""
    # Names for ranges of the result, such as {miss: 6 or less, partial: 7-9, full: 10+}.
    bands: dict[str, str] = field(default_factory=dict)
    # A range or a list of numbers to add to the roll.
    modifiers: tuple[str, ...] = ()
    # The die that the roll is meant to stand in for.
    claims: str = ""
