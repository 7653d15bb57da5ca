"""The id and the title of each table in a file."""

from collections import defaultdict
from dataclasses import dataclass

from rollpress.model.problem import Problem
from rollpress.tables.audit.checks import title_of
from rollpress.tables.draft import Draft, RawTable
from rollpress.tables.inference.rolls import without_die
from rollpress.text.names import file_title, numbered, slug


@dataclass
class NamedDraft:
    draft: Draft
    # Those of the grid that it came from, and that grid if it gave no other table.
    problems: list[Problem]
    grid: RawTable | None = None
    id: str = ""
    title: str = ""


def name_tables(found: list[NamedDraft], title: str, name: str, own_id: str) -> str:
    """Give each table its id and title. Returns the title of the file."""
    titles = [title_of(one.draft) for one in found]
    if len(found) == 1:
        (one,) = found
        one.id = own_id
        one.title = one.draft.context.settings.title or title or titles[0] or file_title(name)
        return one.title
    title = title or file_title(name)
    ids: set[str] = set()
    for place, own in enumerate(numbered([own or title for own in titles])):
        id = f"{own_id}-{slug(own) or place + 1}"
        while id in ids:
            id += f"-{place + 1}"
        ids.add(id)
        found[place].id, found[place].title = id, own
    # Under "Spring" and "Summer", "Summer: Weather" says more than "Weather 2".
    alike = defaultdict(list)
    for one, own in zip(found, titles, strict=True):
        alike[own].append(one)
    for own, group in alike.items():
        parents = [without_die(one.draft.context.parent) for one in group]
        if own and all(parents) and len(set(parents)) == len(group) > 1:
            for one, parent in zip(group, parents, strict=True):
                one.title = f"{parent}: {own}"
    return title
