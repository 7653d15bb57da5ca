"""What skill is worth: the players side by side, and strategy cards that a person can follow."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rollpress.book.parts import KindPart, Part, Prose
from rollpress.dice.phrases import Field, HasTag, Left, OfDice
from rollpress.dice.syntax import ZERO, Binary, Expression, Name, Number, Phrase, substitute
from rollpress.dice.writing import is_truth, written
from rollpress.engine.balance.measures import Measure
from rollpress.engine.holders import parsed
from rollpress.engine.players.advice import Advice, CardLine
from rollpress.engine.results import Results
from rollpress.engine.steps import BEST, SKILLED, TURN, Choose, every_step, option_names
from rollpress.immutable import immutable
from rollpress.kinds.game.labels import label_of
from rollpress.kinds.game.model import Game
from rollpress.kinds.players import (
    bound_on_best,
    figure_of,
    player_label,
    side_by_side,
    what_best_knows,
)
from rollpress.kinds.storylets.wording.words import Words
from rollpress.model.document import Heading
from rollpress.tables.layout.naming import card_word
from rollpress.text.plain import literal, spoken
from rollpress.text.words import in_turn, say


@immutable
class StrategyCard(KindPart):
    searched = ("title", "lines")
    family = "games"
    shape = "card"
    title: str
    # Inline Markdown: the tests in their order, and then how to use them and what they are worth.
    lines: tuple[str, ...]
    note: str

    def as_prose(self) -> list[Part]:
        steps = "\n".join(f"{n}. {text}" for n, text in enumerate(self.lines, 1))
        return [Heading(self.title), Prose(steps), Prose(self.note)]


def who_plays(game: Game, results: Results) -> str:
    if not option_names(game):
        return ""
    if results.player == BEST:
        return in_turn([say("These figures are for best play."), knowledge(game)])
    if results.player == SKILLED and game.aim:
        skilled = say(
            "These figures are for skilled play: the strongest that was found, as the game has "
            "too many states to work out the best."
        )
        bound = say("Best play scores {bound}.", bound=bound_on_best(game.aim, results))
        return in_turn([skilled, bound, knowledge(game)])
    return say("These figures are for a player who chooses at random.")


def knowledge(game: Game) -> str:
    return what_best_knows([label_of(game, name) for name in game.hidden], bool(game.decks))


def skill_parts(game: Game, players: Mapping[str, Results], advice: Sequence[Advice]) -> list[Part]:
    if len(players) < 2:
        return []
    lead = next(iter(players.values()))
    names = [say("Rule of thumb"), say("Strategy card")]
    rows = [(player_label(name), results) for name, results in players.items()]
    rows += [(name, each.results) for name, each in zip(names, advice, strict=False)]
    parts = side_by_side(rows, game.aim, partial(label_of, game))
    for name, each in zip(names, advice, strict=False):
        assert game.aim
        aimed = Measure(game.aim.measure, game.aim.of)
        figures = {"own": figure_of(aimed, each.results), "best": figure_of(aimed, lead)}
        if lead.player == BEST:
            worth = say("This scores {own}, where best play scores {best}.", **figures)
        else:
            worth = say("This scores {own}, where skilled play scores {best}.", **figures)
        lines = tuple(sentences(game, each))
        how = (
            say("Follow the first line that fits, and that the rules allow.")
            if len(lines) > 1
            else ""
        )
        if lines:
            parts.append(StrategyCard(name, lines, f"{how} {worth}".strip()))
    return parts


def sentences(game: Game, advice: Advice) -> Iterator[str]:
    """Returns the lines that can matter. One that has no test says when its option is open, if a
    later line is for when it is not."""
    steps = (step for step in every_step(game.turn) if isinstance(step, Choose))
    choices = [{option.name: option.condition for option in step.options} for step in steps]
    words, shown = _CardWords(game), list[tuple[CardLine, list[int]]]()
    # Of each choice, the options that no line above has settled.
    left = [dict(options) for options in choices]
    for line in advice.lines:
        places = [
            n for n, options in enumerate(left) if line.option in options and len(options) > 1
        ]
        if places:
            shown.append((line, places))
        for options in (left[place] for place in places if not line.name):
            if words.read(options.pop(line.option)) == Number(1):
                options.clear()
    for number, (line, places) in enumerate(shown):
        option = f"**{literal(line.option)}**"
        is_followed = any(set(places) & set(later) for _, later in shown[number + 1 :])
        needs = {choices[place][line.option] for place in places}
        if line.name:
            test = words.condition(_test(line))
        elif is_followed and len(needs) == 1:
            test = words.condition(words.read(*needs))
        elif is_followed:
            test = say("the rules allow it")
        elif (
            any(set(places) <= set(earlier) for _, earlier in shown[:number]) and len(choices) == 1
        ):
            yield say("Otherwise choose {option}.", option=option)
            continue
        else:
            yield say("Choose {option}.", option=option)
            continue
        yield say("If {condition}, choose {option}.", condition=literal(test), option=option)


def _test(line: CardLine) -> Expression:
    value = parsed(line.name, in_steps=True)
    if is_truth(value):
        return value if line.above else Binary("==", value, ZERO)
    return Binary(">=" if line.above else "<=", value, Number(line.limit))


class _CardWords(Words):
    """Conditions as storylets put them, with a game's labels and its cards."""

    def __init__(self, game: Game) -> None:
        self.game, self.seasons, self.marks = game, set(), set()

    def read(self, text: str) -> Expression:
        params = {name: parsed(each, in_steps=True) for name, each in self.game.params.items()}
        return substitute(parsed(text, in_steps=True), params)

    def comparison(self, test: Binary) -> str:
        match test:
            case Binary("==" | "!=" as sign, HasTag(Name(card), tag), right) if right == ZERO:
                words = {"card": spoken(card), "tag": card_word(spoken(tag))}
                if sign == "!=":
                    return say("the {card} is “{tag}”", **words)
                return say("the {card} is not “{tag}”", **words)
            case Binary("==", Binary("==", HasTag() as denied, _), right) if right == ZERO:
                return self.condition(denied)
        return super().comparison(test)

    def operand(self, expression: Expression) -> str:
        is_single = isinstance(expression, Phrase)
        return self.value(expression) if is_single else super().operand(expression)

    def value(self, expression: Expression) -> str:
        match expression:
            case Name(name) if name != TURN:
                return label_of(self.game, name)
            case Field(Name(card), field):
                value = card_word(spoken(field))
                return say("the {value} of the {card}", value=value, card=spoken(card))
            case Left(deck, ""):
                return say("the number left in the {deck}", deck=spoken(deck))
            case Left(deck, tag):
                words = {"tag": card_word(spoken(tag)), "deck": spoken(deck)}
                return say("the number of “{tag}” left in the {deck}", **words)
            case OfDice(function, Name(pool), None) if function != "reroll":
                return {
                    "highest": say("the highest die of the {pool}", pool=spoken(pool)),
                    "lowest": say("the lowest die of the {pool}", pool=spoken(pool)),
                    "matches": say("the largest set in the {pool}", pool=spoken(pool)),
                    "count": say("the number of dice in the {pool}", pool=spoken(pool)),
                }.get(function) or say("the total of the {pool}", pool=spoken(pool))
            case OfDice("count", Binary("==" | ">=" | "<=" as sign, Name(pool), Number(face))):
                words = {"pool": spoken(pool), "face": str(face)}
                return {
                    "==": say("the number of {face}s in the {pool}", **words),
                    ">=": say("the number of dice at {face} or more in the {pool}", **words),
                    "<=": say("the number of dice at {face} or less in the {pool}", **words),
                }[sign]
            case Phrase():
                return written(expression)
        return super().value(expression)
