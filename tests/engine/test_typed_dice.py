import json

import pytest


def simulated(project, rollpress, **state):
    game = {"state": {"gold": 0, **state}, "turn": ["gold += W6", "end rich"]}
    root = project({"rules/g.yaml": json.dumps(game)})
    return rollpress("simulate", root / "rules/g.yaml", "--json")


def test_a_word_that_spells_dice_is_dice(project, rollpress):
    result = simulated(project, rollpress)
    assert json.loads(result.stdout)["state"]["gold"]["mean"] == pytest.approx(3.5)


def test_a_variable_that_spells_dice_must_be_renamed(project, rollpress):
    result = simulated(project, rollpress, W6=2)
    assert result.exit_code == 1
    assert "`W6` cannot be a name" in result.output and "rename it" in result.output
