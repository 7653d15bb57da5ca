"""Which printed table or passage a present one is, though its name may have changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from rollpress.model.document import Cells, Items, walk
from rollpress.model.inlines import text_of
from rollpress.model.problem import Problem, quoted
from rollpress.model.project import Manuscript
from rollpress.model.table import Table
from rollpress.printings.following import follow, in_place
from rollpress.printings.record import FrozenTable
from rollpress.regex import regex
from rollpress.tables.inference.rolls import dice_in
from rollpress.text.gist import written
from rollpress.text.names import file_id

_WORD = regex(r"\w{3,}")


def printed_as(
    tables: Sequence[Table], printed: Sequence[tuple[str, FrozenTable]]
) -> dict[str, str]:
    """Returns the key of each table that was printed. `printed` has the ids, the latest first.

    A table is the one that has most of its entries, so that it outlasts a new heading or file
    name. Failing that, it is the one that had its id, or else one that it has mostly reworded.
    """
    having = defaultdict(list)
    for place, (_, frozen) in enumerate(printed):
        for text in {entry.text for entry in frozen.entries}:
            having[text].append(place)
    ids = {id: place for place, (id, _) in reversed(list(enumerate(printed)))}
    stems = _counted_ids({*ids, *(table.id for table in tables)})
    ranked = []
    for table in tables:
        texts = {written(entry.cells) for entry in table.entries}
        shared = Counter(place for text in texts for place in having.get(text, ()))
        own = ids.get(table.id)
        stem = None if table.id == file_id(table.file) else stems.get(table.id)
        for place in {*shared, *([] if own is None else [own])}:
            id, frozen = printed[place]
            is_namesake = stems.get(id) == stem if stem else place == own
            # A pool has only entries of its table, so a stranger must be alike both ways.
            sizes = len(texts), len(frozen.entries)
            is_alike = 2 * shared[place] >= (min(sizes) if is_namesake else max(sizes))
            if is_alike or place == own:
                rank = not is_alike, not is_namesake, -shared[place], place != own
                ranked.append((*rank, place, table.id))
    keys: dict[str, str] = {}
    taken = set()
    for *_, place, id in sorted(ranked):
        if id not in keys and place not in taken:
            keys[id] = printed[place][1].key
            taken.add(place)
    left = [frozen for place, (_, frozen) in enumerate(printed) if place not in taken]
    for table in (each for each in tables if left and each.id not in keys):
        rows = [written(entry.cells) for entry in table.entries]
        if found := _mostly_among(rows, left):
            keys[table.id] = found.key
            left.remove(found)
    return keys


def _counted_ids(ids: Collection[str]) -> dict[str, str]:
    """Returns the stem of ids such as `rats` and `rats-2`, which tables swap when they move."""
    stems = {id: stem for id in ids if (stem := re.sub(r"-\d+$", "", id)) != id and stem in ids}
    return stems | {stem: stem for stem in stems.values()}


def _mostly_among(texts: Sequence[str], tables: Sequence[FrozenTable]) -> FrozenTable | None:
    """Returns a table that has over half its entries among these texts, in any wording."""
    words = set(_WORD.findall(" ".join(texts).casefold()))
    for table in tables:
        old = [entry.text for entry in table.entries]
        # Following is slow, and most tables are told apart by their words alone.
        if 2 * sum(not words.isdisjoint(_WORD.findall(each.casefold())) for each in old) > len(old):
            followed = follow(old, texts, ([1] * len(old), [1] * len(texts)), {})
            doubted = min(len({pair[side] for pair in followed.doubts}) for side in (0, 1))
            if 2 * (len(followed.same) + doubted) > len(old):
                return table
    return None


def title_in_print(
    printed: Sequence[FrozenTable], sign: int | str, texts: Sequence[str]
) -> str | None:
    """Returns that of a rolled table with most of its entries here.

    The `sign` by which it is known is its title, or the number of faces that it began on.
    """
    parts = ((each, each.numbering.parts) for each in printed if each.numbering)
    signed = [each for each, own in parts if own and sign in (each.title, len(own[0].cells))]
    found = _mostly_among(texts, signed)
    return found.title if found else None


def unrolled_in_page(page: Manuscript, lost: Sequence[FrozenTable]) -> Iterator[Problem]:
    """Yields a problem for each printed table that still stands in the page, but is not rolled.

    Under a die, which its length has left, that is an error: a reader would count down it.
    """
    rolled = {id for each in page.rolled for id in each.nodes}
    heading = above = ""
    for block in walk(page.flow):
        if isinstance(block, Items | Cells) and block.id not in rolled:
            header, *rows = _rows_of(block)
            table = _mostly_among(rows, lost)
            if table and dice_in(f"{heading} {above} {header}"):
                yield block.span.problem(
                    "error",
                    f"{quoted(table.title)} is in print, and its entries do not fit its die",
                    "to keep its rolls, name the die that it was printed with, and leave no gap "
                    "in its numbers; if it is not to be rolled, set `random: false`",
                    code="rolls-would-move",
                )
            elif table:
                message = f"{quoted(table.title)} is in print with rolls, and has none here"
                hint = "to keep them, name its die above it, or move it to a file in tables/"
                yield block.span.problem("note", message, hint, code="not-rolled")
        heading = block.heading.text if block.heading else heading
        above = " ".join(block.texts())


def _rows_of(block: Items | Cells) -> list[str]:
    """Returns the text of its header, which a list lacks, and then of each row."""
    if isinstance(block, Items):
        return ["", *block.wording]
    return [written([text_of(cell.words) for cell in row]) for row in block.rows]


def gamebook_in_print(
    id: str, names: Collection[str], printed: Mapping[str, Mapping[str, int]]
) -> Mapping[str, int] | None:
    """Returns the numbers of the gamebook that had this id, or else most of these passages."""
    alike = (
        each
        for each in printed.values()
        if 2 * len(each.keys() & names) > max(len(each), len(names))
    )
    return printed.get(id) or next(alike, None)


def passages_in_print(
    fresh: Mapping[str, int], printed: Sequence[Mapping[str, int]]
) -> dict[str, int]:
    """Returns the passages' numbers, given those of each printing, the latest first.

    All are in the manuscript's order. A new name that stands where an old one stood is its passage.
    """
    names = sorted(fresh, key=fresh.__getitem__)
    # A reader begins at 1, whichever passage is now the first.
    numbers = dict.fromkeys(names[:1], 1)
    for each in printed:
        taken = set(numbers.values())
        kept = {name: n for name, n in each.items() if name in fresh and n not in taken}
        numbers = kept | numbers
    olds, news = list(printed[0]), list(fresh)
    places = {name: place for place, name in enumerate(news, 1)}
    same = {was: places[name] for was, name in enumerate(olds, 1) if name in places}
    for was, place in in_place(same, len(olds), len(news)).items():
        if (number := printed[0][olds[was - 1]]) not in numbers.values():
            numbers.setdefault(news[place - 1], number)
    unused = count(1 + max(number for each in printed for number in (1, *each.values())))
    return {name: numbers.get(name) or next(unused) for name in names}
