"""Which passages lead to which. A passage is known by its place in the manuscript, from 0."""

from collections.abc import Iterable, Iterator, Sequence

from rollpress.engine.steps import Choose, End, GameStep, If, every_step

# To the rest of the engine, a `go` is an ending whose name is this sign and a passage's place.
GO = "→"
Links = Sequence[Sequence[int]]


def go_to(passage: int, line: int | None) -> End:
    return End(f"{GO}{passage}", line)


def target_of(ending: str) -> int | None:
    """Returns the passage that a `go` leads to, or None for a true ending."""
    place = ending.removeprefix(GO)
    return int(place) if place != ending and place.isdecimal() else None


def exits(steps: Iterable[GameStep]) -> Iterator[tuple[End, int | None]]:
    """Yields each `go` with its passage, and each `end` with None."""
    ends = (step for step in every_step(steps) if isinstance(step, End))
    return ((step, target_of(step.ending)) for step in ends)


def targets(steps: Iterable[GameStep]) -> list[int]:
    return list(dict.fromkeys(target for _, target in exits(steps) if target is not None))


def always_leaves(steps: Iterable[GameStep]) -> bool:
    """Whether every way through the steps meets a `go` or an `end`."""

    def leaves(step: GameStep) -> bool:
        match step:
            case If(_, then, otherwise):
                return always_leaves(then) and always_leaves(otherwise)
            case Choose(options):
                return all(always_leaves(option.steps) for option in options)
        return isinstance(step, End)

    return any(map(leaves, steps))


def reached(links: Links, starts: Iterable[int]) -> set[int]:
    """Returns the starts, and all that they lead to."""
    found = set(waiting := list(starts))
    while waiting:
        waiting += (new := set(links[waiting.pop()]) - found)
        found |= new
    return found


def backwards(links: Links) -> list[list[int]]:
    """Returns, for each passage, those that lead to it."""
    sources: list[list[int]] = [[] for _ in links]
    for source, own in enumerate(links):
        for target in own:
            sources[target].append(source)
    return sources


def stages_of(links: Links) -> list[list[int]]:
    """Returns what passage 0 leads to, in stages that play never comes back to once it has left.

    A stage is a set of passages that all lead to one another (found by Kosaraju's method), or a
    run of passages with no loop in it.
    """
    finished, seen, trail = [], {0}, [(0, iter(links[0]))]
    while trail:
        if (later := next((each for each in trail[-1][1] if each not in seen), None)) is None:
            finished.append(trail.pop()[0])
        else:
            seen.add(later)
            trail.append((later, iter(links[later])))
    ranks = {passage: -rank for rank, passage in enumerate(finished)}
    sources = [[each for each in own if each in seen] for own in backwards(links)]
    stages: list[list[int]] = []
    was_loop = True
    for first in reversed(finished):
        if first in seen:
            members, waiting = {first}, [first]
            while waiting:
                waiting += (new := seen.intersection(sources[waiting.pop()]) - members)
                members |= new
            seen -= members
            is_loop = len(members) > 1 or first in links[first]
            if is_loop or was_loop:
                stages.append([])
            stages[-1] += sorted(members, key=ranks.__getitem__)
            was_loop = is_loop
    return stages
