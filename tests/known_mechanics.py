"""Well-known mechanics: each as a file, and as a function that lists every throw."""

from itertools import product

D6, D10 = range(1, 7), range(1, 11)


def dice(count, faces=D6):
    return product(faces, repeat=count)


def move(modifier, edge):
    for throw in map(sorted, dice(2 + abs(edge))):
        total = sum(throw[-2:] if edge > 0 else throw[:2]) + modifier
        yield "Strong hit" if total >= 10 else "Weak hit" if total >= 7 else "Miss"


def blades(dice_count):
    for throw in dice(dice_count or 2):
        best = max(throw) if dice_count else min(throw)
        if dice_count and throw.count(6) > 1:
            yield "Critical"
        else:
            yield "Success" if best == 6 else "Partial" if best >= 4 else "Failure"


def ironsworn(adds):
    for action, one, other in product(D6, D10, D10):
        yield ("Miss", "Weak hit", "Strong hit")[
            sum(min(action + adds, 10) > c for c in (one, other))
        ]


def push(count):
    for first, second in product(dice(count), dice(count)):
        end = [a if a in (1, 6) else b for a, b in zip(first, second, strict=True)]
        yield "Failure" if 6 not in end else "At a cost" if 1 in end else "Clean"


def savage(trait):
    def aced(throw, sides):
        return throw[0] + throw[1] * (throw[0] == sides)

    # A second ace is 8 or more whatever follows it.
    for own, wild in product(dice(2, range(1, trait + 1)), dice(2)):
        best = max(aced(own, trait), aced(wild, 6))
        yield (
            "Snake eyes"
            if best == 1
            else "Raise"
            if best >= 8
            else "Success"
            if best >= 4
            else "Failure"
        )


def check(bonus, difficulty):
    return ("Hit" if face + bonus >= difficulty else "Miss" for face in range(1, 21))


def opposed(attack, defence):
    for ours, theirs in product(dice(attack), dice(defence)):
        lead = sum(face >= 5 for face in ours) - sum(face >= 5 for face in theirs)
        yield "Win" if lead > 0 else "Lose" if lead else "Tie"


def sets(count):
    for throw in dice(count, D10):
        yield ("No set", "Pair", "Three or more")[min(max(map(throw.count, throw)), 3) - 1]


def symbols(boosts):
    boost = [(0, 0), (0, 0), (1, 0), (1, 1), (0, 2), (0, 1)]
    setback = [(0, 0), (0, 0), (-1, 0), (-1, 0), (0, -1), (0, -1)]
    for throw in product(*[boost] * boosts, setback):
        hits, edge = map(sum, zip(*throw, strict=True))
        yield "Failure" if hits < 1 else "Success and more" if edge > 0 else "Success"


def usage(size):
    for first, second, smaller in product(range(size), range(size), range(size - 2)):
        if first >= 2:
            yield "Holds" if second >= 2 else "Shrinks"
        else:
            yield "Shrinks" if size == 4 or smaller >= 2 else "Shrinks twice"


def best_of(kept):
    for throw in product(range(1, 5), D6, D6, range(1, 9)):
        yield "Hit" if sum(sorted(throw)[-kept:]) >= 4 * kept + 1 else "Miss"


KNOWN = {
    best_of: """
over: {kept: 1-3}
steps: pool = roll(d4 + 2d6 + d8)
outcomes:
  Hit: highest(pool, kept) > 4 * kept
  Miss: otherwise
""",
    move: """
over: {modifier: -1 to 3, edge: {Hindered: -1, Even: 0, Helped: 1}}
steps:
  - result = (3d6kh2 if edge > 0 else 3d6kl2 if edge < 0 else 2d6) + modifier
outcomes:
  Strong hit: result >= 10
  Weak hit: result >= 7
  Miss: otherwise
""",
    blades: """
title: Action roll
over: {dice: 0-6}
steps:
  - pool = roll((dice)d6 if dice > 0 else 2d6kl1)
outcomes:
  Critical: count(pool == 6) >= 2
  Success: highest(pool) == 6
  Partial: highest(pool) >= 4
  Failure: otherwise
""",
    ironsworn: """
over: {adds: 0-5}
steps:
  - score = min(d6 + adds, 10)
  - challenge = roll(2d10)
outcomes:
  Strong hit: count(challenge < score) == 2
  Weak hit: count(challenge < score) == 1
  Miss: otherwise
""",
    push: """
over: {dice: 1-3}
steps:
  - pool = roll((dice)d6)
  - pool = reroll(pool > 1 and pool < 6)
outcomes:
  Clean: highest(pool) == 6 and count(pool == 1) == 0
  At a cost: count(pool == 6) > 0
  Failure: otherwise
""",
    savage: """
over: {trait: 4-12 by 2}
steps:
  - both = roll(d(trait)!! + d6!!)
outcomes:
  Snake eyes: count(both == 1) == 2
  Raise: highest(both) >= 8
  Success: highest(both) >= 4
  Failure: otherwise
""",
    check: """
over: {bonus: -2 to 8 by 2, difficulty: 5-30 by 5}
outcomes:
  Hit: d20 + bonus >= difficulty
  Miss: otherwise
""",
    opposed: """
over: {attack: 1-3, defence: 1-2}
steps:
  - lead = count((attack)d6 >= 5) - count((defence)d6 >= 5)
outcomes: {Win: lead > 0, Tie: lead == 0, Lose: lead < 0}
""",
    sets: """
over: {dice: 2-5}
steps: pool = roll((dice)d10)
outcomes:
  Three or more: matches(pool) >= 3
  Pair: matches(pool) == 2
  No set: otherwise
""",
    symbols: """
dice:
  boost: [{}, {}, {hit: 1}, {hit: 1, edge: 1}, {edge: 2}, {edge: 1}]
  setback: [blank, blank, miss, miss, threat, threat]
over: {boosts: 1-4}
steps:
  - pool = roll((boosts) boost + 1 setback)
outcomes:
  Success and more: pool.hit > pool.miss and pool.edge > pool.threat
  Success: pool.hit > pool.miss
  Failure: otherwise
""",
    usage: """
over: {size: 4-12 by 2}
steps:
  - now = size
  - repeat: 2
    do: {if: now >= 4 and d(now) <= 2, then: now -= 2}
outcomes:
  Holds: now == size
  Shrinks: now == size - 2
  Shrinks twice: otherwise
""",
}


def file_of(mechanic):
    return "kind: mechanic" + KNOWN[mechanic]
