"""The figures of a game that prose can quote."""

from collections.abc import Mapping

from rollpress.book.quoting.quotes import Chance, Marked, Quotes
from rollpress.engine.balance.measures import headline_figures
from rollpress.engine.results import Distribution, Results
from rollpress.engine.steps import BEST, SKILLED, TURN
from rollpress.kinds.game.figures import Study, TrackSize
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.skill import knowledge, sentences
from rollpress.kinds.players import bound_on_best
from rollpress.text.plain import plain


def game_quotes(game: Game, study: Study) -> Quotes:
    variants = {
        name: quotes_of(game.params | game.variants[name], results, study.variant_tracks[name])
        for name, results in study.variants.items()
    }
    return {
        **quotes_of(game.params, study.base, study.sizes),
        "title": game.title,
        "variants": variants,
        "players": _bound_on_best(game, study.base)
        | {name: quotes_of(game.params, each) for name, each in study.players.items()},
        "knows": plain(knowledge(game)),
        **{
            name: {
                **quotes_of(game.params, advice.results),
                "text": plain(" ".join(sentences(game, advice))),
            }
            for name, advice in zip(
                ("thumb", "card"), study.advice[:1] + study.advice[-1:], strict=False
            )
        },
    }


def _bound_on_best(game: Game, results: Results) -> dict[str, Quotes]:
    """Where best play was not found, only the figure that it aims at can be quoted of it."""
    if not (aim := game.aim) or results.player != SKILLED:
        return {}
    bound = plain(bound_on_best(aim, results))
    if aim.measure == "chance":
        return {BEST: {"endings": {aim.of: bound}}}
    return {
        BEST: {"turns": {"mean": bound}} if aim.of == TURN else {"state": {aim.of: {"mean": bound}}}
    }


def headlines(game: Game, study: Study) -> dict[str, str]:
    return headline_figures(study.players.values() or [study.base], game.aim)


def quotes_of(
    params: Mapping[str, str], results: Results, tracks: tuple[TrackSize, ...] = ()
) -> Quotes:
    return {
        "params": {
            name: int(text) if text.removeprefix("-").isdecimal() else text
            for name, text in params.items()
        },
        "turns": _spread(results.turns, results),
        "endings": {
            name: Chance(chance, results.doubt_of(name)) for name, chance in results.endings.items()
        },
        "state": {name: _spread(values, results) for name, values in results.final.items()},
        "peak": {name: _spread(values, results) for name, values in results.peak.items()},
        "tracks": {
            track.label: {"boxes": track.boxes}
            | (
                {}
                if (p := track.overflow_chance) is None
                else {"overflow_chance": Chance(p, track.doubt)}
            )
            for track in tracks
        },
    }


def _spread(values: Distribution, results: Results) -> Quotes:
    sign = results.sign_of(values)
    quotes: dict[str, float] = {"mean": Marked(values.mean, sign) if sign else values.mean}
    for name, share in (("median", 0.5), ("p90", 0.9)):
        value = values.quantile(share)
        is_cut_off = values is results.turns and results.unfinished > 1 - share
        quotes[name] = Marked(value, ">") if is_cut_off else value
    return quotes
