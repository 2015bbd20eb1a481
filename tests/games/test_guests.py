from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import jobs
from accounts.models import Device, User
from games.models import Game, Seat
from games.tasks.guests import delete_abandoned_guests

LAST_CARDS = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


@pytest.fixture
def clean_up_after():
    def clean_up(days):
        then = timezone.now() - timedelta(days=days)
        User.objects.update(created_at=timezone.now() - timedelta(days=1000))
        Device.objects.update(last_seen_at=then)
        delete_abandoned_guests()

    return clean_up


def kept(client):
    return User.objects.filter(pk=client.id, is_active=True).exists()


def test_a_guest_goes_after_half_a_year_away_and_their_finished_game_stays(person, clean_up_after):
    ada = person()
    game = ada.post("/games", {"bots": ["easy"], "position": LAST_CARDS}).json()
    assert ada.post(f"/games/{game['id']}/moves", {"type": "resign"}).json()["status"] == "finished"
    clean_up_after(179)
    assert kept(ada)
    clean_up_after(181)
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
