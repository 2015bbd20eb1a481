"""A packed game answers as it did before, and one that cannot be packed is left alone."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from games.actions import packing
from games.engine import history, play
from games.models import Game, Move, PackedLog
from games.queries import log
from games.queries.verify import faults_of
from games.tasks.packing import pack
from tests.client import refusal
from tests.games.costs import counted
from tests.games.replays.records import fixture, imported, long_record, random_record
from tests.games.tables import Table, every_page, ok
from tests.games.test_streams import events_in


@pytest.fixture
def pack_all(clock):
    def run():
        clock.passes(minutes=2)
        while packing.pack_next(packing.due()):
            pass

    return run


def answers(person, path):
    view = ok(person.get(path))
    versions = {0, 1, view["version"] // 2, view["version"] - 1}

    def resumed(behind):
        headers = {"Last-Event-ID": str(max(view["revision"] - behind, 1))}
        return events_in(person.get(f"{path}/stream", headers=headers).getvalue())

    return {
        "view": view,
        "list": every_page(person, "/games"),
        "log": every_page(person, f"{path}/moves?limit=37"),
        "frames": every_page(person, f"{path}/frames?reveal=true&limit=70"),
        "frame": [ok(person.get(f"{path}/frames?after={after}&limit=1")) for after in versions],
        "record": ok(person.get(f"{path}/export")),
        "resumed": [resumed(behind) for behind in (2, 10, 11, 45)],
    }


def test_a_played_game_answers_as_before(pack_all, ada, bob):
    table = Table(ada, bob, bots=["normal"], rule_set="royal")
    table.begin()
    ok(bob.put(f"{table.path}/autopilot", {"mode": "forced"}))  # A revision that is no move.
    ok(table.post(ada, {"type": "resign"}))
    ok(table.post(bob, {"type": "resign"}))
    before = [answers(person, table.path) for person in (ada, bob)]
    pack_all()
    assert (Move.objects.count(), PackedLog.objects.count()) == (0, 1)
    assert [answers(person, table.path) for person in (ada, bob)] == before
    assert faults_of(table.row) == []


@pytest.mark.parametrize("rule_set", ["classic", "wild", "royal"])
def test_a_whole_game_answers_as_before(pack_all, ada, rule_set):
    path = imported(ada, fixture(rule_set))
    before = answers(ada, path)
    pack_all()
    assert not Move.objects.exists()
    assert answers(ada, path) == before


def test_games_under_random_house_rules_keep_every_move_and_event(pack_all, ada):
    for seed in range(12):
        imported(ada, random_record(seed))
    Move.objects.filter(version=3).update(at=F("at") - timedelta(days=400, microseconds=7))
    before = {game.pk: list(log.entries(game)) for game in Game.objects.all()}
    pack_all()
    assert not Move.objects.exists()
    assert {game.pk: list(log.entries(game)) for game in Game.objects.all()} == before


def test_a_retried_move_still_succeeds_and_another_is_refused(pack_all, finished, ada, bob):
    pack_all()
    ok(finished.post(bob, {"type": "play", "cards": ["9S"], "version": 1}))
    ok(finished.post(bob, {"type": "resign"}))
    other = {"type": "play", "cards": ["9D"], "version": 1}
    assert refusal(finished.post(bob, other)) == "game_over"
    assert refusal(finished.post(ada, {"type": "resign"})) == "game_over"


def test_a_game_that_is_packed_while_it_is_read_is_read_whole(pack_all, finished):
    stale, played = finished.row, list(log.entries(finished.row))
    pack_all()
    assert list(log.entries(stale)) == played
    assert [line.version for line in log.lines(stale, 2)] == [2, 3]
    assert log.from_checkpoint(stale, 2, 3)[1] == log.lines(stale)


def test_only_games_that_ended_a_minute_ago_are_packed(clock, finished, ada, bob):
    running = Table(ada, bob).begin()
    pack()
    assert not PackedLog.objects.exists()
    clock.passes(seconds=61)
    pack()
    assert [str(row.pk) for row in PackedLog.objects.all()] == [finished.id]
    assert running.row.moves.count() == running.row.version


DAMAGES = {
    "other events": lambda game: game.moves.filter(version=2).update(events=[]),
    "a missing move": lambda game: game.moves.filter(version=2).delete(),
    "a missing end": lambda game: game.moves.filter(version=3).delete(),
    "no rules": lambda game: Game.objects.filter(pk=game.pk).update(options={}),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_game_whose_replay_disagrees_keeps_its_rows(pack_all, finished, ada, damage):
    DAMAGES[damage](finished.row)
    rows = list(finished.row.moves.values())
    sound = imported(ada, fixture())
    pack_all()
    assert list(finished.row.moves.values()) == rows
    assert [f"/games/{row.pk}" for row in PackedLog.objects.all()] == [sound]
    assert not packing.due().exists()


def test_verify_notices_an_engine_that_would_rewrite_history(pack_all, finished, monkeypatch):
    pack_all()

    def fixed(*arguments):
        state, events = play.apply(*arguments)
        return state, [replace(event, reason="new") for event in events]

    monkeypatch.setattr(history, "apply", fixed)
    assert faults_of(finished.row) == ["its events are no longer those that were played"]


def test_the_engine_is_told_the_format_of_the_game(pack_all, finished, ada, monkeypatch):
    pack_all()
    Game.objects.update(format=0)
    seen = set()

    def noting(state, *rest):
        seen.add(state.rules.format)
        return play.apply(state, *rest)

    monkeypatch.setattr(history, "apply", noting)
    finished.log()
    origin = {"game": finished.id, "version": 1, "seat": 1}
    practice = Table.of(ok(ada.post("/games", {"from": origin, "bots": ["easy"]})), ada)
    ok(practice.play(ada, "9S"))
    assert seen == {0}


def test_no_part_of_a_long_game_takes_a_long_replay(pack_all, ada):
    path = imported(ada, long_record(700))
    pack_all()
    with counted() as resume:
        ada.get(f"{path}/stream", headers={"Last-Event-ID": "698"}).getvalue()
    with counted() as frame:
        ok(ada.get(f"{path}/frames?after=560&limit=1"))
    assert resume.steps <= 10
    assert frame.steps <= packing.CHECKPOINT_MOVES


def test_a_packed_import_can_be_deleted(pack_all, ada):
    path = imported(ada, fixture())
    pack_all()
    assert ada.delete(path.replace("games", "replays")).status_code == 204
    assert not PackedLog.objects.exists()
