"""An immutable class behaves as the frozen dataclass of the same fields does."""

from dataclasses import dataclass, field, replace
from itertools import product

import pytest

from rollpress.immutable import immutable


def values(declare):
    @declare(kw_only=True)
    class Node:
        id: str = field(default="", compare=False, repr=False)

    @declare
    class One(Node):
        faces: int

    @declare
    class Two(One):
        name: str = "d"

    @declare
    class Twin(One):
        pass

    return [Node(), Node(id="a"), One(6), One(6, id="a"), One(8), Two(6), Two(6, "e"), Twin(6), 6]


def frozen(cls=None, **options):
    return dataclass(cls, frozen=True, **options)


@pytest.mark.parametrize("seen", [hash, repr])
def test_it_is_hashed_and_shown_alike(seen):
    assert list(map(seen, values(immutable))) == list(map(seen, values(frozen)))


def test_it_is_compared_alike():
    ours, theirs = ([a == b for a, b in product(values(d), repeat=2)] for d in (immutable, frozen))
    assert ours == theirs


def test_a_changed_copy_leaves_the_first_as_it_was():
    first = values(immutable)[3]
    assert (replace(first, faces=8).faces, replace(first, faces=8).id, first.faces) == (8, "a", 6)


def test_the_first_and_later_values_are_made_alike():
    @immutable
    class Die:
        sides: int
        faces: list = field(default_factory=list)

        def __post_init__(self):
            self.faces.append(self.sides)

    class Undeclared(Die):
        pass

    with pytest.raises(TypeError, match="sides"):
        Undeclared()
    assert [Undeclared(4).faces, Die(sides=6).faces, Die(8, [1]).faces] == [[4], [6], [1, 8]]
