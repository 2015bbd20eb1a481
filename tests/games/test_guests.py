import pytest

from accounts.actions import jobs
from accounts.models import User
from games.models import Game, Seat
from games.tasks.guests import delete_abandoned_guests
from tests.games.replays.records import fixture
from tests.games.tables import Table, ok

LAST_CARDS = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


@pytest.fixture
def clean_up_after(clock):
    def clean_up(days):
        clock.passes(days=days)
        delete_abandoned_guests()

    return clean_up


def kept(client):
    return User.objects.filter(pk=client.id, is_active=True).exists()


def test_a_guest_with_nothing_goes_after_half_a_year_away(clock, person, clean_up_after):
    ada = person()
    clock.passes(days=1000)  # Her last visit counts, and not her age.
    ada.post(f"/games/{ada.post('/games').json()['id']}/leave")
    clean_up_after(179)
    assert kept(ada)
    clean_up_after(2)
    assert not User.objects.exists()


@pytest.mark.parametrize("what", ["address", "finished game", "import"])
def test_a_guest_with_something_to_lose_stays(person, clean_up_after, what):
    ada = person()
    if what == "address":
        ok(ada.put("/me/email", {"email": "ada@example.com"}))
    elif what == "import":
        ok(ada.post("/replays", fixture()))
    else:
        ok(Table(ada, bots=["easy"]).move(ada, "resign"))
    clean_up_after(900)
    assert kept(ada)


def test_an_operator_can_have_any_guest_go_and_their_games_stay(
    clock, person, clean_up_after, settings
):
    settings.ANY_GUEST_DAYS = 180
    ada = person()
    clock.passes(days=1000)
    game = ada.post("/games", {"bots": ["easy"], "position": LAST_CARDS}).json()
    assert ada.post(f"/games/{game['id']}/moves", {"type": "resign"}).json()["status"] == "finished"
    clean_up_after(179)
    assert kept(ada)
    clean_up_after(2)
    assert not User.objects.exists()
    assert ada.get("/me").status_code == 401
    assert Game.objects.get().version == 1
    assert Seat.objects.get(number=0).name == "Former player"


@pytest.mark.parametrize(
    "table", [{}, {"bots": ["easy"]}, {"bots": ["easy"], "position": LAST_CARDS}]
)
def test_a_guest_with_an_unfinished_game_stays(person, clean_up_after, table):
    ada = person()
    assert ada.post("/games", table).status_code == 201
    clean_up_after(900)
    assert kept(ada)


def test_a_registered_user_stays(person, clean_up_after):
    ada = person()
    ada.post("/auth/register", {"username": "ada", "password": "ten burns the pile"})
    clean_up_after(900)
    assert kept(ada)


def test_the_clean_up_can_be_turned_off(person, clean_up_after, settings):
    settings.GUEST_DAYS = 0
    ada = person()
    clean_up_after(900)
    assert kept(ada)


def test_a_guest_who_comes_back_during_the_clean_up_stays(person, clean_up_after, monkeypatch):
    both = [person(), person()]

    def erase_one_as_the_other_returns(job, in_request):
        [other] = [client for client in both if client.id != str(job.user_id)]
        assert other.post("/games", {}).status_code == 201

    monkeypatch.setattr(jobs, "begin", erase_one_as_the_other_returns)
    clean_up_after(900)
    assert sorted(map(kept, both)) == [False, True]
