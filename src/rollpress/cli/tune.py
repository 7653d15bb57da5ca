"""`rollpress tune`: the params that bring a game nearest to the figures that are wanted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from math import prod
from pathlib import Path

import click

from rollpress.cli.options import PATH, json_option, player_option
from rollpress.cli.simulate import rules_in, setting, tables_around
from rollpress.cli.terminal import columns, fail, print_json, progress, report
from rollpress.engine import limits
from rollpress.engine.balance import tuning
from rollpress.engine.balance.measures import Reading
from rollpress.engine.balance.tuning import Params, Tuning
from rollpress.engine.balance.wants import Gauge, Trial, Want, read_want
from rollpress.engine.steps import SKILLED
from rollpress.kinds.game.sweeps.reading import values_in
from rollpress.kinds.printout import Call, WrongCall
from rollpress.model.problem import Mistake, Problem
from rollpress.publish.pool import WorkerPool, WorkerStoppedError, usable_cores
from rollpress.regex import regex
from rollpress.text.numbers import counted, number, with_margin

WHOLE = regex(r"[-+]?[0-9]+")


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--want",
    "wanted",
    metavar='"FIGURE = TARGET"',
    multiple=True,
    required=True,
    help='Such as "chance of won = 40%" or "mean turns = 12"; may be repeated.',
)
@click.option(
    "--vary",
    "varied",
    metavar="NAME=VALUES",
    multiple=True,
    required=True,
    help='Such as goal=30-80, "goal=10-90 by 5" or die=d6,d8; may be repeated.',
)
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Fix another param.")
@click.option("--variant", help="Tune one of the file's variants.")
@player_option
@click.option(
    "--top", type=click.IntRange(1, 100), default=5, help="How many settings to show; 5 by default."
)
@click.option("--all", "everything", is_flag=True, help="Play every setting, instead of searching.")
@click.option(
    "--games", type=click.IntRange(1, 10**6), help="Sample this many games of each setting."
)
@click.option("--seed", type=click.IntRange(0), help="Another seed gives other samples.")
@json_option
def tune(
    file: Path,
    wanted: tuple[str, ...],
    varied: tuple[str, ...],
    settings: tuple[str, ...],
    variant: str | None,
    player: str | None,
    top: int,
    everything: bool,
    games: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Find the params that come nearest to the figures you want. No file is changed."""
    call = Call(
        dict(map(setting, settings)), games, seed, variant, lambda: tables_around(file), player
    )
    with rules_in(file, call) as (rules, kind):
        try:
            if not kind.gauge:
                message = f"a file of the kind `{rules.kind}` cannot be tuned"
                raise Mistake(message, "tune a plain game, or storylets", code="wrong-kind")
            gauge = kind.gauge(rules, call)
            wants = _wants(wanted, gauge)
            axes = _axes(varied, call, gauge, everything)
        except Mistake as mistake:
            raise WrongCall(mistake.at(rules.file)) from None
        found = _tuned(gauge, wants, axes, top, everything)
    if as_json:
        print_json([_as_json(wants, *each) for each in found.nearest])
        report(
            Problem(rules.file, None, "warning", text, code="bad-tuning")
            for text in found.shortfalls
        )
    else:
        click.echo("\n".join([call.heading(rules.title), *_view(wants, found)]))
    report(found.problems)


def _wants(texts: Sequence[str], gauge: Gauge) -> list[Want]:
    wants: list[Want] = []
    for want in (read_want(text, gauge.measures) for text in texts):
        if any(other.measure == want.measure for other in wants):
            raise Mistake(f"`{want.name}` is wanted twice", "give it one target", code="bad-tuning")
        wants.append(want)
    return wants


