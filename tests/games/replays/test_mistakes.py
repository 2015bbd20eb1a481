import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.actions import analysis
from games.bots.analysis import Review
from games.engine.moves import CHANCE, PICK_UP
from games.models import Analysis, Mistake
from tests.client import Client, refusal
from tests.games.replays.records import imported
from tests.games.tables import Table, every_page, ok, position
from tests.migrating import stored_before


@pytest.fixture(autouse=True)
def every_play_is_a_mistake(numba, monkeypatch):
    def review(view, move, rng):
        return Review(0.4, PICK_UP, 0.7, mistake=bool(move.cards), also_good=(CHANCE,))

    monkeypatch.setattr(analysis, "review", review)


def analyse(person, path):
    assert person.get(path).status_code == 202
    analysis.analyse(Analysis.objects.latest("pk").pk, lambda: None)
    return ok(person.get(path))


def analysed_game(ada, bob):
    table = Table(ada, bob, position=position("5H 6C KD", "9S 9D 4C", pile="3C"))
    for person, cards in (ada, "5H"), (bob, "9S"), (ada, "KD"):
        ok(table.play(person, cards))
    ok(table.move(ada, "resign"))
    analyse(bob, f"{table.path}/analysis?seat=0")
    return table


def test_mistakes_are_the_seats_own_latest_first_and_ready_to_show(ada, bob):
    first, second = analysed_game(ada, bob), analysed_game(ada, bob)
    mistakes = every_page(ada, "/me/mistakes?limit=3")
    order = [(second.id, 3), (second.id, 1), (first.id, 3), (first.id, 1)]
    assert [(one["game"], one["version"]) for one in mistakes] == order
    assert mistakes[0] == {
        "game": second.id,
        "version": 3,
        "view": ok(ada.get(f"{second.path}/replay?version=2&options=true")),
        "move": {"type": "play", "cards": ["KD"]},
        "best_move": {"type": "pick_up"},
        "good_moves": [{"type": "pick_up"}, {"type": "chance"}],
        "goal": "not_last",
        "cost": 0.3,
        "solved": False,
    }
    assert every_page(bob, "/me/mistakes") == []


@pytest.mark.migrates
def test_an_older_analysis_gains_its_goals_and_its_mistakes(ada, bob, transactional_db):
    path = f"{analysed_game(ada, bob).path}/analysis"
    today = every_page(ada, "/me/mistakes"), ok(ada.get(path))
    older = [{k: v for k, v in one.items() if k != "goal"} for one in today[1]["decisions"]]
    Analysis.objects.update(decisions=older)
    Mistake.objects.all().delete()
    with stored_before("games", "0018") as model:
        old_apps = SimpleNamespace(get_model=lambda app, name: model(name))
        migration = import_module("games.migrations.0011_fill_in_histories")
        migration.fill_in_analyses(old_apps, SimpleNamespace(connection=connection))
        assert model("Analysis").objects.get().decisions == today[1]["decisions"]
    assert every_page(ada, "/me/mistakes") == today[0]
    assert analyse(ada, path) == today[1]  # A later migration has it redone.


def test_they_follow_a_guest_into_an_account(anonymous, ada, bob):
    login = {"username": "lovelace", "password": "analytical engine"}
    ok(anonymous.post("/auth/register", login))
    analysed_game(ada, bob)
    assert len(every_page(Client.signed_in(ada.post("/auth/login", login)), "/me/mistakes")) == 2


def solved(person, query=""):
    return {it["version"]: it["solved"] for it in every_page(person, f"/me/mistakes?{query}")}


def test_a_solved_puzzle_is_remembered(ada, bob):
    game = analysed_game(ada, bob).id
    path = f"/me/mistakes/{game}/3/solved"
    assert [ada.put(path).status_code for _ in range(2)] == [204, 204]
    assert solved(ada) == {3: True, 1: False}
    assert (solved(ada, "solved=true"), solved(ada, "solved=false")) == ({3: True}, {1: False})
    assert exported(ada) == ([{"game": game, "version": 3}], [])
    assert ada.put(path, {"solved": False}).status_code == 204
    assert solved(ada) == {3: False, 1: False}


def exported(person):
    data = json.loads(person.get("/me/export").getvalue())
    return data["solved_puzzles"], data["solved_puzzles_of_imports"]


def test_only_ones_own_mistake_can_be_solved(ada, bob):
    game = analysed_game(ada, bob).id
    for person, version in (bob, 3), (ada, 2), (ada, 10**30):
        assert refusal(person.put(f"/me/mistakes/{game}/{version}/solved")) == "not_found"
    assert refusal(ada.put(f"/me/mistakes/{game}/3/solved", {"solved": 1})) == "invalid /solved"
    assert solved(ada) == {3: False, 1: False}


@pytest.mark.parametrize(
    ("version", "afterwards"),
    [(1, [(3, False, 0.1), (1, True, 0.3)]), (3, [(3, True, 0.1)])],
)
def test_a_redone_analysis_replaces_its_mistakes_and_loses_none_that_was_solved(
    ada, bob, monkeypatch, version, afterwards
):
    table = analysed_game(ada, bob)
    ada.put(f"/me/mistakes/{table.id}/{version}/solved")
    migration = import_module("games.migrations.0024_redo_analyses")
    migration.forget_analyses(apps, SimpleNamespace(connection=connection))
    assert len(solved(ada)) == 2

    def review(view, move, rng):
        return Review(0.4, PICK_UP, 0.5, mistake=move.cards == ("KD",))

    monkeypatch.setattr(analysis, "review", review)
    analyse(ada, f"{table.path}/analysis")
    listed = every_page(ada, "/me/mistakes")
    assert [(it["version"], it["solved"], it["cost"]) for it in listed] == afterwards


def test_a_mistake_from_before_good_moves_has_its_best_move(ada, bob):
    analysed_game(ada, bob)
    for mistake in Mistake.objects.all():
        del mistake.decision["good_moves"]
        mistake.save()
    assert [it["good_moves"] for it in every_page(ada, "/me/mistakes")] == [
        [{"type": "pick_up"}]
    ] * 2


def test_the_mistakes_of_any_seat_of_an_import_are_its_owners_until_it_is_deleted(ada, bob):
    table = analysed_game(bob, ada)
    record = ok(ada.get(f"{table.path}/export"))
    record["seats"][1]["bot"], record["moves"][1]["source"] = "normal", "bot"
    path = imported(ada, record)
    for seat in 0, 1:
        analyse(ada, f"{path}/analysis?seat={seat}")
    mistakes = every_page(ada, "/me/mistakes")
    assert [(it["version"], it["view"]["you"]) for it in mistakes] == [(2, 1), (3, 0), (1, 0)]
    assert mistakes[0]["view"] == ok(ada.get(f"{path}/replay?version=1&seat=1&options=true"))

    game = mistakes[0]["game"]
    assert refusal(bob.put(f"/me/mistakes/{game}/2/solved")) == "not_found"
    assert ada.put(f"/me/mistakes/{game}/2/solved").status_code == 204
    assert exported(ada) == ([], [{"game": game, "version": 2}])
    assert {it["game"] for it in every_page(bob, "/me/mistakes")} == {table.id}

    assert ada.delete(f"/replays/{game}").status_code == 204
    assert every_page(ada, "/me/mistakes") == []
    assert not Analysis.objects.filter(game=game).exists()
