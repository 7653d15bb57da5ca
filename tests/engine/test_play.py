import pytest

from rollpress.engine import limits, tally
from rollpress.engine.play import play, unfinished_warnings
from rollpress.engine.results import Distribution
from rollpress.model.problem import Stopped

ENGINES = pytest.mark.parametrize("games", [None, 2000], ids=["exact", "sampled"])
WANDER = """
    state: {a: 0, b: 0, c: 0}
    turn:
      - a += d100
      - b += d100
      - c += d100
      - {if: turn == 5, then: end home}
"""


def refusal(*arguments, **options):
    with pytest.raises(Stopped) as stop:
        play(*arguments, **options)
    return stop.value.problem


@ENGINES
@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("gold //= d6 - 1", "on turn 1: division by zero"),
        ("gold = 1 % (3 - turn)", "on turn 3: division by zero"),
        ("gold *= 1000 + coin", "on turn 7: a number is too large"),
        ("gold = (gold - d6)d6", "cannot throw -"),
    ],
)
def test_an_error_in_play_gives_its_line(game, games, step, message):
    problem = refusal(game(f"state: {{gold: 1}}\nturn:\n- gold += 0\n- {step}"), games=games)
    assert (problem.file, problem.line) == ("game.yaml", 4)
    assert message in problem.message


@ENGINES
def test_a_branch_that_is_not_taken_cannot_fail(game, games):
    rules = game("""
        state: {n: d3 - 1, share: 0}
        turn:
          - {if: n, then: share = 6 // n, else: share = -1}
          - {if: n > 2, then: share //= 0}
          - share = share if n == 0 else 6 // n
          - end done
    """)
    assert list(play(rules, games=games).final["share"].chances) == [-1, 3, 6]


def test_a_rare_error_is_not_lost_when_the_game_is_too_large_to_solve(game):
    rare = "turn:\n      - a += 1 // (10d6 - 10)"
    assert refusal(game(WANDER.replace("turn:", rare))).line == 3


@ENGINES
def test_peaks_count_the_start_and_every_step(game, games):
    rules = game("""
        state: {spike: 0, falling: 9, depth: -5}
        turn: [spike = 7, spike = 1, falling -= d4, depth += 2, depth -= 3, end done]
    """)
    peaks = {name: list(peak.chances) for name, peak in play(rules, games=games).peak.items()}
    assert peaks == {"spike": [7], "falling": [9], "depth": [-3]}


@ENGINES
def test_games_still_going_are_unfinished(game, games):
    rules = game("max_turns: 2\nturn: [{if: coin, then: end out}, {if: 0, then: end never}]")
    results = play(rules, games=games)
    expected = {"out": 0.75, "never": 0, "unfinished": 0.25}
    assert results.endings == pytest.approx(expected, abs=0.04 if games else 0)
    assert (results.ending_margins["never"] > 0) == bool(games)
    (warning,) = unfinished_warnings(rules, results)
    assert (warning.severity, warning.line) == ("warning", 1)


def test_too_many_states_are_sampled_and_it_says_so(game):
    results = play(game(WANDER))
    assert (results.method, results.games) == ("sampled", limits.USUAL_GAMES)
    assert "too many states" in results.notes[0]
    assert abs(results.final["a"].mean - 252.5) < 2 * results.final["a"].margin
    assert results == play(game(WANDER)) != play(game(WANDER), seed=1)


def test_dice_too_hard_to_solve_are_sampled(game, monkeypatch):
    monkeypatch.setattr(limits, "USUAL_GAMES", 2000)
    results = play(game("state: {n: 0}\nturn:\n- n = 1000d6\n- end done"))
    assert results.notes == (
        "The game is sampled because the dice on line 3 fall in too many ways.",
    )


def test_a_costly_peak_is_sampled_alone(game, monkeypatch):
    rules = game("state: {n: 0}\nturn: [n += dF, {if: turn == 20, then: end done}]")
    exact = play(rules).peak["n"]
    monkeypatch.setattr(limits, "PEAK_WORK", 0)
    results = play(rules)
    assert (results.method, exact.method, results.peak["n"].method) == ("exact", "exact", "sampled")
    assert abs(results.peak["n"].mean - exact.mean) < 2 * results.peak["n"].margin
    assert results.notes[0].endswith("sampled from 100,000 games: n.")


@ENGINES
def test_exploding_dice_are_noted(game, games):
    results = play(game("state: {n: 0}\nturn: [{if: 1, then: n = d6!}, end done]"), games=games)
    assert "a d6 stops after 12 throws" in results.notes[0]


def test_margins_hold_the_true_value_about_19_times_in_20(game):
    rules = game("state: {n: 2d6}\nturn: [{if: n > 9, then: end high}, end low]")
    runs = [play(rules, games=400, seed=seed) for seed in range(400)]
    means = sum(abs(run.final["n"].mean - 7) <= run.final["n"].margin for run in runs)
    shares = sum(abs(run.endings["high"] - 1 / 6) <= run.ending_margins["high"] for run in runs)
    assert 368 < means < 392
    assert 368 < shares < 396


def test_limits_on_sampling(game, monkeypatch):
    endless = game("state: {n: 0}\nturn: n += d10000")
    assert "would take too long" in refusal(endless, games=limits.MAX_GAMES).message
    assert "cannot play 0 games" in refusal(endless, games=0).message
    monkeypatch.setattr(tally, "MAX_VALUES", 100)
    assert "`n` ends on more than 100" in refusal(endless, games=1000).message
    monkeypatch.setattr(limits, "FIRST_BATCH_WORK", 10**7)
    hidden_pool = game("state: {size: 1000, n: 0}\nturn: n = (size)d6")
    assert "takes too long" in refusal(hidden_pool).message
    many_pools = game("state: {n: 0}\nturn: n = (d100)d2\nmax_turns: 100")
    assert "takes too long" in refusal(many_pools, games=200).message


def test_a_quantile_at_an_exact_tie():
    tenths = Distribution(dict.fromkeys(range(1, 11), 0.1), 5.5)
    assert [tenths.quantile(n / 10) for n in range(11)] == [1, *range(1, 11)]
    assert Distribution({1: 1.0, 2: 1e-30}, 1).quantile(1) == 2


def test_true_and_false_are_one_and_nought(game):
    text = """
        state: {key: false, lamp: Yes}
        turn: [{if: d4 == 1, then: key = true}, {if: key == true and lamp, then: end won}, end lost]
    """
    assert play(game(text)).endings["won"] == pytest.approx(1 / 4)
