from functools import partial
from uuid import UUID

from django.db import IntegrityError, transaction

from accounts.models import User
from accounts.queries import blocked_either_way
from config.lib.refusals import Refusal, invalid
from games.actions.changes import locked
from games.models import Game, Invitation
from games.news import announce, outbox
from games.queries.access import own_seat
from games.queries.lobby import check_lobby


def invite(game_id: UUID, sender: User, username: str) -> Invitation:
    try:
        return _invite(game_id, sender, username)
    except IntegrityError:
        raise _no_such_user() from None  # They were deleted in the meantime.


def _no_such_user() -> Refusal:
    return Refusal("not_found", "Nobody has that username.")


def _invite(game_id: UUID, sender: User, username: str) -> Invitation:
    with locked(game_id) as game:
        own_seat(game, sender)
        check_lobby(game)
        if game.quick:
            raise Refusal("forbidden", "Quick match fills this table.")
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            user = None
        if user is None or not user.is_active:
            raise _no_such_user()
        if game.seat_of(user):
            raise invalid("/username", "They are already at this table.")
        if game.kicked.contains(user):
            raise Refusal("forbidden", "The host removed them from this table.")
        return offer_seat(game, sender, user)


def offer_seat(game: Game, sender: User, user: User) -> Invitation:
    """Invite someone to a locked lobby, once.

    If either has blocked the other, the invitation is never shown. It is still stored, so that the
    sender cannot detect the block.
    """
    invitation, created = game.invitations.get_or_create(user=user, defaults={"sender": sender})
    blocked = blocked_either_way(user)
    if sender.pk not in blocked and (created or invitation.sender_id in blocked):
        invitation.sender = sender
        invitation.save(update_fields=["sender"])
        outbox.record_invitation(invitation)
        transaction.on_commit(partial(announce.invited, user.pk, invitation.pk))
    invitation.sender = sender  # The response must not reveal who else invited them.
    return invitation


def decline(invitation_id: UUID, user: User) -> None:
    deleted, _ = user.invitations.filter(pk=invitation_id).delete()
    if not deleted:
        raise Refusal("not_found", "You have no such invitation.")
