import pytest

from rollpress.kinds.storylets.model import Target

START = "turns: 4\nstate: {gold: 0}\n"


@pytest.mark.parametrize(
    ("storylet", "words"),
    [
        ("requires: gld > 1", "did you mean `gold`"),
        ("requires: d6 > gold", "cannot roll dice"),
        ("requires: season == 1", "`requires: winter`"),
        ("requires: gold = 1", "to compare"),
        ("require: gold", "did you mean `requires`"),
        ("frequency: comon", "did you mean `common`"),
        ("frequency: 0", "above 0"),
        ("frequency: -1", "above 0"),
        ("target: 2-1", "from low to high"),
        ("target: rar", "did you mean `rare`"),
        ("once: twice", "true or false"),
        ("effects: turn += 1", "counts the turns"),
        ("effects: gold += loot", "unknown name `loot`"),
        ("effects: end dead end", "is kept for"),
        ("effects: gold += 1, choices: [{text: Go}]", "not both"),
        ("choices: [{effects: gold += 1}]", "`text` is missing"),
        ("choices: [{text: A, effects: n = 1}, {text: B, effects: gold = n}]", "surely set"),
        (f"choices: [{'{text: Go}, ' * 13}]", "13 choices"),
        pytest.param(f"text: {'a' * 20_001}", "20,000 characters", id="long"),
    ],
)
def test_a_faulty_storylet(read, storylet, words):
    found, (problem,) = read(f"{START}storylets:\n- {{title: A, {storylet}}}")
    assert (found, problem.line, problem.severity) == (None, 4, "error")
    assert words in str(problem)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("offer: 0", "1 to 10"),
        ("policy: greedy", "`most coins`"),
        ("policy: most gld", "did you mean `gold`"),
        ("policy: most d6", "cannot roll dice"),
        ("seasons: {wet: 0}", "turns in a season"),
        ("seasons: {high summer: 2}", "cannot be a name"),
        ("frequencies: {common: often}", "above 0"),
        ("frequencies: {2: 3}", "begin it with a letter"),
        ("frequencies: {common: 20000}", "10,000 slots"),
        ("targets: {common: 1}", "from low to high"),
        ("each_turn: gold++", "cannot read the step"),
        ("endings: {dead end: Oh.}", "is kept for"),
        ("sheet: {tracks: []}", "unknown key"),
    ],
)
def test_a_faulty_setting(read, line, words):
    found, problems = read(f"{START}{line}\nstorylets: [{{title: A}}, {{title: B, frequency: 1}}]")
    assert (found, problems[0].line) == (None, 3)
    assert words in str(problems[0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("storylets: [{title: A}]", "`turns` is missing"),
        ("turns: 1001\nstorylets: [{title: A}]", "1 to 1,000"),
        ("turns: 1\nstorylets: []", "0 storylets"),
        ("turns: 1\nstorylets: [{title: A}, {title: A}]", "given twice"),
        ("turns: 1\nseasons: {a: 1}\nparams: {a: 1}\nstorylets: [{title: A}]", "already a param"),
        ("turns: 1\nseasons: {a: 1}\nstate: {a: 1}\nstorylets: [{title: A}]", "already a season"),
        ("turns: 1\nseasons: {a: 1}\nstorylets: [{title: A, effects: a = 0}]", "is a season"),
        pytest.param(
            f"turns: 1000\nstate: {{a: 0}}\nstorylets: [{{title: A}}]\nat_end: [{'a += 1,' * 999}]",
            "over 1,000 rules",
            id="large",
        ),
    ],
)
def test_a_faulty_file(read, text, words):
    found, problems = read(text)
    assert found is None
    assert words in str(problems[0])


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("each_turn: gould = 1", "gold"),
        ("frequencies: {comon: 2}", "common"),
        ("targets: {comon: 2-3}", "common"),
    ],
)
def test_a_slip_that_would_do_nothing(read, line, hint):
    _, (problem,) = read(f"{START}{line}\nstorylets: [{{title: A}}]")
    assert (problem.line, problem.severity) == (3, "warning")
    assert problem.hint == f"did you mean `{hint}`?"


def test_classes_and_bands(game):
    found = game("""
turns: 1
frequencies: {rare: 0.5, odd: 2}
targets: {late: 0.1 to 0.5, plot: 1-1}
storylets:
  - {title: A}
  - {title: B, frequency: late}
  - {title: C, frequency: rare}
  - {title: D, frequency: odd}
  - {title: E, frequency: 1.5, target: plot}
  - {title: F, target: none}
  - {title: G, target: 3–4}
""")
    assert [card.slots for card in found.deck.cards] == [12, 6, 1, 4, 3, 12, 12]
    bands = [
        Target(1, 2),
        Target(0.1, 0.5),
        Target(0.07, 0.15),
        None,
        Target(1, 1),
        None,
        Target(3, 4),
    ]
    assert [storylet.target for storylet in found.storylets] == bands
