import random
from functools import partial

import pytest

from accounts.actions.sign_in import create_guest
from accounts.models import User
from games.actions.lobby import join
from games.actions.moves import record_move
from games.actions.tables import Terms, create_game
from games.engine.history import Source
from games.engine.legal import legal_moves
from games.engine.moves import RESIGN
from games.engine.rule_sets import house_rules
from games.models import Game, Rating, Seat
from games.queries.verify import faults_of
from games.skill import NEWCOMER, Skill, after_game, is_too_easy
from tests.client import Client, refusal, together
from tests.games.tables import Table, ok, position


def standing(person, rule_set="classic"):
    rows = ok(person.get(f"/users/{person.id}"))["rule_sets"]
    return next(row for row in rows if row["rule_set"] == rule_set)


def ratings(view):
    return {seat["name"]: (seat["rating_before"], seat["rating_after"]) for seat in view["seats"]}


def test_a_rated_game_moves_the_ratings_once_at_its_end(ada, bob, cy):
    table = Table(ada, bob, cy, rated=True).begin()
    assert set(ratings(ok(table.move(cy, "resign"))).values()) == {(None, None)}
    final = ratings(ok(table.move(bob, "resign")))
    assert {before for before, _ in final.values()} == {1000}
    assert final["Ada"][1] > final["Bob"][1] > final["Cy"][1]
    assert final["Cy"][1] < 1000
    ok(table.move(bob, "resign"))
    assert standing(ada) == {
        "rule_set": "classic",
        "games": 1,
        "wins": 1,
        "losses": 0,
        "rating": final["Ada"][1],
        "against_people": {"games": 1, "wins": 1, "losses": 0},
    }
    assert [(standing(one)["wins"], standing(one)["losses"]) for one in (bob, cy)] == [
        (0, 0),
        (0, 1),
    ]
    assert (standing(ada, "royal")["games"], standing(ada, "royal")["rating"]) == (0, None)


def test_timing_out_counts_as_the_place_it_gave(clock, ada, bob):
    table = Table(ada, bob, rated=True).begin()
    while (view := table.view())["status"] != "finished":
        if view["my_turn"]:
            ok(table.post(ada, view["legal_moves"][0]))
        else:
            table.time_out(clock)
    assert view["last_move"]["source"] == "timeout"
    assert standing(bob)["rating"] < 1000 < standing(ada)["rating"]


def test_an_unrated_game_counts_without_a_rating_and_practice_not_at_all(ada, bob):
    for table in (
        Table(ada, bob).begin(),
        Table(ada, bob, position=position("3C 5C", "4C 6C")).begin(),
    ):
        assert set(ratings(ok(table.move(bob, "resign"))).values()) == {(None, None)}
    assert (standing(ada)["games"], standing(ada)["rating"]) == (1, None)


@pytest.mark.parametrize(
    "body",
    [
        {"bots": ["easy"]},
        {"rules": {"decks": 2}},
        {"rules": {"powers": {}}},
        {"position": position("3C", "4C")},
    ],
)
def test_rated_takes_an_unchanged_rule_set_no_bots_and_no_position(ada, body):
    assert refusal(ada.post("/games", {"rated": True, **body})) == "invalid /rated"


def test_a_rated_table_that_starts_early_stays_ratable(ada, bob):
    table = Table(ada, bob, players=6, rated=True, rules={"match_drawn": False})
    assert refusal(ada.post(f"{table.path}/start", {"fill_with": "easy"})) == "invalid /fill_with"
    assert ok(ada.post(f"{table.path}/start"))["draw_count"] == 52 - 18
    assert table.view()["rules"]["decks"] == 1


@pytest.mark.usefixtures("transactional_db")
def test_a_game_is_rated_although_a_player_has_deleted_their_account(ada, bob, cy):
    table = Table(ada, bob, cy, rated=True).begin()
    cy.delete("/me")
    bob.delete("/me")
    assert table.view()["status"] == "finished"
    assert standing(ada)["rating"] > 1000
    assert Rating.objects.count() == 1
    assert refusal(ada.get(f"/users/{bob.id}")) == "not_found"


