from collections import Counter
from functools import partial
from uuid import UUID

import pytest

from games import limits
from games.actions.advance import advance_game
from games.models import Game, Seat
from tests.client import refusal, together
from tests.games.tables import Table, names, ok


def quick(person, **body):
    return ok(person.post("/games/quick", body))


def test_quick_match_opens_a_table_and_the_next_person_fills_it(ada, bob):
    waiting = quick(ada)
    assert (waiting["status"], waiting["host"], waiting["invite_code"]) == ("lobby", None, None)
    dealt = quick(bob)
    assert (dealt["id"], dealt["status"], dealt["rated"]) == (waiting["id"], "setup", True)


@pytest.mark.parametrize("other", [{"rule_set": "wild"}, {"players": 3}, {"turn_seconds": 60}])
def test_only_the_same_settings_meet(ada, bob, other):
    assert quick(ada)["id"] != quick(bob, **other)["id"]


def test_asking_again_gives_the_same_seat_until_the_player_has_moved_there(clock, ada, bob):
    first = quick(ada, turn_seconds=30)
    assert quick(ada, turn_seconds=30) == first
    quick(bob, turn_seconds=30)
    assert quick(ada, turn_seconds=30)["id"] == first["id"]
    clock.passes(seconds=30)
    advance_game(UUID(first["id"]), 0)
    view = quick(ada, turn_seconds=30)
    assert (view["id"], view["status"]) == (first["id"], "playing")
    ok(ada.post(f"/games/{first['id']}/moves", {"type": "resign"}))
    assert quick(ada, turn_seconds=30)["id"] != first["id"]


def test_someone_who_is_ready_at_one_table_gets_another(ada, bob):
    first = quick(ada)["id"]
    quick(bob)
    ok(ada.post(f"/games/{first}/moves", {"type": "ready"}))
    assert quick(ada)["id"] != first


def test_blocking_someone_at_a_waiting_table_gives_up_the_seat(ada, bob):
    quick(ada, players=3)
    quick(bob, players=3)
    ada.put(f"/me/blocks/{bob.id}")
    assert names(quick(bob, players=3)) == ["Bob", None, None]
    assert names(quick(ada, players=3)) == ["Ada", None, None]


def test_a_quick_table_outlives_its_opener_but_not_its_last_person(ada, bob):
    path = f"/games/{quick(ada, players=3)['id']}"
    quick(bob, players=3)
    assert refusal(ada.post(f"{path}/start")) == "forbidden"
    assert ada.post(f"{path}/leave").status_code == 204
    assert names(ok(bob.get(path))) == ["Bob", None, None]
    assert bob.post(f"{path}/leave").status_code == 204
    assert Game.objects.get().status == "cancelled"


def test_under_a_short_clock_a_seat_lapses_unless_its_owner_asks_again(clock, ada, bob):
    game_id = quick(ada, players=3, turn_seconds=30)["id"]
    quick(bob, players=3, turn_seconds=30)
    assert Game.objects.get().due_at == Seat.objects.get(user=ada.id).lapses_at
    clock.passes(seconds=120)
    quick(bob, players=3, turn_seconds=30)
    clock.passes(seconds=120)
    advance_game(UUID(game_id), 0)
    assert names(ok(bob.get(f"/games/{game_id}"))) == ["Bob", None, None]
    clock.passes(seconds=120)
    advance_game(UUID(game_id), 0)
    assert Game.objects.get().status == "cancelled"


@pytest.mark.parametrize(("turn_seconds", "seated"), [(30, {"Bob", None}), (3600, {"Ada", "Bob"})])
def test_no_short_game_starts_with_someone_who_left_long_ago(clock, ada, bob, turn_seconds, seated):
    quick(ada, turn_seconds=turn_seconds)
    clock.passes(seconds=600)
    assert set(names(quick(bob, turn_seconds=turn_seconds))) == seated


def test_a_block_keeps_two_people_apart_and_the_oldest_table_fills_first(ada, bob, cy):
    ada.put(f"/me/blocks/{bob.id}")
    for first, second, players in (ada, bob, 3), (bob, ada, 4):
        oldest = quick(first, players=players)["id"]
        assert quick(second, players=players)["id"] != oldest
        assert quick(cy, players=players)["id"] == oldest


@pytest.mark.usefixtures("transactional_db")
def test_forty_at_once_give_exactly_ten_full_tables(person):
    def ask(one):
        """On a busy machine the last in line outwaits the lock's limit. An app then asks again."""
        answer = one.post("/games/quick", {"players": 4})
        return quick(one, players=4) if answer.status_code == 503 else ok(answer)

    people = [person() for _ in range(40)]
    views = together(*[partial(ask, one) for one in people])
    assert sorted(Counter(view["id"] for view in views).values()) == [4] * 10
    assert list(Game.objects.values_list("status", flat=True)) == ["setup"] * 10
    seated = Seat.objects.values_list("user", flat=True)
    assert sorted(map(str, seated)) == sorted(one.id for one in people)


@pytest.mark.usefixtures("transactional_db")
def test_one_person_asking_many_times_at_once_gets_one_seat(ada):
    together(*[partial(quick, ada)] * 8)
    assert Seat.objects.count() == 1


def test_there_is_a_limit_to_a_persons_unfinished_games(ada, bob, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_GAMES", 2)
    own, _, other = Table(ada), Table(ada), Table(bob)
    for response in ada.post("/games"), ada.post("/games/quick"), other.join(ada):
        assert refusal(response) == "rate_limited"
    ada.post(f"{own.path}/leave")
    ok(other.join(ada))


def test_meta_counts_who_waits_on_each_usual_clock(clock, anonymous, ada, bob, cy, person):
    def waiting():
        return {row["name"]: row["waiting"] for row in ok(anonymous.get("/meta"))["clocks"]}

    assert waiting() == {"live": 0, "daily": 0}
    quick(ada, clock="live", players=3)
    quick(ada, clock="live", players=4)
    quick(bob, turn_seconds=30, bank_seconds=60, players=3)
    quick(cy, clock="daily")
    quick(person(), turn_seconds=31)
    Table(person(), clock="daily", public=True)
    assert waiting() == {"live": 2, "daily": 1}
    quick(person(), clock="live", players=3)
    assert waiting() == {"live": 1, "daily": 1}
    clock.passes(seconds=181)
    cy.post("/auth/logout")
    assert waiting() == {"live": 0, "daily": 0}


def test_meta_says_which_games_for_two_are_waited_for(anonymous, ada, bob):
    quick(ada, clock="daily", rule_set="royal")
    quick(bob, clock="daily", players=3)
    live, daily = (row["waiting_for_two"] for row in ok(anonymous.get("/meta"))["clocks"])
    assert (+Counter(live), +Counter(daily)) == ({}, {"royal": 1})
