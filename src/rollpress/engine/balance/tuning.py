"""Tuning from end to end: the search, a close look at the nearest settings, and a verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rollpress.engine.balance.search import Point, Search
from rollpress.engine.balance.wants import Gauge, Trial, Want
from rollpress.immutable import immutable
from rollpress.model.problem import Problem, Stopped

Params = dict[str, str]
# Plays each setting, closely or not, and gives the trials in the same order.
Runs = Callable[[Sequence[Params], bool], Iterable[Trial]]
# A miss of up to this much is on target.
NEAR = 0.05
# Of settings whose samples cannot tell them from the nearest, this many more are looked at closely.
MOST_RIVALS = 10
MOST_CHECKS = 3


@immutable
class Tuning:
    # Nearest first.
    nearest: list[tuple[Params, Trial]]
    played: int
    size: int
    # Sentences on what cannot be reached.
    shortfalls: list[str]
    problems: list[Problem]


def attempt(gauge: Gauge, wants: Sequence[Want], params: Params, closely: bool) -> Trial:
    try:
        return gauge.read(params, [want.measure for want in wants], closely)
    except Stopped as stop:
        message = f"with {written(params)}, {stop.problem.message}"
        return Trial(problem=replace(stop.problem, message=message))


def written(params: Params) -> str:
    return ", ".join(f"{name}={value}" for name, value in params.items())


def tune(
    axes: Mapping[str, Sequence[str]],
    wants: Sequence[Want],
    runs: Runs,
    keep: int,
    everything: bool = False,
) -> Tuning:
    """Raises Stopped if no setting can be played."""

    def params_at(point: Point) -> Params:
        return {name: axes[name][place] for name, place in zip(axes, point, strict=True)}

    shape = tuple(map(len, axes.values()))
    search = Search(shape, wants, lambda points: runs([*map(params_at, points)], False), keep)
    search.run(everything)
    trials = search.trials
    checked: set[Point] = set()
    for _ in range(MOST_CHECKS):
        # A close look can put a setting behind one that has not had its own yet.
        finalists = search.nearest()
        bar = max((trials[at].miss(wants) for at in finalists), default=0)
        rivals = search.nearest(keep + MOST_RIVALS)[keep:]
        finalists += [at for at in rivals if trials[at].miss(wants, hopeful=True) < bar]
        new = [at for at in finalists if at not in checked]
        unsure = [at for at in new if not trials[at].is_exact]
        trials.update(zip(unsure, runs([*map(params_at, unsure)], True), strict=True))
        checked.update(new)
    failed = [trial.problem for trial in trials.values() if trial.problem]
    nearest = [at for at in search.nearest(len(trials)) if at in checked][:keep]
    if not nearest:
        raise Stopped(failed[0])
    sound = [(params_at(at), trial) for at, trial in trials.items() if not trial.problem]
    shortfalls = list(_shortfalls(wants, sound, trials[nearest[0]], search.is_complete))
    problems = [
        replace(
            first,
            severity="warning",
            message=f"{len(failed):,} of the settings cannot be played; {first.message}",
        )
        for first in failed[:1]
    ]
    found = [(params_at(at), trials[at]) for at in nearest]
    return Tuning(found, len(trials), search.size, shortfalls, problems)


def _shortfalls(
    wants: Sequence[Want], played: list[tuple[Params, Trial]], best: Trial, is_complete: bool
) -> Iterator[str]:
    verdict = "out of reach" if is_complete else "out of reach, as far as the search can tell"
    is_beyond = False
    for place, want in enumerate(wants):
        ranked = sorted(played, key=lambda each: each[1].readings[place].value)
        for (params, trial), side, sign in ((ranked[0], "lowest", -1), (ranked[-1], "highest", 1)):
            found, shown = trial.readings[place], want.measure.shown
            if sign * (want.target - found.value) > found.margin + 1e-6 * want.scale:
                is_beyond = True
                yield (
                    f"`{want.name} = {shown(want.target)}` is {verdict}: the {side} is "
                    f"{shown(found.value)}, with {written(params)}. "
                    "Widen the ranges, or vary another param."
                )
    if not is_beyond and best.miss(wants, hopeful=True) > NEAR:
        if len(wants) > 1:
            yield (
                f"Together the targets are {verdict}: no setting comes within {NEAR:.0%} of them. "
                "Vary another param, or give up one target."
            )
        else:
            yield (
                f"The target is {verdict}: it falls between settings, and none comes within "
                f"{NEAR:.0%} of it. Take smaller strides, or vary another param."
            )