@pytest.mark.usefixtures("transactional_db")
def test_a_guest_brings_their_rating_to_an_account_that_has_none(anonymous, ada, bob):
    login = {"username": "lovelace", "password": "analytical engine"}
    anonymous.post("/auth/register", login)
    ok(Table(ada, bob, rated=True).begin().move(bob, "resign"))
    before = standing(ada)
    assert standing(Client.signed_in(ada.post("/auth/login", login))) == before


@pytest.mark.usefixtures("transactional_db")
def test_games_that_end_together_and_share_players_lose_no_rating_change(person):
    people, rng = [person() for _ in range(4)], random.Random(1)
    endings = []
    for _ in range(12):
        table = Table(*rng.sample(people, 3), rated=True).begin()
        ok(table.move(table.people[0], "resign"))
        endings.append(partial(table.post, table.people[1], {"type": "resign"}))
    Game.objects.update(quick=True)  # At a hosted table, some games would move no rating.
    assert {ok(response)["status"] for response in together(*endings)} == {"finished"}
    for rating in Rating.objects.all():
        seats = Seat.objects.filter(user=rating.user)
        steps = {tuple(seat.skill_before): tuple(seat.skill_after) for seat in seats}
        skill = NEWCOMER
        for _ in seats:  # Each game starts from where another ended.
            skill = steps.pop(skill)
        assert skill == (rating.mu, rating.sigma)
    assert Rating.objects.count() == 4


def test_a_league_of_known_strengths_comes_out_in_the_right_order():
    rng, strengths = random.Random(1), range(6)
    skills = dict.fromkeys(strengths, NEWCOMER)
    for _ in range(1500):
        table = rng.sample(strengths, rng.randint(2, 5))
        order = sorted(table, key=lambda strength: -rng.gauss(strength, 2))
        places = [order.index(player) + 1 for player in table]
        skills.update(zip(table, after_game([skills[p] for p in table], places), strict=True))
    assert sorted(strengths, key=lambda player: skills[player].rating) == list(strengths)


def test_a_host_who_beats_a_hundred_new_guests_stays_under_1200(ada):
    host = User.objects.get(pk=ada.id)
    terms = Terms("classic", house_rules("classic", 2), 2, 60, 0, rated=True)
    for _ in range(100):  # Over HTTP this would take several seconds.
        guest = create_guest(None, "").user
        game = join(create_game(host, terms).pk, guest, invited=True)
        while min(game.snapshot.own_versions) <= 2:  # Both get ready, and both play.
            seat = game.snapshot.state.waiting_for[0]
            record_move(game, seat, legal_moves(game.snapshot.state, seat)[0], Source.PLAYER)
        record_move(game, game.seat_of(guest).number, RESIGN, Source.PLAYER)
    assert (standing(ada)["wins"], standing(ada)["rating"]) == (100, 1105)
    assert faults_of(game) == []


def test_wins_over_the_same_person_stop_paying_and_an_upset_counts(ada, bob):
    def lost_by(loser):
        return ratings(ok(Table(ada, bob, rated=True).begin().move(loser, "resign")))

    assert lost_by(bob) == {"Ada": (1000, 1105), "Bob": (1000, 895)}
    assert lost_by(bob) == {"Ada": (1105, 1105), "Bob": (895, 895)}
    upset = lost_by(ada)
    assert upset["Ada"][1] < 1105
    assert upset["Bob"][1] > 895


def test_every_win_pays_in_quick_match(ada, bob):
    steps = []
    for _ in range(2):
        ok(Table.quick(ada, bob).begin().move(bob, "resign"))
        steps.append((standing(ada)["rating"], standing(bob)["rating"]))
    assert steps[0] == (1105, 895)
    assert steps[1][0] > 1105


@pytest.mark.parametrize("players", range(2, 10))
def test_no_place_among_new_guests_can_be_farmed(players):
    places = list(range(1, players + 1))
    for seat in range(players):
        skills = [NEWCOMER] * players
        for _ in range(100):
            if not is_too_easy(skills, places):
                skills[seat] = after_game(skills, places)[seat]
        assert skills[seat].rating < 1200


def test_a_favourite_who_falls_short_is_rated():
    assert not is_too_easy([NEWCOMER, NEWCOMER, Skill(40, 4), NEWCOMER], [1, 2, 3, 4])
