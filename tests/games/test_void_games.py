import pytest

from games.models import Game, Rating
from games.queries.verify import faults_of
from tests.client import refusal
from tests.games.tables import Table, ok, position
from tests.games.test_ratings import ratings, standing


def void_one(quitter, other):
    table = Table(other, quitter, rated=True)
    assert ok(table.move(quitter, "resign"))["void"]
    return table


def test_resigning_at_once_gives_places_but_no_rating_and_no_count(ada, bob):
    table = void_one(bob, ada)
    view = table.view()
    assert {seat["name"]: seat["place"] for seat in view["seats"]} == {"Ada": 1, "Bob": 2}
    assert set(ratings(view).values()) == {(None, None)}
    assert [row["void"] for row in ok(ada.get("/games"))["results"]] == [True]
    assert [standing(one)["games"] for one in (ada, bob)] == [0, 0]
    assert not Rating.objects.exists()
    assert not ok(ada.get(f"{table.path}/replay?version=0"))["void"]
    assert faults_of(table.row) == []


def test_one_seats_play_is_not_enough(ada, bob):
    table = Table(ada, bob)
    table.all_ready()
    leader = table.on_turn()
    ok(table.post(leader, table.view(leader)["legal_moves"][0]))
    assert ok(table.move(leader, "resign"))["void"]


def test_a_quick_match_to_which_one_player_never_comes_is_void(clock, ada, bob):
    table = Table.quick(ada, bob)
    while (view := table.view())["status"] != "finished":
        if view["my_turn"]:
            ok(table.post(ada, view["legal_moves"][0]))
        else:
            table.time_out(clock)
    assert view["void"]
    assert standing(ada)["rating"] is standing(bob)["rating"] is None


def test_a_second_seat_that_first_plays_late_makes_the_game_count(clock, ada, bob):
    table = Table(ada, bob, position=position("TC TD TH TS 3C 5C 7C 9C", "4D 6D 8D KD"))
    for card in "TC", "TD", "TH", "TS", "3C":  # A ten burns, and she leads again.
        ok(table.play(ada, card))
    table.time_out(clock)
    ok(table.play(ada, "9C"))
    assert ok(table.post(bob, table.view(bob)["legal_moves"][0]))["version"] == 8
    assert not ok(table.move(bob, "resign"))["void"]


def test_a_game_that_two_others_play_out_is_rated_for_one_who_left_at_once(ada, bob, cy):
    table = Table(ada, bob, cy, rated=True)
    ok(table.move(cy, "resign"))
    assert not ok(table.begin().move(bob, "resign"))["void"]
    assert standing(cy)["rating"] < 1000


def test_an_import_is_void_as_its_game_was(ada, bob):
    for table, void in (Table(ada, bob), True), (Table(ada, bob).begin(), False):
        ok(table.move(bob, "resign"))
        assert ok(ada.post("/replays", ok(ada.get(f"{table.path}/export"))))["void"] is void


def test_verify_finds_a_played_game_marked_void(ada, bob):
    table = Table(ada, bob).begin()
    ok(table.move(bob, "resign"))
    Game.objects.update(void=True)
    assert faults_of(table.row) == ["it is void, but two seats played"]


def test_the_third_void_game_closes_every_way_to_a_rated_seat_for_an_hour(clock, ada, bob):
    last = [void_one(bob, ada) for _ in range(3)][-1]
    rated = Table(ada, rated=True)  # She voided none.
    for refused in (
        bob.post("/games", {"rated": True}),
        bob.post("/games/quick"),
        bob.post(f"{last.path}/rematch"),
        rated.join(bob),
    ):
        assert refusal(refused) == "rate_limited"
        assert 3500 < int(refused["Retry-After"]) <= 3600
    assert Game.objects.count() == 4
    ok(Table(ada, bob).move(bob, "resign"))  # An unrated game is open, and adds no wait.
    clock.passes(hours=1)
    ok(rated.join(bob))
    ok(rated.move(bob, "resign"))
    assert refusal(bob.post("/games/quick")) == "rate_limited"


@pytest.mark.parametrize(("hours", "status"), [(23, 429), (24, 201)])
def test_only_void_games_within_a_day_add_up(clock, ada, bob, hours, status):
    void_one(bob, ada)
    clock.passes(hours=hours)
    void_one(bob, ada)
    void_one(bob, ada)
    assert bob.post("/games", {"rated": True}).status_code == status
