"""The figures that prose can quote, under the names that authors use for them."""

from collections.abc import Mapping

from rollpress.compose.book import TableSection
from rollpress.compose.table_odds import chances_of, rolls_to_repeat
from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.model.game import Game
from rollpress.model.results import Distribution, Results, Study, TrackSize

Quotes = Mapping[str, object]


class Chance(float):
    """Prints as a percentage, where a bare number would print as a decimal."""


def table_quotes(section: TableSection) -> Quotes:
    quotes: dict[str, object] = {
        "title": section.title,
        "entries": len(section.table.entries),
        "dice": section.notation,
        "reroll_chance": Chance(section.reroll_chance),
    }
    if chances := chances_of(section):
        quotes["repeat"] = rolls_to_repeat(chances)
    return quotes


def roll_quotes(roll: str) -> Quotes | Chance:
    found = odds(parse(roll))
    if found.chances.keys() <= {0, 1}:
        return Chance(found.mean)
    return {"mean": float(found.mean), "lowest": min(found.chances), "highest": max(found.chances)}


def game_quotes(game: Game, study: Study) -> Quotes:
    variants = {
        name: _played(game.params | game.variants[name], results, study.variant_tracks[name])
        for name, results in study.variants.items()
    }
    return {
        **_played(game.params, study.base, study.sizes),
        "title": game.title,
        "variants": variants,
    }


def _played(params: Mapping[str, str], results: Results, tracks: tuple[TrackSize, ...]) -> Quotes:
    return {
        "params": {
            name: int(text) if text.removeprefix("-").isdecimal() else text
            for name, text in params.items()
        },
        "turns": _spread(results.turns),
        "endings": {name: Chance(chance) for name, chance in results.endings.items()},
        "state": {name: _spread(values) for name, values in results.final.items()},
        "peak": {name: _spread(values) for name, values in results.peak.items()},
        "tracks": {
            track.label: {"boxes": track.boxes}
            | ({} if (p := track.overflow_chance) is None else {"overflow_chance": Chance(p)})
            for track in tracks
        },
    }


def _spread(values: Distribution) -> Quotes:
    return {"mean": values.mean, "median": values.quantile(0.5), "p90": values.quantile(0.9)}
