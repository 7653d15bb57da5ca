"""A game's texts become actions: params written out, and names checked."""

import re

from rollpress.dice.fresh import refuse_two_throws
from rollpress.dice.phrases import Drawn, Left, throws_dice
from rollpress.dice.syntax import (
    ONE,
    ZERO,
    Binary,
    Choice,
    Expression,
    Name,
    Number,
    Pool,
    as_truth,
    names_used,
    substitute,
    walk,
)
from rollpress.dice.writing import is_truth
from rollpress.dice.writing import written as as_typed
from rollpress.engine import limits
from rollpress.engine.actions import PICK, Action, Branch, Change, Decision, Fork, Loop
from rollpress.engine.cards.checking import DISCARD, NO_CARD, SHUFFLED, CardChecks
from rollpress.engine.holders import Holders, parsed
from rollpress.engine.proofs.ranges import range_of
from rollpress.engine.steps import (
    TURN,
    Assign,
    Choose,
    Discard,
    End,
    GameStep,
    If,
    RepeatStep,
    Shuffle,
    WrittenRules,
    every_step,
)
from rollpress.model.problem import Mistake, Report, did_you_mean

# Unless the game has its own use for the name.
TRUTHS = {"true": ONE, "yes": ONE, "false": ZERO, "no": ZERO}
# For a name that is read before it is surely set.
UNSET_HINT = (
    "set it earlier in the turn, in every branch; to keep it between turns, "
    "give it a start value in `state`"
)
# What a player's condition may be, where the file has no such name.
PLAIN_ANSWERS = {"always": "1", "true": "1", "yes": "1", "never": "0", "false": "0", "no": "0"}


