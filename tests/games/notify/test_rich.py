"""What a device that asked for rich pushes is sent."""

import json
import re
from pathlib import Path

import pytest

from games.notify.wording import ENGLISH
from tests.client import Client, refusal
from tests.games.notify.conftest import reachable
from tests.games.tables import Table, ok, position

pytestmark = pytest.mark.usefixtures("firebase")

HANDS = ("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
HOUR = 3600


@pytest.fixture
def ada(person):
    return reachable(person("Ada"), fid="ada", rich=True)


@pytest.fixture
def hears(after, firebase):
    """The messages that Ada's phone gets in so many seconds."""

    def pass_time(seconds=5):
        messages = firebase.messages
        after(seconds)
        return [message for message in messages if message["fid"] == "ada"]

    return pass_time


def words(messages):
    return [(it["data"]["loc_key"], *json.loads(it["data"]["loc_args"])) for it in messages]


def test_a_rich_push_holds_this_and_nothing_else(hears, ada, person):
    name, title = 'Zoë %@ {1} "%s"', "<b>Fri%1$s</b>"
    zoe = person(name)
    table = Table(zoe, ada, name=title, position=position(*HANDS))
    ok(table.play(zoe, "3C"))
    [message] = hears()
    key, tag = "push_your_turn_after", table.row.pk.hex
    assert message.keys() == {"fid", "data", "android", "apns", "webpush"}
    assert message["data"] == {
        "type": "your_turn",
        "game": table.id,
        "revision": str(table.row.revision),
        "loc_key": key,
        "loc_args": json.dumps([name], ensure_ascii=False),
        "badge": "1",
    }
    assert message["android"]["notification"] == {
        "title": title,
        "body_loc_key": key,
        "body_loc_args": [name],
        "channel_id": "your_turn",
        "tag": tag,
    }
    alert = {"title": title, "loc-key": key, "loc-args": [name]}
    assert message["apns"]["payload"] == {"aps": {"alert": alert, "badge": 1, "sound": "default"}}
    body = f"{name} has moved. It is your turn."
    assert message["webpush"]["notification"] == {"title": title, "body": body, "tag": tag}


def test_each_device_gets_what_it_asked_for(after, firebase, anonymous, ada, bob):
    code = ok(ada.post("/auth/transfer", {}))["code"]
    reachable(Client.signed_in(anonymous.post("/auth/redeem", {"code": code})), fid="old")
    Table(ada, bob, name="Friday", position=position(*HANDS))
    messages = firebase.messages
    after(5)
    texts = {message["fid"]: message.get("notification") for message in messages}
    assert texts == {"ada": None, "old": {"title": "Palace", "body": "It is your turn."}}


@pytest.mark.parametrize("rich", [{}, {"rich": None}, {"rich": False}])
def test_an_app_that_stops_asking_gets_the_fixed_texts_again(hears, ada, bob, rich):
    reachable(ada, fid="ada", **rich)
    Table(ada, bob, position=position(*HANDS))
    assert hears()[0]["notification"]["body"] == "It is your turn."


def test_rich_needs_an_address_and_a_boolean(ada):
    assert refusal(ada.put("/me/push", {"rich": True})) == "invalid /token"
    assert refusal(ada.put("/me/push", {"fid": "ada", "rich": "yes"})) == "invalid /rich"


def test_a_game_from_its_invitation_to_its_end(hears, ada, bob):
    ok(ada.post("/auth/register", {"username": "ada", "password": "correct horse"}))
    table = Table(bob, turn_seconds=24 * HOUR)
    ok(bob.post(f"{table.path}/invitations", {"username": "ada"}))
    heard = hears()
    ok(table.join(ada))
    heard += hears() + hears(19 * HOUR)
    ok(bob.post(f"{table.path}/messages", {"text": "I hold AS"}))
    heard += hears()
    ok(table.move(ada, "resign"))
    heard += hears()
    assert words(heard) == [
        ("push_invited", "Bob"),
        ("push_set_up",),
        ("push_deadline_near",),
        ("push_message", "Bob"),
        ("push_finished", "2", "2"),
    ]
    shown = [message["android"]["notification"] for message in heard]
    assert [it["channel_id"] for it in shown] == [it["data"]["type"] for it in heard]
    assert {it["title"] for it in shown} == {"Palace"}
    assert [it["apns"]["payload"]["aps"]["badge"] for it in heard] == [0, 1, 1, 1, 0]
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b", json.dumps(heard))


def test_the_badge_leaves_out_the_turns_of_others_and_of_a_plan(hears, ada, bob):
    *_, planned = [Table(ada, bob, position=position(*HANDS)) for _ in range(3)]
    Table(bob, ada, position=position(*HANDS))
    ok(ada.put(f"{planned.path}/autopilot", {"mode": "plan"}))
    assert [message["data"]["badge"] for message in hears()] == ["2", "2"]


def test_nobody_is_named_when_the_player_goes_again(hears, ada, bob):
    table = Table(ada, bob, position=position("TC 4C 5C", "3D 4D", pile="3H"))
    ok(table.play(ada, "TC"))
    assert words(hears()) == [("push_your_turn",)]


@pytest.mark.parametrize(("on_absence", "warns"), [("resign", True), ("stand_in", False)])
def test_a_warning_comes_when_the_next_missed_turn_costs_the_seat(
    clock, hears, ada, bob, on_absence, warns
):
    hands = position("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
    table = Table(ada, bob, turn_seconds=HOUR, on_absence=on_absence, position=hands)
    heard = []
    for _ in range(3):
        heard.append([key for key, *_ in words(hears() + hears(HOUR - 10))])
        clock.passes(seconds=6)
        table.work()
        if table.row.running:
            ok(table.post(bob, table.view(bob)["legal_moves"][0]))
    usual = ["push_your_turn_after", "push_deadline_near"]
    assert heard[1:] == [usual, ["push_seat_at_stake"] * 2 if warns else usual]
    assert (table.row.seated[0].gave_up == "timeout") == warns


def test_the_manual_has_every_key_with_its_text():
    manual = (Path(__file__).parents[3] / "docs/clients/notifications.md").read_text()
    assert dict(re.findall(r"\| `(push_\w+)` \| (.+?) \|", manual)) == ENGLISH
