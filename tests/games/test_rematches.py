"""Rematches, and the series that they make."""

from datetime import datetime, timedelta
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.models import Game
from tests.client import Client, refusal
from tests.games.friends import (
    LOGIN,
    decline,
    finish,
    inbox,
    invited,
    opponents,
    played,
    register,
    rematch,
    tally,
)
from tests.games.tables import Table, ok, position
from tests.games.test_jobs import killed_at

pytestmark = pytest.mark.usefixtures("transactional_db")


def ask(table, person, **changes):
    return person.post(f"{table.path}/rematch", changes)


def minutes_held(person):
    until = datetime.fromisoformat(inbox(person)[0]["held_until"])
    return round((until - timezone.now()) / timedelta(minutes=1))


def test_three_guests_play_a_series_and_meet_again_a_week_later(anonymous, ada, bob, cy, clock):
    first = Table(ada, bob, cy, name="Friday")
    ok(bob.post(f"{first.path}/messages", {"text": "Best of three?"}))
    finish(first, ada, bob, cy)
    clock.passes(minutes=10)
    second = finish(rematch(first, cy, ada, bob, rule_set="wild"), bob, ada, cy)
    clock.passes(minutes=10)
    third = finish(rematch(second, bob, ada, cy), ada, cy, bob)
    ok(cy.post(f"{third.path}/messages", {"text": "Same time next week."}))
    score = [("Ada", 3, 2, 0), ("Bob", 3, 1, 1), ("Cy", 3, 0, 2)]
    assert [tally(one, first) for one in (ada, bob, cy)] == [(3, score)] * 3

    clock.after(days=7)
    rows = ok(ada.get(f"/games?series={first.id}&order=created"))["results"]
    assert [(row["id"], row["rule_set"], row["unread"]) for row in rows] == [
        (third.id, "wild", 1),
        (second.id, "wild", 0),
        (first.id, "classic", 1),
    ]
    assert {(row["name"], row["series"]) for row in rows} == {("Friday", first.id)}
    assert sorted(opponents(ada)) == [("Bob", 3, 2, 1), ("Cy", 3, 3, 0)]
    ids = [row["user"] for row in ok(ada.get("/me/opponents"))["results"]]
    again = Table.of(ok(ada.post("/games", {"invite": ids})), ada, bob, cy)
    for guest in bob, cy:
        ok(guest.post("/games/join", {"id": inbox(guest)[0]["game"]}))
    assert (again.view()["status"], again.view()["series"]) == ("setup", again.id)

    register(anonymous)
    dee = Client.signed_in(bob.post("/auth/login", LOGIN))
    score[1] = ("Dee", 3, 1, 1)
    assert tally(ada, first) == tally(dee, first) == (3, score)
    assert cy.delete("/me").status_code == 204
    assert tally(ada, first) == tally(dee, first) == (3, score[:2])
    assert opponents(dee) == [("Ada", 3, 1, 2)]


def test_a_tally_counts_neither_void_nor_unfinished_games(ada, bob):
    first = played(ada, bob)
    void = rematch(first, ada, bob)
    ok(void.move(bob, "resign"))
    rematch(void, ada, bob).begin()
    assert tally(bob, first) == (1, [("Ada", 1, 1, 0), ("Bob", 1, 0, 1)])


def test_bots_have_their_own_rows(ada):
    table = Table(ada, bots=["normal"], position=position("3C 9C", "4D KD"))
    ok(table.play(ada, "3C"))
    table.work()
    ok(table.play(ada, "9C"))
    series = ok(ada.get(f"/series/{table.id}"))
    assert series["bots"] == [{"name": "Bot 1", "bot": False, "games": 1, "wins": 0, "losses": 1}]
    assert tally(ada, table) == (1, [("Ada", 1, 1, 0)])


def test_a_series_is_for_its_players_and_a_newcomer_is_one(ada, bob, cy):
    first = played(ada, bob, public=True)
    second = rematch(first, ada)
    assert refusal(cy.get(f"/series/{first.id}")) == "not_found"
    assert refusal(ada.get(f"/series/{second.id}")) == "not_found"
    decline(bob)
    ok(second.join(cy))
    second.people.append(cy)
    finish(second, cy, ada)
    assert tally(cy, first) == (2, [("Cy", 1, 1, 0), ("Ada", 2, 1, 1), ("Bob", 1, 0, 1)])
    assert [row["id"] for row in ok(cy.get(f"/games?series={first.id}"))["results"]] == [second.id]


