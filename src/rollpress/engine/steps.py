"""Params, state and steps, as a rules file gives them. Expressions are kept as written."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import ClassVar, Generic, Literal, TypeVar, overload

from rollpress.dice.syntax import Die
from rollpress.engine.cards.deck import Deck
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, did_you_mean

# The name that counts the turns from 1, and the ending of games still going at `max_turns`.
TURN = "turn"
UNFINISHED = "unfinished"
USUAL_MAX_TURNS = 1000
# The players that no file defines. `skilled` stands in for `best` where that cannot be found.
BEST, RANDOM, SKILLED = "best", "random", "skilled"

Inner = TypeVar("Inner", covariant=True)


@immutable
class Assign:
    name: str
    # The sign before the `=`, as in `+=`, or nothing.
    operator: str
    expression: str
    line: int | None


@immutable
class End:
    ending: str
    line: int | None


@immutable
class If(Generic[Inner]):
    condition: str
    then: tuple[Inner, ...]
    otherwise: tuple[Inner, ...]
    line: int | None


@immutable
class RepeatStep:
    count: str
    steps: "tuple[GameStep, ...]"
    line: int | None


@immutable
class Option:
    name: str
    # When it is open.
    condition: str
    steps: "tuple[GameStep, ...]"
    line: int | None


@immutable
class Choose:
    options: tuple[Option, ...]
    line: int | None


@immutable
class Shuffle:
    deck: str
    line: int | None


@immutable
class Discard:
    """A `draw(...)` on its own, which throws a card away face up."""

    draw: str
    line: int | None


# What every kind of rules file can do, and what only a game can.
Step = Assign | End | If["Step"]
GameStep = Assign | End | If["GameStep"] | RepeatStep | Choose | Shuffle | Discard


@immutable
class Aim:
    """The chance of the ending `of`, or the mean final value of a variable or of `turn`."""

    measure: Literal["chance", "final"]
    of: str
    # 1 to make it as large as can be, and -1 as small.
    sign: int


@immutable(kw_only=True)
class WrittenRules:
    """All that the engine needs to play a game."""

    # Whether its expressions may speak of cards and of kept dice.
    has_phrases: ClassVar[bool] = False
    file: str
    params: dict[str, str] = field(default_factory=dict)
    # Start values, in the order in which they are worked out.
    state: dict[str, str] = field(default_factory=dict)
    turn: tuple[GameStep, ...] = ()
    decks: dict[str, Deck] = field(default_factory=dict)
    dice: dict[str, Die] = field(default_factory=dict)
    aim: Aim | None = None
    # The variables that the player cannot see.
    hidden: tuple[str, ...] = ()
    # For each named player, the condition on which it takes each option that it names.
    players: dict[str, dict[str, str]] = field(default_factory=dict)
    variants: dict[str, dict[str, str]] = field(default_factory=dict)
    max_turns: int = USUAL_MAX_TURNS
    # The line of each value in the file, by its path of keys and list positions.
    lines: dict[tuple[str | int, ...], int] = field(default_factory=dict)


@overload
def every_step(steps: Iterable[Step]) -> Iterator[Step]: ...
@overload
def every_step(steps: Iterable[GameStep]) -> Iterator[GameStep]: ...
def every_step(steps: Iterable[GameStep]) -> Iterator[GameStep]:
    for step in steps:
        yield step
        match step:
            case If(_, then, otherwise):
                yield from every_step((*then, *otherwise))
            case RepeatStep(_, inner):
                yield from every_step(inner)
            case Choose(options):
                yield from every_step(inner for option in options for inner in option.steps)


def every_text(game: WrittenRules) -> Iterator[tuple[str, int | None]]:
    """Returns every expression, with its line."""
    for step in every_step(game.turn):
        match step:
            case Assign(_, _, text) | If(text) | RepeatStep(text):
                yield text, step.line
            case Choose(options):
                yield from ((option.condition, option.line) for option in options)
    for key, texts in (("params", game.params), ("state", game.state)):
        yield from ((text, game.lines.get((key, name))) for name, text in texts.items())
    for key, sets in (("variants", game.variants), ("players", game.players)):
        for owner, texts in sets.items():
            yield from ((text, game.lines.get((key, owner, name))) for name, text in texts.items())


def endings(game: WrittenRules) -> tuple[str, ...]:
    return tuple({step.ending: 0 for step in every_step(game.turn) if isinstance(step, End)})


def option_names(game: WrittenRules) -> tuple[str, ...]:
    choices = (step for step in every_step(game.turn) if isinstance(step, Choose))
    return tuple({option.name: 0 for choice in choices for option in choice.options})


def listed_players(game: WrittenRules) -> tuple[str, ...]:
    """The first is the one who plays where none is asked for."""
    return (*([BEST] if game.aim else []), RANDOM, *game.players)


def check_player(game: WrittenRules, player: str | None) -> str:
    """The name of the one who will play. Raises Mistake."""
    listed = listed_players(game)
    if player == BEST and not game.aim:
        raise Mistake(
            f"`{BEST}` needs an `aim` to play for",
            "add one, as in `aim: chance of won`",
            code="missing-aim",
        )
    if player is not None and player not in listed:
        raise Mistake(
            f"unknown player `{player}`", did_you_mean(player, listed), code="unknown-player"
        )
    return player or listed[0]
