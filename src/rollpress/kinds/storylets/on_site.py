"""A game of storylets as the data that scripts/games/storylets.js plays."""

from collections.abc import Sequence

from rollpress.dice.syntax import Name
from rollpress.engine.actions import Action, Change, Fork
from rollpress.engine.steps import End
from rollpress.kinds.kind import BookTables
from rollpress.kinds.playing import Play, Texts
from rollpress.kinds.storylets.deck import Clause, Move, Playable
from rollpress.kinds.storylets.model import DEAD_END, FINISHED, StoryletChoice
from rollpress.kinds.storylets.wording.statements import ending_name
from rollpress.kinds.storylets.wording.step_words import sentences
from rollpress.kinds.storylets.wording.words import Words, only_if
from rollpress.text.plain import capital, spoken


def storylets_play(game: Playable, words: Words, book: BookTables) -> Play:
    """These are the compiled rules that the balance report plays."""
    deck, texts, tree = game.deck, Texts(book, game.file), book.for_scripts

    def steps(actions: Sequence[Action]) -> list[object]:
        return list(map(step, actions))

    def step(action: Action) -> object:
        if isinstance(action, Change):
            return ["set", action.name, tree(action.expression)]
        if isinstance(action, Fork):
            return ["if", tree(action.expression), steps(action.then), steps(action.otherwise)]
        assert isinstance(action, End)
        return ["end", action.ending]

    def needs(clauses: Sequence[Clause]) -> list[object]:
        return [tree(clause.expression) for clause in clauses]

    def choice(option: StoryletChoice, move: Move) -> dict[str, object]:
        notes = only_if(words, option.requires), sentences(option.effects, words, game.state)
        return {
            "text": texts.number(option.text) if option.text else None,
            "note": " ".join(filter(None, notes)),
            "needs": needs(move.needs),
            "effects": steps(move.effects),
        }

    storylets = [
        {
            "title": storylet.title,
            "text": texts.number(storylet.text),
            "once": card.once,
            "needs": needs(card.needs),
            "choices": list(map(choice, storylet.options, card.moves)),
        }
        for storylet, card in zip(game.storylets, deck.cards, strict=True)
    ]
    rules = {
        "table": game.id,
        "turns": game.turns,
        "offer": game.offer,
        "stats": [
            {"name": name, "label": capital(spoken(name)), "isMark": Name(name) in words.marks}
            for name in game.state
        ],
        "seasons": [[capital(spoken(name)), turns] for name, turns in game.seasons.items()],
        "storylets": storylets,
        "start": steps(deck.rules.start),
        "eachTurn": steps(deck.rules.turn),
        "atEnd": steps(deck.at_end),
        "endings": [
            {"name": name, "label": capital(ending_name(name))}
            | {"text": texts.number(game.endings.get(name, ""))}
            for name in deck.rules.endings
        ],
        "finished": FINISHED,
        "deadEnd": DEAD_END,
    }
    return Play("storylets", rules, tuple(texts.scripts))
