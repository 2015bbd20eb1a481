"""The table that follows a game, for the same people."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from accounts.queries import able_to_return, blocked_either_way
from config.lib.rate_limits import spend
from config.lib.refusals import Refusal
from games.actions import lobby
from games.actions.changes import locked, save_change
from games.actions.invitations import offer_seat
from games.actions.seating import check_room_for_a_game
from games.actions.tables import Terms, open_table
from games.limits import MIN_REMATCH_HOLD_SECONDS
from games.models import Game, Seat, Status
from games.queries.access import own_seat


def rematch(game_id: UUID, user: User, change: Callable[[Terms], Terms]) -> Game:
    """The first to ask opens the rematch and invites the rest. Whoever asks later joins it.

    `change` is given the game's terms, and is called only for the first to ask.
    """
    with locked(game_id, user=user) as game:
        if own_seat(game, user).place is None:
            raise Refusal("not_finished", "You can ask for a rematch once you have a place.")
        if game.rematch is None or game.rematch.status == Status.CANCELLED:
            return _open_rematch(game, user, change(Terms.of(game)))
    if game.rematch.host_id in blocked_either_way(user) and not game.rematch.seat_of(user):
        raise Refusal("table_full", "The rematch has no seat for you.")
    return lobby.join(game.rematch.pk, user, invited=True)


def limit_holds(game: Game, **kwargs: Any) -> None:
    """Set an end to the holds at a rematch that was opened before `game` finished."""
    if game.rematch_id is None:
        return
    # Only its age is read, so that a damaged rematch cannot keep this game from ending.
    table = Game.objects.select_for_update(no_key=True).only("created_at").get(pk=game.rematch_id)
    until = _end_of_hold(game, table)
    table.invitations.filter(held_until__gt=until).update(held_until=until)


def _open_rematch(game: Game, host: User, terms: Terms) -> Game:
    others = _others_who_can_return(game, host)
    if not others and len(terms.bots) + 1 < game.players:
        raise Refusal("nobody_left", "The other people have closed their accounts or signed out.")
    check_room_for_a_game(host)
    if game.rematch:  # Or cancelling and asking again would send invitations without limit.
        for _ in others:
            spend("invitations", str(host.pk))
    if terms.frame:
        spend("practice_games", str(host.pk))
    if terms.named_by and terms.named_by.is_muted:
        terms = replace(terms, name="", bot_names=[], named_by=None)
    game.rematch = table = open_table(terms, Seat(user=host), first_game=game.series)
    save_change(game, "rematch", activity=False)
    # Someone who has blocked the host gets a seat held as usual, or the host could tell.
    unwanted = set(host.blocks.values_list("blocked", flat=True))
    for user in others:
        held = game.public and user.pk not in unwanted
        offer_seat(table, host, user, held_until=_end_of_hold(game, table) if held else None)
    return table


def _others_who_can_return(game: Game, host: User) -> list[User]:
    ids = [seat.owner_id for seat in game.seated if seat.owner_id]
    return list(able_to_return().filter(pk__in=ids).exclude(pk=host.pk).order_by("name", "pk"))


def _end_of_hold(game: Game, table: Game) -> datetime:
    """Those who still play `game` cannot answer yet, so their time starts when it ends."""
    if game.running:
        return table.lobby_closes
    hold = timedelta(seconds=max(game.turn_seconds, MIN_REMATCH_HOLD_SECONDS))
    return min(timezone.now() + hold, table.lobby_closes)
