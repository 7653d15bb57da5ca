"""Dataclasses that never change, and are quick to declare.

`frozen=True` compiles six methods for each class, which would be a fifth of a short build. Here
only `__init__` is compiled, when it is first called, and mypy refuses an assignment to a field.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

Class = TypeVar("Class", bound=type)


@overload
def immutable(cls: Class, /) -> Class: ...
@overload
def immutable(*, kw_only: bool) -> Callable[[Class], Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: Any = None, /, *, kw_only: bool = False) -> Any:
    """Makes a dataclass that is compared, hashed and shown as a frozen one is."""
    if cls is None:
        return partial(immutable, kw_only=kw_only)
    # For a class with no docstring, `dataclass` would work out its signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(cls, init=False, repr=False, eq=False, kw_only=kw_only)
    compared = _getter([each.name for each in fields(cls) if each.compare])

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def first_init(self: object, /, *values: object, **named: object) -> None:
        """A subclass with no fields of its own gets the `__init__` that this one needs."""
        alike: Any = type(cls.__name__, (cls,), {"__doc__": cls.__doc__})
        cls.__init__ = dataclass(alike, repr=False, eq=False).__init__
        cls.__init__(self, *values, **named)

    cls.__init__ = first_init
    cls.__eq__, cls.__hash__, cls.__repr__ = equals, lambda self: hash(compared(self)), _shown
    return cls


def _getter(names: list[str]) -> Callable[[object], tuple[object, ...]]:
    """`attrgetter` gives a tuple only for two names or more."""
    if len(names) > 1:
        return attrgetter(*names)
    return lambda self: (getattr(self, names[0]),) if names else ()


def _shown(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
