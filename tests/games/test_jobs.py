"""Work that spans a user's games is done in batches, and may be cut off anywhere."""

from contextlib import contextmanager, suppress
from itertools import count
from uuid import UUID

import pytest
from django.db import connection

from accounts.actions import jobs
from accounts.models import User
from games.actions import batches, merging, people
from games.models import Game, Seat
from games.tasks.guests import delete_abandoned_guests
from tests.client import Client, refusal
from tests.games.tables import Table, every_page, ok, position

pytestmark = pytest.mark.usefixtures("transactional_db")

LOGIN = {"username": "lovelace", "password": "analytical engine"}


class Killed(BaseException):
    """Nothing catches it, as nothing catches the end of a process."""


@contextmanager
def killed_at(statement):
    """Gives a list that is empty if the block had fewer statements than that."""
    numbers, deaths = count(), []

    def watch(execute, sql, *rest):
        if "SAVEPOINT" not in sql and next(numbers) >= statement:
            deaths.append(sql)
            raise Killed
        return execute(sql, *rest)

    with suppress(Killed), connection.execute_wrapper(watch):
        yield deaths


@pytest.fixture
def account(anonymous):
    return Client.signed_in(anonymous.post("/auth/register", LOGIN))


def running(*players):
    return Table(*players, position=position("3C", "4C"), turn_seconds=86400)


def finished(*players):
    ok((table := running(*players)).move(players[0], "resign"))
    return table


def listed(client):
    return {game["id"] for game in every_page(client, "/games")}


def seated(table):
    return {str(seat.user_id) for seat in table.row.seated}


def revisions():
    return dict(Game.objects.values_list("pk", "revision"))


def test_a_login_cut_off_anywhere_moves_all_games_or_none(account, person, bob, clock):
    outcomes = set()
    for statement in count(step=5):
        guest = person()
        games = {Table(guest).id, running(guest, bob).id, finished(guest, bob).id}
        with killed_at(statement) as deaths:
            guest.post("/auth/login", LOGIN)
        clock.after(seconds=11)
        merged = guest.get("/me").status_code == 401
        assert games <= listed(account if merged else guest)
        assert merged or guest.post("/games").status_code == 201
        if not deaths:
            break
        outcomes.add(merged)
    assert outcomes == {False, True}


def test_a_deletion_cut_off_anywhere_is_finished_or_never_begun(person, bob, clock):
    outcomes = set()
    for statement in count(step=5):
        leaver = person()
        lobby, table = Table(leaver, bob, players=3), running(leaver, bob)
        with killed_at(statement) as deaths:
            leaver.delete("/me")
        clock.after(seconds=11)
        gone = leaver.get("/me").status_code == 401
        assert User.objects.filter(pk=leaver.id).exists() != gone
        statuses = ("cancelled", "finished") if gone else ("lobby", "playing")
        assert (lobby.row.status, table.row.status) == statuses
        if not deaths:
            break
        outcomes.add(gone)
    assert outcomes == {False, True}


@pytest.fixture
def cut_off(monkeypatch):
    """`cut_off(call)` kills a request as it comes to its first game."""

    def die(*arguments, **options):
        raise Killed

    def cut(call):
        with monkeypatch.context() as patch:
            patch.setattr(merging, "locked", die)
            patch.setattr(people, "locked", die)
            with pytest.raises(Killed):
                call()

    return cut


def test_a_retried_login_finishes_the_merge_before_it_answers(account, ada, bob, cut_off):
    table = running(ada, bob)
    cut_off(lambda: ada.post("/auth/login", LOGIN))
    assert listed(Client.signed_in(ada.post("/auth/login", LOGIN))) == {table.id}


@pytest.mark.parametrize("host", ["guest", "account", "other"])
def test_a_lobby_where_both_sat_keeps_only_the_account(account, ada, bob, cy, person, host):
    order = {"guest": (ada, account, bob), "account": (account, ada, bob)}
    table = Table(*order.get(host, (bob, ada, account)), players=4)
    ok(ada.post("/auth/login", LOGIN))
    assert table.view(account)["host"] == (bob if host == "other" else account).id
    ok(table.join(cy))
    ok(table.join(dee := person()))
    assert (table.row.status, seated(table)) == ("setup", {account.id, bob.id, cy.id, dee.id})


def test_an_account_keeps_no_invitation_from_its_own_guest(account, ada):
    ok(ada.post(f"{Table(ada).path}/invitations", {"username": "lovelace"}))
    ok(ada.post("/auth/login", LOGIN))
    assert every_page(account, "/me/invitations") == []


def test_a_login_answers_with_every_unfinished_game_and_a_worker_brings_the_rest(
    account, ada, bob, clock, monkeypatch
):
    monkeypatch.setattr(batches, "ENDED_GAMES_IN_A_REQUEST", 1)
    old = {finished(ada, bob).id for _ in range(8)}
    unfinished = {running(ada, bob).id for _ in range(7)}
    ok(ada.post("/auth/login", LOGIN))
    assert (listed(account) - old, len(listed(account) & old)) == (unfinished, 1)
    clock.passes(days=200)
    delete_abandoned_guests()  # It must leave a guest alone who has games to hand over.
    clock.run_tasks()
    assert listed(account) == old | unfinished


