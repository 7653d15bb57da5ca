"""A gamebook's figures, against the reference values and against plain value iteration."""

import json
from itertools import product
from random import Random

import pytest
from gamebooks import BRIDGE, POOL, gamebook

from rollpress.kinds.gamebook import solving


@pytest.fixture
def simulate(rollpress, project):
    def run(text, *options):
        file = project({"pages/book.md": text}) / "pages/book.md"
        result = rollpress("simulate", file, "--json", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_the_toll_bridge(simulate):
    found = simulate(BRIDGE)
    assert (found["method"], found["player"]) == ("exact", "best")
    assert found["endings"] == pytest.approx(
        {"won": 0.912665, "eaten": 0.087335, "drowned": 0}, abs=1e-6
    )
    best, at_random = ([row[0] for row in table["cells"]] for table in found["sweeps"])
    assert [best[0], best[2], best[5]] == pytest.approx([0.706779, 0.912665, 0.995984], abs=1e-6)
    assert at_random == pytest.approx([each / 2 + 1 / 4 for each in best])
    assert found["route"] == ["Gate", "Troll", "Far bank"]
    seen = {each["name"]: (each["seen"], each["seen_at_random"]) for each in found["passages"]}
    assert (seen["Gate"], seen["Ford"], seen["Troll"]) == ((1, 1), (0, 0.5), (1, 0.5))
    assert seen["Far bank"] == pytest.approx((best[2], at_random[2]))
    miss = 0.087335 ** (1 / 3)
    assert found["state"]["stamina"]["mean"] == pytest.approx(
        6 - 2 * (miss + miss**2 + miss**3), abs=1e-4
    )


def test_kept_dice(simulate):
    def opens(dice, luck):
        return max(map(dice.count, dice)) + luck >= 3 and max(dice) >= 5

    def pushed(dice):
        ways = list(product(*([die] if die >= 4 else range(1, 7) for die in dice)))
        return sum(opens(each, 0) for each in ways) / len(ways)

    best = sum(max(opens(each, 1), pushed(each)) for each in product(range(1, 7), repeat=3)) / 216
    found = simulate(POOL)
    assert (found["method"], found["endings"]["won"]) == ("exact", pytest.approx(best * 5 / 6))
    assert found["sweeps"][0]["cells"][0] == pytest.approx([best * 3 / 4])
    assert simulate(POOL, "--games", 9_000)["endings"] == pytest.approx(found["endings"], abs=0.02)


def test_dice_are_not_kept_between_passages(project, rollpress):
    text = POOL.replace("size: 6}", "size: 6, pool: none}")
    assert "only within one passage" in rollpress("check", project({"pages/a.md": text})).stderr


def test_a_weak_hero_wades(simulate):
    assert simulate(BRIDGE, "--set", "skill=4")["route"] == ["Gate", "Ford", "Far bank"]
    assert simulate(BRIDGE, "--set", "stamina=2", "--set", "skill=8")["endings"]["won"] == 0.5


def test_sampling_agrees(simulate):
    found = simulate(BRIDGE, "--games", 20_000, "--player", "random")
    assert found["method"] == "sampled"
    assert abs(found["endings"]["won"] - 0.706333) < 2 * found["ending_margins"]["won"] < 0.02


def random_book(random, count):
    """Each passage hurts on some rolls, may give or need a key, and has links that may loop."""
    return [
        {
            "hurts": random.randint(1, 3),
            "gives": random.random() < 0.25,
            "locked": random.randrange(count + 1),
            "links": sorted({place + 1, random.randint(max(place - 2, 0), count)}),
        }
        for place in range(count)
    ]


def by_iteration(book, combine):
    states = list(product(range(len(book)), range(1, 4), (0, 1)))
    worth = dict.fromkeys(states, 0.0)

    def onward(passage, life, key):
        ways = {*passage["links"], *([passage["locked"]] if key else [])}
        return life and combine([1 if to == len(book) else worth[to, life, key] for to in ways])

    for _ in range(250):
        for place, life, key in reversed(states):
            passage = book[place]
            has, hurt = int(key or passage["gives"]), passage["hurts"] / 6
            later = onward(passage, life - 1, has), onward(passage, life, has)
            worth[place, life, key] = hurt * later[0] + (1 - hurt) * later[1]
    return [worth[0, life, 0] for life in (1, 2, 3)]


def written(book):
    passages = {}
    for place, passage in enumerate(book):
        ways = dict.fromkeys(passage["links"], "1")
        ways.setdefault(passage["locked"], "key")
        options = ", ".join(f"{{name: P{to}, if: {test}}}" for to, test in ways.items())
        passages[f"P{place}"] = (
            " ".join(f"[[P{to}]]" for to in ways),
            f"life -= d6 <= {passage['hurts']}",
            "{if: life == 0, then: end dead}",
            f"key = max(key, {int(passage['gives'])})",
            f"choose: [{options}]",
        )
    passages[f"P{len(book)}"] = "Out.", "end won"
    return gamebook("{state: {life: 3, key: 0}, over: {life: 1-3}}", **passages)


@pytest.mark.parametrize("seed", range(6))
def test_books_with_loops_and_keys(simulate, seed):
    book = random_book(Random(seed), 9)
    found = simulate(written(book))
    best, at_random = ([row[0] for row in table["cells"]] for table in found["sweeps"])
    assert best == pytest.approx(by_iteration(book, max), abs=1e-9)
    assert at_random == pytest.approx(by_iteration(book, lambda v: sum(v) / len(v)), abs=1e-9)
    assert found["endings"]["won"] == pytest.approx(best[2])
    assert found["passages"][-1]["seen_at_random"] == pytest.approx(at_random[2])


def test_a_book_too_large_to_solve_is_sampled_and_says_so(
    simulate, monkeypatch, rollpress, project
):
    monkeypatch.setattr(solving, "PLAN_WORK", 1)
    found = simulate(BRIDGE)
    assert (found["method"], found["player"]) == ("sampled", "skilled")
    assert found["endings"]["won"] == pytest.approx(0.912665, abs=0.015)
    assert found["sweeps"][0]["cells"][0][0] == pytest.approx(0.706779, abs=0.015)
    root = project({"pages/more.md": '# More\n{{ game("book").endings.won }} win.'})
    assert rollpress("build", root, "--only", "html").exit_code == 0
    assert "Sampled" in (root / "site/appendix/odds-of-book.html").read_text("utf-8")
    assert "at least 9" in (root / "site/pages/more.html").read_text("utf-8")


def test_best_play_does_not_wait_for_ever_in_a_free_loop(simulate):
    text = gamebook("true", Hall="[[Yard]] or [[Out]]", Yard="[[Hall]]", Out=("Out.", "end won"))
    found = simulate(text)
    assert found["endings"] == {"won": 1}
    assert [each["seen_at_random"] for each in found["passages"]] == pytest.approx([2, 1, 1])


def test_a_link_that_the_steps_decide_is_not_a_free_choice(simulate):
    door = "With luck, [[Out]]. If not, [[Pit]].", "{if: d6 == 6, then: go to Out}"
    text = gamebook("true", Door=door, Out=("Out.", "end won"), Pit=("Down.", "end lost"))
    assert simulate(text)["endings"]["won"] == pytest.approx(1 / 6)


def test_an_aim_at_a_score_over_two_others(simulate):
    settings = "{params: {die: d4}, state: {gold: 0}, aim: most mean gold, "
    settings += "over: {die: [d4, d8], gold: [0, 10]}}"
    text = gamebook(
        settings, A="[[B]] [[C]]", B=("B", "gold += die", "end x"), C=("C", "gold += 3", "end x")
    )
    assert simulate(text)["sweeps"][0]["cells"] == [[3, 13], [4.5, 14.5]]


def test_no_player_sees_what_is_hidden(simulate):
    doors = {
        name: ("A door.", f"{{if: tiger == {n}, then: end eaten}}", "end won")
        for n, name in enumerate(("Left", "Right"), 1)
    }
    text = gamebook("{state: {tiger: d2}, hidden: [tiger]}", Hall="[[Left]] [[Right]]", **doors)
    found = simulate(text)
    assert found["player"] == "skilled" and found["endings"]["won"] == pytest.approx(0.5, abs=0.02)
    assert simulate(text.replace(", hidden: [tiger]", ""))["endings"]["won"] == 1


@pytest.mark.parametrize("risk, player, won", [(1, "best", 0.25), (0, "skilled", 1)])
def test_a_score_with_no_limit(simulate, risk, player, won):
    mine = "[[Camp]]", "gold += 1", f"{{if: d2 <= {risk}, then: end dead}}"
    shop = "Pay.", "{if: gold >= 2, then: end won}", "end poor"
    found = simulate(gamebook("{state: {gold: 0}}", Camp="[[Mine]] [[Shop]]", Mine=mine, Shop=shop))
    assert (found["player"], found["endings"]["won"]) == (player, pytest.approx(won))
