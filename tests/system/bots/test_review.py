import random
from statistics import fmean

import pytest

from games.bots import normal
from games.bots.analysis import Goal, Review, review
from games.engine.deal import deal
from games.engine.legal import check
from games.engine.moves import PICK_UP, RESIGN, Move, MoveType
from games.engine.rule_sets import house_rules
from games.engine.view import see
from tests.games.engine.random_play import random_game, reshuffle_unseen
from tests.games.engine.table import at, cards, dealt

pytestmark = pytest.mark.usefixtures("kernel")


def play(text):
    return Move(MoveType.PLAY, tuple(cards(text)))


def judged(table, move, seed=0):
    return review(table.seen_by(0), move, random.Random(seed))


def test_throwing_away_a_won_game_is_a_mistake():
    table = at("classic", hands=["4C AC", ""], face_up=["", "KD"])
    assert judged(table, play("4C")) == Review(0.0, play("AC"), 1.0, mistake=True)
    assert judged(table, play("AC")) == Review(1.0, play("AC"), 1.0, mistake=False)


def test_every_move_that_wins_just_as_surely_is_good():
    table = at("classic", pile="5D 5S", hands=["5C 5H TC", ""], face_up=["", "KD"])
    verdict = judged(table, play("5C"))
    assert verdict.mistake
    assert {verdict.best, *verdict.also_good} == {play("5C 5H"), play("TC")}


def test_neither_seat_is_taken_for_the_better_player():
    """Before anyone has chosen, the seats differ only by their luck, which evens out over deals."""
    chances = []
    for seed in range(20):
        rules, rng = house_rules("classic", 2), random.Random(seed)
        state = deal(rules, 2, rng.sample(rules.full_deck(), 52))
        for view in see(state, 0), see(state, 1):
            chances.append(review(view, normal.choose(view, rng), rng).chance)
    assert fmean(chances) == pytest.approx(0.5, abs=0.04)


def test_the_chance_is_judged_by_what_the_player_could_see():
    # The face-down card is one of 49 unseen: 10 of them (3 aces, 4 twos, 3 tens) go on an ace.
    table = at("classic", pile="TD", hands=["4C AC", ""], face_down=["", "3D"])
    assert judged(table, play("AC")).chance == pytest.approx(39 / 49, abs=0.03)


@pytest.mark.parametrize("seed", range(16))
def test_every_kind_of_move_is_reviewed_under_any_rules(seed, monkeypatch):
    monkeypatch.setattr("games.bots.analysis._SEARCH_PLAYOUTS", 1)
    monkeypatch.setattr("games.bots.analysis.DEALS", 16)
    monkeypatch.setattr("games.bots.analysis._FIRST_DEALS", 8)
    monkeypatch.setattr("games.bots.analysis._BATCH_DEALS", 8)
    steps = reversed(random_game(seed).steps)
    of_each_kind = {(step[1].move.type, bool(step[1].move.cards)): step for step in steps}
    for state, entry, _ in of_each_kind.values():
        if verdict := review(see(state, entry.seat), entry.move, random.Random(0)):
            assert 0 <= verdict.chance <= verdict.best_chance <= 1
            for move in verdict.best, *verdict.also_good:
                check(state, entry.seat, move)


def test_leaving_a_face_up_card_that_could_have_gone_along_is_a_mistake():
    table = at("pub", pile="4C", hands=["QC", ""], face_up=["QD", "AC"])
    assert judged(table, play("QC")) == Review(0.0, play("QC QD"), 1.0, mistake=True)


def test_no_secret_changes_a_review():
    state, entry, _ = random_game(0).steps[0]
    twin = reshuffle_unseen(state, entry.seat, random.Random(0))
    first, second = (
        review(see(s, entry.seat), entry.move, random.Random(0)) for s in (state, twin)
    )
    assert first == second is not None


@pytest.mark.parametrize("seed", range(10))
def test_noise_among_equally_good_moves_is_never_a_mistake(seed):
    resets = {"powers": dict.fromkeys("2345", "reset")}
    hands, face_down = ["2C 3C 4C 5C", "9D 9H JD"], ["6C 7C", "8C QC"]
    table = at("classic", hands=hands, face_down=face_down, rules=resets)
    assert not judged(table, play("5C"), seed).mistake


def test_another_suit_is_the_same_move():
    table = at("classic", hands=["4C AC AD", ""], face_up=["", "KD"], pile="KC")
    assert judged(table, play("AD")).best in (play("AD"), play("AC AD"))


def test_keeping_bad_face_up_cards_is_a_mistake():
    table = dealt("classic", hands=["TC 2C AC", "3D 4D 5D"], face_up=["3C 4C 6C", "6D 7D 8D"])
    assert judged(table, Move(MoveType.READY)).mistake


def test_there_is_no_review_without_a_decision():
    assert judged(at("classic", pile="AC", hands=["4C", "5C"]), PICK_UP) is None
    flipping = at("classic", hands=["", "5C"], face_down=["3C 4C"])
    assert judged(flipping, Move(MoveType.FLIP, slot=1)) is None
    assert judged(at("classic", hands=["3C 4C", "5C"]), RESIGN) is None


def test_once_someone_else_has_lost_the_goal_is_a_place():
    table = at("classic", hands=["4C AC", "", "6C"], face_up=["", "KD", ""]).resign(by=2)
    assert judged(table, play("4C")) == Review(0.0, play("AC"), 1.0, mistake=True, goal=Goal.PLACE)
