"""The examples in docs/playing/rules.md, among others. Seat 0 moves, of three players."""

from tests.games.engine.table import at, cards, refused


def three(rule_set, pile, hand, **rest):
    return at(rule_set, pile=pile, hands=[hand, "3H 6H 8H", "3S 6S 8S"], **rest)


def test_classic_a_king_does_not_go_on_an_ace():
    table = three("classic", "AC", "KC 4D")
    with refused("does_not_fit"):
        table.play("KC")
    assert table.fitting == "2TA"


def test_classic_two_fives_on_two_fives_burn():
    table = three("classic", "5C 5D", "5H 5S 4D").play("5H 5S")
    assert (table.pile, table.turn) == ([], 0)


def test_classic_a_ten_as_the_last_card_hands_the_lead_on():
    table = three("classic", "9C", "TC").play("TC")
    assert (table.places[0], table.pile, table.turn) == (1, [], 1)


def test_classic_a_flipped_five_on_a_nine_is_picked_up_with_it():
    table = three("classic", "9C", "", face_down=["5C"]).flip()
    assert (table.hand(0), table.pile, table.turn) == (cards("5C 9C"), [], 1)


def test_wild_a_seven_still_counts_under_a_nine():
    table = three("wild", "7C 9C", "8C TC")
    with refused("does_not_fit"):
        table.play("8C")
    assert table.play("TC").pile == []


def test_wild_two_eights_skip_one_player():
    assert three("wild", "4C", "8C 8D 4D").play("8C 8D").turn == 2


def test_wild_two_jacks_reverse_once():
    table = three("wild", "4C", "JC JD 4D").play("JC JD")
    assert (table.turn, table.direction) == (2, -1)


def test_wild_a_flipped_eight_that_fails_skips_nobody():
    table = three("wild", "KC", "", face_down=["8C"]).flip()
    assert (table.hand(0), table.turn) == (cards("8C KC"), 1)


def test_royal_an_ace_goes_on_a_ten_and_anything_follows():
    table = three("royal", "TC", "AC 4D").play("AC")
    assert (table.turn, table.fitting) == (1, "23456789TJQKAX")


def test_royal_an_ace_does_not_go_on_a_nine():
    with refused("does_not_fit"):
        three("royal", "9C", "AC 4D").play("AC")


def test_royal_four_jacks_burn():
    assert three("royal", "JC", "JD JH JS 4D").play("JD JH JS").pile == []


def test_royal_a_jack_breaks_four_sevens():
    table = three("royal", "7C JD", "7D 7H 7S 9C").play("7D 7H 7S")
    assert table.pile == cards("7C JD 7D 7H 7S")


def test_royal_a_four_turns_the_order_over():
    table = three("royal", "3C", "4C 9C").play("4C")
    assert (table.turn, table.fitting) == (1, "234JQKAX")


def test_royal_a_four_fits_when_inverted_and_turns_the_order_back():
    assert not three("royal", "2C", "4C 9C", inverted=True).play("4C").inverted


def test_royal_two_fives_skip_two_players():
    assert three("royal", "3C", "5C 5D 9C").play("5C 5D").turn == 0


def test_royal_a_joker_hands_the_pile_to_its_target():
    table = three("royal", "8C 9C", "XR 4D").play("XR").target(1)
    assert table.hand(1) == cards("3H 6H 8C 8H 9C")
    assert (table.burned, table.pile, table.turn) == (["XR"], [], 2)


def test_royal_a_matched_five_skips_one_more():
    table = three("royal", "3C", "5C 9C 9D", draw="5D 7C").play("5C")
    assert table.turn == 2
    assert table.match("5D").turn == 0


def test_pub_a_ten_does_not_go_on_a_seven_under_a_three():
    with refused("does_not_fit"):
        three("pub", "7C 3C", "TC 4D").play("TC")


def test_pub_four_nines_burn_through_a_three():
    table = three("pub", "9C 3C 9D 9H", "9S 4D").play("9S")
    assert (table.pile, table.turn) == ([], 0)


def test_pub_two_sixes_cut_in_on_two_sixes():
    table = at("pub", pile="6C 6D", hands=["4C", "4D", "6H 6S 4H"]).cut_in("6H 6S", by=2)
    assert (table.pile, table.turn) == ([], 2)


def test_pub_one_six_does_not_cut_in_on_two():
    with refused("move_not_allowed"):
        at("pub", pile="6C 6D", hands=["4C", "4D", "6H 6S 4H"]).cut_in("6H", by=2)


def test_pub_face_up_cards_go_with_a_pick_up():
    table = three("pub", "KC", "", face_up=["5C 5D 9C"]).pick_up(face_up="5C 5D")
    assert (table.hand(0), table.players[0].face_up) == (cards("5C 5D KC"), ["9C"])


def test_pub_the_last_of_the_hand_goes_with_a_face_up_card():
    table = three("pub", "4C", "QC", face_up=["QD 5C 9C"]).play("QC QD")
    assert (table.hand(0), table.players[0].face_up) == ([], cards("5C 9C"))
    assert [(e.zone, e.cards) for e in table.events] == [("hand", ("QC",)), ("face_up", ("QD",))]


def test_vandtia_a_two_moves_again():
    table = three("vandtia", "KC", "2C 4D").play("2C")
    assert (table.pile, table.turn) == (cards("KC 2C"), 0)


def test_vandtia_a_chance_that_shows_a_ten_burns():
    table = three("vandtia", "KC", "3C 4C 5C", draw="TC").chance()
    assert (table.pile, table.turn, table.events[0].zone) == ([], 0, "draw")


def test_vandtia_a_chance_that_shows_a_four_is_picked_up():
    table = three("vandtia", "KC", "3C 5C 7C", draw="4C").chance()
    assert (table.hand(0), table.turn) == (cards("3C 4C 5C 7C KC"), 1)
    assert table.story == "chance_failed picked_up"


def test_vandtia_no_chance_while_a_card_fits():
    with refused("must_play"):
        three("vandtia", "5C", "3C 4C 6C", draw="TC").chance()


def test_wild_a_nine_that_also_reverses_stays_invisible():
    table = three("wild", "QC", "9C 4D", rules={"second_powers": {"9": "reverse"}}).play("9C")
    assert (table.turn, table.seen_by(2).to_beat) == (2, "QC")


def test_classic_with_the_queen_above_the_king():
    rules = {"also_on": {"Q": ["K"]}, "never_on": {"K": ["Q"]}}
    assert three("classic", "KC", "QC 4D", rules=rules).play("QC").fitting == "2TQA"
