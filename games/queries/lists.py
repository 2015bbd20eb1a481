"""A user's games, filtered for a list."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet

from accounts.models import User
from games.models import Game, Seat, Status
from games.queries.series import games_in


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    """Games with all that a summary needs, in two queries however many there are."""
    seats = Prefetch("seats", Seat.objects.select_related("user"), to_attr="seated")
    return games.defer("deck").prefetch_related(seats)  # type: ignore[no-redef]


def seats_needing(user: User | UUID | OuterRef) -> QuerySet[Seat]:
    """The user's seats in the games that cannot go on without them."""
    return seats_of(user).filter(needs_you=1, place=None)


def seats_of(user: User | UUID | OuterRef) -> QuerySet[Any]:
    """The user's seats, with the aliases `my_turn` and `needs_you`, each 0 or 1."""
    waiting, automatic, number = F("game__waiting"), F("game__automatic"), F("number")
    return (
        Seat.objects.filter(user=user)
        .order_by()
        .alias(
            my_turn=waiting.bitrightshift(number).bitand(1),
            needs_you=(waiting - automatic).bitrightshift(number).bitand(1),
        )
    )


def games_of(
    user: User,
    *,
    status: list[str] | None = None,
    my_turn: bool | None = None,
    needs_you: bool | None = None,
    rule_set: str | None = None,
    opponent: UUID | None = None,
    series: UUID | None = None,
    imported: bool | None = None,
    result: str | None = None,
    finished_after: datetime | None = None,
    finished_before: datetime | None = None,
) -> QuerySet[Game]:
    """The user's games and imports. Each is found by an index on the user, never by a scan."""
    by_turn = my_turn is not None or needs_you is not None  # Only these need a join to the games.
    seats: QuerySet[Any] = seats_of(user) if by_turn else user.seats.order_by()
    if my_turn is not None:
        seats = seats.filter(my_turn=int(my_turn))
    if needs_you is not None:
        seats = seats.filter(needs_you=int(needs_you))
    if my_turn or needs_you:
        seats = seats.filter(place=None)  # This spares reading all the user's finished games.
    if opponent:
        others = Seat.objects.filter(game=OuterRef("game"), user=opponent).exclude(user=user)
        seats = seats.filter(Exists(others))
    if result:
        place = 1 if result == "won" else F("game__players")
        seats = seats.filter(place=place, game__status=Status.FINISHED)
    ids = seats.values("game")
    # An importer has no seat, so imports match none of these filters.
    if not (my_turn or needs_you or opponent or result):
        ids = ids.union(Game.objects.filter(host=user, imported=True).values("pk"), all=True)
    wanted = {
        "status__in": status or None,
        "imported": imported,
        "rule_set": rule_set,
        "finished_at__gte": finished_after,
        "finished_at__lt": finished_before,
    }
    given = {lookup: value for lookup, value in wanted.items() if value is not None}
    games = games_in(series) if series else Game.objects.all()
    return with_seats(games.filter(pk__in=ids, **given))
