"""Storylets made ready to play: params written out, names checked, frequencies made whole."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from fractions import Fraction
from typing import Any

from rollpress.dice.fresh import clauses
from rollpress.dice.syntax import ZERO, Binary, Expression, has_dice, walk
from rollpress.engine.actions import Action
from rollpress.engine.compiler import PLAIN_ANSWERS, Compiler
from rollpress.engine.rules import Rules
from rollpress.engine.steps import BEST, TURN, Step, endings
from rollpress.immutable import immutable
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.model import RANDOM, RAREST, Requirement, Storylets
from rollpress.model.problem import Mistake, Problem, did_you_mean, quoted
from rollpress.regex import regex
from rollpress.schemes.weights import slots

POLICY = "policy"
POLICIES = f"write `{RANDOM}`, `{RAREST}`, or a stat to aim at, as in `most coins` or `least harm`"
# For words that writers expect the language to know.
HINTS = {"season": "name them in `seasons`, and use each by itself: `requires: winter`"}
NUMBER = regex(r"[0-9]{1,9}(\.[0-9]{1,9})?|\.[0-9]{1,9}")


@immutable
class Clause:
    """One of the conditions that a requirement joins with `and`."""

    expression: Expression
    line: int | None


@immutable
class Move:
    """An option of a storylet."""

    needs: tuple[Clause, ...]
    effects: tuple[Action, ...]


@immutable
class CompiledStorylet:
    """A storylet, with as many slots on the dice as its frequency gives it."""

    slots: int
    once: bool
    needs: tuple[Clause, ...]
    moves: tuple[Move, ...]


@immutable
class Wishes:
    """A named player's conditions, by the numbers of the moves, counted through the whole deck."""

    moves: dict[int, Clause]


@immutable
class StoryletDeck:
    # Its `turn` is what follows each storylet.
    rules: Rules
    at_end: tuple[Action, ...]
    cards: tuple[CompiledStorylet, ...]
    offer: int
    # `random`, `rarest`, `best`, what the player makes as large as they can, or their wishes.
    policy: str | Clause | Wishes
    # Turns × rules.
    size: int

    @property
    def marks(self) -> dict[int, tuple[str, int]]:
        """For each `once` storylet: the column, and the bit of it, that says it is used up."""
        once = [place for place, card in enumerate(self.cards) if card.once]
        return {place: (f"used up {n // 60}", 1 << n % 60) for n, place in enumerate(once)}


@immutable
class Playable(Storylets):
    """Storylets with their rules compiled. After any change, `prepare` them again."""

    deck: StoryletDeck = field(repr=False, compare=False)


def with_settings(game: Storylets, settings: Mapping[str, str]) -> Storylets:
    """Params, classes of frequency or the policy, changed. Raises Mistake."""
    for name, value in settings.items():
        changed: tuple[str, ...]
        if name in game.params:
            game, changed = replace(game, params=game.params | {name: value}), ("params", name)
        elif name in game.frequencies:
            game = replace(game, frequencies=game.frequencies | {name: value})
            changed = "frequencies", name
        elif name == POLICY:
            game, changed = replace(game, policy=value), (POLICY,)
        else:
            hint = did_you_mean(name, [*game.params, *game.frequencies, POLICY])
            raise Mistake(
                f"`{name}` is not a param, a class of frequency or `{POLICY}`",
                hint,
                code="unknown-name",
            )
        # A fault in the new value is on no line of the file.
        game = replace(game, lines={key: n for key, n in game.lines.items() if key != changed})
    return game


def with_player(game: Storylets, player: str) -> Storylets:
    """Unlike a param of that name, this always changes the policy."""
    lines = {key: line for key, line in game.lines.items() if key != (POLICY,)}
    return replace(game, policy=player, lines=lines)


