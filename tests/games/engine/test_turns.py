import pytest

from games.engine.moves import PICK_UP
from tests.games.engine.table import at, cards, refused

OTHERS = ["3H 8H 9H", "3S 8S 9S"]


def test_only_the_player_on_turn_moves():
    with refused("not_your_turn"):
        at("classic", hands=OTHERS).play("3S", by=1)


def test_the_hand_comes_first_then_the_face_up_cards_then_the_face_down():
    table = at("classic", hands=["TC", *OTHERS], face_up=["TD"], face_down=["4C 5C"])
    with refused("cards_not_held"):
        table.play("TD")
    table = table.play("TC")
    with refused("move_not_allowed"):
        table.flip()
    table = table.play("TD")
    with refused("move_not_allowed"):
        table.play("4C")
    assert table.flip(1).pile == ["5C"]


def test_a_play_never_mixes_the_hand_with_face_up_cards():
    with refused("cards_not_held"):
        at("classic", hands=["7C", *OTHERS], face_up=["7D"]).play("7C 7D")


def test_a_play_is_one_or_more_cards_of_one_rank():
    table = at("classic", hands=["7C 7D 7H 8C", *OTHERS])
    assert table.play("7H 7C").pile == cards("7H 7C")
    with refused("mixed_ranks"):
        table.play("7C 8C")
    with refused("move_not_allowed"):
        table.play("")


def test_legal_moves_list_each_fitting_rank_and_count():
    moves = at("classic", pile="6C", hands=["2C 7D 7C 4C", *OTHERS]).seen_by(0).legal_moves
    assert [move.cards for move in moves] == [("7C",), ("7C", "7D"), ("2C",), ()]
    assert moves[-1] == PICK_UP


def test_a_flipped_card_that_fits_is_played_with_its_power():
    table = at("wild", pile="4C", hands=["", *OTHERS], face_down=["3C 8C 5C"]).flip(1)
    assert (table.pile, table.turn, table.players[0].slots) == (cards("4C 8C"), 2, [0, 2])


def test_an_empty_slot_cannot_be_flipped():
    table = at("classic", hands=["", *OTHERS], face_down=["TC 5C"]).flip(0)
    with refused("move_not_allowed"):
        table.flip(0)


def test_a_failed_flip_of_the_last_card_does_not_go_out():
    table = at("classic", pile="9C", hands=["", *OTHERS], face_down=["3C"]).flip()
    assert (table.story, table.places[0]) == ("flip_failed picked_up", None)


def test_a_pick_up_leaves_the_face_up_cards_and_the_next_player_leads():
    table = at("classic", pile="4C AC", hands=["", *OTHERS], face_up=["5C"], direction=-1).pick_up()
    assert (table.hand(0), table.players[0].face_up) == (cards("4C AC"), ["5C"])
    assert (table.pile, table.turn) == ([], 2)


def test_an_empty_pile_cannot_be_picked_up():
    with refused("move_not_allowed"):
        at("classic", hands=OTHERS).pick_up()


def test_a_player_down_to_face_down_cards_must_flip():
    with refused("move_not_allowed"):
        at("classic", pile="AC", hands=["", *OTHERS], face_down=["3C"]).pick_up()


def test_a_player_who_can_play_picks_up_only_with_voluntary_pick_up():
    assert at("classic", pile="4C", hands=OTHERS).pick_up().pile == []
    with refused("must_play"):
        at("royal", pile="4C", hands=OTHERS).pick_up()
    assert at("royal", pile="TC", hands=OTHERS).seen_by(0).legal_moves == [PICK_UP]


@pytest.mark.parametrize(
    ("hand", "draw", "after"),
    [
        pytest.param("4C 4D 5C", "6C 7C 8C", "5C 6C 7C", id="up to three, from the top"),
        pytest.param("4C 4D 5C 5D 5H", "6C", "5C 5D 5H", id="none with three in hand"),
        pytest.param("4C 4D 5C", "6C", "5C 6C", id="while the draw pile lasts"),
    ],
)
def test_the_player_draws(hand, draw, after):
    assert at("classic", hands=[hand, *OTHERS], draw=draw).play("4C 4D").hand(0) == cards(after)


