"""A mechanic's steps as data for scripts/games/mechanic.js."""

from collections.abc import Callable, Mapping

from rollpress.dice.syntax import Expression
from rollpress.engine.compiler import Compiler
from rollpress.engine.rules import compiled, with_pools_resolved
from rollpress.kinds.mechanic.model import Mechanic
from rollpress.kinds.step_data import StepData


def steps_for_scripts(
    mechanic: Mechanic, case: Mapping[str, str], tree: Callable[[Expression], object]
) -> dict[str, object]:
    compiler = Compiler(mechanic)
    turn = with_pools_resolved(compiler, *compiled(compiler, None, case))[2]
    data = StepData(tree, compiler.holders.pools, lambda end: ["end", mechanic.outcomes.index(end)])
    return {"steps": data.steps(turn), "readings": data.readings}
