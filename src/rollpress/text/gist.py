"""What counts as the same entry."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256

from rollpress.regex import regex
from rollpress.text.plain import plain

# A number keeps its sign and what stands between its digits: -1, 1.5 and 1-5 are not 1 or 15.
_TOKEN = regex(r"(?:(?<!\w)-)?\.?\d+(?:[^\w\s]\d+)*|[^\W\d_]+|\S")
# Unicode calls these punctuation, but they are read out.
_SPOKEN = "%‰&#/@§"
_ROLLED = regex(r"\[\[.*?\]\]|\{.*?\}|\b\d*[dD]\d\S*|\b[Aa]n?\b")
_SPELLINGS = str.maketrans("−–", "--")


def words_of(text: str) -> list[str]:
    """Returns its words, numbers and symbols in lower case."""
    spelled = unicodedata.normalize("NFC", plain(text)).casefold().translate(_SPELLINGS)
    tokens = _TOKEN.findall(spelled)
    return [t for t in tokens if t[1:] or t in _SPOKEN or unicodedata.category(t)[0] not in "PC"]


@lru_cache(maxsize=16384)
def gist(text: str) -> str:
    """Returns what is the same in two texts that differ only in case, spacing and punctuation."""
    return "".join(f"({word})" if word[-1].isdigit() else word for word in words_of(text)) or text


def reads_alike(one: str, other: str) -> bool:
    """Whether two texts differ at most in how their Markdown is spelt."""
    return one == other or plain(one).split() == plain(other).split()


def may_quote(results: str, entry: str) -> bool:
    """Whether rolled text has the longest stretch of each cell that no roll would have changed."""
    cells = (max(map(words_of, _ROLLED.split(cell)), key=len) for cell in entry.split(" | "))
    whole = f" {' '.join(words_of(results))} "
    stretches = [" ".join(words) for words in cells if words]
    return not stretches or any(f" {stretch} " in whole for stretch in stretches)


def written(cells: Sequence[str]) -> str:
    """Returns an entry as a record has it."""
    return " | ".join(cells)


def keys_of(texts: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Returns a key for each text, made from its words, that no other has and is not `taken`."""
    used, seen, keys = set(taken), dict[str, int](), []
    for words in map(gist, texts):
        while (key := sha256(f"{words} {seen.get(words, 0)}".encode()).hexdigest()[:10]) in used:
            seen[words] = seen.get(words, 0) + 1
        used.add(key)
        keys.append(key)
    return keys
