"""Rating histories, leaderboards, and counts against people."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.models import Rating, RatingStep
from tests.client import Client, refusal
from tests.games.tables import Table, every_page, ok


def beat(winner, loser, **terms):
    """Give the winner's new rating."""
    view = ok(Table(winner, loser, rated=True, **terms).begin().move(loser, "resign"))
    return view["seats"][1 - view["you"]]["rating_after"]


def history(person, query=""):
    return [step["rating"] for step in every_page(person, f"/users/{person.id}/ratings?{query}")]


def register(*people):
    for person in people:
        User.objects.filter(pk=person.id).update(username=f"u{person.id[:8]}")


def board(person, query=""):
    return every_page(person, f"/leaderboards/classic?{query}")


def assert_the_migration_gives_the_same():
    def stored():
        ratings = Rating.objects.filter(user__merged_into=None).order_by("pk")
        steps = RatingStep.objects.filter(rating__in=ratings).order_by("pk")
        return list(ratings.values()), list(steps.values())

    live = stored()
    RatingStep.objects.all().delete()
    Rating.objects.update(games=0, last_game_at=None, established=False)
    migration = import_module("games.migrations.0011_fill_in_histories")
    migration.fill_in_ratings(apps, SimpleNamespace(connection=connection))
    assert stored() == live


def test_a_history_has_each_rated_game_of_its_rule_set_oldest_first(ada, bob, cy):
    beat(bob, ada)
    classic, royal = [beat(ada, bob), beat(ada, cy)], beat(ada, cy, rule_set="royal")
    ok(Table(ada, bob).begin().move(bob, "resign"))
    ok(Table(ada, bob, rated=True).move(bob, "resign"))  # It is void.
    assert history(ada, "limit=2") == [895, *classic]
    assert (history(ada, "rule_set=royal"), history(bob, "rule_set=royal")) == ([royal], [])
    assert refusal(ada.get(f"/users/{ada.id}/ratings?rule_set=poker")) == "invalid /rule_set"
    assert_the_migration_gives_the_same()


@pytest.mark.parametrize("account_has_played", [True, False])
def test_a_guests_history_goes_where_their_rating_does(anonymous, ada, bob, cy, account_has_played):
    login = {"username": "lovelace", "password": "analytical engine"}
    account = Client.signed_in(anonymous.post("/auth/register", login))
    own = [beat(account, cy)] if account_has_played else []
    beat(bob, ada)
    ok(ada.post("/auth/login", login))
    assert history(account) == (own or [895])
    assert_the_migration_gives_the_same()


def test_a_leaderboard_takes_ten_games_against_five_accounts(ada, person):
    *accounts, guest, fifth = [person() for _ in range(6)]
    register(ada, *accounts, fifth)
    for opponent in [*accounts, *accounts, guest, guest]:
        beat(ada, opponent)
    assert board(guest) == []
    assert_the_migration_gives_the_same()
    rating = beat(ada, fifth)
    assert board(guest) == [
        {"rank": 1, "user": ada.id, "name": "Ada", "rating": rating, "games": 11}
    ]
    assert ok(guest.get("/leaderboards/royal"))["results"] == []
    assert_the_migration_gives_the_same()


def you(person, query=""):
    return ok(person.get(f"/leaderboards/classic?{query}"))["you"]


def test_a_caller_is_told_what_they_lack_and_then_their_rank(clock, ada, person):
    nothing = {"account": False, "games": 0, "opponents": 0, "recent_game": False}
    assert you(ada) == {
        **{"rank": None, "user": ada.id, "name": "Ada", "rating": None, "games": 0},
        "lacks": nothing | {"account": True, "games": 10, "opponents": 5},
    }
    *accounts, guest = [person() for _ in range(5)]
    register(ada, *accounts)
    rating = [beat(ada, opponent) for opponent in accounts][-1]
    assert (you(ada)["rating"], you(ada)["games"]) == (rating, 4)
    assert you(ada)["lacks"] == nothing | {"games": 6, "opponents": 1}

    for _ in range(6):
        beat(ada, guest)
    register(guest)
    assert you(ada)["lacks"] == nothing | {"games": 1}
    beat(ada, guest)
    leader("Champion", 99)
    assert you(ada, "limit=1") == board(ada)[1]
    assert you(ada)["rank"] == 2

    Rating.objects.update(last_game_at=clock.now - timedelta(days=91))
    assert (you(ada)["rank"], you(ada)["lacks"]) == (None, nothing | {"recent_game": True})


def leader(name, mu, days_ago=0, **fields):
    user = User.objects.create(name=name, **{"username": name.lower(), **fields})
    at = timezone.now() - timedelta(days=days_ago)
    Rating.objects.create(user=user, rule_set="classic", mu=mu, established=True, last_game_at=at)


def test_ranks_run_on_across_pages_and_leave_out_whoever_may_not_be_shown(ada):
    leader("Guest", 50, username=None)
    leader("Suspended", 50, is_active=False)
    leader("Deleted", 50, deleting_since=timezone.now())
    leader("Absent", 50, days_ago=91)
    for name, mu in ("Third", 30.1), ("Last", 10), ("Fourth", 30.1), ("First", 41), ("Second", 40):
        leader(name, mu, days_ago=89)
    for limit in 1, 3, 50:
        ranked = [(row["rank"], row["name"]) for row in board(ada, f"limit={limit}")]
        assert ranked == list(enumerate(["First", "Second", "Third", "Fourth", "Last"], 1))
    assert refusal(ada.get("/leaderboards/poker")) == "not_found"


def test_games_against_bots_alone_do_not_count_as_against_people(ada, bob):
    ok(Table(ada, bots=["easy"]).begin().move(ada, "resign"))
    ok(Table(ada, bob).begin().move(bob, "resign"))
    mixed = Table(ada, bob, bots=["easy"]).begin()
    ok(mixed.move(ada, "resign"))
    ok(mixed.move(bob, "resign"))
    classic = ok(bob.get(f"/users/{ada.id}"))["rule_sets"][0]
    assert (classic["games"], classic["wins"], classic["losses"]) == (3, 1, 2)
    assert classic["against_people"] == {"games": 2, "wins": 1, "losses": 1}
