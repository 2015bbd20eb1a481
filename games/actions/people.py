"""What a deletion, a suspension, a block or a new name does to a user's games.

Each public function is a `jobs.Step`. Each game has its own transaction, and reruns are safe.
"""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.actions import invitations, lobby
from games.actions.batches import (
    BATCH,
    do_batch,
    do_in_order,
    each_import,
    each_invitation,
    each_named_table,
    each_seat,
)
from games.actions.changes import locked, save_change
from games.actions.moves import record_move
from games.actions.seating import reseat
from games.actions.table_names import clear_name
from games.engine.history import Source
from games.engine.moves import RESIGN
from games.models import Game, Status


def withdraw_from_games(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Leave or resign what is unfinished, give up every seat, and delete the rest."""
    user.messages.all().delete()
    return do_batch(
        each_invitation(user, partial(_drop_invitation, user), in_request),
        each_seat(user.seats.all(), partial(_withdraw, user), in_request),
        each_import(user, _delete),
        each_named_table(user, clear_name, in_request),
    )


@transaction.atomic
def _delete(game_id: UUID) -> None:
    """The lock keeps out a new analysis. Nothing else is read, so a damaged import goes too."""
    if game := Game.objects.select_for_update(no_key=True).only("pk").filter(pk=game_id).first():
        game.delete()


def _withdraw(user: User, game_id: UUID) -> None:
    with locked(game_id) as game:
        seat = game.seat_of(user)
        if seat is None:
            return
        if game.status == Status.LOBBY:
            lobby.vacate(game, seat)
        elif game.running and seat.place is None:
            record_move(game, seat.number, RESIGN, Source.PLAYER)
        seat.user = None
        game.seats.filter(user=user).update(user=None)
        if game.host_id == user.pk:
            game.host = None
        save_change(game, "host", activity=False)


def leave_lobbies(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Give up the seats of someone who cannot come back, and those that are held for them."""
    seats = user.seats.filter(over_at=None, game__status=Status.LOBBY)
    return do_batch(
        each_invitation(user, partial(_drop_invitation, user), in_request),
        each_seat(seats, partial(_leave_lobby, user), in_request),
    )


def forfeit_games(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Take a suspended user out of all that is unfinished, and their names off every table."""
    if not user.is_suspended:
        return None
    seats = user.seats.filter(over_at=None, game__status__in=Status.unfinished(), suspended=False)
    return do_batch(
        each_invitation(user, partial(_drop_invitation, user), in_request),
        each_seat(seats, partial(_forfeit, user), in_request),
        each_named_table(user, clear_name, in_request),
    )


def _forfeit(user: User, game_id: UUID) -> None:
    with locked(game_id) as game:
        seat = game.seat_of(user)
        if seat and game.status == Status.LOBBY:
            lobby.vacate(game, seat)
        elif seat and game.running:
            seat.suspended = True
            seat.save(update_fields=["suspended"])
            if seat.place is None:
                record_move(game, seat.number, RESIGN, Source.PLAYER)
            else:  # A new revision makes a worker read the seats again.
                save_change(game, activity=False)


def _drop_invitation(user: User, game_id: UUID) -> None:
    with locked(game_id) as game:
        invitations.drop(game, user)


def _leave_lobby(user: User, game_id: UUID) -> None:
    with locked(game_id) as game:
        if game.status == Status.LOBBY and (seat := game.seat_of(user)):
            lobby.vacate(game, seat)


def part_from_blocked(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Separate a user from those they have blocked, in every lobby that is open to strangers."""
    seats = user.seats.filter(
        Q(game__quick=True) | Q(game__public=True),
        over_at=None,
        game__status=Status.LOBBY,
        game__seats__user__in=user.blocks.values("blocked"),
    )
    return do_batch(each_seat(seats, partial(_part, user), in_request))


def _part(user: User, game_id: UUID) -> None:
    """A host keeps their table, and the blocked lose their seats. Any other blocker leaves."""
    with locked(game_id) as game:
        blocked = set(user.blocks.values_list("blocked", flat=True))
        staying = [seat for seat in game.seated if seat.user_id not in blocked]
        own = game.seat_of(user)
        if game.status != Status.LOBBY or own is None or staying == game.seated:
            return
        if game.host_id == user.pk:
            reseat(game, staying)
        else:
            lobby.vacate(game, own)


def show_new_name(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Announce the user's unfinished games, so that their streams send the new name."""
    seats = user.seats.filter(over_at=None)
    return do_in_order(_announce, after, seats, user.invitations.all(), limit=BATCH)


def _announce(game_id: UUID) -> None:
    with locked(game_id) as game:
        save_change(game, activity=False)
