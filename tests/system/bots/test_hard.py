import math
import random
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest

from games import bots
from games.bots import hard, loading, normal
from games.engine.legal import check
from games.engine.moves import CHANCE, PICK_UP, MoveType
from games.engine.view import see
from tests.games.engine.random_play import random_game, reshuffle_unseen
from tests.games.engine.table import Table, at, dealt

pytestmark = pytest.mark.usefixtures("kernel")


def think(view, playouts=2000, seed=0):
    return hard.think(view, random.Random(seed), playouts, seconds=math.inf)


def must_block():
    """Seat 1 goes out on anything but the ace, which leaves the 4 for seat 0 to go out on."""
    return at("classic", hands=["4C AC", ""], face_up=["", "KD"]).seen_by(0)


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.parametrize("seed", range(24))
def test_its_moves_are_legal_and_no_secret_changes_them(seed):
    rng, steps = random.Random(0), random_game(seed).steps
    of_each_kind = {(step[1].move.type, bool(step[1].move.cards)): step for step in steps}
    for state, entry, _ in [*steps[:: len(steps) // 4 + 1], *of_each_kind.values()]:
        if (view := see(state, entry.seat)).legal_moves:
            move = think(view, playouts=1)
            assert think(see(reshuffle_unseen(state, entry.seat, rng), entry.seat), 1) == move
            if move is None:
                assert entry.seat not in state.waiting_for
            else:
                check(state, entry.seat, move)


def test_it_plays_high_to_stop_an_opponent_going_out():
    assert normal.choose(must_block(), random.Random(0)).cards == ("4C",)
    assert bots.choose("hard", must_block(), random.Random(0)).cards == ("AC",)


def test_it_puts_strong_cards_face_up():
    table = dealt("classic", hands=["TC 2C AC", "3D 4D 5D"], face_up=["3C 4C 5C", "6D 7D 8D"])
    assert len({"TC", "2C", "AC"} & set(think(table.seen_by(0)).face_up)) >= 2


def test_it_aims_a_joker_so_that_it_goes_out_next():
    table = at("royal", pile="9C", hands=["XR 2C", "", ""], face_up=["", "TD", "TH"])
    assert think(table.play("XR").seen_by(0)).seat == 2


def test_it_cuts_in_to_go_out():
    table = at("pub", pile="6C 6D", hands=["AC", "6H 6S"])
    move = think(table.seen_by(1))
    assert (move.type, move.cards) == (MoveType.CUT_IN, ("6H", "6S"))


def test_it_does_not_cut_in_when_that_hands_over_the_lead():
    # Seat 0 must pick up the kings, unless they burn.
    rules = {"after_burn": "next"}
    table = at("pub", pile="KC KD KH", hands=["4C", "KS AC"], rules=rules)
    assert think(table.seen_by(1)) is None


def test_it_takes_a_chance_rather_than_a_bad_pile():
    hands, face_down = ["3C 4D 5D", "9D JD QD"], ["7C 7D 7H", "8C 8D 8H"]
    table = at("vandtia", pile="3D 4C 5C 6C", hands=hands, face_down=face_down, draw="9C 9H JC")
    assert think(table.seen_by(0)) == CHANCE


def test_it_goes_out_with_its_hand_and_a_face_up_card_at_once():
    table = at("pub", pile="4C", hands=["QC", "AC"], face_up=["QD"])
    assert think(table.seen_by(0)).cards == ("QC", "QD")


def test_it_takes_its_worst_face_up_cards_with_the_pile():
    face_up, face_down = ["4C 4D KC", "9C JC QC"], ["5C 5D 5H", "6C 6D 6H"]
    table = at("pub", pile="AC", hands=["", "9D"], face_up=face_up, face_down=face_down)
    assert think(table.seen_by(0)).cards == ("4C", "4D")


def good_pile():
    hands = ["3C 4C TD", "5D 6D 7D"]
    return at("classic", pile="2C 2D AC AD AH", hands=hands, draw="8C 8D 9C 9D 6C 6H 7C 5C")


def test_it_picks_up_a_pile_that_is_worth_having():
    assert think(good_pile().seen_by(0)) == PICK_UP


def test_it_stops_picking_up_by_choice_when_the_game_goes_round_in_circles():
    assert think(Table(replace(good_pile().state, idle_moves=50)).seen_by(0)) != PICK_UP


@pytest.mark.parametrize("seed", range(5))
def test_it_does_not_pick_up_out_of_despair(seed):
    table = at("classic", pile="3C", hands=["4C 5C", ""], face_up=["", "TD"])
    assert think(table.seen_by(0), seed=seed) != PICK_UP


def test_it_stops_thinking_when_its_time_is_up(monkeypatch):
    ticks = count()
    monkeypatch.setattr("games.bots.search._DROP_AT_ERRORS", math.inf)
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) * 0.02)
    view = see(random_game(0).states[0], 0)
    hard.think(view, random.Random(0), playouts=10**9)
    assert 0.1 < next(ticks) * 0.02 <= hard.SECONDS + 0.02


def test_a_kernel_that_cannot_load_is_logged_and_nobody_waits_for_it():
    result = run_python(
        "import sys, pathlib; sys.modules['numba'] = None\n"
        "from games.bots import loading\n"
        "loading.warm_up(pathlib.Path('unused'))\n"
        "try: loading.wait_until_ready()\n"
        "except RuntimeError as error: print(error)"
    )
    assert "did not load" in result.stderr
    assert "not loaded" in result.stdout


def test_importing_the_bots_loads_neither_the_kernel_nor_django():
    result = run_python(
        "import sys, games.bots.analysis, games.commands.arena\n"
        "print({'numba', 'numpy', 'django'} & set(sys.modules))"
    )
    assert result.stdout.strip() == "set()"


def test_warming_up_again_does_nothing(tmp_path):
    loading.warm_up(tmp_path)
    assert loading.is_ready()
    assert list(tmp_path.iterdir()) == []
