"""Steps as sentences. Each order is whole, and lacks only its capital and its full stop."""

from collections.abc import Container, Sequence

from rollpress.dice.syntax import ONE, Binary, Name, Number, Pool
from rollpress.engine.steps import Assign, End, If, Step
from rollpress.kinds.storylets.wording.statements import all_of, ending_name
from rollpress.kinds.storylets.wording.words import Words
from rollpress.text.plain import capital, spoken
from rollpress.text.words import grouped, in_turn, say


def sentences(steps: Sequence[Step], words: Words, stats: Container[str]) -> str:
    """An `if` is a sentence of its own, so that it is plain where it stops."""

    def order(step: Step) -> str:
        if isinstance(step, Assign):
            return _assignment(step, words, stats)
        if isinstance(step, End):
            return say("the game ends: “{ending}”", ending=ending_name(step.ending))
        assert isinstance(step, If)
        fork = {
            "condition": words.condition(words.read(step.condition)),
            "steps": branch(step.then),
        }
        if not step.otherwise:
            return say("if {condition}, {steps}", **fork)
        others = branch(step.otherwise)
        return say("if {condition}, {steps}; otherwise {others}", others=others, **fork)

    def branch(inner: Sequence[Step]) -> str:
        said = [f"({order(step)})" if isinstance(step, If) else order(step) for step in inner]
        return all_of(said) or say("do nothing")

    orders: list[str] = []
    for before, step in zip([None, *steps], steps, strict=False):
        said = order(step)
        match before, step:
            case If(_, [*_, End()], []), End(ending):
                said = say("otherwise the game ends: “{ending}”", ending=ending_name(ending))
        if _is_short(before) and _is_short(step):
            said = say("{order}, {next}", order=orders.pop(), next=said)
        orders.append(said)
    return in_turn(say("{order}.", order=capital(each)) for each in orders)


def _is_short(step: Step | None) -> bool:
    return isinstance(step, Assign) and step.expression.isalnum()


def _gain(gains: bool, amount: str, stat: str) -> str:
    if gains:
        return say("gain {amount} {stat}", amount=amount, stat=stat)
    return say("lose {amount} {stat}", amount=amount, stat=stat)


def _assignment(step: Assign, words: Words, stats: Container[str]) -> str:
    stat, name, value = Name(step.name), spoken(step.name), words.read(step.expression)
    if stat in words.marks:
        return say("mark {stat}", stat=name) if value == ONE else say("clear {stat}", stat=name)
    both = {"stat": name, "value": words.operand(value)}
    match step.operator, value:
        case "+" | "-" as sign, Number(amount):
            return _gain((sign == "+") == (amount >= 0), grouped(abs(amount)), name)
        case "+" | "-" as sign, Pool() if words.value(value).isalnum():
            return _gain(sign == "+", words.value(value), name)
        case "+", _:
            return say("add {value} to {stat}", **both)
        case "-", _:
            return say("take {value} from {stat}", **both)
        case "*", _:
            return say("multiply {stat} by {value}", **both)
        case "//", _:
            return say("divide {stat} by {value} (round down)", **both)
        case "%", _:
            both["value"] = words.operand(Binary("%", stat, value))
        case _, Binary("max", same, Number() as low) if same == stat:
            return say("raise {stat} to {low} if it is below that", stat=name, low=words.value(low))
        case _, Binary("min", same, Number() as high) if same == stat:
            limit = words.value(high)
            return say("lower {stat} to {high} if it is above that", stat=name, high=limit)
        case _, Binary("min", Binary("max", same, Number() as low), Number() as high) if (
            same == stat
        ):
            return say(
                "raise {stat} to {low} if it is below that, and lower it to {high} if above",
                stat=name,
                low=words.value(low),
                high=words.value(high),
            )
    if step.name in stats:
        return say("set {stat} to {value}", **both)
    return say("note {value} as “{stat}”", **both)
