"""A game's figures side by side: worked out and sampled, or as written and in each variant."""

from collections.abc import Mapping

from rollpress.book.parts import Figures, Part
from rollpress.engine.results import Distribution, Results
from rollpress.engine.steps import TURN
from rollpress.kinds.game.figures import Study, TrackSize
from rollpress.kinds.game.labels import label_of
from rollpress.kinds.game.model import Game
from rollpress.kinds.players import ending_label, player_label
from rollpress.model.document import Heading
from rollpress.tables.layout.fit import share_out
from rollpress.text.numbers import number, with_margin
from rollpress.text.plain import capital, literal, spoken
from rollpress.text.words import say

MOST_VARIANTS_ABREAST = 4


def mean_of(values: Distribution, results: Results, places: int = 2) -> str:
    # Rounding must not make a sampled figure look exact.
    margin = f" ± {number(max(values.margin, 10**-places), places)}" if values.margin else ""
    return results.sign_of(values) + number(values.mean, places) + margin


def _side_by_side(game: Game, columns: Mapping[str, Results]) -> list[tuple[str, ...]]:
    each = list(columns.values())

    def chance(results: Results, name: str) -> str:
        margin = results.ending_margins.get(name, 0)
        return with_margin(results.endings.get(name, 0), margin, results.doubt_of(name))

    rows = [
        (
            say("Ending: {ending}", ending=literal(ending_label(name))),
            *(chance(results, name) for results in each),
        )
        for name in dict.fromkeys(name for results in each for name in results.endings)
    ]
    rows.append((label_of(game, TURN), *(mean_of(results.turns, results) for results in each)))
    for name, final in each[0].final.items():
        label, peak = literal(label_of(game, name)), each[0].peak[name]
        means = (mean_of(results.final[name], results) for results in each)
        rows.append((say("{label}, at the end", label=label), *means))
        # A peak tells something only if it varies, and differs from the final value.
        if len(peak.chances) > 1 and abs(peak.mean - final.mean) > 1e-9:
            means = (mean_of(results.peak[name], results) for results in each)
            rows.append((say("{label}, at its peak", label=label), *means))
    return rows


def _method(results: Results) -> str:
    if results.games is not None:
        return say("Sampled")
    is_rough = results.unfinished or any(values.rough for values in results.final.values())
    return say("Worked out") if is_rough else say("Exact")


def engines(game: Game, study: Study) -> Figures:
    columns = {_method(study.base): study.base} if study.base.games is None else {}
    columns[say("{games} sampled games", games=number(study.sampled.games or 0, 0))] = study.sampled
    caption = say("Turns and values are averages. ± gives a 95% confidence interval.")
    return Figures(("", *columns), tuple(_side_by_side(game, columns)), caption)


def variants(game: Game, study: Study) -> list[Part]:
    if not study.variants:
        return []
    changes = tuple(
        (_title(name), "<br>".join(f"`{param}: {text}`" for param, text in params.items()))
        for name, params in game.variants.items()
    )
    parts: list[Part] = [Heading(say("Variants"))]
    parts.append(Figures((say("Variant"), say("Change to the rules file")), changes, words=2))
    names = list(study.variants)
    for run in share_out(names, -(-len(names) // MOST_VARIANTS_ABREAST)):
        columns = {"": study.base} | {name: study.variants[name] for name in run}
        tracks = [study.tracks, *(study.variant_tracks[name] for name in run)]
        rows = _side_by_side(game, columns) + [_boxes(*each) for each in zip(*tracks, strict=True)]
        if len({results.player for results in columns.values()}) > 1:
            rows.append((say("Player"), *(player_label(each.player) for each in columns.values())))
        rows.append((say("Method"), *map(_method, columns.values())))
        parts.append(Figures(("", say("As written"), *map(_title, run)), tuple(rows)))
    return parts


def _title(variant: str) -> str:
    return literal(capital(spoken(variant)))


def _boxes(*sizes: TrackSize) -> tuple[str, ...]:
    label = say("{label} boxes", label=literal(sizes[0].label))
    return label, *(number(size.boxes, 0) for size in sizes)
