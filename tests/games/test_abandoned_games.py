"""A game that everybody has left, as when the network is down, counts against nobody."""

import json

import pytest
from click.testing import CliRunner

from games.commands.replay import replay
from games.models import Game, Rating
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.friends import opponents, tally
from tests.games.tables import Table, ok, position
from tests.games.test_ratings import ratings, standing

HANDS = [" ".join(rank + suit for rank in "345679JQ") for suit in "CDHS"]


def nobody_comes(clock, table):
    while table.row.running:
        table.time_out(clock)
    return table.view()


def play(clock, table, script):
    """In turn, `-` is a missed turn and `x` a move that is made."""
    for step in script.replace(" ", ""):
        if step == "-":
            table.time_out(clock)
        else:
            person = table.on_turn()
            ok(table.post(person, table.view(person)["legal_moves"][0]))
    return table.view()


def test_a_rated_game_that_both_miss_counts_for_nothing(clock, ada, bob):
    table = Table(ada, bob, rated=True).begin()
    view = nobody_comes(clock, table)
    assert (view["void"], view["abandoned"]) == (True, True)
    assert (set(ratings(view).values()), Rating.objects.count()) == ({(None, None)}, 0)
    assert [standing(one)["games"] for one in (ada, bob)] == [0, 0]
    assert (opponents(ada), tally(ada, table)[0]) == ([], 0)
    for one, result in [(one, result) for one in (ada, bob) for result in ("won", "lost")]:
        assert ok(one.get(f"/games?result={result}"))["results"] == []
    assert [row["abandoned"] for row in ok(ada.get("/games"))["results"]] == [True]
    assert faults_of(table.row) == []


def test_it_adds_to_nobodys_wait_even_if_it_was_never_played(clock, ada, bob, monkeypatch):
    monkeypatch.setattr("games.actions.voiding.VOID_GAMES_IN_A_DAY", 1)
    assert nobody_comes(clock, Table(ada, bob, rated=True))["abandoned"]
    assert [one.post("/games", {"rated": True}).status_code for one in (ada, bob)] == [201, 201]


@pytest.mark.parametrize(
    ("script", "abandoned"),
    [
        ("xx -- -- -", True),
        ("xx -x -- -", True),
        ("xx -x -x -", False),
        ("xx -- -x -", False),
    ],
)
def test_the_other_must_have_missed_a_turn_and_not_moved_since(clock, ada, bob, script, abandoned):
    view = play(clock, Table(ada, bob, position=position(*HANDS[:2])), script)
    assert (view["status"], view["void"], view["abandoned"]) == ("finished", abandoned, abandoned)


def test_a_miss_from_before_the_seats_own_does_not_count(clock, ada, bob):
    table = Table(ada, bob, position=position(*HANDS[:2]))
    play(clock, table, "xx x- x")
    ok(bob.put(f"{table.path}/autopilot", {"mode": "plan"}))
    table.settle()
    while table.row.running:
        table.time_out(clock)
        table.settle()
    view = table.view()
    assert (view["seats"][1]["missed_turns"], view["loser"], view["void"]) == (1, 0, False)


def test_one_person_who_is_there_keeps_a_larger_game_going(clock, ada, bob, cy):
    view = play(clock, Table(ada, bob, cy, position=position(*HANDS[:3])), "--x --x -")
    assert (view["status"], view["seats"][0]["place"], view["void"]) == ("playing", 3, False)


def test_a_game_that_someone_has_won_counts(clock, ada, bob, cy):
    view = play(clock, Table(ada, bob, cy, position=position("3C", *HANDS[1:3])), "xxx -- -- -")
    assert (view["status"], view["void"]) == ("finished", False)


def test_a_larger_game_ends_at_once_whoever_has_resigned(clock, ada, bob, cy):
    table = Table(ada, bob, cy, bots=["easy"], position=position(*HANDS))
    ok(table.move(cy, "resign"))
    while not table.view()["seats"][0]["place"]:
        table.time_out(clock)
    view = table.view()
    assert (view["status"], view["abandoned"], faults_of(table.row)) == ("finished", True, [])


def test_a_game_against_bots_alone_is_abandoned_too(clock, ada):
    table = Table(ada, bots=["normal", "normal"], position=position(*HANDS[:3]))
    assert nobody_comes(clock, table)["abandoned"]
    assert ok(ada.post("/replays", ok(ada.get(f"{table.path}/export"))))["abandoned"]


@pytest.fixture
def abandoned(clock, ada, bob, cy):
    table = Table(ada, bob, cy, position=position(*HANDS[:3]))
    play(clock, table, "xxx --- --- -")
    return table


def test_it_replays_exports_and_imports(abandoned, ada):
    frames = ok(ada.get(f"{abandoned.path}/frames"))["results"]
    assert [frame["abandoned"] for frame in frames] == [False] * 11 + [True]
    record = ok(ada.get(f"{abandoned.path}/export"))
    copy = ok(ada.post("/replays", record))
    assert (copy["void"], copy["abandoned"]) == (True, True)
    assert ok(ada.get(f"/games/{copy['id']}/export")) == record
    assert faults_of(Game.objects.get(pk=copy["id"])) == []


def test_the_replay_command_says_so(abandoned, ada):
    record = json.dumps(ok(ada.get(f"{abandoned.path}/export")))
    assert "It was abandoned" in CliRunner().invoke(replay, ["-"], input=record).output


def test_a_game_that_ended_so_before_there_was_this_rule_stays_as_it_was(abandoned, ada):
    Game.objects.update(void=False, abandoned=False)
    assert faults_of(abandoned.row) == []
    assert not ok(ada.post("/replays", ok(ada.get(f"{abandoned.path}/export"))))["void"]


def test_neither_a_record_nor_a_row_can_claim_it_falsely(clock, ada, bob):
    table = Table(ada, bob, position=position(*HANDS[:2]))
    play(clock, table, "xx -x -x -")
    record = ok(ada.get(f"{table.path}/export"))
    assert refusal(ada.post("/replays", record | {"abandoned": True})) == "invalid /abandoned"
    Game.objects.update(void=True, abandoned=True)
    assert faults_of(table.row) == ["it is marked as abandoned, but was not"]
