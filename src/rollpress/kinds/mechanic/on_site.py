"""A mechanic's steps as data for scripts/games/mechanic.js."""

from collections.abc import Callable, Iterable, Mapping

from rollpress.dice.syntax import Expression
from rollpress.engine.actions import Action, Change, Fork, Loop
from rollpress.engine.compiler import Compiler
from rollpress.engine.rules import compiled, with_pools_resolved
from rollpress.engine.steps import End
from rollpress.kinds.mechanic.model import Mechanic
from rollpress.kinds.step_dice import StepDice


def steps_for_scripts(
    mechanic: Mechanic, case: Mapping[str, str], tree: Callable[[Expression], object]
) -> dict[str, object]:
    compiler = Compiler(mechanic)
    turn = with_pools_resolved(compiler, *compiled(compiler, None, case))[2]
    dice = StepDice(tree)

    def step(action: Action) -> object:
        match action:
            case Change(name, pool) if name in compiler.holders.pools:
                return ["keep", name, dice.pool(pool)]
            case Change(name, expression):
                return ["set", name, dice.value(expression)]
            case Fork(test, then, otherwise):
                return ["if", dice.value(test), steps(then), steps(otherwise)]
            case Loop(count, _, body):
                return ["repeat", dice.value(count), steps(body)]
        assert isinstance(action, End)
        return ["end", mechanic.outcomes.index(action.ending)]

    def steps(actions: Iterable[Action]) -> list[object]:
        return list(map(step, actions))

    return {"steps": steps(turn), "readings": dice.readings}
