"""What resuming a stream costs, and which threads pay."""

import threading

import pytest

from games.actions.changes import locked
from games.actions.moves import record_move
from games.engine.history import Source
from games.engine.moves import Move
from games.models import Game
from games.presenters.views import ViewBuilder
from tests.games.costs import counted
from tests.games.replays.records import imported, long_record
from tests.games.replays.test_practice import practise
from tests.games.tables import Table, every_page, ok
from tests.games.test_streams import events_in, opening, versions

pytestmark = pytest.mark.django_db(transaction=True)

MOVES = 200
FEW_STEPS = 42


@pytest.fixture(scope="module")
def record():
    return long_record(MOVES)


@pytest.fixture
def finished(ada, record):
    return Table.of(ok(ada.get(imported(ada, record))), ada)


def play_on(ada, finished, record, first, last):
    """A running game that starts at the version `first` of the record, and has come to `last`."""
    table = Table.of(ok(practise(ada, finished.path, first, 0)), ada)
    with locked(table.row.pk) as game:
        for step in record["moves"][first:last]:
            source = Source.BOT if step["seat"] else Source.PLAYER
            record_move(game, step["seat"], Move.from_dict(step["move"]), source)
    return table


def forget_checkpoints(table):
    """As a game was stored before there were any."""
    table.row.moves.update(checkpoint=None)


@pytest.mark.parametrize("span", [None, (0, 127), (0, 129), (190, 195)])
def test_a_short_resume_replays_only_the_last_moves(ada, finished, record, span):
    table = play_on(ada, finished, record, *span) if span else finished
    now = table.view()
    with counted() as view:
        table.view()
    with counted() as resume:
        events = opening(ada, table, now["revision"] - 3)
    assert versions(events) == [now["version"] - 2, now["version"] - 1, now["version"]]
    assert resume.steps <= (5 if span == (190, 195) else FEW_STEPS)
    assert len(resume.statements) <= len(view.statements) + 2


@pytest.mark.parametrize("checkpoints", [True, False])
def test_a_resume_from_anywhere_gives_the_frames_since(ada, finished, checkpoints):
    frames = every_page(ada, f"{finished.path}/frames")
    if not checkpoints:
        forget_checkpoints(finished)
    for version in 0, 31, 32, 159, 189, 190, 191, 192, 198:
        events = opening(ada, finished, frames[version]["revision"])
        assert [event.data for event in events] == frames[version + 1 :]


def test_changes_that_are_not_moves_add_no_view_to_a_resume(ada, finished, record):
    table = play_on(ada, finished, record, 0, 70)
    revision = table.row.revision
    Game.objects.filter(pk=table.id).update(revision=revision + 50)
    assert versions(opening(ada, table, revision - 2)) == [69, 70, 70]


@pytest.fixture
def resume(ada, finished, through_asgi, monkeypatch):
    """Resume through the real bridge. It gives the versions, and the threads that built views."""
    threads, view = [], ViewBuilder.view

    def note_thread(builder, viewer):
        threads.append(threading.current_thread().name.partition("_")[0])
        return view(builder, viewer)

    def resume(behind):
        headers = {"Authorization": f"Bearer {ada.token}", "Last-Event-ID": str(MOVES + 1 - behind)}
        monkeypatch.setattr(ViewBuilder, "view", note_thread)
        answer = through_asgi("GET", f"{finished.path}/stream", headers=headers)
        return versions(filter(None, events_in(answer.content))), threads

    return resume


def test_a_short_resume_waits_for_no_long_one(resume):
    assert resume(3) == ([198, 199, 200], ["web"] * 3)


def test_a_long_resume_takes_neither_a_web_thread_nor_the_event_loop(resume):
    assert resume(150) == (list(range(51, 201)), ["web"] + ["history"] * 149)


def test_nor_does_a_short_one_that_finds_no_checkpoint(resume, finished):
    forget_checkpoints(finished)
    assert resume(3) == ([198, 199, 200], ["web", "history", "history"])


def test_a_long_resume_reads_only_as_far_as_its_client(ada, finished):
    with counted() as cost:
        response = ada.get(f"{finished.path}/stream", headers={"Last-Event-ID": "0"})
        assert cost.steps == 0
        parts = (part for part in response.streaming_content if part)
        assert versions(events_in(next(parts))) == list(range(1, 33))
    assert (cost.steps, len(cost.naming("games_move"))) == (32, 1)


def test_a_long_resume_ends_without_a_gap_if_the_game_is_deleted(ada, finished):
    response = ada.get(f"{finished.path}/stream", headers={"Last-Event-ID": "0"})
    parts = (part for part in response.streaming_content if part)
    next(parts)
    assert ada.delete(f"/replays/{finished.id}").status_code == 204
    assert list(parts) == []
