"""Tables that wait for players."""

from typing import Any
from uuid import UUID

from django.db.models import (
    Count,
    Exists,
    Func,
    IntegerField,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
)
from django.utils import timezone

from accounts.models import User
from accounts.queries import able_to_return, blocked_either_way
from config.lib.refusals import Refusal
from games.clock.named import CLOCKS
from games.engine.rule_sets import RULE_SETS
from games.models import Game, Seat, Status
from games.queries.access import check_not_cancelled, is_kept_from
from games.queries.invitations import holding_seats
from games.queries.lists import with_seats


def check_lobby(game: Game) -> None:
    check_not_cancelled(game)
    if game.dealt:
        raise Refusal("already_started", "The cards are already dealt.")


def free_seats(game: Game, user_id: UUID | None) -> int:
    """How many of a table's seats are empty, and not held for someone other than this user."""
    if game.status != Status.LOBBY:
        return 0
    return game.players - len(game.seated) - sum(one.user_id != user_id for one in game.holds)


def would_shut_out(game: Game, user: User) -> bool:
    """Whether seating this user would, by a block, keep someone from the seat held for them."""
    holders = {one.user_id for one in game.holds}
    if not game.public or user.pk in holders:
        return False
    return not holders.isdisjoint(blocked_either_way(user))


def seats_at_rematch(table: Game, user: User) -> int:
    """How many seats a player of the game before would find open."""
    if table.status != Status.LOBBY or table.kicked.contains(user):
        return 0
    blocked = table.host_id in blocked_either_way(user) or is_kept_from(table, user)
    return 0 if blocked else free_seats(table, user.pk)


def public_tables(user: User | None, **filters: object) -> QuerySet[Game]:
    # This repeats the condition of the partial index `game_public`, so that the database uses it.
    unfinished = Game.objects.filter(finished_at__isnull=True).exclude(status=Status.CANCELLED)
    tables = unfinished.filter(public=True, **filters)
    if user:
        tables = tables.exclude(seats__user__in=blocked_either_way(user))
    if filters.get("status") == Status.LOBBY:
        tables = _with_a_seat_for(user, tables)
    holds = Prefetch("invitations", holding_seats(), to_attr="holds")
    shown = with_seats(tables).defer("snapshot_data")
    return shown.prefetch_related(holds)  # type: ignore[no-redef]


def _with_a_seat_for(user: User | None, lobbies: QuerySet[Game]) -> QuerySet[Game]:
    """Those that would not turn the user away."""
    holds = holding_seats().filter(game=OuterRef("pk"))
    if user:
        shuts_out = Exists(holds.filter(user__in=blocked_either_way(user)))
        lobbies = lobbies.filter(~shuts_out | Exists(holds.filter(user=user))).exclude(kicked=user)
        holds = holds.exclude(user=user)
    seats = Seat.objects.filter(game=OuterRef("pk"))
    return lobbies.filter(players__gt=_count(seats) + _count(holds))


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")), IntegerField())


def waiting_by_clock() -> dict[str, dict[str, Any]]:
    """Who waits for a quick match on each of the usual clocks, in one query."""
    lobbies = Game.objects.filter(quick=True, status=Status.LOBBY)
    seats = Seat.objects.filter(
        Exists(able_to_return().filter(pk=OuterRef("user"))), game__in=lobbies
    ).exclude(lapses_at__lte=timezone.now())
    groups = {}
    for clock, time in CLOCKS.items():
        groups[clock] = on = Q(
            **{f"game__{field}": value for field, value in time._asdict().items()}
        )
        for name in RULE_SETS:
            groups[f"{clock}_{name}"] = on & Q(game__rule_set=name, game__players=2)
    counts = seats.aggregate(
        **{group: Count("user", distinct=True, filter=on) for group, on in groups.items()}
    )
    return {
        clock: {
            "waiting": counts[clock],
            "waiting_for_two": {name: counts[f"{clock}_{name}"] for name in RULE_SETS},
        }
        for clock in CLOCKS
    }
