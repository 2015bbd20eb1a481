"""Real threads against the real database."""

from collections import Counter
from functools import partial
from uuid import UUID

import pytest

from games.actions.advance import advance_game
from games.models import Game
from tests.client import refusal, together
from tests.games.friends import group, inbox, invited, played
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("transactional_db")

START = position("3C 4C 5C 6C", "7D 8D 9D")


def outcomes(responses):
    return Counter("ok" if r.status_code < 300 else refusal(r) for r in responses)


def play(table, person, card):
    return partial(table.post, person, {"type": "play", "cards": [card], "version": 0})


def test_twenty_copies_of_one_move_apply_once(ada, bob):
    table = Table(ada, bob, position=START)
    assert outcomes(together(*[play(table, ada, "3C")] * 20)) == {"ok": 20}
    assert (len(table.log()), table.view()["pile"]) == (1, ["3C"])


def test_of_two_different_moves_at_one_version_one_wins(ada, bob):
    for _ in range(5):
        table = Table(ada, bob, position=START)
        responses = together(play(table, ada, "3C"), play(table, ada, "4C"))
        assert outcomes(responses) == {"ok": 1, "stale_version": 1}
        assert table.view()["pile"] == ["3C" if responses[0].status_code == 200 else "4C"]


def test_a_move_racing_its_time_out_gives_one_move(clock, ada, bob):
    for _ in range(10):
        table = Table(ada, bob, turn_seconds=60, position=START)
        clock.passes(seconds=62)
        response, _ = together(play(table, ada, "6C"), partial(advance_game, UUID(table.id), 0))
        [entry] = table.log()
        assert (entry["source"], response.status_code) in [("player", 200), ("timeout", 409)]


def test_ten_people_racing_for_the_last_seat_give_one_deal(ada, person):
    table = Table(ada)
    before = table.view()
    responses = together(*[partial(table.join, person()) for _ in range(10)])
    assert outcomes(responses) == {"ok": 1, "table_full": 9}
    [winner] = [response.json() for response in responses if response.status_code == 200]
    view = table.view()
    assert (view["revision"], view["deck_hash"]) == (before["revision"] + 1, winner["deck_hash"])


def test_a_task_delivered_many_times_at_once_plays_once(ada):
    table = Table(ada, bots=["normal"] * 3)
    together(*[partial(advance_game, UUID(table.id), 0)] * 5)
    assert len(table.log()) == 1


def test_players_in_set_up_never_collide(person):
    people = [person() for _ in range(6)]
    table = Table(*people)
    ready = {"type": "ready", "version": 0}
    assert outcomes(together(*[partial(table.post, one, ready) for one in people])) == {"ok": 6}
    assert table.view()["status"] == "playing"


def test_retries_of_one_creation_open_one_table(ada):
    create = partial(ada.post, "/games", headers={"Idempotency-Key": "once"})
    assert len({ok(response)["id"] for response in together(*[create] * 8)}) == 1
    assert Game.objects.count() == 1


def test_strangers_racing_an_invited_person_never_get_the_held_seat(ada, bob, person):
    Table(ada, bob)
    strangers = [person() for _ in range(3)]
    for _ in range(5):
        table = group(ada, bob, public=True)
        *theirs, his = together(*[partial(table.join, one) for one in (*strangers, bob)])
        assert (outcomes(theirs), ok(his)["status"]) == ({"table_full": 3}, "setup")


def test_strangers_racing_the_opening_of_a_rematch_never_get_the_held_seat(ada, bob, cy):
    def pounce():
        tables = (ok(cy.get("/tables"))["results"] for _ in range(10))
        return [cy.post("/games/join", {"id": row["id"]}) for rows in tables for row in rows]

    first = played(ada, bob, public=True)
    _, tries = together(partial(ada.post, f"{first.path}/rematch"), pounce)
    assert set(outcomes([*tries, *pounce()])) == {"table_full"}
    assert ok(bob.post(f"{first.path}/rematch"))["status"] == "setup"


def test_a_decline_racing_its_owners_join_leaves_them_seated_or_declined(ada, bob):
    Table(ada, bob)
    for _ in range(10):
        table = group(ada, bob, players=3)
        declined, joined = together(
            partial(bob.delete, f"/me/invitations/{inbox(bob)[0]['id']}"),
            partial(bob.post, "/games/join", {"id": table.id}),
        )
        seated = table.view()["seats"][1]["user"] == bob.id
        assert (declined.status_code, joined.status_code, seated, invited(table)) in [
            (404, 200, True, []),
            (204, 404, False, [("Bob", "declined")]),
        ]


def test_a_decline_racing_strangers_frees_one_seat(ada, bob, person):
    Table(ada, bob)
    strangers = [person() for _ in range(3)]
    for _ in range(5):
        table = group(ada, bob)
        joins = [partial(table.join, one) for one in strangers]
        decline = partial(bob.delete, f"/me/invitations/{inbox(bob)[0]['id']}")
        declined, *tries = together(decline, *joins)
        assert declined.status_code == 204
        assert outcomes(tries) in [{"table_full": 3}, {"ok": 1, "table_full": 2}]
        assert outcomes(together(*joins)) == {"ok": 1, "table_full": 2}


def test_of_two_rematches_with_different_changes_the_hosts_count(ada, bob):
    wishes = {
        ada.id: {"rule_set": "wild", "turn_seconds": 60},
        bob.id: {"rule_set": "royal", "turn_seconds": 90},
    }
    table = Table(ada, bob)
    for _ in range(5):
        ok(table.move(bob, "resign"))
        asks = [partial(one.post, f"{table.path}/rematch", wishes[one.id]) for one in (ada, bob)]
        hers, his = map(ok, together(*asks))
        assert hers["id"] == his["id"] == table.view()["rematch"]
        table = Table.of(hers, ada, bob)
        view = table.view()
        assert view.items() >= (wishes[view["host"]] | {"status": "setup"}).items()
    assert Game.objects.count() == 6
