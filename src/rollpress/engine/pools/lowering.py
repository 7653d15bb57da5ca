"""Kept dice become columns of plain numbers, so that no engine needs to know what a pool is.

A holder has a column for each reading that later steps make of it, and nothing else is kept. So
the steps are lowered from last to first, with the readings that are still wanted. A pool that is
made from another reads that one in turn: after `reroll(pool < 6)`, its sixes are the sixes that
stayed and those among the new dice.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rollpress.dice.joint import EMPTY, Fold
from rollpress.dice.phrases import NoDice, SizedDice
from rollpress.dice.syntax import (
    ONE,
    ZERO,
    Binary,
    Choice,
    Die,
    Expression,
    Name,
    Number,
    Pool,
    as_truth,
    has_dice,
    names_used,
    rewritten,
    substitute,
    walk,
)
from rollpress.engine.actions import (
    Action,
    Change,
    Decision,
    Fork,
    Loop,
    PoolThrow,
    every_action,
    with_expressions,
)
from rollpress.engine.pools.readings import (
    FACE,
    PoolReading,
    Shown,
    faces_of,
    is_of_die,
    on_face,
    sized,
)
from rollpress.engine.pools.resolving import (
    PoolResolver,
    PoolValue,
    Rerolled,
    check_scores,
    is_of_each,
    sources,
)
from rollpress.engine.steps import End
from rollpress.model.problem import Mistake, Report

Actions = tuple[Action, ...]
Names = frozenset[str]


class _Kept(NamedTuple):
    """Dice that a new pool takes over from a holder, if they pass the test."""

    holder: str
    test: Expression | None
    # Whether this part of the pool is there at all.
    guard: Expression


class PoolLowering:
    def __init__(self, resolver: PoolResolver, report: Report) -> None:
        self.resolver, self.report = resolver, report
        self._numbers = count()
        # The dice that each holder can have. None stands for those of a size known only in play.
        self.dice: dict[str, set[Die | None]] = defaultdict(set)
        self.columns: dict[tuple[str, PoolReading], str] = {}
        self.readings: dict[str, tuple[str, PoolReading]] = {}
        self.spelling: dict[str, str] = {}
        # The holders of dice that explode into new dice, and whether `count` is what reads them.
        self._exploding: set[str] = set()
        self._counts_throws: dict[str, bool] = {}
        self.lasting: tuple[str, ...] = ()
        # What the step that is being lowered needs done before it, and its line.
        self._before: list[Action] = []
        self._line: int | None = None

    def resolved(self, actions: Actions) -> Actions:
        def resolve(name: str, expression: Expression, line: int | None) -> Expression:
            try:
                if name in self.resolver.holders:
                    return self.resolver.held(name, expression)
                return self.resolver.value(expression)
            except Mistake as mistake:
                self.report.add(mistake, line)
                return ZERO

        return with_expressions(actions, resolve)

    def find_dice(self, actions: Actions) -> None:
        holders = self.resolver.holders
        given = [a for a in every_action(actions) if isinstance(a, Change) and a.name in holders]
        for _ in holders:
            for change in given:
                self.dice[change.name] |= self._dice_in(change.expression)
                for source in sources(change.expression):
                    if _adds_dice(source) or source in [*map(Name, self._exploding)]:
                        self._exploding.add(change.name)

    def lower(
        self, start: Actions, turn: Actions, at_end: Names = frozenset()
    ) -> tuple[Actions, Actions]:
        """Takes resolved actions. `at_end` has columns that must be there when the turn is over."""
        turn, wanted = self._circling(turn, at_end)
        self.lasting = tuple(sorted(wanted - at_end))
        return self._block(start, wanted - at_end)[0], turn

    def faces_in(self, holder: str) -> dict[tuple[Die, Shown], str]:
        """Returns the column that counts each face of each die that the holder can have."""
        return {
            (die, shown): self._column(holder, PoolReading("sum", die=die, shown=shown))
            for die in self._known_dice(holder)
            for shown, _ in faces_of(die)
        }

    def _dice_in(self, pool: Expression) -> set[Die | None]:
        found: set[Die | None] = set()
        for source in sources(pool):
            if isinstance(source, Name):
                found |= self.dice[source.name]
            elif not isinstance(source, Pool) or source.size != ZERO:
                found.add(source.die if isinstance(source, Pool) else None)
        return found

    def _known_dice(self, holder: str) -> list[Die]:
        if None in self.dice[holder]:
            raise Mistake(
                f"the size of the dice in `{holder}` changes in play, so they cannot be thrown "
                "again, sorted, or tested against a number that changes too",
                "give each size a `roll` of its own, under an `if`",
                code="bad-dice",
            )
        return sorted(filter(None, self.dice[holder]), key=repr)

    def _column(self, holder: str, reading: PoolReading) -> str:
        name = self.columns.setdefault(
            (holder, reading), f"reading {len(self.columns)} of {holder}"
        )
        self.readings[name] = holder, reading
        return name

    def _circling(self, body: Actions, after: Names) -> tuple[Actions, Names]:
        """For steps that are followed by themselves, or by what wants `after`."""
        while True:
            lowered, wanted = self._block(body, after)
            if wanted <= after:
                return lowered, after
            after |= wanted

    def _block(self, actions: Actions, wanted: Names) -> tuple[Actions, Names]:
        """Returns the lowered actions, and the columns that are wanted before them."""
        lowered: list[Action] = []
        for action in reversed(actions):
            if isinstance(action, End):
                wanted = Names()
            elif isinstance(action, Fork):
                then, if_so = self._block(action.then, wanted)
                otherwise, if_not = self._block(action.otherwise, wanted)
                action, wanted = replace(action, then=then, otherwise=otherwise), if_so | if_not
            elif isinstance(action, Loop):
                body, wanted = self._circling(action.body, wanted)
                action = replace(action, body=body)
            elif isinstance(action, Decision):
                bodies = [(each, *self._block(each.body, wanted)) for each in action.branches]
                action = replace(
                    action, branches=tuple(replace(b, body=own) for b, own, _ in bodies)
                )
                wanted = Names().union(*(needs for *_, needs in bodies))
            self._before, self._line = [], action.line
            try:
                wanted = self._step(action, wanted)
            except Mistake as mistake:
                self.report.add(mistake, action.line)
            lowered[:0] = self._before
        return tuple(lowered), wanted

    def _step(self, action: Action, wanted: Names) -> Names:
        """Puts the step, less its inner steps, in `_before`."""
        asked: list[Expression] = []
        last: list[Action]
        if isinstance(action, Change) and action.name in self.resolver.holders:
            own = sorted(name for name in wanted if self.readings[name][0] == action.name)
            self._give({name: self.readings[name][1] for name in own}, action.expression, ONE)
            wanted, last = wanted.difference(own), []
        elif isinstance(action, Decision):
            asked = [self._plain(branch.expression, ONE) for branch in action.branches]
            pairs = zip(action.branches, asked, strict=True)
            last = [replace(action, branches=tuple(replace(b, expression=e) for b, e in pairs))]
        elif isinstance(action, Change | Fork | Loop):
            asked = [self._plain(action.expression, ONE)]
            last = [replace(action, expression=asked[0])]
        else:
            last = [action]
        asked += [each.expression for each in every_action(self._before)]
        self._before += last
        return wanted.union(*(names_used(each) & self.readings.keys() for each in asked))

    def _plain(self, whole: Expression, guard: Expression) -> Expression:
        """Returns it with columns for its readings. Only games that pass `guard` work it out."""

        def plain(part: Expression) -> Expression | None:
            if isinstance(part, Choice) and _throws(part.then, part.otherwise):
                test, yes, no = self._guards(part.condition, guard)
                return Choice(test, self._plain(part.then, yes), self._plain(part.otherwise, no))
            if not isinstance(part, PoolValue):
                return None
            what = f"`{part.pool.name}`" if isinstance(part.pool, Name) else "these dice"
            check_scores(part.score, [*filter(None, self._dice_in(part.pool))], what)
            if isinstance(part.pool, Name):
                self._check_explosions(part.pool.name, part)
                if part.keep:
                    keep = self._settled(self._plain(part.keep, guard), guard)
                    return self._some(part.pool.name, part.fold == "max", keep)
            reading = PoolReading(part.fold, self._of_each(part.score, guard))
            if isinstance(part.pool, Name):
                value = self._read(part.pool.name, reading)
                if isinstance(value, Name) and part.spelling:
                    self.spelling[value.name] = part.spelling
            else:
                value = Name(self._fresh_name())
                self._give({value.name: reading}, part.pool, guard)
            if part.fold in ("max", "min"):
                return Choice(Binary("!=", value, Number(EMPTY[part.fold])), value, NoDice())
            return value

        return rewritten(whole, plain)

    def _some(self, holder: str, are_highest: bool, keep: Expression) -> Expression:
        """Returns the total of the highest or lowest `keep` dice, from how many reach each face."""
        faces = {shown[0] for die in self._known_dice(holder) for shown, _ in faces_of(die)}
        order = sorted(faces, reverse=are_highest)
        terms: list[Expression] = []
        for face, after in zip(order, [*order[1:], 0], strict=False):
            test = Binary(">=" if are_highest else "<=", FACE, Number(face))
            reach = Name(self._column(holder, PoolReading("sum", tests=frozenset([test]))))
            taken = Binary("min", reach, Binary("max", keep, ZERO))
            terms.append(Binary("*", taken, Number(face - after)))
        return _fold("sum", terms)

    def _check_explosions(self, holder: str, value: PoolValue) -> None:
        """Raises Mistake if an exploding die is read both as one total and as several dice."""
        is_counted = isinstance(value.score, Binary) and value.score.left == FACE
        matters = holder in self._exploding and (is_counted or value.fold != "sum")
        if matters and self._counts_throws.setdefault(holder, is_counted) != is_counted:
            raise Mistake(
                f"the dice in `{holder}` explode, and `count` takes each further throw as a "
                "new die, where `highest`, `lowest` and `matches` add it to the first",
                "if a die's throws make one total, write `!!` for `!`; or else use only `count`",
                code="bad-dice",
            )

    def _guards(self, test: Expression, guard: Expression) -> tuple[Expression, ...]:
        test = self._settled(self._plain(test, guard), guard)
        return test, _guarded(guard, as_truth(test)), _guarded(guard, Binary("==", test, ZERO))

    def _of_each(self, asked: Expression, guard: Expression) -> Expression:
        """What does not depend on the die is worked out once, for the whole pool."""

        def once(part: Expression) -> Expression | None:
            if is_of_each(part):
                return None
            return self._settled(self._plain(part, guard), guard)

        return rewritten(asked, once)

    def _settled(self, value: Expression, guard: Expression) -> Expression:
        """Returns it with no dice: any are thrown in a step of their own."""
        if not has_dice(value):
            return value
        self._before.append(Change(name := self._fresh_name(), _guarded(guard, value), self._line))
        return Name(name)

    def _fresh_name(self) -> str:
        return f"part {next(self._numbers)} of a step"

    def _read(self, holder: str, reading: PoolReading) -> Expression:
        """A reading that depends on a variable is worked out from the count of each face."""
        if all(map(is_of_die, _names_in(reading))):
            return Name(self._column(holder, reading))
        terms = []
        for (die, shown), column in self.faces_in(holder).items():
            if reading.allows(die, shown):
                score = _on(reading.score_on(die), shown)
                term: Expression = (
                    Binary("*", Name(column), score) if reading.fold == "sum" else score
                )
                for test in (*(_on(each, shown) for each in reading.tests), Name(column)):
                    term = Choice(test, term, Number(EMPTY[reading.fold]))
                terms.append(term)
        return _fold(reading.fold, terms)

    def _give(self, wanted: dict[str, PoolReading], pool: Expression, guard: Expression) -> None:
        """Adds the steps that set these columns to their readings of the pool."""
        if not wanted:
            return
        parts = list(self._parts(pool, guard))
        fresh = tuple(part for part in parts if not isinstance(part, _Kept))
        kept = [part for part in parts if isinstance(part, _Kept)]
        if not kept:
            self._before.append(PoolThrow(fresh, wanted, self._line))
            return
        thrown: dict[PoolReading, str] = defaultdict(self._fresh_name)

        def value_of(reading: PoolReading) -> Expression:
            if reading.fold == "matches":
                dice = self._dice_in(pool)
                if None in dice:
                    raise Mistake("`matches` needs dice of a known size here", code="bad-dice")
                faces = sorted({shown for die in dice if die for shown, _ in faces_of(die)})
                return _fold("max", [ZERO, *(value_of(PoolReading("sum", shown=s)) for s in faces)])
            terms: list[Expression] = [Name(thrown[reading])] if fresh else []
            for holder, test, is_there in kept:
                own = replace(reading, tests=reading.tests | {test}) if test else reading
                terms.append(_guarded(is_there, self._read(holder, own), EMPTY[reading.fold]))
            return _fold(reading.fold, terms)

        # Each new value is found before any old one is lost.
        values = {name: (self._fresh_name(), value_of(each)) for name, each in wanted.items()}
        if fresh:
            self._before.append(PoolThrow(fresh, {n: r for r, n in thrown.items()}, self._line))
        self._before += [Change(new, value, self._line) for new, value in values.values()]
        self._before += [Change(name, Name(new), self._line) for name, (new, _) in values.items()]

    def _parts(self, pool: Expression, guard: Expression) -> Iterator[Pool | SizedDice | _Kept]:
        def number(value: Expression) -> Expression:
            return _guarded(guard, self._settled(self._plain(value, guard), guard))

        match pool:
            case Name(holder):
                yield _Kept(holder, None, guard)
            case Pool(size):
                yield replace(pool, size=number(size))
            case SizedDice(size, sides, suffix):
                yield SizedDice(number(size), number(sides), suffix)
            case Binary(_, one, other):
                yield from (*self._parts(one, guard), *self._parts(other, guard))
            case Choice(test, then, otherwise):
                _, yes, no = self._guards(test, guard)
                yield from (*self._parts(then, yes), *self._parts(otherwise, no))
            case Rerolled(Name(holder), test):
                dice = self._known_dice(holder)
                check_scores(test, dice, f"`{holder}`")
                test = as_truth(self._of_each(test, guard))
                yield _Kept(holder, Binary("==", test, ZERO), guard)
                for die in dice:
                    again = PoolReading("sum", tests=frozenset([test]), die=die)
                    yield Pool(_guarded(guard, self._read(holder, again)), die)
            case _:
                hint = "write `pool = roll(3d6)`, and in the next step `pool = reroll(pool < 6)`"
                raise Mistake("`reroll` needs dice that were kept", hint, code="not-a-pool")


def _adds_dice(source: Expression) -> bool:
    source = sized(source.size, 6, source.suffix) if isinstance(source, SizedDice) else source
    return isinstance(source, Pool) and source.die.explodes and not source.die.compounds


def _throws(*expressions: Expression) -> bool:
    inside = (part for each in expressions for part in walk(each))
    return any(isinstance(part, PoolValue) and not isinstance(part.pool, Name) for part in inside)


def _names_in(reading: PoolReading) -> Names:
    return Names().union(*map(names_used, (reading.score, *reading.tests)))


def _on(expression: Expression, shown: Shown) -> Expression:
    return substitute(expression, on_face(expression, shown))


def _guarded(guard: Expression, value: Expression, otherwise: int = 0) -> Expression:
    return value if guard == ONE else Choice(guard, value, Number(otherwise))


def _fold(fold: Fold, terms: list[Expression]) -> Expression:
    """Joins them in halves, so that many terms are not deeply nested."""
    if len(terms) < 2:
        return terms[0] if terms else Number(EMPTY[fold])
    half = len(terms) // 2
    return Binary(
        "+" if fold == "sum" else fold, _fold(fold, terms[:half]), _fold(fold, terms[half:])
    )
