import pytest

from config import app_settings
from config.lib.errors import CannotStart
from games.models import Webhook
from games.notify.channels.webhook import plain
from games.tasks.notify import tidy_notifications
from tests.games.notify.services import Receiver
from tests.games.tables import Table, ok, position


@pytest.fixture
def receiver(settings, clock):
    with Receiver() as server:
        settings.WEBHOOK = {"url": server.url, "secret": server.SECRET, "events": ["game.finished"]}
        yield server


def finish(winner, loser, **terms):
    table = Table(winner, loser, position=position("3C 5C", "4D 6D"), **terms)
    for player, card in (winner, "3C"), (loser, "4D"), (winner, "5C"):
        ok(table.play(player, card))
    return table


def test_a_finished_game_is_told_once(clock, receiver, ada, bob):
    table, at = finish(ada, bob, name="Friday"), clock.in_()
    clock.after(seconds=1)
    clock.after(hours=1)
    seats = [
        {"user": ada.id, "name": "Ada", "bot": None, "place": 1},
        {"user": bob.id, "name": "Bob", "bot": None, "place": 2},
    ]
    data = {"id": table.id, "rule_set": "classic", "name": "Friday", "rated": False, "void": False}
    assert receiver.events == [
        {
            "type": "game.finished",
            "timestamp": at,
            "data": data | {"seats": seats},
            "text": "The game Friday was won by Ada, and Bob lost.",
        }
    ]


def test_a_public_channel_hears_of_no_private_game(clock, settings, receiver, ada, bob):
    settings.WEBHOOK["events"] = ["public_game.finished"]
    finish(ada, bob)
    public = finish(ada, bob, public=True)
    clock.after(seconds=1)
    assert [(it["type"], it["data"]["id"]) for it in receiver.events] == [
        ("public_game.finished", public.id)
    ]


def test_it_is_retried_under_one_id_for_a_day(clock, receiver, ada, bob, caplog):
    receiver.reply = (503,)
    finish(ada, bob)
    for hours in 0, 2, 21, 2:
        clock.after(hours=hours)
    assert (len(receiver.ids), len(set(receiver.ids))) == (3, 1)
    tidy_notifications()
    assert not Webhook.objects.exists()
    assert "are dropped" in caplog.text
    assert receiver.host not in caplog.text  # Slack's URL is a secret.


def test_nothing_is_stored_without_a_webhook(ada, bob):
    finish(ada, bob)
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë O'Neil-李", "Zoë O'Neil-李"),
        ("@everyone", "everyone"),
        ("<!channel> &amp;", "channel amp"),
        ("<@U123|x>", "U123 x"),
        ("[a](https://cards.example)", "a https cards example"),
        ("cards\N{FULLWIDTH FULL STOP}example。org", "cards example org"),
        ("*b* _i_ ~s~ `c` ||s|| :x:", "b i s c s x"),
        ("***", "Someone"),
    ],
)
def test_a_name_becomes_no_mention_link_or_markup(name, shown):
    assert plain(name) == shown


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"SECRET": ""}, "Set all of URL, SECRET and EVENTS"),
        ({"SECRET": "whsec_short"}, "24 to 64 bytes"),
        ({"EVENTS": "game.ended"}, "not 'game.ended'"),
        ({"URL": "hooks.example"}, "URL must look like"),
    ],
)
def test_a_wrong_setting_stops_the_start(monkeypatch, change, complaint):
    right = {"URL": "https://hooks.example", "SECRET": Receiver.SECRET, "EVENTS": "game.finished"}
    for name, value in (right | change).items():
        monkeypatch.setenv(name, value)
    with pytest.raises(CannotStart, match=complaint):
        app_settings.webhook(url="URL", secret="SECRET", events="EVENTS")
