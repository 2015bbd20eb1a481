"""A user's games, filtered for a list."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet

from accounts.models import User
from accounts.queries import current_id
from config.lib.db.window import Window
from games.models import Game, Seat, Status
from games.models.seat import seats_with_names
from games.queries.access import belongs_to
from games.queries.series import games_in


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    """Games with all that a summary needs, in two queries however many there are."""
    seats = Prefetch("seats", seats_with_names(), to_attr="seated")
    return games.defer("deck").prefetch_related(seats)  # type: ignore[no-redef]


def is_listed(game: Game, user: User) -> bool:
    """Seats are read after their game, which the user may have left or deleted in between."""
    return bool(game.seated) and belongs_to(game, user)


def seats_needing(user: User | UUID | OuterRef) -> QuerySet[Seat]:
    """The user's seats in the games that cannot go on without them."""
    return seats_of(user).filter(needs_you=1, place=None, over_at=None)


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
    by_activity: Window | None = None,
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
    """The user's games and imports. Each is found by an index on the user, never by a scan.

    Given the window of a page in order of activity, it reads no more old games than that holds.
    """
    by_turn = my_turn is not None or needs_you is not None  # Only these need a join to the games.
    seats: QuerySet[Any] = seats_of(user) if by_turn else user.seats.order_by()
    if my_turn is not None:
        seats = seats.filter(my_turn=int(my_turn))
    if needs_you is not None:
        seats = seats.filter(needs_you=int(needs_you))
    if my_turn or needs_you:
        seats = seats.filter(place=None)
    if opponent:
        others = Seat.objects.filter(game=OuterRef("game"), user=current_id(opponent))
        seats = seats.filter(Exists(others.exclude(user=user)))
    if result:
        place = 1 if result == "won" else F("game__players")
        seats = seats.filter(place=place, game__status=Status.FINISHED, game__abandoned=False)
    wanted = {
        "status__in": status or None,
        "imported": imported,
        "rule_set": rule_set,
        "finished_at__gte": finished_after,
        "finished_at__lt": finished_before,
    }
    given = {lookup: value for lookup, value in wanted.items() if value is not None}
    games = games_in(series) if series else Game.objects.all()
    imports = Game.objects.filter(host=user, imported=True)
    if my_turn or needs_you or (status and set(status) <= set(Status.unfinished())):
        ids = seats.filter(over_at=None).values("game")
    else:
        if by_activity and not series:
            over = seats.filter(over_at__isnull=False, **_of_their_games(given))
            newest = by_activity.of(over.values("pk"), "-over_at", "-game_id")
            ids = seats.filter(over_at=None).values("game")
            ids = ids.union(Seat.objects.filter(pk__in=newest).order_by().values("game"), all=True)
            latest = by_activity.of(imports.filter(**given).values("pk"), "-active_at", "-id")
            imports = Game.objects.filter(pk__in=latest)
        else:
            ids = seats.values("game")
        if not (opponent or result):  # An importer has no seat, so imports match neither.
            ids = ids.union(imports.values("pk"), all=True)
    return with_seats(games.filter(pk__in=ids, **given))


def _of_their_games(lookups: dict[str, Any]) -> dict[str, Any]:
    return {f"game__{lookup}": value for lookup, value in lookups.items()}
