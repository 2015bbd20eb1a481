import pytest
from django.db import connection

from games.actions import analysis
from games.bots.analysis import Review
from games.models import Analysis
from games.tasks.analysis import analyse
from tests.client import refusal, together
from tests.games.replays.records import fixture, imported
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("numba")


@pytest.fixture
def tasks(sent):
    return lambda: [(args, options) for name, args, options in sent if name == "games.analyse"]


@pytest.fixture
def reviewed(monkeypatch):
    """Stands in for the kernel, and lists the views that it is asked about."""
    views = []

    def review(view, move, rng):
        assert not connection.in_atomic_block
        views.append(view)
        return Review(0.5, move, 0.5, mistake=False)

    monkeypatch.setattr(analysis, "review", review)
    monkeypatch.setattr("games.tasks.kernel.load", lambda: None)
    return views


def computed(person, path, tasks):
    assert person.get(path).status_code == 202
    analyse(*tasks()[-1][0])
    return ok(person.get(path))


def test_only_the_callers_own_choices_are_judged_by_what_they_saw(tasks, reviewed, ada):
    record = fixture()
    own = [version for version, move in enumerate(record["moves"], 1) if move["seat"] == 0]
    record["moves"][own.pop(3) - 1]["source"] = "timeout"
    answer = computed(ada, f"{imported(ada, record)}/analysis?seat=0", tasks)
    assert [decision["version"] for decision in answer["decisions"]] == own
    assert answer["complete"]
    assert all(view.you == 0 and view.seats[1].hand is None for view in reviewed)


def test_polling_sends_one_task_and_the_answer_is_computed_once(
    clock, tasks, reviewed, finished, bob
):
    path = f"{finished.path}/analysis"
    polls = together(*[lambda: bob.get(path)] * 4)
    assert {(poll.status_code, poll["Retry-After"]) for poll in polls} == {(202, "2")}
    [(args, options)] = tasks()
    assert (options["queue"], options["expires"]) == ("analysis", analysis.RESEND_AFTER.seconds)
    together(lambda: analyse(*args), lambda: analyse(*args))
    clock.passes(days=1)
    analyse(*args)
    assert ok(bob.get(path))["seat"] == 1
    assert (len(reviewed), len(tasks())) == (2, 1)


def test_a_lost_task_is_sent_again(clock, tasks, reviewed, finished, ada):
    assert ada.get(f"{finished.path}/analysis").status_code == 202
    clock.move_to(clock.now + analysis.RESEND_AFTER)
    assert len(computed(ada, f"{finished.path}/analysis", tasks)["decisions"]) == 1
    assert len(tasks()) == 2


def test_a_failed_task_is_retried_after_its_lease_and_at_last_owned_up_to(
    clock, tasks, reviewed, finished, ada
):
    path = f"{finished.path}/analysis"
    for attempt in (1, 2, 3):
        assert ada.get(path).status_code == 202
        with pytest.raises(ZeroDivisionError):
            analysis.analyse(*tasks()[-1][0], lambda: 1 / 0)
        clock.move_to(clock.now + analysis.RESEND_AFTER)
        ada.get(path)
        assert len(tasks()) == attempt
        clock.move_to(clock.now + analysis.LEASE)
    assert refusal(ada.get(path)) == "unavailable"
    analyse(*tasks()[3][0])
    assert ok(ada.get(path))["decisions"]


def test_a_very_long_game_is_analysed_from_its_end(tasks, reviewed, finished, bob, monkeypatch):
    monkeypatch.setattr(analysis, "MAX_ANALYSED_MOVES", 1)
    answer = computed(bob, f"{finished.path}/analysis", tasks)
    assert ([one["version"] for one in answer["decisions"]], answer["complete"]) == ([3], False)


def test_an_analysis_needs_a_finished_game_and_a_seat(tasks, running, ada, bob, cy):
    path = f"{running.path}/analysis"
    assert refusal(ada.get(path)) == "not_finished"
    ok(running.move(bob, "resign"))
    assert refusal(cy.get(path)) == "not_found"
    assert refusal(ada.get(f"{path}?seat=2")) == "invalid /seat"
    assert refusal(cy.get(f"{imported(cy, fixture())}/analysis")) == "invalid /seat"
    assert not tasks()


def test_new_analyses_are_limited_but_polls_are_not(rates, ada, bob):
    table = Table(ada, bob, position=position("3C", "4D"))
    ok(table.play(ada, "3C"))
    rates(analyses=1)
    assert [ada.get(f"{table.path}/analysis").status_code for _ in range(3)] == [202] * 3
    assert refusal(ada.get(f"{table.path}/analysis?seat=1")) == "rate_limited"


def test_users_take_turns_however_many_analyses_each_asks_for(tasks, reviewed, ada, bob):
    asked = [(one, f"{imported(one, fixture())}/analysis?seat=0") for one in [ada] * 3 + [bob]]
    together(*[lambda path=path: ada.get(path) for _, path in asked[:3]])
    bob.get(asked[3][1])
    served = []
    while len(served) < len(tasks()):
        [analysis_id], _ = tasks()[len(served)]
        analyse(analysis_id)
        served.append(str(Analysis.objects.get(pk=analysis_id).requested_by_id))
    assert served == [ada.id, bob.id, ada.id, ada.id]
    assert all(ok(one.get(path))["decisions"] for one, path in asked)


def test_nobody_waits_behind_another_users_backlog_for_an_analysis_both_want(
    tasks, finished, ada, bob
):
    ada.get(f"{imported(ada, fixture())}/analysis?seat=0")
    ada.get(f"{finished.path}/analysis?seat=1")
    assert len(tasks()) == 1
    bob.get(f"{finished.path}/analysis")
    assert len(tasks()) == 2
