"""Writes down each day's figures."""

from collections import Counter
from datetime import UTC, date, datetime, time

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.models import Game
from moderation.models import Day
from moderation.queries import figures


def tally() -> None:
    """Count the games since the last day that was tallied, and today's players.

    A device keeps only the time that it was last seen, so an earlier day's players stay unknown.
    """
    now, dates = timezone.now(), figures.chart_dates()
    if last := Day.objects.order_by("-date").values_list("date", flat=True).first():
        dates = [each for each in dates if each >= min(last, now.date())]
    since = datetime.combine(dates[0], time(), UTC)
    ended = figures.finished_since(since)
    started = _by_day(ended, "dealt_at") + _by_day(figures.unfinished(), "dealt_at")
    finished = _by_day(ended, "finished_at")
    Day.objects.bulk_create(
        [Day(date=each, started=started[each], finished=finished[each]) for each in dates],
        update_conflicts=True,
        unique_fields=["date"],
        update_fields=["started", "finished"],
    )
    Day.objects.filter(date=dates[-1]).update(
        players=figures.players_since(now - figures.DAY),
        monthly_players=figures.players_since(now - figures.MONTH),
    )


def _by_day(games: QuerySet[Game], column: str) -> Counter[date]:
    days = games.annotate(day=TruncDate(column)).values_list("day")
    return Counter(dict(days.annotate(Count(column)).order_by()))
