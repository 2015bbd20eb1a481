"""The front page's figures, and the announcement."""

import json
from datetime import timedelta

from prometheus_client.parser import text_string_to_metric_families

from config.lib import metrics
from moderation.actions.tally import tally
from moderation.models import Announcement, Day
from tests.games.tables import Table, ok


def finish(*people):
    table = Table(*people)
    ok(table.move(people[0], "resign"))
    return table


def test_the_page_and_the_metrics_give_the_same_figures(staff, clock, ada, bob, cy):
    finish(ada, cy)
    clock.passes(days=2)
    record = json.loads(ada.get(f"{finish(ada, bob).path}/export").getvalue())
    ok(ada.post("/replays", record))
    Table(ada, bob, turn_seconds=60), Table(ada)
    ok(ada.post("/reports", {"user": bob.id, "reason": "Slow."}))
    clock.passes(seconds=100)

    shown = {it.metric: it.value for it in staff.get("/admin/").context["figures"]}
    families = text_string_to_metric_families(metrics.exposition().decode())
    scraped = {it.name: it.samples[0].value for it in families if it.samples}
    assert min(shown.pop("database_bytes"), scraped["palace_database_bytes"]) > 100_000
    assert shown == {name: scraped[f"palace_{name}"] for name in shown}
    assert shown == {
        "daily_players": 2,
        "monthly_players": 3,
        "daily_games_started": 2,
        "daily_games_finished": 1,
        "open_reports": 1,
        "overdue_seconds": 40,
        "stuck_games": 0,
    }


def test_the_tally_fills_in_missed_days_and_keeps_old_ones(staff, clock, ada, bob):
    def days():
        columns = "players", "started", "finished"
        return list(Day.objects.order_by("date").values_list(*columns))

    slow = Table(ada, bob)
    tally()
    assert days() == [(None, 0, 0)] * 89 + [(2, 1, 0)]
    clock.passes(days=1)
    ok(slow.move(ada, "resign"))
    clock.passes(days=1, seconds=1)
    tally()
    assert days()[89:] == [(2, 1, 0), (None, 0, 1), (0, 0, 0)]
    games = staff.get("/admin/").context["charts"][1]
    assert (games.highest, len(games.lines["started"].split())) == (1, 180)


def test_the_announcement_is_given_until_its_time_is_up(clock, anonymous):
    def announced():
        return ok(anonymous.get("/meta"))["announcement"]

    assert announced() is None
    Announcement(text="Welcome.").save()
    assert announced() == {"text": "Welcome.", "until": None}
    Announcement(text="Back at ten.", until=clock.now + timedelta(hours=1)).save()
    assert announced() == {"text": "Back at ten.", "until": clock.in_(hours=1)}
    clock.passes(hours=1)
    assert announced() is None
