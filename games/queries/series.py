"""A chain of rematches, and its running score."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Count, F, Q, QuerySet, Value, When

from accounts.models import User
from config.lib.refusals import Refusal
from games.models import Game, Status

_BOTS_NAME = Case(When(seats__bot="", then=Value("")), default=F("seats__label"))


class Series(NamedTuple):
    id: UUID
    games: int
    tally: list[dict[str, Any]]
    bots: list[dict[str, Any]]


def games_in(series_id: UUID) -> QuerySet[Game]:
    first = Game.objects.filter(pk=series_id, first_game=None).values("pk")
    rematches = Game.objects.filter(first_game=series_id).values("pk")
    # With an OR here, PostgreSQL scans the whole table of seats for a long series.
    return Game.objects.filter(pk__in=first.union(rematches, all=True))


def series_of(series_id: UUID, user: User) -> Series:
    games = games_in(series_id)
    if not user.seats.filter(game__in=games).exists():
        raise Refusal("not_found", "There is no such series, or you have not played in it.")
    counted = Q(status=Status.FINISHED, void=False)
    scores: list[Any] = list(
        games.exclude(status=Status.CANCELLED)
        .values(user=F("seats__user"), bot=_BOTS_NAME)
        .annotate(
            games=Count("pk", filter=counted),
            wins=Count("pk", filter=counted & Q(seats__place=1)),
            losses=Count("pk", filter=counted & Q(seats__place=F("players"))),
            first_seats=Count("pk", filter=counted & Q(seats__number=0)),
        )
    )
    played = sum(row.pop("first_seats") for row in scores)  # Each game has one.
    # A long series has many seats but few people, so their names are read apart.
    people = User.objects.filter(
        pk__in=[row["user"] for row in scores], deleting_since=None, merged_into=None
    )
    names = {
        pk: {"name": name, "bot": bot}
        for pk, name, bot in people.values_list("pk", "name", "is_bot")
    }
    tally, bots = [], []
    for row in scores:
        if name := row.pop("bot"):
            score = {it: row[it] for it in ("games", "wins", "losses")}
            bots.append({"name": name, "bot": False} | score)
        elif row["user"] in names:
            tally.append(row | names[row["user"]])
    tally.sort(key=lambda row: (*_standing(row), row["user"]))
    return Series(series_id, played, tally, sorted(bots, key=_standing))


def _standing(row: dict[str, Any]) -> tuple[int, int, str]:
    return -row["wins"], row["losses"], row["name"]
