"""Which of a table's entries is which printed one, after rewordings and moves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache

from rollpress.text.gist import gist, words_of

# Two texts may be one entry if they share this much; one reading is clear if it leads by so much.
ALIKE, CLEAR_LEAD = 0.5, 0.15
# Two words are one, misspelt or inflected, if they share this much of their letters.
SAME_WORD = 0.75
MOST_COMPARED = 8
LONGEST_COMPARED = 60  # words
# A printed entry and a present one.
Pair = tuple[int, int]


@dataclass
class Followed:
    """Entries are numbered from 1, and each mapping leads from a printed entry to a present one."""

    same: dict[int, int] = field(default_factory=dict)
    # Another entry stands where the printed one stood.
    successors: dict[int, int] = field(default_factory=dict)
    # Pairs that may be the same, each with a rival.
    doubts: list[Pair] = field(default_factory=list)


def follow(
    old: Sequence[str],
    new: Sequence[str],
    weights: tuple[Sequence[int], Sequence[int]],
    said: Mapping[int, int | None],
) -> Followed:
    """`said` has the author's word on present entries: which each was, or None if it is new."""
    same = {was: number for number, was in said.items() if was}
    for spelling in (str, gist):
        waiting: dict[str, list[int]] = defaultdict(list)
        # Entries of the same words are paired by weight, the heaviest first.
        for was in _by_weight(weights[0], same)[::-1]:
            waiting[spelling(old[was - 1])].append(was)
        for number in _by_weight(weights[1], {*same.values(), *said}) if waiting else ():
            if twins := waiting.get(spelling(new[number - 1])):
                same[twins.pop()] = number
    gone, come = _by_weight(weights[0], same), _by_weight(weights[1], {*same.values(), *said})
    if not gone:
        return Followed(same)

    likeness = _likenesses(old, new, gone, come)
    doubts = _settle(likeness, same)
    successors = in_place(same, len(old), len(new))
    # Where the words leave it open, an entry that has not moved is the one that stood there.
    for was, number in successors.items():
        if (was, number) in doubts:
            same[was] = number
    doubts = _settle({pair: likeness[pair] for pair in doubts}, same)
    return Followed(same, in_place(same, len(old), len(new)), doubts)


def _by_weight(weights: Sequence[int], taken: Iterable[int]) -> list[int]:
    left = set(range(1, len(weights) + 1)).difference(taken)
    return sorted(left, key=lambda number: (-weights[number - 1], number))


def _settle(likeness: Mapping[Pair, float], same: dict[int, int]) -> list[Pair]:
    """Adds the clear pairs to `same`, the likest first. Returns those that are left in doubt."""
    taken = set(same.values())
    by_old, by_new = defaultdict(list), defaultdict(list)
    for pair in likeness:
        by_old[pair[0]].append(pair)
        by_new[pair[1]].append(pair)

    def is_open(pair: Pair) -> bool:
        return pair[0] not in same and pair[1] not in taken

    ranked = sorted(likeness, key=lambda pair: (-likeness[pair], pair))
    for pair in filter(is_open, ranked * 2):
        rivals = (r for r in by_old[pair[0]] + by_new[pair[1]] if r != pair and is_open(r))
        if all(likeness[pair] - likeness[rival] >= CLEAR_LEAD for rival in rivals):
            same[pair[0]] = pair[1]
            taken.add(pair[1])
    return list(filter(is_open, ranked))


def in_place(same: Mapping[int, int], olds: int, news: int) -> dict[int, int]:
    """Returns the pairs in runs of changed entries that are as long, after the same entry."""
    taken = set(same.values())
    found: dict[int, int] = {}
    for was, number in [(0, 0), *same.items()]:
        gone, come = [], []
        while (was := was + 1) <= olds and was not in same:
            gone.append(was)
        while (number := number + 1) <= news and number not in taken:
            come.append(number)
        if len(gone) == len(come):
            found |= dict(zip(gone, come, strict=True))
    return found


def _likenesses(
    old: Sequence[str], new: Sequence[str], gone: Sequence[int], come: Sequence[int]
) -> dict[Pair, float]:
    """Returns the pairs that are alike. Words that most of the table has tell nothing."""
    if not come:
        return {}
    printed = [words_of(text)[:LONGEST_COMPARED] for text in old]
    counts = Counter(word for words in printed for word in set(words))
    common = {word for word, count in counts.items() if count > max(2, len(old) / 2)}
    olds = {was: [word for word in printed[was - 1] if word not in common] for was in gone}
    having: dict[str, list[int]] = defaultdict(list)
    for was, words in olds.items():
        for end in _ends(words):
            having[end].append(was)
    found = {}
    for number in come:
        words = [w for w in words_of(new[number - 1])[:LONGEST_COMPARED] if w not in common]
        near = Counter(was for end in _ends(words) for was in having.get(end, ()))
        for was, _ in near.most_common(MOST_COMPARED):
            if (likeness := _likeness(olds[was], words)) >= ALIKE:
                found[was, number] = likeness
    return found


def _ends(words: Sequence[str]) -> list[str]:
    """Returns the words with their starts and ends, by which misspelt ones are found."""
    return sorted({part for word in words for part in (word, word[:3], word[-3:])})


def _likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """Returns the mean share of each text's letters that are in words that the other has too."""

    def share(words: Sequence[str], among: Sequence[str]) -> float:
        found = (w for w in words if w in among or any(_same_word(w, each) for each in among))
        return sum(map(len, found)) / sum(map(len, words))

    return (share(one, other) + share(other, one)) / 2


@lru_cache(maxsize=10_000)
def _same_word(one: str, other: str) -> bool:
    if not (one.isalpha() and other.isalpha()) or (one[0] != other[0] and one[-1] != other[-1]):
        return False
    return SequenceMatcher(None, one, other).ratio() >= SAME_WORD
