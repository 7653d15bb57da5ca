"""Printable RPG tables and sheets, exactly fair on real dice.

The public API is the names in `__all__`; see docs/commands.md. Every submodule is internal.
"""

from collections.abc import Collection
from os import PathLike
from typing import Literal

from rollpress.model.outcome import Outcome
from rollpress.model.problem import Problem

__all__ = ["Outcome", "Problem", "build", "check"]


def build(
    project: str | PathLike[str] = ".",
    out: str | PathLike[str] | None = None,
    *,
    only: Literal["html", "pdf"] | None = None,
    strict: bool = False,
    locked: bool = False,
    editions: Collection[Literal["print", "accessible"]] = (),
) -> Outcome:
    """Do what `rollpress build` does. Mistakes in the project are returned, not raised."""
    from rollpress.publish import pipeline

    return pipeline.build(project, out, only=only, strict=strict, locked=locked, editions=editions)


def check(project: str | PathLike[str] = ".", *, strict: bool = False) -> Outcome:
    """Do what `rollpress check` does."""
    from rollpress.publish import pipeline

    return pipeline.check(project, strict=strict)
