"""Jobs that span a user's games. Each game has its own transaction, and reruns are safe.

Each public function is a `jobs.Step`.
"""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.actions.users import lock_row
from accounts.models import User
from games.actions import holidays, invitations, lobby, preferences, ratings, saved_rules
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
from games.models import Game, Invitation, Push, PushType, Status
from games.notify import outbox
from games.queries.access import is_kept_from


def hand_over_games(guest: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """Give a guest's seats to the account they logged in to, except in games dealt to both."""
    into = guest.merged_into
    if into is None:
        return None
    with transaction.atomic():
        if not _lock_account(into):
            return None
        _hand_over_all_but_seats(guest, into)
    shared = into.seats.exclude(game__status=Status.LOBBY).values("game")
    seats = guest.seats.exclude(game__in=shared)
    return do_batch(
        each_invitation(guest, partial(_hand_over_invitation, guest, into), in_request),
        each_seat(seats, partial(_hand_over, guest, into), in_request),
    )


def _lock_account(into: User) -> User | None:
    """Return None if the account is being deleted, as the guest is then deleted with it."""
    account = lock_row(into)
    return account if account and not account.deleting_since else None


def _hand_over_all_but_seats(guest: User, into: User) -> None:
    into.kicked_from.add(*guest.kicked_from.only("pk"))
    Invitation.objects.filter(user__in=[guest, into], sender__in=[guest, into]).delete()
    Invitation.objects.filter(sender=guest).update(sender=into)
    guest.hosted.filter(imported=True).update(host=into)
    guest.messages.update(user=into)
    guest.notices.update(user=into)
    Push.objects.filter(user=guest, type=PushType.NOTICE).update(user=into)
    guest.named_tables.update(named_by=into)
    preferences.hand_over(guest, into)
    saved_rules.hand_over(guest, into)
    ratings.hand_over(guest.pk, into.pk)


@transaction.atomic
def _hand_over_invitation(guest: User, into: User, game_id: UUID) -> None:
    if account := _lock_account(into):
        with locked(game_id) as game:
            invitations.hand_over(game, guest, account)


@transaction.atomic
def _hand_over(guest: User, into: User, game_id: UUID) -> None:
    account = _lock_account(into)
    if account is None:
        return
    with locked(game_id) as game:
        seat, account_seat = game.seat_of(guest), game.seat_of(account)
        if seat is None or (account_seat and game.status != Status.LOBBY):
            return
        if game.status == Status.LOBBY:
            if not account.is_active or is_kept_from(game, account):
                lobby.vacate(game, seat)
                return
            game.invitations.filter(user=account).delete()
        if game.host_id == guest.pk:
            game.host = account
        if account_seat:
            others = [other for other in game.seated if other is not seat]
            reseat(game, others, "host")
        else:
            seat.user = account
            seat.save(update_fields=["user"])
            outbox.hand_over(game, guest, account)
            save_change(game, "host", activity=False)
            holidays.follow(game)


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