def _axes(texts: Sequence[str], call: Call, gauge: Gauge, everything: bool) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for text in texts:
        name, _, values = map(str.strip, text.partition("="))
        # A comma inside brackets belongs to an expression, as in max(d6, 2).
        items = tuple(filter(str.strip, re.split(r",(?![^()]*\))", values.strip("[]"))))
        if not name or not items:
            raise Mistake(
                f"cannot vary `{text}`",
                "write NAME=VALUES, as in goal=30-80 or die=d6,d8",
                code="bad-tuning",
            )
        if name in axes or name in call.overrides:
            raise Mistake(
                f"`{name}` is given twice", "list all its values in one `--vary`", code="bad-tuning"
            )
        own = list(dict.fromkeys(islice(values_in(items), limits.MAX_VARIED_VALUES + 1)))
        if len(own) > limits.MAX_VARIED_VALUES:
            message = f"`{name}` has over {limits.MAX_VARIED_VALUES:,} values"
            raise Mistake(message, 'take larger strides, as in "10-9000 by 10"', code="over-limit")
        others = [value for value in own if not WHOLE.fullmatch(value)]
        faults = [gauge.check({name: value}) for value in others or (own[0], own[-1])]
        # A number may be wrong at one end of a range only, and those settings are then left out.
        if any(faults) if others else all(faults):
            raise WrongCall(*next(filter(None, faults)))
        axes[name] = own if others else sorted(own, key=int)
    if len(axes) > limits.MAX_VARIED:
        raise Mistake(
            f"{len(axes)} params are varied", f"the limit is {limits.MAX_VARIED}", code="over-limit"
        )
    if everything and (size := prod(map(len, axes.values()))) > limits.MOST_TUNED_WHOLE:
        hint = f"the limit is {limits.MOST_TUNED_WHOLE:,}; leave out `--all` to search them"
        raise Mistake(f"there are {size:,} settings", hint, code="over-limit")
    return axes


def _tuned(
    gauge: Gauge, wants: list[Want], axes: dict[str, list[str]], top: int, everything: bool
) -> Tuning:
    done = 0

    def runs(settings: Sequence[Params], closely: bool) -> Iterator[Trial]:
        nonlocal done
        total = done + len(settings)
        for trial in pool.map(partial(tuning.attempt, gauge, wants, closely=closely), settings):
            show(done := done + 1, total)
            yield trial

    with closing(WorkerPool(usable_cores())) as pool, progress("Playing settings") as show:
        try:
            return tuning.tune(axes, wants, runs, top, everything)
        except WorkerStoppedError:
            hint = "if memory ran out, close other programs or narrow the ranges"
            fail(
                [
                    Mistake(
                        "a process that plays the settings stopped", hint, code="worker-stopped"
                    ).at("")
                ]
            )


def _as_json(wants: list[Want], params: Params, trial: Trial) -> dict[str, object]:
    read = list(zip(wants, trial.readings, strict=True))
    return {
        "params": {name: int(v) if WHOLE.fullmatch(v) else v for name, v in params.items()},
        "figures": {want.name: found.value for want, found in read},
        "miss": trial.miss(wants),
        "margins": {want.name: found.margin for want, found in read},
        "method": "exact" if trial.is_exact else "sampled",
        "player": trial.player,
    }


def _view(wants: list[Want], found: Tuning) -> Iterator[str]:
    if found.played == found.size:
        yield f"Every setting was played: {found.size:,} in all."
    else:
        yield f"Searched {counted(found.size, 'setting', 'settings')}, by playing {found.played:,}."
    names = list(found.nearest[0][0])
    rows = [
        ["", *names, *(want.name for want in wants), "miss"],
        ["wanted", *[""] * len(names), *(want.measure.shown(want.target) for want in wants), ""],
    ]
    for place, (params, trial) in enumerate(found.nearest, 1):
        figures = map(_figure, wants, trial.readings)
        rows.append([f"{place}.", *params.values(), *figures, f"{trial.miss(wants):.1%}"])
    yield from ("", *columns(rows, {0}), "")
    trials = [trial for _, trial in found.nearest]
    if not all(trial.is_exact for trial in trials):
        yield "A figure with a ± (95% confidence) was checked on other dice than the search used."
    if any(trial.player == SKILLED for trial in trials):
        yield "Where there were too many states for best play, `skilled` stood in."
    yield from found.shortfalls
    nearest = ", ".join(f"{name}: {value}" for name, value in found.nearest[0][0].items())
    yield f"The nearest is {{{nearest}}}."


def _figure(want: Want, found: Reading) -> str:
    if want.measure.is_chance:
        return with_margin(found.value, found.margin, found.doubt)
    margin = f" ± {number(max(found.margin, 0.01), 2)}" if found.margin else ""
    return f"{found.sign}{number(found.value, 2)}{margin}"