class Compiler:
    """Turns the game's texts into actions, and collects what is wrong with them."""

    def __init__(self, game: WrittenRules, unset_hint: str = UNSET_HINT, player: str = "") -> None:
        self.game, self.unset_hint, self.player = game, unset_hint, player
        self.loops = 0
        self.report = Report(game.file)
        # A die with listed faces stands for itself as a param does.
        self.params: dict[str, Expression] = {n: Pool(ONE, die) for n, die in game.dice.items()}
        assigned = {step.name for step in every_step(game.turn) if isinstance(step, Assign)}
        lasting = {TURN, *game.state, *game.params, *game.dice}
        self.known = lasting | assigned
        self.holders = Holders(game)
        self.cards = CardChecks(game.decks, self.holders.cards)

    def hint_for(self, unknown: str) -> str:
        return self.cards.hint_for(unknown) or did_you_mean(unknown, self.known)

    def define(self, texts: dict[str, tuple[str, int | None]]) -> None:
        for name, (text, line) in texts.items():
            if name in self.game.params:
                self.params[name] = self.read(text, line)
            else:
                hint = did_you_mean(name, self.game.params) or "this game has no `params`"
                self.report.error(line, f"unknown param `{name}`", hint, code="unknown-param")
        for name in self.params:
            try:
                substitute(Name(name), self.params)
            except Mistake as mistake:
                self.report.add(mistake, texts[name][1])
                self.params[name] = Number(0)

    def read(self, text: str, line: int | None) -> Expression:
        """A bad expression stands as 0, so that the checking can go on."""
        try:
            expression = parsed(text, self.game.has_phrases)
            expression = self.cards.checked(expression) if self.game.has_phrases else expression
        except Mistake as mistake:
            if not self.game.has_phrases and re.search(r"\b(?:re)?roll\(|\bmatches\(", text):
                hint = "write the dice alone, as in `luck = 2d6`, or give each die its own name"
                self.report.error(line, "these steps cannot keep dice", hint, code="bad-expression")
            else:
                self.report.add(mistake, line)
            return Number(0)
        unknown = names_used(expression) - self.known
        if truths := {name: TRUTHS[name.lower()] for name in unknown if name.lower() in TRUTHS}:
            expression = substitute(expression, truths)
        for name in sorted(unknown - truths.keys()):
            self.report.error(
                line, f"unknown name `{name}`", self.hint_for(name), code="unknown-name"
            )
        return expression

    def write_out(
        self, written: Expression, line: int | None, ready: frozenset[str], remedy: str
    ) -> Expression:
        try:
            expression = substitute(written, self.params)
            for part in walk(written):
                if isinstance(part, Choice) and is_truth(part):
                    refuse_two_throws(part, self.dice_named)
        except Mistake as mistake:
            self.report.add(mistake, line)
            return Number(0)
        for name in sorted(names_used(expression) & self.known - ready):
            through = "" if name in names_used(written) else ", through a param,"
            self.report.error(
                line,
                f"`{name}` is read{through} before it is surely set",
                remedy,
                code="unset-variable",
            )
        return expression

    def dice_named(self, written: Expression) -> frozenset[str]:
        """Returns the params in it that throw dice."""
        named = names_used(written) & self.params.keys()
        return frozenset(name for name in named if throws_dice(substitute(Name(name), self.params)))

    def value(self, name: str, text: str, line: int | None) -> Expression:
        is_emptied = name in (*self.holders.cards, *self.holders.pools) and text.strip() in NO_CARD
        return ZERO if is_emptied else self.read(text, line)

    def start(self) -> tuple[Change, ...]:
        remedy = "a start value may use params, dice and the start values above it"
        changes: list[Change] = []
        for name, text in self.game.state.items():
            line = self.game.lines.get(("state", name))
            ready = frozenset(change.name for change in changes)
            expression = self.write_out(self.value(name, text, line), line, ready, remedy)
            changes.append(Change(name, expression, line))
        return tuple(changes)

    def steps(
        self, steps: tuple[GameStep, ...], ready: frozenset[str]
    ) -> tuple[tuple[Action, ...], frozenset[str]]:
        """Returns the actions, and the names that are set in every game that gets through them."""
        remedy = self.unset_hint
        actions: list[Action] = []
        for step in steps:
            match step:
                case End():
                    actions.append(step)
                    ready = frozenset(self.known)
                case Assign(name, operator, text, line):
                    value = self.value(name, text, line)
                    value = Binary(operator, Name(name), value) if operator else value
                    actions.append(Change(name, self.write_out(value, line, ready, remedy), line))
                    ready |= {name}
                case If(text, then, otherwise, line):
                    truth = self.write_out(self.read(text, line), line, ready, remedy)
                    yes, set_if_so = self.steps(then, ready)
                    no, set_if_not = self.steps(otherwise, ready)
                    actions.append(Fork(as_truth(truth), yes, no, line))
                    ready = set_if_so & set_if_not
                case RepeatStep():
                    loop, ready = self.repeat(step, ready)
                    actions.append(loop)
                case Choose():
                    actions += self.pick(step, ready)
                    decision, ready = self.choose(step, ready)
                    actions.append(decision)
                case Shuffle(deck, line):
                    try:
                        self.cards.check_deck(deck)
                        actions.append(Change(SHUFFLED + deck, ZERO, line))
                    except Mistake as mistake:
                        self.report.add(mistake, line)
                case Discard(text, line):
                    actions.append(Change(DISCARD, self.read(text, line), line))
        return tuple(actions), ready

    def repeat(self, step: RepeatStep, ready: frozenset[str]) -> tuple[Loop, frozenset[str]]:
        count = self.write_out(self.read(step.count, step.line), step.line, ready, self.unset_hint)
        if isinstance(count, Number) and count.value > limits.MAX_ROUNDS:
            self.report.add(limits.too_many_rounds(count.value), step.line)
        self.loops += 1
        counter = f"rounds of loop {self.loops}"
        body, after = self.steps(step.steps, ready)
        return Loop(count, counter, body, step.line), after if range_of(
            count, {}
        ).low > 0 else ready

    def choose(self, step: Choose, ready: frozenset[str]) -> tuple[Decision, frozenset[str]]:
        branches, after = [], frozenset(self.known)
        for option in step.options:
            is_open = self.condition(option.condition, option.line, ready)
            if throws_dice(is_open):
                hint = "roll in a step above the `choose`, as in `luck = d6`, and test that"
                self.report.error(
                    option.line, "an option's `if` cannot roll dice", hint, code="random-condition"
                )
            body, sets = self.steps(option.steps, ready)
            branches.append(Branch(option.name, is_open, body, option.line))
            after &= sets
        return Decision(tuple(branches), step.line, self.player in self.game.players), after

    def pick(self, step: Choose, ready: frozenset[str]) -> list[Change]:
        """A named player's answer: the first open option whose condition holds, else the first
        open one that it does not name, else the first open one."""
        if (wishes := self.game.players.get(self.player)) is None:
            return []
        liked, unnamed, rest = [], [], []
        for place, option in enumerate(step.options):
            is_open = self.condition(option.condition, option.line, ready)
            if (text := wishes.get(option.name)) is None:
                unnamed.append((place, is_open))
                continue
            if text not in self.known:
                text = PLAIN_ANSWERS.get(text.lower(), text)
            line = self.game.lines.get(("players", self.player, option.name))
            self.check_sight(wish := self.condition(text, line, ready), line)
            liked.append((place, Choice(is_open, wish, ZERO)))
            rest.append((place, is_open))
        answer: Expression = ZERO
        for place, test in reversed([*liked, *unnamed, *rest]):
            answer = Choice(test, Number(place), answer)
        return [Change(PICK, answer, self.game.lines.get(("players", self.player)))]

    def check_sight(self, wish: Expression, line: int | None) -> None:
        """Counting one sort of card that is left would tell what was drawn face down."""
        for part in walk(wish):
            if (isinstance(part, Name) and part.name in self.holders.hidden) or (
                isinstance(part, Left) and part.tag and part.deck in self.holders.hidden_decks
            ):
                message = f"the player `{self.player}` goes by `{as_typed(part)}`, which is hidden"
                hint = "test what the player can see, or show it first, as in `clue = ...`"
                self.report.error(line, message, hint, code="hidden-variable")

    def condition(self, text: str, line: int | None, ready: frozenset[str]) -> Expression:
        """Of an option or a player."""
        expression = self.write_out(self.read(text, line), line, ready, self.unset_hint)
        if any(isinstance(part, Drawn) for part in walk(expression)):
            hint = "draw in a step above the `choose`, and test that card"
            self.report.error(
                line, "this condition cannot draw a card", hint, code="random-condition"
            )
        return as_truth(expression)
