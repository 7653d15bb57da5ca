"""An entry's text, cut into what is read out and what is rolled."""

from collections.abc import Iterator

from rollpress.immutable import immutable


@immutable
class InlineDice:
    # As the author typed it ("d4 x 10"), and as a dice expression ("d4*10").
    typed: str
    expression: str
    # False for a stat or an instruction, which a result leaves as it is: "Crossbow (d8)".
    rolled: bool = True
    # Where a result shows both, what follows the printed words: " ({})". Else it replaces them.
    beside: str = ""


@immutable
class Reference:
    """A roll on a table, whose result takes the reference's place in the text."""

    table: str
    # The Markdown that stands for it in print.
    printed: str
    # A dice expression for the number of rolls.
    times: str = "1"
    # Added to the table's own roll, with its sign: "+2", "-d4". Its dice are thrown with each roll.
    # A total past either end gives the entry at that end.
    modifier: str = ""
    # The rolls of this reference all give different entries.
    no_repeats: bool = False
    # An entry of that table, numbered from 1, that is rolled again: "ignoring this result".
    without: int | None = None
    # The author's words around it that a result makes needless: "Roll on the ", " table".
    before: str = ""
    after: str = ""
    # The full stop after it, which a result may bring with it.
    stop: str = ""
    # Whether it begins its sentence, and whether it ends it.
    opens: bool = True
    closes: bool = True
    # As for dice.
    beside: str = ""
    # The name by which the rest of the roll can repeat its result: `[[names as hero]]`.
    name: str = ""


@immutable
class Pick:
    """`{bold|meek}`: one of the options, each as likely as the others."""

    options: tuple["Script", ...]
    printed: str


@immutable
class Repeat:
    """`[[hero]]`: the result that was given this name earlier in the roll."""

    name: str
    printed: str


@immutable
class Joint:
    """Stands between the parts of one word in print, and is left out of a result."""

    printed: str = "\xa0+ "


Rolled = InlineDice | Reference | Pick | Repeat | Joint
# A string is inline Markdown. Emphasis may open in one string and close in a later one.
Script = tuple[str | Rolled, ...]
# For each entry of a table, a script for each cell.
Scripts = tuple[tuple[Script, ...], ...]


def in_print(script: Script) -> str:
    if len(script) == 1 and isinstance(script[0], str):
        return script[0]
    return "".join(map(_printed, script))


def _printed(piece: str | Rolled) -> str:
    if isinstance(piece, Reference):
        return piece.before + piece.printed + piece.after + piece.stop
    if isinstance(piece, InlineDice):
        return piece.typed
    return piece if isinstance(piece, str) else piece.printed


def references_in(script: Script) -> Iterator[Reference]:
    """Its references, with those in every option of its picks."""
    for piece in script:
        if isinstance(piece, Reference):
            yield piece
        elif isinstance(piece, Pick):
            for option in piece.options:
                yield from references_in(option)
