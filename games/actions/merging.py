"""The job that gives all of a guest's games to the account that they logged in to."""

from functools import partial
from uuid import UUID

from django.db import transaction

from accounts.actions.users import lock_row
from accounts.models import User
from games.actions import holidays, invitations, lobby, preferences, ratings, saved_rules
from games.actions.batches import do_batch, each_invitation, each_seat
from games.actions.changes import locked, save_change
from games.actions.seating import reseat
from games.models import Invitation, Push, PushType, Status
from games.notify import outbox
from games.queries.access import is_kept_from


def hand_over_games(guest: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """A `jobs.Step`. The guest keeps their seat in a game that was dealt to both."""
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
