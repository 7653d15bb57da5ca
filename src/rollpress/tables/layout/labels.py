"""Labels are the faces as they come up on the physical dice, so that nobody does arithmetic."""

from collections.abc import Sequence

from rollpress.immutable import immutable
from rollpress.model.scheme import DECK, RANKS, SUITS, Scheme, SchemeDie
from rollpress.model.table import RollRange
from rollpress.tables.layout.naming import card_word, die_names, part_of_card
from rollpress.text.words import say

COLOURS = ("black", "red")
NOT_ROLLED = "—"


@immutable
class Axis:
    """One choice that the reader makes on the page, and the faces that lead to each position."""

    name: str
    faces: tuple[tuple[str, ...], ...]
    ordered: bool = True

    def label(self, first: int, last: int) -> str:
        if first == last and len(self.faces[first]) == 1:
            return self.faces[first][0]
        faces = [face for position in self.faces[first : last + 1] for face in position]
        if not self.ordered or len(faces) == 1:
            return ", ".join(faces)
        return f"{faces[0]}–{faces[-1]}"


def axes(scheme: Scheme) -> tuple[Axis, ...]:
    """An axis for each die; a card that is read by both suit and rank has two."""
    pairs, several = zip(scheme.dice, die_names(scheme), strict=True), len(scheme.dice) > 1
    return tuple(
        axis
        for place, (die, name) in enumerate(pairs, 1)
        for axis in _axes_of(die, name, place if several else None)
    )


def _axes_of(die: SchemeDie, name: str, place: int | None) -> list[Axis]:
    if die.sides != DECK:
        faces = [
            tuple(str(face) for face, picks in enumerate(die.faces, 1) if picks == position)
            for position in range(die.positions)
        ]
        return [Axis(name, tuple(faces))]
    by_rank = die.positions % len(RANKS) == 0
    kinds = die.positions // len(RANKS) if by_rank else die.positions
    found = []
    if kinds > 1:
        part, words = ("suit", SUITS) if kinds == len(SUITS) else ("colour", COLOURS)
        found.append(Axis(part_of_card(part, place), _card_faces(words), ordered=False))
    if by_rank:
        found.append(Axis(part_of_card("rank", place), _card_faces(RANKS)))
    return found


def _card_faces(words: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    return tuple((card_word(word),) for word in words)


def spans_label(spans: Sequence[RollRange], digits: int = 0) -> str:
    """An author's ranges. With `digits`, they are padded as on percentile dice: 01, 97–00."""

    def number(value: int) -> str:
        if digits and 0 < value <= 10**digits:
            return f"{value:0{digits}}"[-digits:]
        return str(value).replace("-", "−")

    def label(span: RollRange) -> str:
        if span.low is None:
            return say("any") if span.high is None else f"≤{number(span.high)}"
        if span.high is None:
            return f"{number(span.low)}+"
        if span.low == span.high:
            return number(span.low)
        # A dash beside a minus sign is easy to misread.
        low, high = number(span.low), number(span.high)
        return say("{low} to {high}", low=low, high=high) if span.low < 0 else f"{low}–{high}"

    return ", ".join(map(label, spans)) or NOT_ROLLED