def test_the_player_draws_before_the_pile_burns():
    table = at("classic", hands=["TC TD TH", *OTHERS], draw="4C").play("TC TD TH")
    assert (table.story, table.turn) == ("played drew burned", 0)


@pytest.mark.parametrize("card", ["2C", "7C", "8C", "9C", "TC", "JC", "AC"])
def test_any_card_may_be_the_last(card):
    assert at("wild", hands=[card, *OTHERS]).play(card).places == [1, None, None]


def test_four_of_a_kind_burn_whoever_played_them():
    table = at("classic", pile="4C", hands=["7C 7D 5C", "7H 5D", "7S 5H"])
    table = table.play("7C 7D").play("7H").play("7S")
    assert (table.burned, table.turn) == (cards("4C 7C 7D 7H 7S"), 2)
    assert table.events[-1].reason == "four_of_a_kind"


def test_more_than_four_of_a_kind_burn():
    table = at("classic", pile="7C 7D 7H", hands=["7C 7D 5C", *OTHERS], rules={"decks": 2})
    assert table.play("7C 7D").pile == []


@pytest.mark.parametrize("rank", "456")
def test_a_play_that_burns_has_no_other_effect(rank):
    table = at("royal", pile=f"{rank}C {rank}D {rank}H", hands=[f"{rank}S 7C", *OTHERS])
    table = table.play(f"{rank}S")
    assert table.story == "played burned"
    assert (table.turn, table.direction, table.inverted) == (0, 1, False)


def drawing(hand, draw, pile="", others=OTHERS, **rules):
    return at("royal", pile=pile, hands=[hand, *others], draw=draw, rules=rules)


def test_drawn_cards_of_the_rank_just_played_may_be_matched_out_of_turn():
    table = drawing("7C 7D 2C", "7H 7S").play("7C 7D")
    assert [move.cards for move in table.seen_by(0).legal_moves] == [("7H",), ("7H", "7S")]
    table = table.match("7S")
    assert (table.pile, table.turn) == (cards("7C 7D 7S"), 1)


def test_only_the_drawn_cards_may_be_matched():
    with refused("cards_not_held"):
        drawing("7C 7D 2C", "7H").play("7C").match("7D")


def test_there_is_no_match_without_the_rule():
    with refused("not_your_turn"):
        drawing("7C 2D 2C", "7H", match_drawn=False).play("7C").match("7H")


def test_there_is_no_match_when_the_turn_comes_straight_back():
    with refused("move_not_allowed"):
        drawing("5C 2D 2C", "5H", others=OTHERS[:1]).play("5C").match("5H")


@pytest.mark.parametrize(("card", "drawn"), [("QC", "QD"), ("XR", "XB")])
def test_there_is_no_match_when_the_cards_left_the_pile(card, drawn):
    assert drawing(f"{card} 2D 2C", drawn).play(card).players[0].matchable == []


def test_the_chance_to_match_ends_with_the_next_move_whoever_makes_it():
    table = drawing("7C 2D 2C", "7H").play("7C")
    for later in (table.play("8H"), table.resign(by=2)):
        with refused("not_your_turn"):
            later.match("7H")


def test_a_match_draws_can_open_another_and_can_burn():
    table = drawing("7C 2D 2C", "7H 7S 9C", pile="7D").play("7C").match("7H").match("7S")
    assert (table.pile, table.turn, table.hand(0)) == ([], 0, cards("2C 2D 9C"))


def test_a_match_can_go_out():
    table = drawing("7C 7D 7H", "7S", decks=2).play("7C 7D 7H").match("7S")
    assert (table.places[0], table.turn) == (1, 1)


def test_a_match_never_reverses_or_inverts_again():
    table = drawing("6C 2D 2C", "6H").play("6C").match("6H")
    assert (table.direction, table.turn) == (-1, 2)
    assert drawing("4C 2D 2C", "4H").play("4C").match("4H").inverted


def test_without_stacking_a_matched_skip_leaves_the_turn_where_it_was():
    assert drawing("5C 2D 2C", "5H", skips_stack=False).play("5C").match("5H").turn == 2
