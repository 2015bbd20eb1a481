"""Quick match. The waiting tables are the only queue."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.actions.users import lock_user
from accounts.models import User
from accounts.queries import able_to_return, blocked_either_way
from config.lib.db.locks import lock_name
from games.actions.seating import check_room_for_a_game, reseat
from games.actions.tables import Terms, open_table
from games.engine.rule_sets import house_rules
from games.limits import QUICK_SEAT_SECONDS, SLOW_TURN_SECONDS
from games.models import Game, Seat, Status
from games.queries.lists import with_seats


def quick_match(user: User, rule_set: str, players: int, clock: str = "", **time: Any) -> Game:
    """`time` has the fields of `TimeAllowed`. People meet by those, whatever they call them."""
    wanted = Q(quick=True, rule_set=rule_set, players=players, **time)
    turn_seconds = time["turn_seconds"]
    tables = Game.objects.filter(wanted).select_for_update(no_key=True, of=["self"])
    lobbies = tables.filter(status=Status.LOBBY)
    with transaction.atomic():
        lock_user(user)
        # One search at a time, or two people who both find no table would open one each.
        lock_name(f"{rule_set} {players} {turn_seconds}")
        now = timezone.now()
        short = turn_seconds < SLOW_TURN_SECONDS
        lapses_at = now + timedelta(seconds=QUICK_SEAT_SECONDS) if short else None

        game: Game | None = lobbies.filter(seats__user=user, seats__over_at=None).first()
        if game and game.seat_of(user):  # It may have lapsed while we waited for the lock.
            game.seats.filter(user=user).update(lapses_at=lapses_at)
            return game
        if game := _newly_dealt_game(user, wanted):
            return game

        check_room_for_a_game(user)
        seat = Seat(user=user, lapses_at=lapses_at)
        open_tables = lobbies.exclude(seats__user__in=blocked_either_way(user))
        if game := open_tables.order_by("created_at").first():
            reseat(game, [*_still_waiting(game, now), seat])
            return game
        rules = house_rules(rule_set, players)
        terms = Terms(rule_set, rules, players, rated=True, clock=clock, **time)
        return open_table(terms, seat, quick=True)


def _still_waiting(game: Game, now: datetime) -> list[Seat]:
    """Leave out seats that have lapsed, and people whom a job has yet to take out of the lobby."""
    present = set(able_to_return().filter(seats__game=game).values_list("pk", flat=True))
    return [seat for seat in game.seated if seat.user_id in present and not seat.has_lapsed(now)]


def _newly_dealt_game(user: User, wanted: Q) -> Game | None:
    """Find a quick game that has been dealt, but in which the user has not moved yet.

    It may have filled since their last request, so a repeated request must return it.
    """
    running = Game.objects.filter(wanted, status__in=[Status.SETUP, Status.PLAYING])
    still_in = Q(seats__user=user, seats__over_at=None, seats__place=None)
    for game in with_seats(running.filter(still_in)):
        seat = game.seat_of(user)
        if seat and not game.snapshot.own_versions[seat.number]:
            return game
    return None
