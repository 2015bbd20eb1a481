"""The lines of the front page's charts, as points for SVG."""

from typing import NamedTuple

from moderation.models import Day
from moderation.queries.figures import CHART_DAYS, chart_dates

WIDTH, HEIGHT = 600, 100
_CHARTS = {
    "Players": {"players": "in a day", "monthly_players": "in 30 days"},
    "Games in a day": {"started": "started", "finished": "finished"},
}


class Chart(NamedTuple):
    title: str
    highest: int
    lines: dict[str, str]  # The points, by their label.


def charts_of(days: list[Day]) -> list[Chart]:
    return [_chart(title, columns, days) for title, columns in _CHARTS.items()]


def _chart(title: str, columns: dict[str, str], days: list[Day]) -> Chart:
    highest = max((getattr(day, column) or 0 for day in days for column in columns), default=0)
    first, lines = chart_dates()[0], {}
    for column, label in columns.items():
        known = [(day, value) for day in days if (value := getattr(day, column)) is not None]
        # Each day is a short level line, so that a single one shows too.
        lines[label] = " ".join(
            f"{((day.date - first).days + side) * WIDTH / CHART_DAYS:.1f},"
            f"{HEIGHT - value * HEIGHT / (highest or 1):.1f}"
            for day, value in known
            for side in (0.2, 0.8)
        )
    return Chart(title, highest, lines)
