import pytest

from tests.games.engine.table import at, cards, refused

OTHERS = ["3H 8H 9H", "3S 8S 9S"]


@pytest.mark.parametrize(
    ("rule_set", "pile", "inverted", "fitting"),
    [
        pytest.param("classic", "", False, "23456789TJQKA", id="anything on an empty pile"),
        pytest.param("classic", "9C", False, "29TJQKA", id="equal or higher, or wild"),
        pytest.param("classic", "AC 2C", False, "23456789TJQKA", id="anything on a reset"),
        pytest.param("wild", "7C", False, "2345679T", id="equal or lower on a lower"),
        pytest.param("wild", "7C 5C", False, "256789TJQKA", id="lower lasts for one card"),
        pytest.param("wild", "KC 9C 9D", False, "29TKA", id="invisible cards are seen through"),
        pytest.param("wild", "9C", False, "23456789TJQKA", id="nothing beneath an invisible"),
        pytest.param("royal", "TC", False, "TJQKAX", id="recycle on the highest rank"),
        pytest.param("royal", "TC JC", False, "TJQKAX", id="recycle through an invisible"),
        pytest.param("royal", "2C", False, "23456789TJQKX", id="recycle is the weakest"),
        pytest.param("royal", "6C", True, "23456JQKAX", id="equal or lower when inverted"),
        pytest.param("royal", "AC", True, "4JQKAX", id="invert fits when inverted"),
        pytest.param("royal", "KC", True, "23456789TJQKAX", id="a reset when inverted"),
    ],
)
def test_what_fits(rule_set, pile, inverted, fitting):
    assert at(rule_set, pile=pile, hands=OTHERS, inverted=inverted).fitting == fitting


def test_lower_means_lower_when_inverted_too():
    rules = {"powers": {"7": "lower"}}
    assert at("classic", pile="7C", hands=OTHERS, inverted=True, rules=rules).fitting == "234567"


@pytest.mark.parametrize("card", ["4C", "5C", "6C"])
def test_a_power_that_is_not_wild_must_fit(card):
    with refused("does_not_fit"):
        at("royal", pile="9C", hands=[card, *OTHERS]).play(card)


def test_a_reset_does_not_undo_an_invert():
    table = at("royal", pile="2C", hands=["KC 7C", *OTHERS], inverted=True)
    assert table.play("KC").play("8H").seen_by(2).must_play == "lower"


def test_a_burn_takes_the_pile_and_itself_and_the_player_goes_again():
    table = at("classic", pile="4C AC", hands=["TC 7C", *OTHERS]).play("TC")
    assert (table.pile, table.burned, table.turn) == ([], cards("4C AC TC"), 0)
    assert table.events[-1].reason == "power"


@pytest.mark.parametrize("beneath", ["4C", "5C", "6C"])
def test_an_invisible_card_does_not_repeat_the_power_beneath_it(beneath):
    table = at("royal", pile=beneath, hands=["JC 7C", *OTHERS]).play("JC")
    assert (table.turn, table.direction, table.inverted) == (1, 1, False)
    assert table.seen_by(1).to_beat == beneath


def test_a_skip_costs_the_next_player_a_turn():
    table = at("wild", hands=["8C 7C", *OTHERS]).play("8C")
    assert (table.turn, table.story, table.events[-1].seat) == (2, "played skipped", 1)


@pytest.mark.parametrize(("fives", "turn"), [("5C", 2), ("5C 5D", 0), ("5C 5D 5H", 1)])
def test_stacked_skips_count_round_the_table_the_player_included(fives, turn):
    assert at("royal", hands=["5C 5D 5H 7C", *OTHERS]).play(fives).turn == turn


def test_skips_count_only_players_still_in():
    table = at("royal", hands=["5C 7C", "7D", *OTHERS]).resign(by=1)
    assert table.play("5C").turn == 3
    assert at("royal", hands=["5C 5D", *OTHERS]).play("5C 5D").turn == 1


def test_with_two_players_the_opponent_follows_a_reverse():
    table = at("wild", hands=["JC 7C", "8C"]).play("JC")
    assert (table.turn, table.direction) == (1, -1)


def test_two_inverts_at_once_turn_the_order_once():
    assert at("royal", hands=["4C 4D 7C", *OTHERS]).play("4C 4D").inverted


@pytest.mark.parametrize(("lasts", "still_inverted"), [("game", True), ("pile", False)])
def test_an_invert_outlasts_the_pile_only_if_it_lasts_the_game(lasts, still_inverted):
    def holding(hand):
        rules = {"invert_lasts": lasts}
        return at("royal", pile="2C", hands=[hand, *OTHERS], inverted=True, rules=rules)

    assert holding("QC 7C").play("QC").inverted == still_inverted
    assert holding("7C").pick_up().inverted == still_inverted
    assert holding("XR 7C").play("XR").target(1).inverted == still_inverted


def test_a_power_may_sit_on_several_ranks():
    table = at("classic", hands=["4C 5C 7C", *OTHERS], rules={"powers": {"4": "burn", "5": "burn"}})
    assert table.play("4C").play("5C").burned == cards("4C 5C")


def test_vengeance_cards_leave_at_once_and_the_player_draws_before_naming_a_target():
    table = at("royal", pile="9C", hands=["XR XB 7C", *OTHERS], draw="2C 2D").play("XR XB")
    assert (table.burned, table.pile, table.hand(0)) == (cards("XR XB"), ["9C"], cards("2C 2D 7C"))
    assert (table.turn, table.targeting) == (0, True)
    with refused("move_not_allowed"):
        table.play("7C")


def test_the_target_is_an_opponent_still_in():
    table = at("royal", pile="9C", hands=["XR 7C", "7D", *OTHERS]).resign(by=1).play("XR")
    assert [move.seat for move in table.seen_by(0).legal_moves] == [2, 3]
    for seat in (0, 1, 4):
        with refused("move_not_allowed"):
            table.target(seat)


def test_there_is_no_target_without_vengeance():
    with refused("move_not_allowed"):
        at("royal", pile="9C", hands=OTHERS).target(1)


def test_with_one_opponent_left_vengeance_takes_one_move():
    table = at("royal", pile="9C", hands=["XR 7C", "8C"]).play("XR")
    assert table.story == "played burned targeted picked_up"
    assert (table.hand(1), table.turn, table.targeting) == (cards("8C 9C"), 0, False)


def test_a_player_goes_out_on_vengeance_only_after_the_pick_up():
    table = at("royal", pile="9C", hands=["XR", *OTHERS]).play("XR")
    assert table.places[0] is None
    table = table.target(2)
    assert (table.story, table.places[0], table.turn) == ("targeted picked_up went_out", 1, 1)


def test_vengeance_on_an_empty_pile_has_no_target():
    table = at("royal", hands=["XR", *OTHERS]).play("XR")
    assert (table.story, table.turn, table.targeting) == ("played burned went_out", 1, False)


def test_a_flipped_vengeance_card_names_a_target_too():
    assert at("royal", pile="9C", hands=["", *OTHERS], face_down=["XR 2C"]).flip().targeting
