from dataclasses import replace

import pytest

from tests.games.engine.table import Table, at, cards, dealt, refused


def test_players_take_places_as_they_go_out_and_the_last_one_loses():
    table = at("classic", hands=["3C 4C", "5C", "6C"], turn=1).play("5C").play("6C")
    assert (table.places, table.loser, table.end, table.turn) == ([3, 1, 2], 0, "played_out", None)
    assert table.story == "played went_out finished"


def test_nothing_moves_after_the_end():
    table = at("classic", hands=["3C", "5C"]).play("3C")
    with refused("game_over"):
        table.play("5C", by=1)
    with refused("game_over"):
        table.resign(by=1)


def test_resigning_takes_the_worst_open_place():
    table = at("classic", hands=["3C", "4C", "5C"]).resign(by=2).resign(by=0)
    assert (table.places, table.loser) == ([2, 1, 3], 2)


def test_resigning_leaves_the_pile_and_passes_the_turn_only_if_it_was_theirs():
    table = at("classic", pile="9C", hands=["3C", "4C", "5C"])
    assert (table.resign(by=0).turn, table.resign(by=1).turn) == (1, 0)
    assert table.resign(by=0).pile == ["9C"]


def test_a_resigners_hidden_cards_leave_the_game_unseen():
    table = at("classic", pile="9C", hands=["3C", "4C", "5C"], face_up=["KC"], face_down=["AC"])
    view = table.pick_up().resign(by=0).seen_by(1)
    assert view.burned == cards("KC 9C")
    assert (view.seats[0].hand_count, view.seats[0].face_up, view.seats[0].face_down) == (0, [], [])


def test_resigning_while_naming_a_target_spares_everyone():
    table = at("royal", pile="9C", hands=["XR 3C", "4C", "5C"]).play("XR").resign()
    assert (table.targeting, table.pile, table.turn) == (False, ["9C"], 1)


def test_resigning_in_set_up_can_end_the_game():
    table = dealt("classic", hands=["3C 4C 5C", "3D 4D 5D"]).resign(by=0)
    assert (table.story, table.places) == ("resigned finished", [2, 1])


def test_a_player_who_is_out_cannot_resign():
    with refused("move_not_allowed"):
        at("classic", hands=["3C", "4C", "5C"]).play("3C").resign(by=0)


def test_200_idle_moves_end_the_game_by_fewest_cards_then_lowest_seat():
    table = at("classic", hands=["3C 4C 5C", "3D 4D", "3H 4H"], face_up=["", "5D", ""])
    for _ in range(100):
        assert table.end is None
        table = table.play(table.hand(table.turn)[0]).pick_up()
    assert [player.card_count for player in table.players] == [2, 4, 2]
    assert (table.end, table.places, table.loser) == ("stalemate", [1, 3, 2], 1)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        pytest.param({"hands": ["3C 4C 5C"], "draw": "6C"}, lambda t: t.play("3C"), id="a draw"),
        pytest.param({"hands": [""], "face_up": ["3C 4C"]}, lambda t: t.play("3C"), id="face up"),
        pytest.param({"hands": [""], "face_down": ["3C 4C"]}, Table.flip, id="face down"),
        pytest.param({"hands": ["TC 4C"]}, lambda t: t.play("TC"), id="a burn"),
        pytest.param({"hands": ["3C"]}, lambda t: t.play("3C"), id="going out"),
        pytest.param({"hands": ["3C"]}, Table.resign, id="resigning"),
    ],
)
def test_any_progress_starts_the_count_again(position, move):
    table = at("classic", **{**position, "hands": [*position["hands"], "3H 8H 9H", "3S 8S 9S"]})
    table = move(Table(replace(table.state, idle_moves=199)))
    assert (table.idle_moves, table.end) == (0, None)
