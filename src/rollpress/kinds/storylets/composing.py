"""A game of storylets becomes a table to roll on, an article to play from, and an appendix."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from rollpress.book.parts import KindPart, OnSite, Part, Prose
from rollpress.book.quoting.quotes import Quotes
from rollpress.dice.syntax import ONE, Name
from rollpress.engine.results import Results
from rollpress.engine.steps import End
from rollpress.immutable import immutable
from rollpress.kinds.game.quotes import quotes_of
from rollpress.kinds.kind import BookTables, Composed
from rollpress.kinds.playing import PlayedArticle
from rollpress.kinds.storylets.balance import balance_report
from rollpress.kinds.storylets.deck import Playable
from rollpress.kinds.storylets.model import FINISHED, Balance, Storylet, Storylets
from rollpress.kinds.storylets.on_site import storylets_play
from rollpress.kinds.storylets.wording.statements import ending_name
from rollpress.kinds.storylets.wording.step_words import sentences
from rollpress.kinds.storylets.wording.words import Words
from rollpress.model.document import Heading
from rollpress.model.problem import Report
from rollpress.model.table import Entry, Table
from rollpress.text.inline import with_products
from rollpress.text.plain import capital, literal, spoken
from rollpress.text.words import in_turn, say, say_count

# An author's Markdown and its line -> the same with its references resolved.
Resolve = Callable[[str, int | None], str]


@immutable
class TrackingSheet(KindPart):
    """What the player writes on."""

    searched = ("stats",)
    family = "storylets"
    shape = "record"
    # Each with how it starts.
    stats: tuple[tuple[str, str], ...]
    # The turns of each season.
    seasons: tuple[tuple[str, tuple[int, ...]], ...]


@immutable
class PrintedChoice:
    searched = ("text", "needs", "effects")
    # Inline Markdown. Empty where the storylet gives no choice.
    text: str
    needs: str
    effects: str


@immutable
class PrintedStorylet(KindPart):
    searched = ("title", "needs", "text", "choices")
    family = "storylets"
    shape = "storylet"
    number: int
    title: str
    once: bool
    needs: str
    # Inline Markdown.
    text: str
    choices: tuple[PrintedChoice, ...]


def storylet_table(game: Playable, *_: object) -> Table:
    words, slots = Words(game), [card.slots for card in game.deck.cards]
    entries = tuple(
        Entry(
            (f"§{number} {literal(storylet.title)}", literal(_gate(storylet, words)) or "—"),
            storylet.line,
            Fraction(share, sum(slots)),
        )
        for number, (storylet, share) in enumerate(zip(game.storylets, slots, strict=True), 1)
    )
    then = say("Then turn to [the rules and storylets]({link}).", link=_rules_id(game))
    rule = in_turn([_offering(game), then])
    intro = f"{game.intro}\n\n{rule}".strip()
    line = game.lines.get(("intro",))
    columns = (say("Storylet"), say("Only if"))
    return Table(game.id, game.title, game.file, line, entries, columns, intro=intro)


def compose(game: Playable, balance: Balance, book: BookTables, report: Report) -> Composed:

    def resolve(text: str, line: int | None) -> str:
        return with_products(book.resolve(text, line, report))

    words = Words(game)
    parts = (*_rules(game, words), *_storylets(game, words, resolve))
    if game.endings:
        parts += (Heading(say("Endings")),)
    for name, text in game.endings.items():
        told = resolve(text, game.lines.get(("endings", name)))
        parts += (Prose(f"**{literal(capital(ending_name(name)))}.** {told}"),)
    title = say("{game}: rules and storylets", game=game.title)
    play = storylets_play(game, words, book)
    leads = {game.id: [f"storylet-{place + 1}" for place in range(len(game.storylets))]}
    parts = (parts[0], OnSite((play,)), *parts[1:])
    article = PlayedArticle(
        _rules_id(game), title, game.file, parts, "storylets", play, leads, draws_on=(game.id,)
    )
    return Composed([article], balance_report(game, balance), quotes=_quotes(game, balance))


def _quotes(game: Storylets, balance: Balance) -> Quotes:
    def played(results: Results) -> Quotes:
        endings = dict.fromkeys(game.endings_possible, 0.0)
        return quotes_of(game.params, replace(results, endings=endings | results.endings))

    players = {name: played(results) for name, results in balance.players.items()}
    return {**played(balance.results), "title": game.title, "players": players}


def _rules_id(game: Storylets) -> str:
    return f"{game.id}-storylets"


def _gate(storylet: Storylet, words: Words) -> str:
    """All that must hold for it to be offered."""
    needs = [words.all_of(words.needs(storylet.requires))]
    if all(option.requires for option in storylet.options):
        needs.append(say("you can take one of its choices"))
    if storylet.once:
        needs.append(say("not yet taken"))
    return "; ".join(filter(None, needs))


def _offering(game: Storylets) -> str:
    if game.offer == 1:
        return say(
            "Each turn, roll for a storylet; roll again if you do not meet its requirements."
        )
    until = say_count(
        "Each turn, roll until {count} storylet is on offer, or no more can be.",
        "Each turn, roll until {count} storylets are on offer, or no more can be.",
        game.offer,
    )
    again = say("Roll again if you do not meet a storylet’s requirements or it is already offered.")
    return in_turn([until, again])


def _rules(game: Storylets, words: Words) -> Iterator[Part]:
    def start(name: str, text: str) -> str:
        if Name(name) in words.marks:
            return say("starts marked") if words.read(text) == ONE else say("starts unmarked")
        return say("starts at {value}", value=words.value(words.read(text)))

    turns, year = range(1, game.turns + 1), sum(game.seasons.values())
    seasons = [
        (capital(spoken(name)), tuple(turn for turn in turns if (turn - 1) % year + 1 in span))
        for name, span in game.season_turns().items()
    ]
    yield TrackingSheet(
        tuple((capital(spoken(name)), start(name, text)) for name, text in game.state.items()),
        tuple(season for season in seasons if season[1]) or ((say("Turns"), tuple(turns)),),
    )
    take = say("Take one of them and read it.") if game.offer > 1 else say("Read it.")
    roll = say_count(
        "Roll on {table} for {count} storylet.",
        "Roll on {table} for {count} storylets.",
        game.offer,
        table=f"[{literal(game.title)}]({game.id})",
    )
    choose = say("If it has choices, pick one that is open to you. Do what it says, in order.")
    steps = [
        in_turn([roll, say("If none can be offered, the game ends.")]),
        in_turn([take, choose]),
        literal(sentences(game.each_turn, words, game.state)),
        say("Cross off the turn."),
    ]
    listed = "\n".join(f"{n}. {step}" for n, step in enumerate(filter(None, steps), 1))
    at_end = (*game.at_end, End(FINISHED, None)) if FINISHED in game.endings else game.at_end
    length = say_count(
        "The game lasts {count} turn, but an ending stops it at once.",
        "The game lasts {count} turns, but an ending stops it at once.",
        game.turns,
    )
    if at_end:
        last = literal(sentences(at_end, words, game.state))
        length = in_turn([length, say("**After the last turn:** {steps}", steps=last)])
    yield Heading(say("Each turn"))
    yield Prose(f"{listed}\n\n{length}")


def _storylets(game: Storylets, words: Words, resolve: Resolve) -> Iterator[Part]:
    yield Heading(say("The storylets"))
    for number, storylet in enumerate(game.storylets, 1):
        choices = tuple(
            PrintedChoice(
                resolve(option.text, option.line),
                words.all_of(words.needs(option.requires)),
                sentences(option.effects, words, game.state),
            )
            for option in storylet.options
            if option.text or option.effects
        )
        needs = words.all_of(words.needs(storylet.requires))
        text = resolve(storylet.text, storylet.line)
        yield PrintedStorylet(number, storylet.title, storylet.once, needs, text, choices)
