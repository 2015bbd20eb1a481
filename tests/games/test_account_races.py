"""A block, a login or a deletion, at every point of another request."""

import json
from functools import partial
from itertools import count
from uuid import uuid4

import pytest

from accounts.models import Job
from games.actions.analysis import analyse
from games.models import Analysis, Game, Rating
from tests.client import Client
from tests.games.tables import Table, ok, position
from tests.interleaving import every_race

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(autouse=True)
def _nothing_fails_unseen(caplog):
    """A job that crashes is only logged."""
    yield
    assert [it.getMessage() for it in caplog.get_records("call") if it.levelname == "ERROR"] == []


@pytest.fixture
def account(anonymous):
    """`account()` registers someone, and gives their client and what logs in as them."""
    numbers = count()

    def register():
        login = {"username": f"user{next(numbers)}", "password": "a long password"}
        return Client.signed_in(anonymous.post("/auth/register", login)), login

    return register


@pytest.mark.parametrize("way", ["public", "quick"])
def test_a_block_racing_a_join_never_leaves_both_seated(person, way):
    for race in every_race():
        ada, bob = person(), person()
        if way == "public":
            table = Table(ada, players=3, public=True)
            join = partial(table.join, bob)
        else:
            Game.objects.all().delete()
            join = partial(bob.post, "/games/quick", {"players": 3})
            ok(ada.post("/games/quick", {"players": 3}))
        _, blocked = race(join, partial(ada.put, f"/me/blocks/{bob.id}"))
        assert blocked.status_code == 204
        assert not Game.objects.filter(seats__user=ada.id).filter(seats__user=bob.id).exists()


def test_two_people_can_block_each_other_at_once(person):
    for race in every_race():
        ada, bob = person(), person()
        answers = race(*(partial(a.put, f"/me/blocks/{b.id}") for a, b in [(ada, bob), (bob, ada)]))
        assert [answer.status_code for answer in answers] == [204, 204]


def test_a_block_of_a_guest_who_is_logging_in_reaches_their_account(person, account):
    for race in every_race():
        ada, guest, (dee, login) = person(), person(), account()
        race(partial(ada.put, f"/me/blocks/{guest.id}"), partial(guest.post, "/auth/login", login))
        assert [row["user"] for row in ok(ada.get("/me/blocks"))["results"]] == [dee.id]


@pytest.fixture
def rated(monkeypatch):
    """Opens a rated game that counts though it is not played, which would take most of the time."""
    monkeypatch.setattr("games.actions.voiding.is_void", lambda log: False)
    return partial(Table, rated=True)


@pytest.mark.parametrize("earlier_games", [0, 7])
def test_a_guest_who_logs_in_as_their_rated_game_ends_keeps_the_rating(
    person, account, rated, earlier_games
):
    for race in every_race():
        guest, bob, (dee, login) = person(), person(), account()
        if earlier_games:
            Rating.objects.create(user_id=guest.id, rule_set="classic", games=earlier_games)
        table = rated(guest, bob)
        calls = [partial(table.move, bob, "resign"), partial(guest.post, "/auth/login", login)]
        assert [answer.status_code for answer in race(*calls)] == [200, 200]
        [rating] = Rating.objects.filter(user__in=[guest.id, dee.id])
        assert (str(rating.user_id), rating.games) == (dee.id, earlier_games + 1)
        assert not Job.objects.exists()


def test_a_game_that_ends_before_the_logins_job_adds_to_the_guests_rating(
    ada, bob, account, rated, monkeypatch
):
    (dee, login), table = account(), rated(ada, bob)
    Rating.objects.create(user_id=ada.id, rule_set="classic", games=7)
    monkeypatch.setattr("accounts.actions.jobs.begin", lambda job: None)
    ok(ada.post("/auth/login", login))
    ok(table.move(bob, "resign"))
    assert Rating.objects.get(user=dee.id).games == 8


def test_a_login_as_the_accounts_own_first_rated_game_ends_crashes_neither(person, account, rated):
    for race in every_race():
        guest, bob, (dee, login) = person(), person(), account()
        Rating.objects.create(user_id=guest.id, rule_set="classic", games=7)
        table = rated(dee, bob)
        answers = race(
            partial(table.move, bob, "resign"), partial(guest.post, "/auth/login", login)
        )
        assert [answer.status_code for answer in answers] == [200, 200]
        assert Rating.objects.get(user=dee.id).games in (1, 8)


