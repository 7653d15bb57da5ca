import json
import os
import subprocess
import sys


def test_json(rollpress):
    result = rollpress("odds", "2d6 >= 7", "--json")
    assert json.loads(result.stdout) == {"mean": "7/12", "outcomes": {"0": "5/12", "1": "7/12"}}
    assert not result.stderr


def test_a_cut_is_reported(rollpress):
    result = rollpress("odds", "d6!", "--json")
    assert json.loads(result.stdout)["note"] in result.stderr


def test_histogram(rollpress):
    lines = rollpress("odds", "2d6").stdout.splitlines()
    assert "mean 7" in lines
    assert ["7", "16.67%", "1/6", "58.33%", "58.33%", "█" * 36] in map(str.split, lines)


def test_rare_is_not_shown_as_impossible(rollpress):
    text = rollpress("odds", "10d6 == 60").stdout
    assert "<0.01%" in text
    assert ">99.99%" in text


def test_a_leading_minus(rollpress):
    assert json.loads(rollpress("odds", "--json", "--", "-d6").stdout)["mean"] == "-7/2"


def test_a_bad_expression(rollpress):
    result = rollpress("odds", "7 / 2", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "//" in result.stderr


def test_a_console_without_unicode():
    output = subprocess.check_output(
        [sys.executable, "-m", "rollpress", "odds", "2d6"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert b"####" in output
    assert b"?" not in output


def test_a_mean_that_was_cut_short_is_given_no_fraction(rollpress):
    assert rollpress("odds", "5d10!cs>=8").stdout.splitlines()[1] == "mean 1.6667"
