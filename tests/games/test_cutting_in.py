"""Cutting in, through the server."""

from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest

from games.actions.advance import advance_game
from games.bots import loading
from games.models import Push
from tests.client import refusal, together
from tests.games.tables import Table, made, ok, position

CUT_IN = {"type": "cut_in", "cards": ["6H", "6S"]}


def pub(*people, last="6H 6S KH", **terms):
    """Seat 0 is to move on two sixes, and the last seat holds `last`."""
    start = position("9C JC", "7D QD", last, pile="6C 6D")
    return Table(*people, rule_set="pub", position=start, **terms)


def test_a_person_cuts_in_and_leads_with_a_whole_turn(clock, ada, bob, cy):
    table = pub(ada, bob, cy)
    clock.passes(seconds=600)
    before = table.view(cy)
    assert (before["my_turn"], before["legal_moves"]) == (False, [{**CUT_IN, "version": 0}])
    after = ok(table.post(cy, before["legal_moves"][0]))
    assert (after["my_turn"], after["pile"]) == (True, [])
    assert after["deadline"] > before["deadline"]
    assert ok(table.post(cy, before["legal_moves"][0])) == after
    assert refusal(table.play(ada, "9C", version=0)) == "stale_version"


def test_a_bot_cuts_in_on_a_person_after_the_pace(clock, ada, bob):
    table = pub(ada, bob, bots=["normal"], pace_seconds=5)
    assert table.row.due_at < table.row.paced_until + timedelta(minutes=1)
    assert not table.work()
    clock.passes(seconds=5)
    table.work()
    assert made(table) == [(2, "bot", "cut_in")]


@pytest.mark.parametrize(
    ("rule_set", "own", "played", "seconds"),
    [
        ("pub", {"hand": ["6C", "6D", "6H", "6S"]}, "6C 6D", 6),
        ("pub", {"hand": ["6C", "6D", "9H", "9S"]}, "6C 6D", 6),
        ("pub", {"hand": ["6C"], "face_up": ["6D", "6H", "6S"]}, "6C", 6),
        ("pub", {"hand": ["6C", "6D", "6H", "6S"]}, "6C", 2),
        ("classic", {"hand": ["6C", "6D", "6H", "6S"]}, "6C 6D", 2),
    ],
)
def test_a_bot_leaves_time_for_a_cut_in_that_public_cards_make_likely(
    clock, ada, rule_set, own, played, seconds
):
    start = {"seats": [own, {"hand": ["7D", "QD"]}]}
    table = Table(ada, bots=["normal"], rule_set=rule_set, position=start, pace_seconds=2)
    ok(table.play(ada, played))
    assert table.row.paced_until == table.row.active_at + timedelta(seconds=seconds)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_cuts_in_before_the_bot_on_turn_moves(ada, level):
    start = position("9C JC", "7D QD", "6H 6S KH", pile="6C 6D", turn=1)
    table = Table(ada, bots=[level] * 2, rule_set="pub", position=start)
    table.work()
    assert made(table) == [(2, "bot", "cut_in")]


@pytest.mark.parametrize(("bots", "thinks"), [(["hard"], True), (["easy", "hard"], False)])
def test_a_hard_bot_weighs_a_cut_in_only_where_no_other_move_waits_for_it(
    ada, bob, numba, monkeypatch, bots, thinks
):
    thoughts = []
    monkeypatch.setattr(loading, "is_ready", lambda: True)
    monkeypatch.setattr("games.bots.hard.think", lambda *arguments: thoughts.append(arguments))
    start = position("9C JC", "7D QD", "6H 6S KH", pile="6C 6D", turn=1)
    people = [ada, bob][: 3 - len(bots)]
    table = Table(*people, bots=bots, rule_set="pub", position=start, pace_seconds=0)
    revision = table.row.revision
    advance_game(UUID(table.id), 0, may_think=True)
    assert (bool(thoughts), made(table)) == (thinks, [] if thinks else [(2, "bot", "cut_in")])
    if thinks:  # It let the chance go, and that leaves no trace.
        assert (table.row.revision, table.row.due_at) == (revision, table.row.deadline)


