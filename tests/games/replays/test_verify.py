import pytest
from click.testing import CliRunner
from django.db.models.functions import Left

from games.commands import verify as command
from games.models import Game
from games.queries import verify as verifying
from tests.games.replays.records import fixture, imported
from tests.games.tables import Table, ok, position


@pytest.fixture
def verify(monkeypatch):
    monkeypatch.setattr("config.lib.startup.set_up_django", lambda: None)
    monkeypatch.setattr(command, "BATCH", 2)
    return lambda: CliRunner().invoke(command.verify, catch_exceptions=False)


@pytest.fixture
def rated(ada, bob):
    table = Table(ada, bob, rated=True).begin()
    ok(table.move(bob, "resign"))
    return table.row


def test_sound_games_of_every_kind_pass(clock, verify, running, rated, ada, bob):
    Table(ada)
    assert bob.post(f"{Table(bob).path}/leave").status_code == 204
    Table(ada, bots=["easy"]).time_out(clock)
    imported(ada, fixture("royal"))
    imported(ada, {**fixture(), "salt": None})
    result = verify()
    assert (result.exit_code, result.stdout) == (0, "Games checked: 7. Wrong: 0.\n")


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


DAMAGE = {
    "snapshot disagrees": lambda game: change(
        game, snapshot_data={**game.snapshot_data, "missed_turns": [1, 1]}
    ),
    "places are": lambda game: game.seats.update(place=1),
    "deck hash disagrees": lambda game: change(game, deck=game.deck[:-2] + game.deck[:-3:-1]),
    "not a full pack": lambda game: change(game, deck=game.deck[:-1]),
    "events of move 2": lambda game: game.moves.filter(version=2).update(events=[]),
    "move 2 is missing": lambda game: game.moves.filter(version=2).delete(),
    "its log has 2 moves": lambda game: game.moves.filter(version__gt=2).delete(),
    "move 1 is against the rules": lambda game: game.moves.update(move={"type": "pick_up"}),
    "status or turn": lambda game: change(game, status="playing"),
    "its status is lobby": lambda game: change(game, status="lobby"),
    "unreadable": lambda game: change(game, options={}),
    "is unreadable (JSON": lambda game: change(game, snapshot_data=Left("snapshot_data", 50)),
    "data is unreadable (JSON": lambda game: game.moves.update(events=Left("events", 5)),
    "rating step of seat 1": lambda game: game.seats.filter(number=1).update(skill_after=[30, 8]),
    "no rating step": lambda game: game.seats.update(skill_before=None),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_game_is_named(verify, running, rated, fault):
    DAMAGE[fault](rated)
    result = verify()
    named, total = result.stdout.splitlines()
    assert (result.exit_code, total) == (1, "Games checked: 2. Wrong: 1.")
    assert named.startswith(f"{rated.pk}: ")
    assert fault in named


def test_a_game_that_moves_while_it_is_read_is_no_alarm(verify, ada, bob, monkeypatch):
    table = Table(ada, bob, position=position("5H", "9S"))
    faults_of, found = verifying.faults_of, []

    def interrupted(game):
        if not found:
            ok(table.play(ada, "5H"))
        found.append(faults_of(game))
        return found[-1]

    monkeypatch.setattr(verifying, "faults_of", interrupted)
    assert verify().exit_code == 0
    assert found[0]