def test_the_migration_links_stored_chains(ada, bob):
    first, alone, other = (played(ada, bob) for _ in range(3))
    second = finish(rematch(first, ada, bob), ada, bob)
    tables = [first, second, rematch(second, bob), alone, other, rematch(other, ada)]
    Game.objects.update(first_game=None)
    migration = import_module("games.migrations.0005_link_stored_series")
    migration.link_series(apps, connection.schema_editor())
    expected = [first.id] * 3 + [alone.id] + [other.id] * 2
    assert [table.view()["series"] for table in tables] == expected


def test_only_the_first_callers_changes_count(ada, bob):
    first = played(ada, bob)
    ok(ask(first, ada, rule_set="royal", turn_seconds=60, pace_seconds=2))
    assert inbox(bob)[0]["table"]["rule_set"] == "royal"
    for person in ada, bob:
        view = ok(ask(first, person, rule_set="wild", turn_seconds=90))
        assert (view["rule_set"], view["turn_seconds"], view["pace_seconds"]) == ("royal", 60, 2)


def test_rules_add_to_the_last_games_and_a_rule_set_starts_afresh(ada):
    first = Table(ada, bots=["easy"], rules={"decks": 2})
    ok(first.move(ada, "resign"))
    second = rematch(first, ada, rules={"skips_stack": True})
    assert second.view()["rules"] == first.view()["rules"] | {"skips_stack": True}
    ok(second.move(ada, "resign"))
    assert rematch(second, ada, rule_set="classic").view()["rules"] == Table(ada).view()["rules"]


def test_a_rematch_stays_rated_unless_it_has_house_rules(ada, bob):
    first = played(ada, bob, rated=True)
    second = finish(rematch(first, ada, bob, rule_set="wild", rules=None), ada, bob)
    assert second.view()["rated"]
    rematch(second, ada, rules={"decks": 2})
    assert not inbox(bob)[0]["table"]["rated"]


def test_changes_that_do_not_fit_open_nothing(ada, bob):
    first = Table(ada, bob, rule_set="royal", position=position("3C", "XR"))
    ok(first.move(bob, "resign"))
    assert refusal(ask(first, ada, players=3)) == "invalid /players"
    assert refusal(ask(first, ada, turn_seconds=1)) == "invalid /turn_seconds"
    assert refusal(ask(first, ada, rule_set="classic")) == "invalid /rule_set"
    assert refusal(ask(first, ada, rules={"powers": {}})) == "invalid /rules"
    assert (first.view()["rematch"], inbox(bob)) == (None, [])


@pytest.mark.parametrize(("turn_seconds", "minutes"), [(30, 10), (7200, 120)])
def test_a_public_rematch_holds_seats_for_a_stated_time(clock, ada, bob, cy, turn_seconds, minutes):
    first = played(ada, bob, public=True, turn_seconds=turn_seconds)
    second = rematch(first, ada)
    assert ok(ada.get("/meta"))["limits"]["min_rematch_hold_seconds"] == 600
    assert minutes_held(bob) == minutes
    assert refusal(cy.post("/games/join", {"id": second.id})) == "table_full"
    clock.passes(minutes=minutes)
    assert ok(cy.post("/games/join", {"id": second.id}))["status"] == "setup"
    assert refusal(ask(first, bob)) == "table_full"


def early_rematch(ada, bob, cy):
    """Ada leaves a public game, and opens its rematch while the others play on."""
    first = Table(ada, bob, cy, public=True, turn_seconds=7200)
    ok(first.move(ada, "resign"))
    rematch(first, ada)
    return first


def test_a_hold_for_those_who_still_play_runs_from_the_end_of_their_game(ada, bob, cy):
    first = early_rematch(ada, bob, cy)
    assert minutes_held(bob) == 7 * 24 * 60
    ok(first.move(cy, "resign"))
    assert minutes_held(bob) == minutes_held(cy) == 120


