"""Seeded playthroughs, side by side, a turn at a time."""

from dataclasses import replace

import numpy as np

from rollpress.engine.batch import Batch
from rollpress.engine.sampled import SampledRunner
from rollpress.engine.tally import Tally
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Playable, StoryletDeck
from rollpress.kinds.storylets.effects import Effects, Playthroughs, Steps
from rollpress.kinds.storylets.hit_counts import HitCounts
from rollpress.kinds.storylets.model import DEAD_END, FINISHED, Balance, DeadEnd
from rollpress.kinds.storylets.offers import Requirements, draw
from rollpress.kinds.storylets.policies import Guide, Player
from rollpress.model.problem import Mistake, Stopped

BATCH = 10_000


def play(
    game: Playable,
    playthroughs: int = limits.USUAL_PLAYTHROUGHS,
    seed: int = 0,
    guide: Guide | None = None,
) -> Balance:
    """`best` is played only with a `guide`. Raises Stopped."""
    deck = game.deck
    try:
        most = min(limits.MAX_PLAYTHROUGHS, limits.MAX_WORK // deck.size)
        if not 1 <= playthroughs <= most:
            raise Mistake(
                f"cannot play this {playthroughs:,} times", f"play 1 to {most:,}", code="over-limit"
            )
        sample = _Sample(deck, guide)
        batch = min(BATCH, limits.MAX_HELD // sum(len(card.moves) for card in deck.cards))
        for number, done in enumerate(range(0, playthroughs, batch)):
            # No two batches, of this seed or another, share their dice.
            sample.play(min(batch, playthroughs - done), seed * limits.MAX_PLAYTHROUGHS + number)
        results = sample.tally.results(deck.rules, playthroughs)
    except Mistake as mistake:
        raise Stopped(mistake.at(game.file)) from None
    dead_ends = tuple(sample.dead_ends[turn] for turn in sorted(sample.dead_ends))
    return Balance(
        playthroughs, seed, results, sample.hit_counts.figures(game, playthroughs), dead_ends
    )


class _Runner(SampledRunner):
    remedy = "throw fewer dice, or play fewer `turns`"


class _Sample:
    def __init__(self, deck: StoryletDeck, guide: Guide | None) -> None:
        stats = deck.rules.variables
        self.deck, self.guide = deck, guide
        self.marks = deck.marks if guide else {}
        self.tally, self.hit_counts = Tally(stats), HitCounts(deck)
        self.dead_ends: dict[int, DeadEnd] = {}
        self.slots = np.array([card.slots for card in deck.cards], np.int16)
        self.requirements, self.effects = Requirements(deck), Effects(deck)
        self.each_turn, self.at_end = Steps(deck.rules.turn, stats), Steps(deck.at_end, stats)

    def play(self, rows: int, seed: int) -> None:
        rules = self.deck.rules
        self.runner = _Runner(rules.file, seed)
        allowance = (limits.DICE_WORK + limits.RULE_OVERHEAD * self.deck.size) / rules.max_turns
        self.runner.work_limit = allowance
        # The runner's own dice count their throws as work, which draws and choices are not.
        self.dice = np.random.Generator(self.runner.dice.bit_generator)
        self.player = Player(self.deck, self.dice, self.guide)
        self.hits = np.zeros((len(self.slots), rows), np.int16)
        start = self.runner.run(rules.start, Batch(rows, {}), self.tally.add)
        stats = {name: np.full(rows, start.values[name], np.int64) for name in rules.variables}
        going = Playthroughs(stats, np.arange(rows), 0)
        while len(going.numbers) and going.turn < rules.max_turns:
            going.turn += 1
            self.runner.work_limit += allowance
            going = self.follow(self.each_turn, self.storylet(going))
        going = self.follow(self.at_end, going)
        if len(going.numbers):
            self.tally.add(FINISHED, going.batch)
        self.hit_counts.close(self.hits)

    def storylet(self, going: Playthroughs) -> Playthroughs:
        eligible, is_open = self.requirements.met(
            going.batch, lambda card: self.hits[card].take(going.numbers) == 0
        )
        offers = draw(eligible, self.slots, self.deck.offer, self.dice)
        if (stuck := offers[0] == len(self.slots)).any():
            self.dead_end(going.take(stuck.nonzero()[0]))
            rows = (~stuck).nonzero()[0]
            going, offers, is_open = going.take(rows), offers.take(rows, 1), is_open.take(rows, 1)
            if not len(rows):
                return going
        self.hit_counts.offered(offers, going.stats)
        seen = going.batch
        for card, (column, bit) in self.marks.items():
            used = self.hits[card].take(going.numbers).astype(np.int64) * bit
            seen.values[column] = seen.values.get(column, 0) + used
        cards, moves = self.player.choose(offers, is_open, seen)
        self.hits.ravel()[cards * self.hits.shape[1] + going.numbers] += 1
        before = {name: column.copy() for name, column in going.stats.items()}
        self.effects.take(self.runner, going, moves)
        self.hit_counts.took(cards, moves, before, going.stats)
        return self.retire(going)

    def follow(self, steps: Steps, going: Playthroughs) -> Playthroughs:
        steps.take(self.runner, going, np.arange(len(going.numbers)))
        return self.retire(going)

    def retire(self, going: Playthroughs) -> Playthroughs:
        if not going.ended:
            return going
        goes_on = np.ones(len(going.numbers), np.bool)
        for ending, rows in going.ended:
            self.tally.add(ending, going.take(rows).batch)
            goes_on[rows] = False
        return going.take(goes_on.nonzero()[0])

    def dead_end(self, stuck: Playthroughs) -> None:
        self.tally.add(DEAD_END, stuck.batch)
        example = {name: int(column[0]) for name, column in stuck.stats.items()}
        known = self.dead_ends.get(stuck.turn, DeadEnd(stuck.turn, 0, example))
        count = known.playthroughs + len(stuck.numbers)
        self.dead_ends[stuck.turn] = replace(known, playthroughs=count)
