import json
import random

import pytest
from django import test

from accounts.models import User
from config.lib.http.json import dumps
from games.actions import seating
from games.actions.changes import locked
from games.actions.moves import record_move
from games.bots.random_rules import random_rules
from games.engine import history
from games.engine.history import Source
from games.models import Game
from games.presenters.views import view_for
from tests.client import refusal
from tests.games.engine.random_play import random_move
from tests.games.replays.records import fixture, imported, long_record
from tests.games.tables import Table, every_page, ok, position, seat


def unchecked(person, path):
    """Every row, without the schema check, which is slow on thousands of views."""
    client, rows = test.Client(headers={"Authorization": f"Bearer {person.token}"}), []
    path = f"/api/v1{path}"
    while path:
        page = ok(client.get(path))
        rows, path = rows + page["results"], page["next"]
    return rows


def of_the_game(view):
    seats = [{**seat, "deadline": None, "bank_seconds": None} for seat in view["seats"]]
    return {**view, "legal_moves": [], "deadline": None, "needs_you": False, "seats": seats}


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 6)])
def test_a_replay_is_the_view_that_was_served_at_the_time(person, monkeypatch, seed, players):
    rng = random.Random(seed)
    monkeypatch.setattr(seating, "shuffle", rng.shuffle)
    *people, watcher = everyone = [person() for _ in range(players + 1)]
    table = Table(*people, rules=random_rules(rng, players).to_dict(), public=True)
    users = {one: User.objects.get(pk=one.id) for one in everyone}
    served, game = {one: [] for one in everyone}, table.row
    while True:
        for one, user in users.items():
            served[one].append(of_the_game(json.loads(dumps(view_for(game, user)))))
        if not game.running:
            break
        if game.version == 20:
            during = unchecked(people[0], f"{table.path}/frames")
            assert list(map(of_the_game, during)) == served[people[0]]
        with locked(game.pk) as game:
            source = rng.choice([Source.PLAYER, Source.PLAYER, Source.TIMEOUT])
            record_move(game, *random_move(game.snapshot.state, rng), source)

    for one, views in served.items():
        assert list(map(of_the_game, unchecked(one, f"{table.path}/frames?limit=70"))) == views
        version = rng.randrange(len(views) - 1)  # The latest frame shows the banks.
        assert ok(one.get(f"{table.path}/replay?version={version}")) == views[version]
    for one in people:
        theirs = unchecked(watcher, f"{table.path}/frames?seat={served[one][0]['you']}")
        private = {"autopilot": None}
        assert list(map(of_the_game, theirs)) == [view | private for view in served[one]]
    record = ok(watcher.get(f"{table.path}/export"))
    assert ok(watcher.get(f"{imported(watcher, record)}/export")) == record


def test_a_running_game_shows_no_card_that_the_view_does_not(ada, bob, cy, anonymous):
    start = position(
        seat("5H 6C KD", "QS", "2C"), seat("9S 9D 4C", "JH", "3D"), pile="3C", draw="AS 7D"
    )
    table = Table(ada, bob, position=start, public=True)
    ok(table.play(ada, "5H"))
    hands = {ada: ["6C", "KD", "AS"], bob: ["9S", "9D", "4C"]}
    queries = ["", "seat=0", "seat=1", "reveal=true", "reveal=1&version=0", "version=0", "key=x"]
    for caller in (ada, bob, cy, anonymous):
        secrets = {"2C", "3D", "7D", *hands[ada], *hands[bob]} - set(hands.get(caller, []))
        for route in ("", "/moves", "/replay", "/frames", "/export", "/analysis"):
            for query in queries:
                text = caller.get(f"{table.path}{route}?{query}").text
                assert not [card for card in secrets if f'"{card}"' in text], (route, query)


@pytest.mark.parametrize(
    "route", ["replay?seat=0", "replay?reveal=true", "frames?seat=1", "frames?reveal=1", "export"]
)
def test_other_eyes_are_only_for_a_finished_game(running, ada, route):
    assert refusal(ada.get(f"{running.path}/{route}")) == "not_finished"


def test_a_lobby_has_no_replay(ada):
    table = Table(ada)
    assert refusal(ada.get(f"{table.path}/replay")) == "not_started"
    assert refusal(ada.get(f"{table.path}/frames")) == "not_started"