@pytest.fixture
def record(ada, bob):
    table = Table(ada, bob, position=position("3C 5C", "4D 9D"))
    for mover, card in (ada, "3C"), (bob, "4D"), (ada, "5C"):
        ok(table.play(mover, card))
    return ok(ada.get(f"{table.path}/export"))


def whole(response):
    return json.loads(response.getvalue())


@pytest.mark.parametrize(
    "path", ["", "/moves", "/replay", "/replay?version=0", "/frames", "/export"]
)
def test_an_import_that_is_deleted_as_it_is_read_is_whole_or_not_found(cy, record, path):
    for race in every_race():
        game = ok(cy.post("/replays", record))["id"]
        read = partial(cy.get, f"/games/{game}{path}")
        before = ok(read())
        answer, deleted = race(read, partial(cy.delete, f"/replays/{game}"))
        assert deleted.status_code == 204
        assert answer.status_code == 404 or ok(answer) == before


def test_the_retry_of_an_import_that_is_being_deleted_is_whole_or_not_found(cy, record):
    for race in every_race():
        send = partial(cy.post, "/replays", record, headers={"Idempotency-Key": str(uuid4())})
        first = ok(send())
        answer, _ = race(send, partial(cy.delete, f"/replays/{first['id']}"))
        assert answer.status_code == 404 or ok(answer)["seats"] == first["seats"]


LISTS = {
    "list": lambda person, game: ok(person.get("/games"))["results"],
    "sync": lambda person, game: ok(person.post("/me/sync", {"have": [{"id": game}]}))["games"],
}


@pytest.mark.parametrize("name", LISTS)
def test_an_import_that_is_deleted_as_it_is_listed_is_whole_or_left_out(cy, record, name):
    for race in every_race():
        game = ok(cy.post("/replays", record))["id"]
        read = partial(LISTS[name], cy, game)
        before = read()
        rows, _ = race(read, partial(cy.delete, f"/replays/{game}"))
        assert (len(before), rows in ([], before)) == (1, True)


def test_an_import_that_is_deleted_as_its_owner_exports_is_whole_or_left_out(
    cy, record, monkeypatch
):
    monkeypatch.setattr("games.presenters.personal_data.SECTIONS", {})  # They come before it.
    for race in every_race():
        game = ok(cy.post("/replays", record))["id"]
        data, _ = race(lambda: whole(cy.get("/me/export")), partial(cy.delete, f"/replays/{game}"))
        assert [row["record"] for row in data["games"]] in ([], [record])


def test_playing_on_from_an_import_that_is_being_deleted_has_all_its_moves(cy, record):
    for race in every_race():
        game = ok(cy.post("/replays", record))["id"]
        body = {"from": {"game": game, "version": 2, "seat": 0}, "bots": ["easy"]}
        answer, _ = race(partial(cy.post, "/games", body), partial(cy.delete, f"/replays/{game}"))
        assert answer.status_code == 404 or ok(answer)["pile"] == ["3C", "4D"]


@pytest.mark.parametrize(
    ("what", "order"), [("import", 1), ("import", -1), ("account", 1)], ids=str
)
def test_a_deletion_racing_a_request_for_an_analysis(numba, person, record, order, what):
    for race in every_race():
        owner = person()
        game = ok(owner.post("/replays", record))["id"]
        ask = partial(owner.get, f"/games/{game}/analysis?seat=0")
        delete = partial(owner.delete, "/me" if what == "account" else f"/replays/{game}")
        asked, deleted = race(*[ask, delete][::order])[::order]
        assert (asked.status_code in (202, 401, 404), deleted.status_code) == (True, 204)
        assert not Game.objects.filter(pk=game).exists()


def test_an_import_that_is_deleted_as_it_is_analysed_ends_the_task(cy, record, monkeypatch):
    monkeypatch.setattr("games.actions.analysis.review", lambda *position: None)
    for race in every_race():
        game = ok(cy.post("/replays", record))["id"]
        analysis = Analysis.objects.create(game_id=game, seat=0, requested_by_id=cy.id)
        work = partial(analyse, analysis.pk, lambda: None)
        _, deleted = race(work, partial(cy.delete, f"/replays/{game}"))
        assert (deleted.status_code, Analysis.objects.count()) == (204, 0)
