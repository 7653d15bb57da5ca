"""A project with every kind of thing in it, in which each of the author's words holds a "zz"."""

import re

from babel.messages import Catalog

from rollpress.publish.words_file import merged
from rollpress.theme.sentences import sentences

# Malay has no hyphenation to cut a word from its "zz". Babel gives its "and", which is "dan".
LANGUAGE = "ms"
# The names of typefaces and their licence, which the credits give.
_TYPEFACES = re.compile(r"[A-Z][\w\s]*\(SIL\s+Open\s+Font\s+License\)")
# Units, the letters of dice notation and of a map's columns and the index, and the key that rolls.
SAME_IN_EVERY_LANGUAGE = {"dan", "rollpress", "PDF", "kB", "MB", "r", "kh", *"ABCRZ"}


def pseudo_po():
    """A words.po in which each of rollpress's words begins with "zz" too."""

    def worded(english):
        return re.sub(r"\{\w+\}|([A-Za-z]+)", lambda word: "zz" * bool(word[1]) + word[0], english)

    po = Catalog(LANGUAGE)
    for sentence in (found := sentences()):
        if sentence.several:
            po.delete(sentence.one)
            po.add(sentence.forms, tuple(map(worded, sentence.forms)))
        elif sentence.one not in po:
            po.add(sentence.one, worded(sentence.one))
    return merged(LANGUAGE, found, [po]).text


def english_in(texts):
    """Each word that is neither the author's nor the catalogue's, and a text that has it."""
    return {
        word: " ".join(text[max(0, found.start() - 40) : found.end() + 40].split())
        for text in (_TYPEFACES.sub("", each) for each in texts)
        for found in re.finditer(r"[A-Za-z]+", text)
        if "zz" not in (word := found[0]).lower() and word not in SAME_IN_EVERY_LANGUAGE
    }


def _lines(count, word="zz"):
    return "".join(f"{word}{number}\n" for number in range(count))


def _table(count, *keys):
    entries = ", ".join(f"zz{number}" for number in range(count))
    return "\n".join([*keys, f"entries: [{entries}]"])


def _ranged(roll, *ranges):
    return f"| {roll} | zz |\n|---|---|\n" + "".join(
        f"| {each} | zz{n} |\n" for n, each in enumerate(ranges)
    )


MANUSCRIPT = (
    '# Zzbook\n\nzz [zz](#zzend) ![zz](zz.svg "zz") ~~zz~~\n\n'
    + "".join(f"::: {box}\nzz\n:::\n\n" for box in ("note", "aside", "read-aloud", "statblock"))
    + "".join(f"> [!{callout}]\n> zz\n\n" for callout in ("note", "warning", "tip"))
    + "<details>zz</details>\n\n"
    + _ranged("d6", "1-2", "3-5", "6")
    + "\n| zza | zzb |\n|---|---|\n| zz | zz |\n\n## Zzend\n\nzz[^1]\n\n[^1]: zz\n"
)

GAMEBOOK = """---
gamebook: {params: {zzskill: 3}, aim: chance of zzwon, over: {zzskill: 2-3}}
---
# Zzbridge

## Zzgate
zz [[Zzford]] zz [[Zzbank]] zz [[Zzeel]]

## Zzford
zz [[Zzbank]]
```steps
- {if: d6 > zzskill, then: end zzlost}
- go Zzbank
```

## Zzbank
zz
```steps
- end zzwon
```
"""