def test_no_crash_comes_between_a_games_end_and_the_end_of_the_holds(ada, bob, cy):
    first = early_rematch(ada, bob, cy)
    for statement in count():
        with killed_at(statement):
            first.move(cy, "resign")
        if not first.row.running:
            break
    assert minutes_held(bob) == 120


def test_no_seat_is_held_for_someone_whom_the_host_has_blocked(ada, bob, cy):
    ours, theirs = played(ada, bob, public=True), played(ada, bob, public=True)
    ada.put(f"/me/blocks/{bob.id}")
    assert ok(rematch(ours, ada).join(cy))["status"] == "setup"
    assert refusal(rematch(theirs, bob).join(cy)) == "table_full"


def test_a_private_rematchs_code_admits_a_newcomer(ada, bob, cy):
    second = rematch(played(ada, bob), ada)
    assert (invited(second), inbox(bob)[0]["held_until"]) == ([("Bob", "pending")], None)
    assert ok(second.join(cy))["status"] == "setup"


@pytest.mark.parametrize("how", ["deleted", "signed out", "suspended"])
def test_a_rematch_that_nobody_can_join_is_refused(ada, bob, cy, how):
    two, three = played(ada, bob), played(ada, bob, cy)
    with_a_bot = Table(ada, bob, bots=["easy"])
    ok(with_a_bot.move(ada, "resign"))
    match how:
        case "deleted":
            bob.delete("/me")
        case "signed out":
            bob.post("/auth/logout")
        case "suspended":
            User.objects.filter(pk=bob.id).update(is_active=False)
    assert refusal(ask(two, ada)) == refusal(ask(with_a_bot, ada)) == "nobody_left"
    assert two.view()["rematch"] is None
    assert invited(rematch(three, ada)) == [("Cy", "pending")]


def test_a_rematch_invites_the_account_of_a_guest_in_mid_merge(anonymous, ada, bob):
    dee, first = register(anonymous), played(ada, bob)
    User.objects.filter(pk=bob.id).update(merged_into=dee.id)
    assert invited(rematch(first, ada)) == [("Dee", "pending")]


def clock_of(table):
    view = table.view()
    return tuple(view[name] for name in ("clock", "turn_seconds", "bank_seconds", "pauses"))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"clock": None, "rules": {}}, ("daily", 86400, 259200, True)),
        ({"clock": "live"}, ("live", 30, 60, False)),
        ({"clock": "live", "bank_seconds": 0}, ("live", 30, 0, False)),
        ({"turn_seconds": 7200}, (None, 7200, 259200, True)),
        ({"turn_seconds": 60}, (None, 60, 259200, False)),
        ({"pauses": False}, (None, 86400, 259200, False)),
    ],
)
def test_a_rematch_keeps_what_it_does_not_change_of_the_clock(clock, ada, bob, changes, expected):
    first = Table(ada, bob, clock="daily", on_absence="stand_in")
    ok(first.move(bob, "resign"))
    second = rematch(first, ada, **changes)
    assert (clock_of(second), second.view()["on_absence"]) == (expected, "stand_in")


def test_a_rematch_with_stand_ins_is_not_rated(ada, bob):
    view = ok(ask(played(ada, bob, rated=True), ada, on_absence="stand_in"))
    assert (view["on_absence"], view["rated"]) == ("stand_in", False)


def test_a_larger_deal_brings_the_second_pack_that_it_needs(ada):
    first = Table(ada, bots=["easy"] * 4)
    ok(first.move(ada, "resign"))
    assert first.view()["rules"]["decks"] == 1
    assert ok(ask(first, ada, rules={"hand_size": 5}))["rules"]["decks"] == 2


def test_the_last_rules_under_another_rule_sets_name_are_not_rated(ada, bob):
    table = played(ada, bob, rated=True)
    following = rematch(table, ada, rule_set="royal", rules=table.view()["rules"])
    assert following.view()["rated"] is False


def test_a_rematch_that_is_opened_again_counts_as_invitations(ada, bob, rates):
    table = Table(ada, bob)
    ok(table.move(bob, "resign"))
    rates(invitations=1)
    for _ in range(2):  # The first is free.
        assert ada.post(f"/games/{ok(ask(table, ada))['id']}/leave").status_code == 204
    assert refusal(ask(table, ada)) == "rate_limited"
    assert inbox(bob) == []