def test_a_deletion_hides_the_name_at_once_and_a_worker_does_the_rest(ada, bob, clock, monkeypatch):
    monkeypatch.setattr(batches, "ENDED_GAMES_IN_A_REQUEST", 0)
    old, playing = finished(ada, bob), [running(ada, bob) for _ in range(7)]
    record = ok(ada.get(f"{old.path}/export"))
    for _ in range(7):
        ok(ada.post("/replays", record))
    assert ada.delete("/me").status_code == 204
    assert {table.row.status for table in playing} == {"finished"}
    assert old.view(bob)["seats"][0]["name"] == "Former player"
    clock.run_tasks()
    assert [str(user.pk) for user in User.objects.all()] == [bob.id]
    assert not Game.objects.filter(imported=True).exists()


def test_deleting_an_account_in_mid_merge_leaves_neither(account, ada, bob, clock, cut_off):
    table = running(ada, bob)
    cut_off(lambda: ada.post("/auth/login", LOGIN))
    assert account.delete("/me", {"password": LOGIN["password"]}).status_code == 204
    clock.after(seconds=11)
    assert table.row.status == "finished"
    assert [str(user.pk) for user in User.objects.all()] == [bob.id]


def test_an_account_suspended_in_mid_merge_gets_no_seat_in_a_lobby(
    account, ada, bob, clock, cut_off
):
    lobby, table = Table(bob, ada, players=3), running(ada, bob)
    cut_off(lambda: ada.post("/auth/login", LOGIN))
    User.objects.filter(pk=account.id).update(is_active=False)
    clock.after(seconds=11)
    assert (seated(lobby), seated(table)) == ({bob.id}, {account.id, bob.id})


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_guest_who_logs_out_leaves_every_lobby(ada, bob, clock, cut_off, interrupted):
    hosted, joined = Table(ada, bob, players=3), Table(bob, ada, players=3)
    if interrupted:
        cut_off(lambda: ada.post("/auth/logout"))
        clock.after(seconds=11)
    else:
        assert ada.post("/auth/logout").status_code == 204
    assert refusal(ada.get("/me")) == "not_authenticated"
    assert (hosted.row.status, seated(joined)) == ("cancelled", {bob.id})


def test_an_account_that_logs_out_keeps_its_seats(account, clock):
    table = Table(account)
    account.post("/auth/logout")
    clock.after(seconds=11)
    assert (table.row.status, seated(table)) == ("lobby", {account.id})


def test_renames_leave_the_request_and_collapse_into_short_batches(ada, clock):
    for _ in range(23):
        Table(ada)
    before = revisions()

    def changes():
        return sum(revisions().values()) - sum(before.values())

    for name in ("One", "Two", "Three"):
        ok(ada.put("/me/name", {"name": name}))
    assert changes() == 3 * 5
    while any(name == "accounts.run_job" for name, *_ in clock.tasks):
        done = changes()
        clock.run_one_task()
        assert changes() - done <= 5
    assert sorted(revisions()[pk] - before[pk] for pk in before) == [1] * 18 + [3] * 5


def test_a_rename_during_a_batch_starts_the_work_again(ada, clock, monkeypatch):
    for _ in range(12):
        Table(ada)
    ok(ada.put("/me/name", {"name": "One"}))
    show, at_the_rename = people.show_new_name, {}

    def overtaken(*arguments, **options):
        stopped_at = show(*arguments, **options)
        if not at_the_rename:
            at_the_rename.update(revisions())
            ok(ada.put("/me/name", {"name": "Two"}))
        return stopped_at

    monkeypatch.setitem(jobs._steps["rename"], "games", overtaken)
    clock.run_tasks()
    assert {revisions()[pk] - revision for pk, revision in at_the_rename.items()} == {1}


@pytest.mark.parametrize("copies", [0, 3])
def test_a_lost_or_doubled_task_does_no_harm(ada, clock, copies):
    for _ in range(12):
        Table(ada)
    before = revisions()
    ok(ada.put("/me/name", {"name": "One"}))
    clock.tasks *= copies
    clock.after(seconds=11)
    clock.after(hours=2)
    assert {revisions()[pk] - before[pk] for pk in before} == {1}
    assert Seat.objects.first().name == "One"


@pytest.mark.parametrize("count", [3, 12, 30])
def test_each_step_of_a_job_has_its_own_cursor(ada, clock, monkeypatch, count):
    for _ in range(12):
        Table(ada)
    before, items, handled = revisions(), [UUID(int=n) for n in range(1, count + 1)], []

    def five_at_a_time(user, after, *, in_request):
        left = [item for item in items if after is None or item > after]
        handled.extend(left[:5])
        return left[4] if left[5:] else None

    monkeypatch.setitem(jobs._steps["rename"], "another app", five_at_a_time)
    ok(ada.put("/me/name", {"name": "One"}))
    clock.run_tasks()
    assert handled == items
    assert {revisions()[pk] - before[pk] for pk in before} == {1}
