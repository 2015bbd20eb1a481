"""The options for what fits and for a turn, beyond the examples in docs/playing/rules.md."""

import pytest

from tests.games.engine.table import at, cards, refused

OTHERS = ["3H 6H 8H", "3S 6S 8S"]


def three(rule_set, pile, hand, rules=None, **rest):
    return at(rule_set, pile=pile, hands=[hand, *OTHERS], rules=rules, **rest)


@pytest.mark.parametrize(
    ("pile", "inverted", "fitting"),
    [("", False, "23456789TJQKA"), ("KC", False, "27KA"), ("KC", True, "23456789JQK")],
)
def test_never_on_beats_also_on_either_way_up(pile, inverted, fitting):
    rules = {"never_on": {"T": ["K"]}, "also_on": {"T": ["K"], "7": ["K"]}}
    assert three("classic", pile, "4C", rules, inverted=inverted).fitting == fitting


def test_never_on_holds_on_a_wild_card_and_for_a_flip():
    table = three("classic", "2C", "", {"never_on": {"T": ["2"]}}, face_down=["TC"]).flip()
    assert table.hand(0) == cards("2C TC")


def test_a_match_need_not_fit():
    rules = {"never_on": {"9": ["9"]}, "match_drawn": True}
    table = three("classic", "", "9C 4C 5C", rules, draw="9D").play("9C").match("9D")
    assert table.pile == cards("9C 9D")


def test_again_is_not_wild_and_keeps_the_turn_unless_it_was_the_last_card():
    rules = {"powers": {"5": "again"}}
    assert "5" not in three("classic", "KC", "5C", rules).fitting
    assert three("classic", "4C", "5C 9C", rules).play("5C").turn == 0
    assert three("classic", "4C", "5C", rules).play("5C").turn == 1


def test_a_card_reverses_before_it_skips():
    table = three("wild", "4C", "8C 9C", {"second_powers": {"8": "reverse"}}).play("8C")
    assert (table.story, table.events[2].seat, table.turn) == ("played reversed skipped", 2, 1)


@pytest.mark.parametrize(
    ("chance", "pile", "draw", "offered"),
    [
        ("always", "4D", "AC", True),
        ("always", "", "AC", False),
        ("always", "4D", "", False),
        ("stuck", "4D", "AC", False),
        ("stuck", "KD", "AC", True),
        ("never", "KD", "AC", False),
    ],
)
def test_when_a_chance_is_offered(chance, pile, draw, offered):
    table = three("classic", pile, "3C 4C 5C", {"chance": chance}, draw=draw)
    assert ("chance" in table.listed(0)) == offered


def test_a_failed_chance_has_no_power_and_may_stay_secret():
    rules = {"chance": "always", "reveal_failed_flip": False}
    table = three("wild", "KC", "3C 4C 5C", rules, draw="8C").chance()
    assert (table.turn, table.seen_by(1).seats[0].known, table.idle_moves) == (1, ["KC"], 0)
    assert (table.events[0].cards, table.events[0].secret) == ((), ("8C",))


@pytest.mark.parametrize(
    ("pile", "laid", "burning"),
    [
        ("", "5C 5D 5H 5S", "together through_invisible one_play"),
        ("5C", "5D 5H 5S", "together through_invisible"),
        ("5C 9C", "5D 5H 5S", "through_invisible"),
        ("5C 9C", "9D 9H 9S", "together through_invisible"),
        ("5C 2C", "5D 5H 5S", ""),
    ],
)
def test_which_four_of_a_kind_burns(pile, laid, burning):
    for kind in ("together", "through_invisible", "one_play", "off"):
        table = three("wild", pile, f"{laid} KC", {"four_of_a_kind": kind}).play(laid)
        assert (table.pile == []) == (kind in burning.split()), kind


def test_a_cut_in_draws_and_goes_through_an_invisible_card():
    hands = ["4C 4D 4H", "9H 9S KC", "5C 5D 5H"]
    table = at("pub", pile="9C 9D 3C", hands=hands, draw="AC AD")
    assert (table.listed(1), table.listed(2)) == (["cut_in 9H 9S"], [])
    assert table.cut_in("9H 9S", by=1).story == "played drew burned"


def test_a_cut_in_with_the_last_cards_hands_the_lead_on():
    table = at("pub", pile="9C 9D", hands=["4C", "", "5C"], face_up=["", "9H 9S"])
    table = table.cut_in("9H 9S", by=1)
    assert (table.places[1], table.turn) == (1, 2)


@pytest.mark.parametrize(
    ("pile", "rules", "code"),
    [
        ("4D", {}, "move_not_allowed"),
        ("", {}, "move_not_allowed"),
        ("9C", {"cut_in": False}, "move_not_allowed"),
        ("9C", {"never_on": {"9": ["9"]}}, "does_not_fit"),
    ],
)
def test_four_in_the_hand_cut_in_only_where_they_join_the_pile(pile, rules, code):
    table = at("pub", pile=pile, hands=["4C", "9C 9D 9H 9S"], rules={"decks": 2, **rules})
    assert table.listed(1) == []
    with refused(code):
        table.cut_in("9C 9D 9H 9S", by=1)


def test_nobody_cuts_in_on_their_own_turn_or_while_a_target_is_named():
    table = at("royal", pile="9C 9D", hands=["XR 4C", "9H 9S", "5C"], rules={"cut_in": True})
    assert table.listed(1) == ["cut_in 9H 9S"]
    for later in table.play("XR"), table.resign(0):
        with refused("move_not_allowed"):
            later.cut_in("9H 9S", by=1)


def test_a_pick_up_must_name_face_up_cards_of_one_rank_only_when_down_to_them():
    table = three("pub", "KC", "", face_up=["5C 5D 9C"])
    assert table.listed(0) == ["pick_up 5C", "pick_up 5C 5D", "pick_up 9C"]
    assert table.pick_up(face_up="9C").idle_moves == 0
    with refused("move_not_allowed"):
        table.pick_up()
    with refused("mixed_ranks"):
        table.pick_up(face_up="5C 9C")
    with refused("move_not_allowed"):
        three("pub", "KC", "4C", face_up=["5C"]).pick_up(face_up="5C")


@pytest.mark.parametrize(
    ("hand", "draw"), [("QC 4C", ""), ("QC QH", ""), ("QC", "AC")], ids=["more", "twin", "draw"]
)
def test_face_up_cards_go_only_with_the_whole_hand_and_no_draw_pile(hand, draw):
    table = three("pub", "", hand, {"hand_size": 1}, face_up=["QD"], draw=draw)
    with refused("cards_not_held"):
        table.play("QC QD")


def test_face_up_singly_binds_every_kind_of_move():
    rules = {"face_up_singly": True}
    alone = three("pub", "4C", "", rules, face_up=["5C 5D"])
    assert alone.listed(0) == ["play 5C", "pick_up 5C"]
    with_hand = three("pub", "", "5H", rules, face_up=["5C 5D"])
    assert with_hand.listed(0) == ["play 5H", "play 5H 5C"]
    assert three("pub", "5H 5S", "", rules, face_up=["5C 5D"], turn=1).listed(0) == []


def test_who_leads_after_a_burn_and_after_a_pick_up():
    rules = {"after_burn": "next", "after_pick_up": "same"}
    table = three("royal", "9C", "QC XR 4C", rules | {"voluntary_pick_up": True})
    assert table.play("QC").turn == 1
    assert table.pick_up().turn == 0
    assert table.play("XR").target(2).turn == 2