@pytest.mark.parametrize(("turn", "first"), [(0, 1), (2, 3)])
def test_of_two_bots_that_could_cut_in_the_one_nearer_its_turn_does(ada, turn, first):
    start = position("9C JC", "6H 6S KH", "7D QD", "6H 6S KD", pile="6C 6D", turn=turn)
    table = Table(ada, bots=["normal"] * 3, rule_set="pub", rules={"decks": 2}, position=start)
    table.work()
    assert made(table) == [(first, "bot", "cut_in")]


def test_a_plan_never_cuts_in(ada, bob, cy):
    table = pub(ada, bob, cy)
    ok(cy.put(f"{table.path}/autopilot", {"mode": "plan", "ranks": ["6"]}))
    table.work()
    assert made(table) == []


@pytest.mark.parametrize(
    ("mode", "expected"), [("off", []), ("forced", []), ("full", [(2, "autopilot", "cut_in")])]
)
def test_only_a_full_autopilot_cuts_in(ada, bob, cy, mode, expected):
    table = pub(ada, bob, cy, rules={"auto_pick_up": True})
    ok(cy.put(f"{table.path}/autopilot", {"mode": mode}))
    table.work()
    assert made(table) == expected


def test_a_chance_to_cut_in_that_is_let_go_is_no_missed_turn(clock, ada, bob, cy):
    table = pub(ada, bob, cy)
    table.time_out(clock)
    assert made(table) == [(0, "timeout", "play")]


@pytest.mark.parametrize("last_is_a_bot", [False, True])
def test_neither_the_pace_nor_a_deadline_nor_a_view_nor_a_push_tells_who_could(
    clock, ada, bob, cy, last_is_a_bot
):
    def seen_by_the_others(last):
        start = position("6C 6D JC", "7D QD", last)
        people, bots = ([ada, bob], ["normal"]) if last_is_a_bot else ([ada, bob, cy], [])
        table = Table(*people, bots=bots, rule_set="pub", position=start, pace_seconds=5)
        ok(table.play(ada, "6C 6D"))
        assert not table.work()
        views = [table.view(one) | {"id": None, "series": None} for one in (ada, bob)]
        pushes = Push.objects.filter(game=table.id).values_list("user", "type", "due_at")
        assert pushes
        assert last_is_a_bot or not ok(cy.get("/games?my_turn=true"))["results"]
        assert last_is_a_bot or not table.view(cy)["needs_you"]
        return table.row.paced_until, table.row.deadline, views, set(pushes)

    for one in ada, bob, cy:
        assert one.put("/me/push", {"token": one.id}).status_code == 204
    assert seen_by_the_others("6H 6S KH") == seen_by_the_others("4H 5S KH")


@pytest.mark.usefixtures("transactional_db")
class TestRaces:
    def test_two_who_cut_in_at_once_make_one_move(self, ada, bob, cy):
        start = position("9C JC", "6H 6S QD", "6H 6S KH", pile="6C 6D")
        for _ in range(5):
            table = Table(ada, bob, cy, rule_set="pub", rules={"decks": 2}, position=start)
            cut_in = {**CUT_IN, "version": 0}
            responses = together(*(partial(table.post, one, cut_in) for one in (bob, cy)))
            assert_one_was_made(table, responses, seats=[1, 2])

    def test_a_cut_in_and_the_play_on_turn_make_one_move(self, ada, bob, cy):
        for _ in range(5):
            table = pub(ada, bob, cy)
            responses = together(
                partial(table.post, ada, {"type": "play", "cards": ["9C"], "version": 0}),
                partial(table.post, cy, {**CUT_IN, "version": 0}),
            )
            assert_one_was_made(table, responses, seats=[0, 2])

    def test_a_bot_that_cuts_in_and_the_play_on_turn_make_one_move(self, ada, bob):
        for _ in range(5):
            table = pub(ada, bob, bots=["normal"])
            response, _ = together(
                partial(table.post, ada, {"type": "play", "cards": ["9C"], "version": 0}),
                partial(advance_game, UUID(table.id), 0),
            )
            [(seat, _, _)] = made(table)
            assert (seat, response.status_code) in [(0, 200), (2, 409)]


def assert_one_was_made(table, responses, seats):
    [(mover, _, _)] = made(table)
    for seat, response in zip(seats, responses, strict=True):
        assert ok(response) if seat == mover else refusal(response) == "stale_version"
