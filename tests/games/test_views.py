import hashlib
import uuid

import pytest

from tests.client import refusal
from tests.games.tables import Table, ok, position, seat


def test_a_player_sees_their_own_hand_and_only_what_is_public_of_the_rest(ada, bob):
    start = position(
        seat("TC 9H 2D 9C 4S", "KD JS", "3D 3H"),
        seat("5C 6C 7C", "QS", "8D"),
        pile="3C 7S",
        draw="AS",
    )
    view = Table(ada, bob, position=start).view()
    assert view["seats"][0]["hand"] == ["4S", "9C", "9H", "2D", "TC"]
    theirs = view["seats"][1]
    assert (theirs["hand"], theirs["hand_count"], theirs["user"]) == (None, 3, bob.id)
    assert (theirs["face_up"], theirs["face_down"], theirs["known"]) == (["QS"], [0], [])
    assert (view["to_beat"], view["must_play"], view["draw_count"]) == ("7S", "higher", 1)
    assert view["legal_moves"] == [
        {"type": "play", "cards": ["9C"], "version": 0},
        {"type": "play", "cards": ["9C", "9H"], "version": 0},
        {"type": "play", "cards": ["2D"], "version": 0},
        {"type": "play", "cards": ["TC"], "version": 0},
        {"type": "pick_up", "version": 0},
    ]


@pytest.mark.parametrize(
    ("pile", "to_beat", "must_play"),
    [("", None, "any"), ("5C 2C", "2C", "any"), ("7C 9C", "7C", "lower"), ("5C", "5C", "higher")],
)
def test_the_view_says_what_must_be_beaten(ada, bob, pile, to_beat, must_play):
    view = Table(ada, bob, rule_set="wild", position=position("3C", "4C", pile=pile)).view()
    assert (view["to_beat"], view["must_play"]) == (to_beat, must_play)


def test_a_spectator_has_no_seat_hand_or_move(ada, bob, cy):
    table = Table(ada, bob, public=True)
    view = table.view(cy)
    assert (view["you"], view["my_turn"], view["legal_moves"]) == (None, False, [])
    assert [s["hand"] for s in view["seats"]] == [None, None]
    assert refusal(table.move(cy, "resign")) == "forbidden"


def test_a_private_game_is_as_good_as_missing_to_a_stranger(ada, bob, cy):
    table = Table(ada, bob)
    missing = cy.get(f"/games/{uuid.uuid4()}").json()
    assert missing["code"] == "not_found"
    assert cy.get(table.path).json() == cy.get(f"{table.path}/moves").json() == missing
    assert table.move(cy, "resign").json() == missing


def test_set_up_waits_for_everyone_and_lists_one_ready_that_keeps_the_cards(ada, bob):
    table = Table(ada, bob)
    view = table.view()
    dealt = view["seats"][view["you"]]["face_up"]
    assert (view["turn"], view["my_turn"], table.view(bob)["my_turn"]) == (None, True, True)
    [ready] = view["legal_moves"]
    after = ok(table.post(ada, ready))
    assert after["seats"][view["you"]]["face_up"] == dealt
    assert (after["my_turn"], after["legal_moves"], after["status"]) == (False, [], "setup")


def test_known_holds_what_everyone_saw_go_into_a_hand_until_it_leaves(ada, bob):
    table = Table(ada, bob, position=position("3C 4C", "3D 5D", pile="8H KS"))
    ok(table.move(ada, "pick_up"))
    assert ok(table.play(bob, "3D"))["seats"][0]["known"] == ["8H", "KS"]
    ok(table.play(ada, "8H"))
    assert table.view(bob)["seats"][0]["known"] == ["KS"]


def test_your_last_version_is_the_callers_own_last_move(clock, ada):
    table = Table(ada, bots=["normal"], position=position("3C 4C 5C", "6C 7C 8C"))
    assert table.view()["your_last_version"] == 0
    ok(table.play(ada, "3C"))
    table.settle()
    table.time_out(clock)
    view = table.view()
    assert (view["version"], view["your_last_version"]) == (3, 1)


def test_the_end_names_the_loser_and_keeps_no_hand_secret(ada, bob):
    table = Table(ada, bob, position=position("TC", "4C", pile="5D"))
    view = ok(table.play(ada, "TC"))
    assert (view["status"], view["end"], view["loser"]) == ("finished", "played_out", 1)
    assert (view["turn"], view["deadline"], view["burned"]) == (None, None, ["5D", "TC"])
    assert [(s["place"], s["hand"]) for s in view["seats"]] == [(1, []), (2, ["4C"])]


def test_the_deck_hash_is_of_a_salt_and_the_deck(ada, bob):
    table = Table(ada, bob)
    game = table.row
    assert len(bytes.fromhex(game.salt)) == 16
    text = f"{game.salt}:{','.join(game.deck)}"
    assert table.view()["deck_hash"] == hashlib.sha256(text.encode()).hexdigest()


def test_the_etag_changes_whenever_the_view_does(ada, bob):
    table = Table(ada, players=3)
    tags = []
    for change in (
        lambda: table.join(bob),
        lambda: bob.put("/me/name", {"name": "Rob"}),
        lambda: ada.post(f"{table.path}/start"),
        lambda: table.move(bob, "ready"),
    ):
        tag = ada.get(table.path)["ETag"]
        for held in tag, f'"other", W/{tag}':
            unchanged = ada.get(table.path, headers={"If-None-Match": held})
            assert (unchanged.status_code, unchanged["ETag"]) == (304, tag)
        ok(change())
        assert ada.get(table.path, headers={"If-None-Match": tag}).status_code == 200
        tags.append(tag)
    assert len(set(tags)) == 4
    assert ada.get(table.path)["ETag"] != bob.get(table.path)["ETag"]


@pytest.mark.parametrize(
    ("rule_set", "pile", "order", "wild", "fits"),
    [
        ("classic", "KS", "3456789JQKA", "2T", "KA2T"),
        ("royal", "AS", "A23456789T", "JQKX", "A23456789TJQKX"),
        ("royal", "TS", "A23456789T", "JQKX", "ATJQKX"),
        ("pub", "7S 3S", "456789JQKA", "23T", "456723"),
    ],
)
def test_the_view_names_the_ranks_that_fit(ada, bob, rule_set, pile, order, wild, fits):
    view = Table(ada, bob, rule_set=rule_set, position=position("5C", "6C", pile=pile)).view()
    assert ["".join(view[name]) for name in ("order", "wild", "fits")] == [order, wild, fits]
