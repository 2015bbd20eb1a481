"""Playing on from a frame of a finished game."""

import random
from itertools import pairwise

import pytest

from games.actions.changes import locked
from games.actions.moves import record_move
from games.engine.history import Source
from games.engine.state import Phase
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.engine.random_play import random_game
from tests.games.replays.records import imported, random_record
from tests.games.tables import Table, ok, position, seat


def practise(person, path, version, seat, bots=("normal",), key=None, **body):
    origin = {"game": path.removeprefix("/games/"), "version": version, "seat": seat, "key": key}
    return person.post("/games", {"from": origin, "bots": list(bots), "pace_seconds": 0, **body})


def telling_versions(game, rng):
    """A random frame, and one each of set-up, a target, a match and the time after a place."""
    kinds = [
        lambda state: True,
        lambda state: state.phase == Phase.SETUP,
        lambda state: state.targeting,
        lambda state: any(player.matchable for player in state.players),
        lambda state: any(state.places),
    ]
    found = ([v for v, state in enumerate(game.states[:-1]) if kind(state)] for kind in kinds)
    return {rng.choice(versions) for versions in found if versions}


def cards_of(view):
    seats = [
        {name: one[name] for name in ("hand", "known", "face_up", "face_down", "place", "out_by")}
        for one in view["seats"]
    ]
    return seats, *(view[name] for name in ("status", "you", "pile", "burned", "turn", "rules"))


@pytest.mark.parametrize("seed", range(12))
def test_any_frame_plays_on_to_the_originals_end(ada, seed):
    game, rng = random_game(seed), random.Random(seed)
    original = imported(ada, random_record(seed))
    for version in telling_versions(game, rng):
        own = rng.choice(game.states[version].still_in)
        view = ok(practise(ada, original, version, own, ["easy"] * (game.players - 1)))
        frame = ok(ada.get(f"{original}/replay?version={version}&seat={own}"))
        assert (cards_of(view), view["practice"]) == (cards_of(frame), True)
        row = Table.of(view, ada).row
        assert [one.place for one in row.seated] == game.states[version].places
        snapshot = row.snapshot
        for entry in game.log[version:]:
            snapshot = snapshot.after(entry.seat, entry.move, entry.source, entry.at)
        assert snapshot.state == game.states[-1]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_is_a_game_that_replays_exports_imports_verifies_and_goes_on_again(ada, seed):
    game = random_game(seed)
    path, bots = imported(ada, random_record(seed)), ["easy"] * (game.players - 1)
    own, last = game.log[-1].seat, len(game.log)
    for start, version in pairwise([0, last - 12, last - 4]):
        table = Table.of(ok(practise(ada, path, version - start, own, bots)), ada)
        for entry in game.log[version:]:
            with locked(table.row.pk) as row:
                source = Source.PLAYER if entry.seat == own else Source.BOT
                record_move(row, entry.seat, entry.move, source)
        path, record = table.path, ok(ada.get(f"{table.path}/export"))
        assert (record["places"], len(record["earlier_moves"])) == (game.states[-1].places, version)
        copy = imported(ada, record)
        assert ok(ada.get(f"{copy}/export")) == record
        assert cards_of(ok(ada.get(f"{copy}/replay?seat={own}"))) == cards_of(table.view())
        assert faults_of(table.row) == []
    assert ok(ada.get(f"/users/{ada.id}"))["rule_sets"][0]["games"] == 0


def test_the_bots_keep_their_order_and_play_and_a_rematch_starts_there_again(ada, bob, cy):
    start = position("3C 9C", "4C 9D", seat("5C", "KD"))
    original = Table(ada, bob, cy, position=start)
    ok(original.move(ada, "resign"))
    original.play_out()
    first = ok(practise(cy, original.path, 1, 2, ["easy", "normal"]))
    assert [(one["bot"], one["out_by"]) for one in first["seats"]] == [
        ("easy", "resigned"),
        ("normal", None),
        (None, None),
    ]
    table = Table.of(first, cy)
    assert table.play_out()["loser"] == 0
    assert refusal(cy.post(f"{table.path}/rematch", {"rule_set": "wild"})) == "invalid /rule_set"
    assert cards_of(ok(cy.post(f"{table.path}/rematch"))) == cards_of(first)


