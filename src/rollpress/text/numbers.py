"""Figures in words. None claims more than was computed.

A chance is 0 or 1 only if it was found to be so. Where some games were not followed, its `doubt`
is the share that may have been missed, and it is then never put as "0%" or "100%".
"""

from fractions import Fraction
from math import ceil, floor, log10, nextafter

from rollpress.text.words import grouped, say, spoken_now

LARGEST_DENOMINATOR = 10_000
NEARLY_NONE, NEARLY_ALL = nextafter(0, 1), nextafter(1, 0)
# Chances are sums of floats, so two that are this close, as a share of either, are a tie.
TIE = 1e-9
# "So many in so many" is exact up to the first denominator. Else it is rounded to the second.
PLAIN_ODDS, SIMPLE_ODDS = 100, 10
MILLION = 1_000_000


def counted(count: int, one: str, several: str) -> str:
    """For the terminal. The book has `say_count`."""
    return f"{count:,} {one if count == 1 else several}"


def uncertain(chance: float | Fraction) -> float:
    """The chance of something that may or may not happen, kept from rounding to 0 or 1."""
    return min(max(float(chance), NEARLY_NONE), NEARLY_ALL)


def as_float(chance: float | Fraction) -> float:
    return float(chance) if chance in (0, 1) else uncertain(chance)


def percent(chance: float | Fraction, doubt: float = 0) -> str:
    if chance in (0, 1):
        if not doubt:
            return in_percent(int(chance) * 100, 0)
        bound = Fraction(min(ceil(doubt * 10_000), 10_000), 100)
        return ">" + in_percent(100 - bound, 2) if chance else "<" + in_percent(bound, 2)
    if 0 < chance * (1 + TIE) < 0.0001:
        return "<" + in_percent(0.01, 2)
    if 0 < (1 - chance) * (1 + TIE) < 0.0001:
        return ">" + in_percent(99.99, 2)
    return in_percent(chance * 100, 1 if 0.01 <= chance <= 0.99 else 2)


def rounded_percent(chance: float, places: int, doubt: float = 0) -> str:
    """To so many places, but never to 0% or 100% from a chance that is neither."""
    steps, step = rounded(chance * 100, places), Fraction(1, 10**places)
    if chance in (0, 1):
        return percent(chance, doubt)
    if steps * step in (0, 100):
        return ">" + in_percent(100 - step, places) if steps else "<" + in_percent(step, places)
    return in_percent(steps * step, places)


def in_percent(hundredths: float | Fraction, places: int) -> str:
    """Returns a percentage with the sign where the language puts it: 50%, 50 % or %50."""
    figure = trimmed(hundredths, places)
    if (locale := spoken_now().locale) is None:
        return f"{figure}%"
    pattern = locale.percent_formats[None]
    return f"{pattern.prefix[0]}{figure}{pattern.suffix[0]}".replace("\u202f", "\xa0")


def with_margin(chance: float, margin: float, doubt: float = 0) -> str:
    """A sampled chance and its interval. One that was never or always met is a bound."""
    if not margin or chance in (0, 1):
        return percent(chance, margin or doubt)
    return f"{percent(chance)} ± {percent(max(margin, 0.0001))}"


def one_in(chance: float | Fraction, doubt: float = 0) -> str:
    """Returns "5 in 6" or "1 in 216" if that is exact, and else such as "about 1 in 2"."""
    if chance == 0 and doubt:
        return say("less than 1 in {all}", all=number(min(1 // doubt, MILLION), 0))
    if chance > 1 - TIE and (doubt or chance < 1):
        out_of = min(int(1 / (doubt or TIE)), MILLION)
        return say("more than {some} in {all}", some=number(out_of - 1, 0), all=number(out_of, 0))
    exact = Fraction(chance)
    rarer = min(exact, 1 - exact)
    once = Fraction(1, rounded(1 / rarer)) if rarer else rarer
    ratios = (rarer.limit_denominator(PLAIN_ODDS), once)
    true = [ratio for ratio in ratios if abs(ratio - rarer) <= rarer * TIE]
    simple = filter(None, (rarer.limit_denominator(SIMPLE_ODDS), once))
    odds = true[0] if true else min(simple, key=lambda ratio: abs(ratio - rarer))
    odds = odds if rarer == exact else 1 - odds
    figures = {"some": number(odds.numerator, 0), "all": number(odds.denominator, 0)}
    return say("{some} in {all}", **figures) if true else say("about {some} in {all}", **figures)


def fraction(chance: Fraction) -> str:
    """Exact if it is short enough to read."""
    return str(chance) if chance.denominator <= LARGEST_DENOMINATOR else ""


def both_ways(chance: Fraction, doubt: float = 0) -> str:
    exact = fraction(chance) if chance.denominator > 1 else ""
    return f"{exact} ({percent(chance)})" if exact else percent(chance, doubt)


def rounded(value: float | Fraction, places: int = 0) -> int:
    """In units of the last place. Halves round away from zero, as people round them."""
    scaled = abs(Fraction(value)) * 10**places
    # A float that stands for a half may have come out a hair under it.
    hair = Fraction(min(scaled * Fraction(TIE), 1e-4)) if isinstance(value, float) else 0
    whole = int(scaled + Fraction(1, 2) + hair)
    return -whole if value < 0 else whole


def number(value: float | Fraction, places: int = 1) -> str:
    scaled = rounded(value, places)
    whole, rest = divmod(abs(scaled), 10**places)
    decimals = f"{_decimal_mark()}{rest:0{places}}" if places else ""
    return ("−" if scaled < 0 else "") + grouped(whole) + decimals


def _decimal_mark() -> str:
    locale = spoken_now().locale
    return "." if locale is None else str(locale.number_symbols["latn"]["decimal"])


def trimmed(value: float | Fraction, places: int) -> str:
    """Returns the number with no zeros at the end of its decimals."""
    figure = number(value, places)
    return figure.rstrip("0").removesuffix(_decimal_mark()) if places else figure


def ordinal(place: int) -> str:
    """Babel knows no language's endings, so the catalogue has them. True in English up to 20."""
    if place <= 3:
        return (say("1st"), say("2nd"), say("3rd"))[place - 1]
    return say("{number}th", number=place)


def spelled(count: int) -> str:
    """From two to ten in words."""
    if not 2 <= count <= 10:
        return grouped(count)
    return (
        *(say("two"), say("three"), say("four"), say("five"), say("six")),
        *(say("seven"), say("eight"), say("nine"), say("ten")),
    )[count - 2]


def significant(value: float, digits: int) -> str:
    """To so many digits, so that a small figure is not put as 0."""
    return trimmed(value, max(0, digits - 1 - floor(log10(abs(value) or 1))))
