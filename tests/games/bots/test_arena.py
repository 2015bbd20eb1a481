import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from config.cli import main
from games.bots.arena import Result, play_deal, rate
from games.engine.rule_sets import house_rules
from tests.system.bots.conftest import DATA_DIR, kernel  # noqa: F401

WON, LOST = Result((1, 2), stalemate=False), Result((2, 1), stalemate=False)


def arena(arguments):
    command = [sys.executable, "-c", "from config.cli import main; main()", "arena"]
    environment = {**os.environ, "SHITHEAD_DATA_DIR": str(DATA_DIR)}
    return subprocess.run(
        [*command, *arguments.split()], env=environment, capture_output=True, text=True, check=True
    ).stdout


def intervals_of_winning(report):
    rows = re.findall(r"^(\w+) +[\d.]+% \(([\d.]+)% to ([\d.]+)%\)", report, re.MULTILINE)
    return {level: (float(low), float(high)) for level, low, high in rows}


def test_each_deal_is_played_from_every_seat():
    results = play_deal(house_rules("classic", 3), ["baseline"] * 3, playouts=1, seed=0, number=0)
    assert sorted(result.places[0] for result in results) == [1, 2, 3]


def test_an_interval_is_wilsons():
    found = rate([[WON]] * 81 + [[LOST]] * 182, entrant=0, place=1)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=0.0005)
    assert rate([[WON, WON]] * 5, entrant=0, place=1).low == pytest.approx(0.7225, abs=0.0005)


def test_games_that_their_deal_decides_count_once():
    twice = rate([[WON, WON], [LOST, LOST]] * 50, entrant=0, place=1)
    once = rate([[WON], [LOST]] * 50, entrant=0, place=1)
    assert twice == once


def test_normal_beats_easy_by_the_same_figures_on_any_number_of_cores():
    report = arena("normal easy --games 29 --jobs 2")
    assert report == arena("normal easy --games 29 --jobs 1")
    assert report.startswith("classic: 30 games of 15 deals")
    winning = intervals_of_winning(report)
    assert winning["normal"][0] > winning["easy"][1]


@pytest.mark.usefixtures("kernel")
def test_hard_beats_the_baseline():
    winning = intervals_of_winning(
        arena("hard baseline --rule-set royal --games 20 --playouts 200")
    )
    assert winning["hard"][0] > winning["baseline"][1]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("easy", "2 to 9 levels"),
        ("easy " * 10, "2 to 9 levels"),
        ("easy expert", "'expert' is not one of"),
        ("easy easy --games 0", "--games"),
        ("easy easy --rule-set tame", "'tame' is not one of"),
    ],
)
def test_bad_arguments_are_explained(arguments, complaint):
    result = CliRunner().invoke(main, ["arena", *arguments.split()])
    assert result.exit_code == 2
    assert complaint in result.output
