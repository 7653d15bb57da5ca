"""Why each track, clock and journal on a game's sheet is the size that it is."""

from rollpress.book.odds.charts import FULL, bar_chart
from rollpress.book.parts import Charts, Part, Prose
from rollpress.engine.results import Results
from rollpress.engine.steps import TURN
from rollpress.kinds.game.figures import Study, TrackSize
from rollpress.model.document import Heading
from rollpress.text.numbers import number, percent
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, say, say_count

# A smaller share than this is too low to see on a chart.
SEEN = 0.0001


def reasons(study: Study) -> list[Part]:
    def named(size: TrackSize) -> dict[str, str]:
        label = say("Journal") if size.label == "Journal" else size.label
        return {"label": f"**{literal(label)}**"}

    parts: list[Part] = []
    for size in study.tracks:
        has = say_count(
            "{label} has {count} box.", "{label} has {count} boxes.", size.boxes, **named(size)
        )
        parts += [_why(has, size, study.behind(size)), *_chart(size, study.behind(size))]
    for size in study.clocks:
        has = say_count(
            "{label} has {count} segment.",
            "{label} has {count} segments.",
            size.boxes,
            **named(size),
        )
        parts.append(_why(has, size, study.behind(size)))
    for size in filter(None, [study.journal]):
        has = say_count(
            "{label} has {count} line.", "{label} has {count} lines.", size.boxes, **named(size)
        )
        parts.append(_why(has, size, study.behind(size)))
    if parts and study.players:
        parts.insert(
            0,
            Prose(
                say(
                    "The sheet holds the games of every listed player. Each chance of overflow "
                    "is for the player who fares worst."
                )
            ),
        )
    return [Heading(say("The sheet")), *parts] if parts else []


def _why(has: str, size: TrackSize, results: Results) -> Prose:
    sentences = [has]
    if size.pinned:
        sentences.append(say("That is set by hand."))
    if size.needed is not None:
        sentences.append(_need(size, size.needed, results))
        if not size.pinned and size.boxes > max(size.needed, 1):
            if not size.boxes % size.per_row:
                row = number(size.per_row, 0)
                sentences.append(say("That rounds up to whole rows of {row}.", row=row))
            # The row may have been cut short for one player, and another may go further.
            elif not size.overflow_chance and not size.doubt:
                sentences.append(say("The last row stops where no game can go further."))
        sentences.append(_overflow(size, results))
    return Prose(in_turn(sentences))


def _need(size: TrackSize, needed: int, results: Results) -> str:
    peak = results.turns if size.of == TURN else results.peak[size.of]
    is_sure = peak.ceiling is not None and peak.ceiling <= needed
    cover = percent(size.cover, 0 if is_sure else peak.doubt)
    figures = {"share": cover, "most": number(needed, 0)}
    if results.unfinished and not is_sure:
        last = number(max(results.turns.chances), 0)
        if size.of != TURN:
            return say(
                "Up to turn {last}, at least {share} of games peak at {most} or less.",
                last=last,
                **figures,
            )
        if results.unfinished > 1 - size.cover:
            return say("Games were followed only as far as turn {last}.", last=last)
    if size.of == TURN:
        return say("At least {share} of games are over by turn {most}.", **figures)
    return say("At least {share} of games peak at {most} or less.", **figures)


def _overflow(size: TrackSize, results: Results) -> str:
    if not size.overflow_chance and not size.doubt:
        return say("It never overflows.")
    last = max(results.turns.chances)
    if results.unfinished and not (size.of == TURN and size.boxes <= last):
        return say(
            "Up to turn {last}, it overflows in {share} of games.",
            last=number(last, 0),
            share=percent(size.overflow_chance or 0, results.peak.get(size.of, results).doubt),
        )
    share = percent(size.overflow_chance or 0, size.doubt)
    if size.method == "sampled":
        return say("It overflows in {share} of games, by sampling.", share=share)
    return say("It overflows in {share} of games.", share=share)


def _chart(size: TrackSize, results: Results) -> list[Part]:
    peak = results.turns if size.of == TURN else results.peak.get(size.of)
    if not peak or len(peak.chances) < 2 or peak.above(size.boxes) < SEEN:
        return []
    title = say("{label} at its peak; past the line, it overflows", label=size.label)
    chart = bar_chart(title, _overflow(size, results), peak.chances, FULL, cut=size.boxes)
    return [Charts((chart,))]
