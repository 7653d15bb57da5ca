"""A gamebook's page, with the data that scripts/games/gamebook.js plays it by."""

from collections.abc import Callable, Iterable

from rollpress.book.book import PageSection
from rollpress.dice.phrases import throws_dice
from rollpress.dice.syntax import Expression, Number
from rollpress.engine.actions import Action, Change, Decision, Fork, Loop, every_action
from rollpress.engine.passages.links import target_of
from rollpress.engine.passages.rules import column_of, compiled_passages
from rollpress.engine.steps import End
from rollpress.kinds.gamebook.model import Gamebook
from rollpress.kinds.gamebook.odds import label_of, value_label
from rollpress.kinds.playing import Play
from rollpress.kinds.step_dice import StepDice
from rollpress.model.immutable import immutable
from rollpress.model.project import RulesFile
from rollpress.printings.record import digest_of
from rollpress.text.names import record_key
from rollpress.text.plain import capital


@immutable(kw_only=True)
class GamebookSection(PageSection):
    play: Play


def played(
    page: PageSection, gamebook: RulesFile, tree: Callable[[Expression], object]
) -> PageSection:
    """A saved game knows its passage by a digest of the name, which outlasts a new shuffle."""
    assert isinstance(gamebook, Gamebook)
    if not gamebook.is_sound:
        return page
    pools, (start, *blocks) = compiled_passages(gamebook)
    numbers, dice = gamebook.numbers, StepDice(tree)

    def steps(actions: Iterable[Action]) -> list[object]:
        return list(map(step, actions))

    def step(action: Action) -> object:
        match action:
            case Change(name, expression):
                form = "keep" if name in pools.resolver.holders else "set"
                given = dice.pool(expression) if form == "keep" else dice.value(expression)
                return [form, name, given, name in gamebook.hidden]
            case Fork(test, then, otherwise):
                return ["if", dice.value(test), steps(then), steps(otherwise)]
            case Loop(count, _, body):
                return ["repeat", dice.value(count), steps(body)]
            case Decision(branches):
                options = (
                    [shown(b.name), dice.value(b.expression), steps(b.body)] for b in branches
                )
                return ["choose", list(options)]
        assert isinstance(action, End)
        return ["end"] if (to := target_of(action.ending)) is None else ["go", numbers[to]]

    def shown(option: str) -> str | int:
        """Returns the number of the passage that it is called after, or else its name."""
        place = gamebook.names.named(option)
        return capital(option) if place is None else numbers[place]

    passages = {
        number: {
            "key": digest_of(record_key(passage.name))[:10],
            "steps": steps(actions),
            "rolls": any(throws_dice(each.expression) for each in every_action(actions)),
        }
        for number, passage, actions in sorted(
            zip(numbers, gamebook.passages, blocks, strict=True), key=lambda each: each[0]
        )
    }
    written = gamebook.params | gamebook.state
    data = {
        "start": steps(start),
        "readings": dice.readings,
        "passages": passages,
        # One that starts at nothing would give away what is to be found, until it is.
        "scores": [
            {
                "name": each.name,
                "label": label_of(each.name),
                "secret": each.expression == Number(0),
            }
            | {"hidden": each.name in gamebook.hidden}
            for each in start
            if isinstance(each, Change)
        ],
        "heroes": [
            {"name": column_of(name), "label": label_of(name), "isParam": name in gamebook.params}
            | {"values": list(map(value_label, (written[name], *values)))}
            for name, values in gamebook.over.items()
        ],
    }
    return GamebookSection(**vars(page), play=Play("gamebook", data))
