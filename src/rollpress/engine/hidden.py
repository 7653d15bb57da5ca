"""What a player can see at each choice, in a game that has `hidden` variables."""

from collections.abc import Callable
from dataclasses import replace

from rollpress.dice.syntax import names_used
from rollpress.engine.actions import Action, Decision, Fork, Loop, Names, surely_set

# The column in which best play keeps what it has learnt; no name in the rules has a space.
MEMORY = "what is remembered"


def with_sight(
    actions: tuple[Action, ...], seen: Names, is_visible: Callable[[str], bool]
) -> tuple[Action, ...]:
    """Returns the actions with `sees` on each choice. `seen` is what is in view before them."""
    marked = []
    for action in actions:
        match action:
            case Fork(_, then, otherwise):
                then, otherwise = (with_sight(each, seen, is_visible) for each in (then, otherwise))
                action = replace(action, then=then, otherwise=otherwise)
            case Loop(count, counter, body):
                inside = seen | {counter} if all(map(is_visible, names_used(count))) else seen
                action = replace(action, body=with_sight(body, inside, is_visible))
            case Decision(branches):
                own = (replace(b, body=with_sight(b.body, seen, is_visible)) for b in branches)
                action = replace(action, branches=tuple(own), sees=seen)
        marked.append(action)
        seen |= frozenset(filter(is_visible, surely_set([action])))
    return tuple(marked)