def test_a_replay_without_a_version_is_the_latest(running, bob):
    assert ok(bob.get(f"{running.path}/replay")) == {**running.view(bob), "legal_moves": []}


def test_reveal_shows_every_card(finished, bob):
    view = ok(bob.get(f"{finished.path}/replay?version=1&reveal=true"))
    assert [one["hand"] for one in view["seats"]] == [["6C", "KD", "AS"], ["4C", "9D", "9S"]]
    assert [one["face_down_cards"] for one in view["seats"]] == [["2C"], ["3D"]]
    assert view["draw"] == ["7D"]
    assert view["last_move"]["events"][1]["cards"] == ["AS"]


def test_a_revealed_position_starts_the_same_game(ada):
    frames = unchecked(ada, f"{imported(ada, fixture('royal'))}/frames?reveal=true")
    playable = [frame for frame in frames if frame["position"]]
    kinds = {(frame["turn"], frame["direction"], frame["inverted"]): frame for frame in playable}
    assert {kind[1:] for kind in kinds} >= {(1, False), (-1, False), (-1, True)}
    for frame in kinds.values():
        terms = {name: frame[name] for name in ("rule_set", "rules", "position")}
        game = ok(ada.post("/games", {**terms, "bots": ["easy", "easy"]}))
        for name in ("turn", "direction", "inverted", "pile", "to_beat", "must_play", "draw_count"):
            assert game[name] == frame[name]
        state = Game.objects.get(pk=game["id"]).snapshot.state
        assert state.draw == frame["draw"]
        assert [(one.hand, one.face_up, one.face_down) for one in state.players] == [
            (one["hand"], one["face_up"], one["face_down_cards"]) for one in frame["seats"]
        ]
    assert frames[0]["position"] is frames[-1]["position"] is None


@pytest.mark.parametrize(
    ("query", "versions"),
    [("", [0, 1, 2, 3]), ("after=0", [1, 2, 3]), ("after=1&limit=1", [2, 3]), ("after=3", [])],
)
def test_frames_start_at_the_deal_or_after_a_version(finished, ada, query, versions):
    frames = every_page(ada, f"{finished.path}/frames?{query}")
    assert [frame["version"] for frame in frames] == versions


@pytest.mark.parametrize(
    "query",
    ["replay?version=4", "replay?version=-1", "replay?seat=2", "frames?reveal=maybe",
     "frames?limit=0", "frames?after=99999999999", "moves?limit=1001"],
)  # fmt: skip
def test_a_wrong_parameter_is_named(finished, ada, query):
    name = query.partition("?")[2].partition("=")[0]
    assert refusal(ada.get(f"{finished.path}/{query}")) == f"invalid /{name}"


def test_a_game_loads_in_one_pass_over_its_log(ada, monkeypatch, django_assert_max_num_queries):
    path, applied, apply = imported(ada, long_record(600)), [], history.apply
    monkeypatch.setattr(history, "apply", lambda *move: applied.append(1) or apply(*move))
    with django_assert_max_num_queries(11):
        assert len(unchecked(ada, f"{path}/frames")) == 601
    assert len(applied) == 600


def test_options_are_the_moves_that_the_viewing_seat_had(ada, bob, cy):
    table = Table(ada, bob, position=position("5H 6C KD", "9S 9D 4C"), public=True)
    had = {ada: [], bob: []}
    for person, cards in (ada, "5H"), (bob, "9S"), (ada, "KD"):
        for one, moves in had.items():
            moves.append(table.view(one)["legal_moves"])
        ok(table.play(person, cards))

    def options(person, query=""):
        frames = every_page(person, f"{table.path}/frames?options=true&{query}")
        assert all(frame["legal_moves"] == [] for frame in frames)
        return [frame["options"] for frame in frames][:3]

    assert (options(ada), options(bob), options(cy)) == (had[ada], had[bob], [[], [], []])
    assert refusal(ada.get(f"{table.path}/frames?options=true&seat=1")) == "not_finished"
    assert "options" not in ok(ada.get(f"{table.path}/replay?version=0"))
    ok(table.move(bob, "resign"))
    assert options(cy, "seat=1") == had[bob]
    assert ok(ada.get(f"{table.path}/replay?version=2&options=true"))["options"] == had[ada][2]
