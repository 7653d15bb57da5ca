"""Tags, and the `where: {terrain: [street, crypt], level: 1-2}` of pools and adventures."""

from collections.abc import Iterable, Mapping, Sequence

from rollpress.immutable import immutable
from rollpress.model.problem import Report, did_you_mean, quoted
from rollpress.sources.records import KeyPath
from rollpress.tables.inference.spans import overlap, parse_spans
from rollpress.text.words import any_word

Tags = dict[str, tuple[str, ...]]


@immutable
class Condition:
    """An entry passes if its tag has any of the values."""

    tag: str
    values: tuple[str, ...]
    line: int


def folded(word: str) -> str:
    """Tags and their values are the same in any case and spacing."""
    return " ".join(word.lower().split())


def folded_tags(tags: Tags) -> Tags:
    merged: Tags = {}
    for tag, values in tags.items():
        known = merged.get(folded(tag), ())
        merged[folded(tag)] = tuple(dict.fromkeys((*known, *filter(None, map(folded, values)))))
    return merged


def read_where(where: Tags, path: KeyPath, lines: Mapping[KeyPath, int]) -> tuple[Condition, ...]:
    return tuple(
        Condition(folded(tag), tuple(map(folded, values)), lines[*path, tag])
        for tag, values in where.items()
    )


def values_of(tag: str, tagged: Iterable[Tags]) -> dict[str, tuple[int, ...]]:
    """Each value of the tag in order of appearance, with the places of the entries that have it."""
    found: dict[str, list[int]] = {}
    for place, tags in enumerate(tagged):
        for value in tags.get(tag, ()):
            found.setdefault(value, []).append(place)
    return {value: tuple(places) for value, places in found.items()}


def check_tag(tag: str, tagged: Sequence[Tags], line: int, report: Report) -> bool:
    known = {name for tags in tagged for name, values in tags.items() if values}
    if tag not in known:
        hint = did_you_mean(tag, known) or "give the entries `tags`, as in `{terrain: marsh}`"
        report.error(line, f"nothing has the tag {quoted(tag)}", hint, code="unknown-tag")
    return tag in known


def passing(
    where: Sequence[Condition], tagged: Sequence[Tags], line: int, report: Report
) -> tuple[int, ...]:
    """The places of the entries that pass every condition. If there are none, that is reported."""
    places, before = set(range(len(tagged))), len(report.problems)
    for condition in where:
        if not check_tag(condition.tag, tagged, condition.line, report):
            continue
        known, passed = values_of(condition.tag, tagged), set[int]()
        for wanted in condition.values or ("",):
            matches = [value for value in known if _matches(wanted, value)]
            passed.update(place for value in matches for place in known[value])
            if not matches:
                written = quoted(f"{condition.tag}: {wanted}")
                report.error(
                    condition.line,
                    f"nothing has {written}",
                    did_you_mean(wanted, known),
                    code="unknown-tag",
                )
        places &= passed
    if not places and len(report.problems) == before:
        message = f"the pool is empty: nothing has {in_words(where)}"
        report.error(
            line,
            message,
            "write an entry that has all of those, or ask for less",
            code="empty-pool",
        )
    return tuple(sorted(places))


def in_words(where: Sequence[Condition]) -> str:
    return "; ".join(f"{each.tag} {any_word(each.values)}" for each in where)


def _matches(wanted: str, value: str) -> bool:
    """Numbers and ranges match where they overlap, so `level: 1-3` suits a slot for level 2."""
    ours, theirs = parse_spans(wanted) or (), parse_spans(value) or ()
    return wanted == value or any(overlap(one, other) for one in ours for other in theirs)