def test_a_running_games_secrets_are_not_copied(running, ada):
    assert refusal(practise(ada, running.path, 0, 1)) == "not_finished"


def test_a_stranger_needs_the_share_key(finished, ada, cy):
    key = ok(ada.post(f"{finished.path}/share"))["key"]
    for wrong in None, "0" * 32:
        assert refusal(practise(cy, finished.path, 1, 1, key=wrong)) == "not_found"
    view = ok(practise(cy, finished.path, 1, 1, key=key))
    assert (view["my_turn"], view["seats"][1]["hand"]) == (True, ["4C", "9D", "9S"])


def test_a_double_tap_opens_one_game_and_the_same_rules_may_be_sent_along(finished, ada):
    view = finished.view()
    body = {"from": {"game": view["id"], "version": 1, "seat": 0}, "bots": ["easy"], "players": 2}
    body |= {"rule_set": view["rule_set"], "rules": view["rules"]}
    twice = [ok(ada.post("/games", body, headers={"Idempotency-Key": "k"})) for _ in range(2)]
    assert twice[0]["id"] == twice[1]["id"]


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"version": 3}, "/from/version"),
        ({"seat": 2}, "/from/seat"),
        ({"bots": []}, "/bots"),
        ({"players": 3}, "/players"),
        ({"rated": True}, "/rated"),
        ({"rule_set": "royal"}, "/rule_set"),
        ({"rules": {"cut_in": True}}, "/rules"),
        ({"position": position("3C", "4C")}, "/position"),
    ],
)
def test_what_does_not_fit_the_frame_is_named(finished, ada, change, pointer):
    answer = practise(ada, finished.path, **{"version": 1, "seat": 0, **change})
    assert [error["pointer"] for error in answer.json()["errors"]] == [pointer]
    assert len(ok(ada.get("/games"))["results"]) == 1


def test_a_seat_that_is_out_cannot_be_taken(ada, bob, cy):
    original = Table(ada, bob, cy, position=position("3C", "4C", "5C"))
    ok(original.move(ada, "resign"))
    ok(original.move(bob, "resign"))
    [error] = practise(ada, original.path, 1, 0, ["easy"] * 2).json()["errors"]
    assert (error["pointer"], error["code"]) == ("/from/seat", "not_allowed")


@pytest.mark.parametrize(
    ("earlier", "pointer"),
    [
        ({"seat": 2, "move": {"type": "resign"}}, "/earlier_moves/0/seat"),
        ({"seat": 1, "move": {"type": "pick_up"}}, "/earlier_moves/0"),
        ({"seat": 0, "move": {"type": "resign"}}, "/earlier_moves/0"),
    ],
)
def test_a_records_earlier_moves_are_checked(finished, ada, earlier, pointer):
    record = ok(ada.get(f"{finished.path}/export")) | {"earlier_moves": [earlier], "moves": []}
    assert [error["pointer"] for error in ada.post("/replays", record).json()["errors"]] == [
        pointer
    ]


def test_imports_are_listed_apart_from_played_games(ada):
    path, table = imported(ada, random_record(0)), ok(ada.post("/games", {"players": 2}))
    for wanted, game in ("true", path.removeprefix("/games/")), ("false", table["id"]):
        assert [row["id"] for row in ok(ada.get(f"/games?imported={wanted}"))["results"]] == [game]


def test_an_import_is_deleted_with_its_link_and_practice_from_it_stays(ada, bob, anonymous):
    path = imported(ada, random_record(0))
    key, practice = ok(ada.post(f"{path}/share"))["key"], ok(practise(ada, path, 5, 0))
    deleting = path.replace("/games/", "/replays/")
    assert refusal(bob.delete(f"{deleting}?key={key}")) == "not_found"
    assert ada.delete(deleting).status_code == 204
    for answer in ada.get(path), anonymous.get(f"{path}?key={key}"), ada.delete(deleting):
        assert refusal(answer) == "not_found"
    assert ok(ada.get(f"/games/{practice['id']}/replay?version=0"))["pile"] == practice["pile"]
