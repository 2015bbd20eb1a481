"""The operator's figures. Each is read from an index, and none counts old games."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from accounts.models import Device, Report
from games.models import Game
from moderation.models import Day

DAY, MONTH = timedelta(days=1), timedelta(days=30)
CHART_DAYS = 90
STUCK_AFTER_ATTEMPTS = 3


class Figure(NamedTuple):
    metric: str
    label: str
    value: int


def current() -> list[Figure]:
    now = timezone.now()
    daily = players_since(now - DAY)
    # A month of players is the one long count, so the day's tally serves while there is one.
    tallied = Day.objects.filter(date=now.date()).values_list("monthly_players", flat=True).first()
    monthly = max(daily, tallied or players_since(now - MONTH))
    due = unfinished().aggregate(
        oldest=Min("due_at"),
        started=Count("pk", filter=Q(dealt_at__gte=now - DAY)),
        stuck=Count("pk", filter=Q(attempts__gte=STUCK_AFTER_ATTEMPTS)),
    )
    finished = finished_since(now - DAY)
    started = due["started"] + finished.filter(dealt_at__gte=now - DAY).count()
    late = max(0, int((now - (due["oldest"] or now)).total_seconds()))
    reports = Report.objects.filter(status=Report.Status.OPEN).count()
    return [
        Figure("daily_players", "Players in the last 24 hours", daily),
        Figure("monthly_players", "Players in the last 30 days", monthly),
        Figure("daily_games_started", "Games started in the last 24 hours", started),
        Figure("daily_games_finished", "Games finished in the last 24 hours", finished.count()),
        Figure("open_reports", "Open reports", reports),
        Figure("overdue_seconds", "Seconds that the most overdue game has waited", late),
        Figure("stuck_games", "Games that workers keep failing at", due["stuck"]),
        Figure("database_bytes", "Size of the database", _database_bytes()),
    ]


def as_metrics() -> Iterator[Metric]:
    for name, label, value in current():
        yield GaugeMetricFamily(f"palace_{name}", f"{label}.", value)


def players_since(moment: datetime) -> int:
    return Device.objects.filter(last_seen_at__gte=moment).values("user").distinct().count()


def unfinished() -> QuerySet[Game]:
    """Every unfinished game is due at some time, and `status` has no index."""
    return Game.objects.filter(due_at__isnull=False)


def finished_since(moment: datetime) -> QuerySet[Game]:
    """An import was never dealt here, so it is left out."""
    return Game.objects.filter(finished_at__gte=moment, dealt_at__isnull=False)


def chart_dates() -> list[date]:
    today = timezone.now().date()
    return [today - ago * DAY for ago in reversed(range(CHART_DAYS))]


def recent_days() -> list[Day]:
    """The days of the chart that have been tallied, oldest first."""
    return list(Day.objects.filter(date__gte=chart_dates()[0]).order_by("date"))


def _database_bytes() -> int:
    ask = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    if connection.vendor == "postgresql":
        ask = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(ask)
        return int(cursor.fetchone()[0])