class _Counter(Compiler):
    """Counts the rules as it writes them out, and stops doing so once they are too many."""

    rules = most = 0

    def hint_for(self, unknown: str) -> str:
        return HINTS.get(unknown) or super().hint_for(unknown)

    def write_out(
        self, written: Expression, line: int | None, ready: frozenset[str], remedy: str
    ) -> Expression:
        if self.rules > self.most:
            return ZERO
        expression = super().write_out(written, line, ready, remedy)
        self.rules += max(1, len(list(walk(expression))) // limits.PARTS_IN_A_RULE)
        return expression


def prepare(game: Storylets) -> tuple[Playable, list[Problem]]:
    """The deck is fit to play only if there are no problems."""
    flat = game.mechanics()
    compiler = _Counter(flat)
    compiler.most = min(limits.MAX_RULES, limits.MAX_SIZE // game.turns)
    compiler.rules = sum(1 + len(storylet.options) for storylet in game.storylets)
    compiler.rules += len(game.state) * game.offer
    compiler.define({n: (text, flat.lines.get(("params", n))) for n, text in flat.params.items()})
    lasting = frozenset({TURN, *game.state})

    def actions(steps: tuple[Step, ...]) -> tuple[Action, ...]:
        return compiler.steps(steps, lasting)[0]

    def diceless(text: str, line: int | None, subject: str) -> Expression:
        remedy = "give it a start value in `state`"
        expression = compiler.write_out(compiler.read(text, line), line, lasting, remedy)
        if has_dice(expression):
            hint = "roll among the effects instead, with `if:` and `then:`"
            compiler.report.error(
                line, f"{subject} cannot roll dice", hint, code="random-condition"
            )
        return expression

    def needs(requires: tuple[Requirement, ...]) -> tuple[Clause, ...]:
        return tuple(
            Clause(part, need.line)
            for need in requires
            for part in clauses(diceless(need.text, need.line, "a requirement"))
        )

    cards = tuple(
        CompiledStorylet(
            share,
            storylet.once,
            needs(storylet.requires),
            tuple(Move(needs(each.requires), actions(each.effects)) for each in storylet.options),
        )
        for storylet, share in zip(game.storylets, _slots(game, compiler), strict=True)
    )

    def policy_of(text: str, line: int | None) -> str | Clause:
        if aim := re.fullmatch(r"(most|least)\s+(.+)", text, re.DOTALL):
            value = diceless(aim[2], line, "a policy")
            return Clause(value if aim[1] == "most" else Binary("-", ZERO, value), line)
        if text == BEST and not game.aim:
            hint = "add one, as in `aim: chance of won`"
            compiler.report.error(
                line, f"`{BEST}` needs an `aim` to play for", hint, code="missing-aim"
            )
        elif text not in (RANDOM, RAREST, BEST):
            hint = POLICIES + "".join(f"; or `{name}`" for name in game.players)
            compiler.report.error(line, f"unknown policy `{text}`", hint, code="unknown-player")
        return text

    def player(name: str, written: str | dict[str, str]) -> str | Clause | Wishes:
        if isinstance(written, str):
            return policy_of(written.strip(), game.lines["players", name])
        wishes: dict[int, Clause] = {}
        titles = {_spelling(storylet.title) for storylet in game.storylets}
        # What is said of one choice overrides what is said of its storylet.
        for key in sorted(written, key=lambda key: _spelling(key) not in titles):
            line, text = game.lines["players", name, key], written[key].strip()
            text = text if text in compiler.known else PLAIN_ANSWERS.get(text.lower(), text)
            wish = Clause(diceless(text, line, "a player's condition"), line)
            try:
                wishes |= dict.fromkeys(_moves_called(game, key), wish)
            except Mistake as mistake:
                compiler.report.add(mistake, line)
        return Wishes(wishes)

    players = {name: player(name, written) for name, written in game.players.items()}
    policy = players.get(game.policy) or policy_of(game.policy, game.lines.get((POLICY,)))
    named = tuple(dict.fromkeys([*game.endings, *endings(flat)]))
    start, each_turn = compiler.start(), actions(game.each_turn)
    rules = Rules(game.file, tuple(game.state), named, start, each_turn, game.turns)
    at_end = actions(game.at_end)
    if compiler.rules > compiler.most:
        message = f"the game has over {compiler.most:,} rules, the limit for {game.turns:,} turns"
        hint = "each storylet, choice, requirement and step counts; use fewer, or fewer turns"
        compiler.report.error(game.lines.get(("turns",)), message, hint, code="over-limit")
    deck = StoryletDeck(rules, at_end, cards, game.offer, policy, game.turns * compiler.rules)
    fields: dict[str, Any] = {**vars(game), "deck": deck}
    return Playable(**fields), list(dict.fromkeys(compiler.report.problems))


def _spelling(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold())) or text


def _moves_called(game: Storylets, name: str) -> list[int]:
    """By a storylet's title, a choice's text, or the one and then the other. Raises Mistake."""
    moves = [(each.title, option.text) for each in game.storylets for option in each.options]
    if found := [
        number
        for number, (title, text) in enumerate(moves)
        if _spelling(name) in map(_spelling, (title, text or title, f"{title} {text}"))
    ]:
        return found
    hint = did_you_mean(name, dict.fromkeys(text for move in moves for text in move if text))
    raise Mistake(f"no storylet or choice is called {quoted(name)}", hint, code="unknown-storylet")


def _slots(game: Storylets, compiler: Compiler) -> tuple[int, ...]:
    def number(text: str, line: int | None, hint: str) -> Fraction:
        if NUMBER.fullmatch(text) and Fraction(text):
            return Fraction(text)
        compiler.report.error(line, f"`{text}` cannot be a frequency", hint, code="bad-frequency")
        return Fraction(1)

    above_zero = "write a number above 0"
    classes = {
        name: number(text, game.lines.get(("frequencies", name)), above_zero)
        for name, text in game.frequencies.items()
    }
    weights = [
        classes.get(storylet.frequency)
        or number(
            storylet.frequency,
            game.lines.get(("storylets", place, "frequency")),
            f"{above_zero}, or a class in `frequencies`; "
            + did_you_mean(storylet.frequency, classes),
        )
        for place, storylet in enumerate(game.storylets)
    ]
    try:
        return slots(weights)
    except Mistake as mistake:
        line = game.lines.get(("frequencies",), game.lines.get(("storylets",)))
        compiler.report.add(mistake, line)
        return (1,) * len(weights)
