import random

import pytest

from games.bots import medium, normal
from games.bots.arena import play_deal, rate
from games.engine.legal import check
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.view import see
from tests.games.engine.random_play import random_game, reshuffle_unseen
from tests.games.engine.table import at

pytestmark = pytest.mark.usefixtures("kernel")


def choose(view):
    return medium.choose(view, random.Random(0))


@pytest.mark.parametrize("seed", range(24))
def test_its_moves_are_legal_and_no_secret_changes_them(seed):
    rng, steps = random.Random(0), random_game(seed).steps
    of_each_kind = {(step[1].move.type, bool(step[1].move.cards)): step for step in steps}
    for state, entry, _ in [*steps[:: len(steps) // 4 + 1], *of_each_kind.values()]:
        if (view := see(state, entry.seat)).legal_moves:
            move = choose(view)
            assert choose(see(reshuffle_unseen(state, entry.seat, rng), entry.seat)) == move
            if move is None:
                assert entry.seat not in state.waiting_for
            else:
                check(state, entry.seat, move)


def test_it_plays_high_to_stop_an_opponent_going_out():
    view = at("classic", hands=["4C AC", ""], face_up=["", "KD"]).seen_by(0)
    assert (normal.choose(view, random.Random(0)).cards, choose(view).cards) == (("4C",), ("AC",))


def test_it_beats_normal_about_three_times_in_four():
    deals = [
        play_deal(house_rules(name, 2), ["medium", "normal"], 0, 1, number)
        for name in RULE_SETS
        for number in range(25)
    ]
    assert 0.67 < rate(deals, entrant=0, place=1).mean < 0.84