FILES = {
    "zine.yaml": f"language: {LANGUAGE}"
    + """
title: Zz
subtitle: zz
author: Zz
back_text: zz
credits: zz
licence: zz
index: [zzend, "Zzother: see zzend"]
cards: {zzbeasts: mini}
odds:
  - roll: d6!
  - roll: 2d6 >= 7
  - {roll: 2d6, bands: {zza: 6 or less, zzb: 7 or more}}
  - {roll: d4 + d4 - 1, claims: d7}
""",
    "pages/zzpage.md": "# Zz\n\n"
    + "".join(f"## Zz{n}\n\nzz [zz](#zz0)[^{n}]\n\n[^{n}]: zz\n\n" for n in range(4))
    + "- [x] zz\n- [ ] zz\n\n"
    + _ranged("d4", "1-2", "3", "4"),
    "tables/zzone.txt": _lines(1),
    "tables/zzsix.yaml": _table(6, "credit: zz"),
    "tables/zzgrid.yaml": _table(23, "dice: d4×d6"),
    "tables/zzblocks.yaml": _table(54, "dice: d2×d3×d10r"),
    "tables/zzhundred.txt": _lines(100),
    "tables/zzdigits.txt": _lines(36),
    "tables/zzcoins.yaml": _table(7, "bag: coins"),
    "tables/zzcards.yaml": _table(52, "dice: card"),
    "tables/zzcolours.yaml": _table(8, "dice: colour×suit"),
    "tables/zzbell.md": _ranged("2d6", "2-6", "7-9", "10-12"),
    "tables/zzfate.md": _ranged("4dF", "-4 to -1", "0", "1-4"),
    "tables/zzkept.md": _ranged("3d6kh2", "2-6", "7-9", "10-12"),
    "tables/zzmodified.md": _ranged("d6+", "2 or less", "3-5", "6+"),
    "tables/zzwide.csv": "zza,zzb,zzc\n" + _lines(4, "zz,zz,zz"),
    "tables/zzlinks.yaml": """
entries:
  - "zz [[zzsix, twice]]"
  - "zz [[zzsix, d4 times, no repeats]]"
  - "zz [[this]]"
  - {text: zz, weight: 3, tags: {zztag: zza}}
""",
    "rules/zzpool.yaml": "kind: pool\ntable: zzlinks\nwhere: {zztag: zza}",
    "rules/zzgroup.yaml": """
kind: group
rows: 4
members:
  - {name: zza, plural: zzas, number: d2 - 1, each: {zzhp: d4}}
  - {name: zzb, number: d2 - 1, each: {zzmp: d4}}
""",
    "rules/zzprocess.yaml": """
kind: process
memory: {zzlast: 2}
roll: clamp(zzlast + d3 - 2, 1, 3)
results: {1: Zza, 2: Zzb, 3: {name: Zzc, text: zz}}
calendar: {days: 6, week: [Zza, Zzb]}
""",
    "rules/zzmap.yaml": """
kind: map
columns: 3
rows: 2
roll: d4
results: {1-2: Zza, 3-4: {name: Zzb, text: "[[zzsix]]"}}
""",
    "rules/zzadventure.yaml": """
kind: adventure
heroes:
  - {name: Zz, pronouns: she, stats: {zzwits: 2}}
  - {name: Zzb, stats: {zzwits: 0}}
story:
  - zz {name} {they} {verbs} {their} {weapon}
  - {slot: Zz, where: {zztag: [zza, zzb]}}
encounters:
  - {title: Zza, tags: {zztag: zza}, text: zz, stat: zzwits, difficulty: 9,
     success: zz, failure: zz}
  - {title: Zzb, tags: {zztag: zzb}, text: zz, stat: zzwits, difficulty: 9,
     success: zz, failure: zz}
""",
    "rules/zzstorylets.yaml": """
kind: storylets
turns: 3
state: {zzpence: 1}
each_turn: {if: zzpence >= 6, then: end zzrich}
endings: {zzrich: zz}
aim: chance of zzrich
storylets:
  - {title: Zza, text: zz, requires: zzpence != 4, effects: zzpence += 1}
  - title: Zzb
    once: true
    requires: zzpence >= 2
    choices:
      - {text: zza, effects: zzpence += d4}
      - {text: zzb, requires: zzpence >= 30}
  - {title: Zzc, frequency: rare, requires: zzpence >= 40, text: zz}
""",
    "rules/zzgame.yaml": """
params: {zzgoal: 4}
state: {zzdread: 0, zzoil: 3}
turn:
  - zzdread += d2
  - {if: d6 <= 2, then: zzoil -= 1}
  - {if: zzoil == 0, then: end zzdark}
  - {if: turn == zzgoal, then: end zzdawn}
variants: {zzlong: {zzgoal: 5}}
sweeps:
  - {show: chance of zzdawn, over: {zzgoal: 3-4}}
sheet:
  fields: [Zzname]
  stats: [{label: Zzluck, start: 2d6}]
  tracks: [{label: Zzdread, of: zzdread}]
  clocks: [{label: Zzoil, of: zzoil}]
  journal: {}
  reminder: zz
""",
    "rules/zzsheet.yaml": """
kind: sheet
layout:
  - {field: Zzname, roll: "[[zzsix]]"}
  - {stat: Zzbrawn, max: true, roll: 3d6}
  - {slots: Zzpack, count: 2}
  - {track: Zzstrain, boxes: 4}
  - {table: zzsix}
""",
    "rules/zzcardgame.yaml": """
title: Zzcards
decks: {zzbag: {red: 2, black: 2}}
params: {zzgoal: 4, zzrest: 1}
state: {zzheld: 0, zzbank: 0}
aim: chance of zzrich
turn:
  - zzcard = draw(zzbag)
  - choose:
      - {name: Zzstop, do: [zzbank += zzheld + zzrest, zzheld = 0]}
      - name: Zzdare
        do: [{if: zzcard is red, then: zzheld = 0, else: zzheld += d4}]
  - {if: zzbank >= zzgoal, then: end zzrich}
  - {if: turn == 3, then: end zzpoor}
players:
  zzcareful: {Zzstop: zzheld >= 2}
sweeps:
  - {show: chance of zzrich, over: {zzgoal: 4-5, zzrest: 0-1}}
""",
    "rules/zzplaybook.yaml": """
kind: sheet
pregens: 1
layout:
  - row: [{field: Zzlook, hint: zz, roll: "zz [[zzsix]]"}, {portrait: Zzface}]
  - {stat: Zzwill, roll: 4d6kh3 // 2}
  - {checks: Zzmoves, items: [zza, zzb], roll: 1}
  - {clock: Zzdoom, segments: 4, roll: d2}
  - {slots: Zzbag, count: 2, roll: "[[zzsix, twice]]"}
  - turn over
  - {notes: Zzdebts}
  - {journal: Zznights, lines: 3}
  - {title: Zz, text: zz}
""",
    "rules/zzthrow.yaml": """
kind: mechanic
over: {zzbonus: 0-1, zztarget: [7, 9]}
steps: [zzpool = roll(2d6)]
outcomes: {Zzhit: total(zzpool) + zzbonus >= zztarget, Zzmiss: otherwise}
""",
    "rules/zzslip.yaml": "kind: sheet\nper_page: 2\nlayout: [{field: Zzname}]",
    "rules/zzmechanic.yaml": """
kind: mechanic
title: Zzroll
over: {zzdice: 1-2}
steps: [zzpool = roll((zzdice)d6)]
outcomes: {Zzhit: highest(zzpool) == 6, Zzmiss: otherwise}
""",
    "records/zzbeasts.csv": "Zzname,Zzhp,Zzwants\nZzeel,3,zz\nZzhen,2,zz\n",
    "pages/zzgamebook.md": GAMEBOOK,
    "pages/zzmanuscript.md": MANUSCRIPT,
    "pages/zz.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
}
