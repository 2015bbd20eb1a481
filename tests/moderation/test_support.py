import json
import re
from datetime import timedelta

import pytest

from accounts.models import Device
from games.models import Game
from games.queries import verify
from tests.client import Client, refusal
from tests.games.tables import Table, ok, position, seat
from tests.moderation.conftest import told
from tests.moderation.staff import Staff


def test_a_user_and_their_games_are_found_by_whatever_they_write_in(staff, ada, dee):
    over, running, _ = Table(dee, ada), Table(dee, name="Friday night"), Table(ada)
    ok(over.move(ada, "resign"))
    for term in "de", "DEE", "Dee@example.com", dee.id:
        assert staff.search("user", term) == {dee.id}
        assert staff.search("game", term) == {over.id, running.id}
    for term in running.id, running.code.lower(), "friday":
        assert staff.search("game", term) == {running.id}
    assert over.id not in staff.search("game", "")
    assert over.id in staff.page("user", dee.id).text


def test_a_game_says_whom_it_waits_for_and_shows_no_secret_card(staff, clock, ada, bob):
    start = position(seat("3C 4C 5C", "", "QH"), "6C 7C 8C", draw="KH AH")
    table = Table(ada, bob, position=start)
    ok(table.play(ada, "3C"))
    page = staff.page("game", table.id)
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", page.text)) == {"3C"}
    assert "&quot;voluntary_pick_up&quot;: true" in page.text
    assert page.context["waits"] == [("Bob", "It is their turn.", table.row.deadline)]
    clock.passes(days=5)
    assert staff.page("game", table.id).context["waits"][-1].who == "The server"


def test_the_page_of_a_damaged_game_still_opens(staff, ada, bob):
    table = Table(ada, bob)
    Game.objects.update(snapshot_data={"state": {}})
    assert "cannot be read" in staff.page("game", table.id).text


def test_no_form_changes_a_game(staff, ada):
    table = Table(ada)
    for page in "add", f"{table.id}/change", f"{table.id}/delete":
        assert staff.post(f"/admin/games/game/{page}/", {"post": "yes"}).status_code == 403
    assert Game.objects.count() == 1


@pytest.mark.parametrize("bank", [0, 600])
def test_an_extended_turn_runs_out_only_at_its_new_deadline(staff, clock, ada, bob, bank):
    table = Table(ada, bob, position=position("3C 5C", "4D 6D"), turn_seconds=60, bank_seconds=bank)
    deadline = table.row.deadline
    staff.do("game", table.id, "extend", reason="A power cut.", hours=2)
    assert table.row.deadline == deadline + timedelta(hours=2)
    assert told(bob) == ["Staff have given this turn more time. Reason: A power cut."]
    clock.passes(hours=2)
    assert not table.work()
    table.time_out(clock)
    assert table.view()["last_move"]["source"] == "timeout"


@pytest.mark.parametrize("terms", [{"rated": True}, {"bots": ["easy", "easy"]}])
def test_a_game_that_staff_end_counts_for_nothing_and_replays_so(staff, ada, bob, terms):
    table = Table(ada, bob, **terms).begin()
    staff.do("game", table.id, "void")
    view = table.view()
    assert (view["status"], view["void"], view["abandoned"]) == ("finished", True, True)
    assert {seat["rating_after"] for seat in view["seats"]} == {None}
    assert verify.faults_of(table.row) == []
    record = json.loads(ada.get(f"{table.path}/export").getvalue())
    assert ok(ada.post("/replays", record))["void"]
    assert "already over" in staff.ask("game", table.id, "void").text


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize("damage", [{"snapshot_data": {}}, {"seat_clocks": {"banks": 7}}])
def test_a_damaged_game_is_ended_from_its_log(staff, ada, bob, cy, damage, moves):
    table = Table(ada, bob, cy)
    if moves:
        ok(table.move(cy, "resign"))
    Game.objects.update(**damage)
    staff.do("game", table.id, "void")
    assert (table.view()["status"], table.view()["void"]) == ("finished", True)
    assert verify.faults_of(table.row) == []


def test_ending_a_lobby_cancels_it(staff, ada):
    table = Table(ada)
    staff.do("game", table.id, "void")
    assert table.view()["status"] == "cancelled"


def code_for(staff, user_id):
    return re.search(r"The code is (\S+)\.", staff.ask("user", user_id, "code").text)[1]


def test_a_code_lets_a_guest_with_no_device_back_in_once(staff, clock, anonymous, ada):
    Device.objects.all().delete()

    def redeem(code):
        return anonymous.post("/auth/redeem", {"code": code})

    replaced, code = code_for(staff, ada.id), code_for(staff, ada.id)
    assert refusal(redeem(replaced)) == "bad_credentials"
    back = Client.signed_in(redeem(code))
    assert (back.id, refusal(redeem(code))) == (ada.id, "bad_credentials")
    assert "a code that signs in to your account" in told(back)[0]
    assert code not in str(told(back)) + staff.get("/admin/moderation/action/").text

    late = code_for(staff, ada.id)
    clock.passes(days=1)
    assert refusal(redeem(late)) == "bad_credentials"


def test_no_code_opens_a_staff_account(staff):
    assert "gets no sign-in code" in staff.ask("user", Staff("mo", "Support").user.pk, "code").text
