"""A gamebook's page, with the data that scripts/games/gamebook.js plays it by."""

from collections.abc import Callable

from rollpress.book.book import PageSection
from rollpress.dice.phrases import throws_dice
from rollpress.dice.syntax import Expression, Number
from rollpress.engine.actions import Change, every_action
from rollpress.engine.passages.links import target_of
from rollpress.engine.passages.rules import column_of, compiled_passages
from rollpress.immutable import immutable
from rollpress.kinds.gamebook.model import Gamebook
from rollpress.kinds.gamebook.odds import label_of, value_label
from rollpress.kinds.playing import Play
from rollpress.kinds.step_data import StepData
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
    numbers = gamebook.numbers

    def ending(name: str) -> object:
        return ["end"] if (to := target_of(name)) is None else ["go", numbers[to]]

    def shown(option: str) -> str | int:
        """Returns the number of the passage that it is called after, or else its name."""
        place = gamebook.names.named(option)
        return capital(option) if place is None else numbers[place]

    step_data = StepData(tree, pools.resolver.holders, ending, shown, gamebook.hidden)
    passages = {
        number: {
            "key": digest_of(record_key(passage.name))[:10],
            "steps": step_data.steps(actions),
            "rolls": any(throws_dice(each.expression) for each in every_action(actions)),
        }
        for number, passage, actions in sorted(
            zip(numbers, gamebook.passages, blocks, strict=True), key=lambda each: each[0]
        )
    }
    changes = (each for own in (start, *blocks) for each in every_action(own))
    # Any other score is a thing that the reader has or lacks, and is shown without a number.
    counted = {
        each.name
        for each in changes
        if isinstance(each, Change) and each.expression not in (Number(0), Number(1))
    }
    written = gamebook.params | gamebook.state
    data = {
        "start": step_data.steps(start),
        "readings": step_data.readings,
        "passages": passages,
        # One that starts at nothing would give away what is to be found, until it is.
        "scores": [
            {
                "name": each.name,
                "label": label_of(each.name),
                "secret": each.expression == Number(0),
                "counted": each.name in counted,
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
