import uuid

import pytest

from tests.client import refusal
from tests.games.tables import Table, names, ok, position


def test_the_host_sits_first_joiners_in_order_and_bots_last(ada, bob, cy):
    table = Table(ada, bob, cy, players=6, bots=["easy", "normal"])
    assert names(table.view()) == ["Ada", "Bob", "Cy", None, "Bot 1", "Bot 2"]
    assert bob.post(f"{table.path}/leave").status_code == 204
    assert names(table.view()) == ["Ada", "Cy", None, None, "Bot 1", "Bot 2"]
    assert refusal(bob.get(table.path)) == "not_found"


def test_an_invite_needs_no_token_and_names_no_user(ada, bob, anonymous):
    table = Table(ada, bob, players=5, bots=["easy"], rule_set="wild", turn_seconds=60)
    response = anonymous.get(f"/invites/{table.code.lower()}")
    invite = ok(response)
    assert (invite["host_name"], invite["open_seats"], invite["turn_seconds"]) == ("Ada", 2, 60)
    assert invite["rules"] == table.view()["rules"]
    assert ada.id not in response.text


@pytest.mark.parametrize("code", ["AAAAAAAA", "%00", "%ff", "♠"])
def test_an_unknown_invite_is_not_found(anonymous, code):
    assert refusal(anonymous.get(f"/invites/{code}")) == "not_found"


@pytest.mark.parametrize("gap", [" ", "-", "\N{EM DASH}", "\N{LEFT-TO-RIGHT MARK}"])
def test_a_code_is_read_in_any_case_and_with_stray_marks(ada, bob, gap):
    table = Table(ada)
    typed = f" {table.code[:4].lower()}{gap}{table.code[4:]} "
    assert ok(bob.post("/games/join", {"code": typed}))["id"] == table.id


def test_joining_twice_is_the_same_as_once(ada, bob, cy):
    table = Table(ada, players=3)
    assert ok(table.join(bob)) == ok(table.join(bob))
    assert ok(table.join(cy)) == ok(table.join(cy))


def test_the_last_seat_filling_deals_and_bumps_the_revision_but_not_the_version(ada, bob, cy):
    table = Table(ada)
    before, after = table.view(), ok(table.join(bob))
    assert (after["status"], after["version"], after["invite_code"]) == ("setup", 0, None)
    assert after["revision"] > before["revision"]
    assert refusal(table.join(cy)) == "table_full"


def test_the_deal_shuffles_the_seats(ada):
    # All in the same seat has a chance of one in 9 ** 11.
    assert len({Table(ada, bots=["easy"] * 8).view()["you"] for _ in range(12)}) > 1


def test_only_a_public_table_is_joined_by_its_id(ada, bob):
    assert refusal(bob.post("/games/join", {"id": Table(ada).id})) == "not_found"
    assert ok(bob.post("/games/join", {"id": Table(ada, public=True).id}))["you"] is not None


@pytest.mark.parametrize("body", [{}, {"code": "A", "id": uuid.UUID(int=1)}, {"code": 7}])
def test_joining_takes_a_code_or_an_id(ada, body):
    assert refusal(ada.post("/games/join", body)) == "invalid /code"


def test_the_invite_code_is_for_the_seated(ada, bob, cy):
    table = Table(ada, bob, players=3, public=True)
    assert (table.view(bob)["invite_code"], table.view(cy)["invite_code"]) == (table.code, None)


def test_the_host_starts_with_those_present(ada, bob, cy):
    table = Table(ada, bob, players=5, bots=["easy"])
    assert refusal(bob.post(f"{table.path}/start")) == "forbidden"
    view = ok(ada.post(f"{table.path}/start"))
    assert (view["status"], sorted(names(view))) == ("setup", ["Ada", "Bob", "Bot 1"])
    assert refusal(ada.post(f"{table.path}/start")) == "already_started"
    assert refusal(table.join(cy)) == "already_started"


def test_the_host_fills_the_empty_seats_with_bots(ada):
    table = Table(ada, players=4, bots=["easy"])
    view = ok(ada.post(f"{table.path}/start", {"fill_with": "normal"}))
    assert sorted(seat["bot"] or "" for seat in view["seats"]) == ["", "easy", "normal", "normal"]


def test_a_start_that_leaves_too_few_players_is_refused(ada, bob):
    for table in Table(ada), Table(ada, bob, position=position("3C", "4C", "5C")):
        before = table.view()
        assert refusal(ada.post(f"{table.path}/start")) == "invalid /fill_with"
        assert table.view() == before


def test_the_host_leaving_cancels_the_table(ada, bob, cy):
    table = Table(ada, bob, players=3)
    assert ada.post(f"{table.path}/leave").status_code == 204
    assert table.view(bob)["status"] == "cancelled"
    assert refusal(table.join(cy)) == "cancelled"
    assert refusal(ada.post(f"{table.path}/start")) == "cancelled"
    assert refusal(table.move(bob, "ready")) == "cancelled"


def test_leaving_and_kicking_are_for_the_lobby(ada, bob):
    table = Table(ada, bob)
    assert refusal(bob.post(f"{table.path}/leave")) == "already_started"
    assert refusal(ada.post(f"{table.path}/kick", {"user": bob.id})) == "already_started"


def test_a_kicked_user_cannot_join_again(ada, bob):
    table = Table(ada, bob, players=3)
    assert refusal(bob.post(f"{table.path}/kick", {"user": ada.id})) == "forbidden"
    view = ok(ada.post(f"{table.path}/kick", {"user": bob.id}))
    assert names(view) == ["Ada", None, None]
    assert ok(ada.post(f"{table.path}/kick", {"user": bob.id})) == view
    assert refusal(table.join(bob)) == "forbidden"
    assert refusal(bob.get(table.path)) == "not_found"


def test_only_another_player_at_the_table_can_be_kicked(ada, bob):
    table = Table(ada)
    for user in ada.id, bob.id:
        assert refusal(ada.post(f"{table.path}/kick", {"user": user})) == "invalid /user"


def test_a_lobby_unfilled_for_seven_days_is_cancelled(clock, ada):
    table = Table(ada)
    clock.passes(days=7, seconds=-60)
    assert not table.work()
    clock.passes(seconds=61)
    assert table.work()
    assert (table.view()["status"], table.row.due_at) == ("cancelled", None)


@pytest.mark.parametrize("site", [None, "https://cards.example"])
def test_only_the_seated_get_the_invite_link_and_only_in_the_lobby(ada, bob, settings, site):
    settings.PUBLIC_URL = site
    table = Table(ada, public=True)
    assert table.view()["invite_url"] == f"{site or ''}/join/{table.code}"
    assert table.view(bob)["invite_url"] is None
    assert ok(bob.post("/games/join", {"id": table.id}))["invite_url"] is None
    assert ok(ada.post("/games/quick", {}))["invite_url"] is None


def test_only_seats_that_change_their_number_are_written_again(ada, bob, cy):
    def rows():
        return {seat.name: seat.pk for seat in table.row.seated}

    table = Table(ada, bob, players=5, bots=["easy"])
    before = rows()
    ok(table.join(cy))
    assert before.items() < rows().items()
    assert bob.post(f"{table.path}/leave").status_code == 204
    assert names(table.view()) == ["Ada", "Cy", None, None, "Bot 1"]
    assert rows().keys() - {"Cy"} == {name for name, _ in rows().items() & before.items()}
