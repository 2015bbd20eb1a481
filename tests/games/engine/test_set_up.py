import hashlib

import pytest

from games.engine.deal import check_deck, deal, deck_hash
from games.engine.errors import Invalid
from games.engine.rule_sets import RULE_SETS
from tests.games.engine.table import cards, dealt, refused

CLASSIC = RULE_SETS["classic"]
HANDS = ["3C 4C AC", "3D 4D 5D", "3H 4H 5H"]
FACE_UP = ["6C 7C 8C", "6D 7D 8D", "6H 7H 8H"]


@pytest.fixture
def table():
    return dealt("classic", hands=HANDS, face_up=FACE_UP)


def test_the_deal_goes_round_face_down_then_face_up_then_to_the_hand():
    deck = CLASSIC.full_deck()
    state = deal(CLASSIC, 2, deck)
    assert [p.face_down for p in state.players] == [deck[0:6:2], deck[1:6:2]]
    assert [p.face_up for p in state.players] == [deck[6:12:2], deck[7:12:2]]
    assert [p.hand for p in state.players] == [deck[12:18:2], deck[13:18:2]]
    assert state.draw == deck[18:]


def test_a_deck_is_exactly_the_packs():
    deck = CLASSIC.full_deck()
    check_deck(CLASSIC, deck[::-1])
    with pytest.raises(Invalid, match=r"Missing: 2C\. Too many: XR\."):
        check_deck(CLASSIC, ["XR", *deck[1:]])


def test_the_deck_hash_covers_the_salt_and_the_order():
    assert deck_hash("ab", ["7H", "2C"]) == hashlib.sha256(b"ab:7H,2C").hexdigest()


def test_any_three_of_the_six_may_lie_face_up(table):
    table = table.ready(0, face_up="AC 4C 8C")
    assert (table.players[0].face_up, table.hand(0)) == (cards("AC 4C 8C"), cards("3C 6C 7C"))


def test_ready_without_cards_keeps_them_as_dealt(table):
    assert table.ready(0).players[0].face_up == cards("6C 7C 8C")


@pytest.mark.parametrize(
    ("face_up", "code"),
    [("AC 4C", "move_not_allowed"), ("AC 4C 3D", "cards_not_held"), ("AC AC 4C", "cards_not_held")],
)
def test_the_face_up_cards_are_three_of_ones_own(table, face_up, code):
    with refused(code):
        table.ready(0, face_up=face_up)


def test_each_player_is_ready_once(table):
    with refused("move_not_allowed"):
        table.ready(0).ready(0)


def test_play_starts_when_everyone_is_ready_in_any_order(table):
    table = table.ready(2, 0)
    with refused("not_started"):
        table.play("3C", by=0)
    table = table.ready(1)
    assert (table.phase, table.turn, table.direction) == ("playing", 0, 1)
    assert table.play("AC").turn == 1


def test_the_lowest_seat_still_in_leads(table):
    table = table.ready(1, 2).resign(by=0)
    assert (table.story, table.turn) == ("resigned started", 1)


@pytest.mark.parametrize(
    ("hands", "leader"),
    [
        pytest.param(["2C 3C 4C", "AD 9D TD", "2H 3H 4H"], 1, id="the weakest of the order"),
        pytest.param(["3C 4C 5C", "4D 9D TD", "KH QH 5H"], 0, id="the weakest that is held"),
        pytest.param(["2C 3C 4C", "2D 9D TD", "3H 4H 5H"], 1, id="a tie: the first of them ready"),
        pytest.param(["JC QC KC", "JD QD KD", "XR QH KH"], 2, id="all wild: the first ready"),
    ],
)
def test_the_lowest_card_leads(hands, leader):
    assert dealt("royal", hands=hands, face_up=FACE_UP).ready(2, 1, 0).turn == leader


def test_a_low_card_put_face_up_does_not_win_the_lead():
    table = dealt("royal", hands=["AC 9C TC", "2D 9D TD"], face_up=FACE_UP[:2])
    assert table.ready(0, face_up="AC 6C 7C").ready(1).turn == 1


def test_the_leader_may_play_any_card():
    table = dealt("royal", hands=["AC 9C TC", "2D 9D TD"], face_up=FACE_UP[:2])
    assert table.ready(0, 1).play("TC").pile == ["TC"]
