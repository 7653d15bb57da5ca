"""Gamebooks for the tests."""

BRIDGE = """---
gamebook:
  params: {skill: 9}
  state: {stamina: 6}
  aim: chance of won
  over: {skill: 7-12}
---
# The Toll Bridge

## Gate
To wade the river, turn to [[Ford]]. To face the troll, turn to [[Troll]].

## Ford
Roll a d6. On 1 to 3 you drown; otherwise turn to [[Far bank]].
```steps
- if: d6 <= 3
  then: end drowned
- go Far bank
```

## Troll
Fight it (skill 8). If you land a blow, turn to [[Far bank]].
```steps
- if: 2d6 + skill > 2d6 + 8
  then: go Far bank
- stamina -= 2
- if: stamina <= 0
  then: end eaten
- go Troll
```

## Far bank
You are across.
```steps
- end won
```
"""


def gamebook(settings, **passages):
    """Each passage is its text, or that and its steps."""
    pieces = [f"---\ngamebook: {settings}\n---\n# A Book\n"]
    for name, own in passages.items():
        text, *steps = [own] if isinstance(own, str) else own
        fence = "```steps\n" + "".join(f"- {step}\n" for step in steps) + "```\n"
        pieces.append(f"## {name}\n{text}\n" + fence * bool(steps))
    return "\n".join(pieces)


# Three dice, of which the reader may throw those under 4 again, at the cost of the luck.
POOL = gamebook(
    "{state: {luck: highest(roll(2d1)), size: 6}, over: {size: [4, 6]}}",
    Lock=(
        "Pick it. [[Open]]",
        "pool = roll(3d6)",
        "choose: [{name: push, do: [luck -= 1, pool = reroll(pool < 4)]}, {name: stay}]",
        "{if: matches(pool) + luck >= 3 and highest(pool) >= 5, then: go Open}",
        "end lost",
    ),
    Open=("Inside.", "{if: d(size) > 1, then: end won}", "end lost"),
)
