from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import IntegrityError

from accounts.actions import receipts
from accounts.actions.restrictions import check_not_muted
from accounts.models import User
from accounts.queries import blocked_either_way, current_id, ids_of
from config.lib.refusals import Refusal, invalid
from games.actions.changes import locked, save_change
from games.actions.seating import check_not_a_bot
from games.limits import MAX_INVITED
from games.models import Game, Invitation
from games.news import announce
from games.notify import outbox
from games.queries.access import own_seat
from games.queries.invitations import invitee_by_id, invitee_by_username
from games.queries.lobby import check_lobby


@contextmanager
def unless_invitee_deleted() -> Iterator[None]:
    """Put this around the transaction. An invitee is not locked, so only the commit can tell."""
    try:
        yield
    except IntegrityError:
        raise Refusal("not_found", "That user's account is closed.") from None


def invite(game_id: UUID, sender: User, whom: UUID | str) -> Invitation:
    """Invite someone by their id or their username. No seat is held."""
    if isinstance(whom, str):
        check_not_muted(sender)
    with unless_invitee_deleted(), locked(game_id) as game:
        own_seat(game, sender)
        check_lobby(game)
        if game.quick:
            raise Refusal("forbidden", "Quick match fills this table.")
        if isinstance(whom, UUID):
            user, field = invitee_by_id(sender, whom), "/user"
        else:
            user, field = invitee_by_username(whom), "/username"
        if game.seat_of(user):
            raise invalid(field, "They are already at this table.", "already_seated")
        if game.kicked.contains(user):
            raise Refusal("forbidden", "The host removed them from this table.")
        if game.invitations.exclude(user=user).count() >= MAX_INVITED:
            raise Refusal("forbidden", f"A table can invite {MAX_INVITED} people. Withdraw one.")
        # Someone who has declined is asked afresh, by an invitation with a new id.
        game.invitations.filter(user=user, declined=True).delete()
        if not game.invitations.filter(user=user).exists():
            save_change(game, activity=False)
        # A username is enough to reach a stranger, who need not explain themselves.
        return offer_seat(game, sender, user, shows_answer=isinstance(whom, UUID))


def offer_seat(
    game: Game,
    sender: User,
    user: User,
    *,
    shows_answer: bool = True,
    held_until: datetime | None = None,
) -> Invitation:
    """Invite someone to a locked lobby, once.

    If either has blocked the other, the invitation is never shown. It is still stored, so that the
    sender cannot detect the block.
    """
    if game.rated:
        check_not_a_bot(user)
    invitation, created = game.invitations.get_or_create(
        user=user,
        defaults={"sender": sender, "shows_answer": shows_answer, "held_until": held_until},
    )
    blocked = blocked_either_way(user)
    if sender.pk not in blocked and (created or invitation.sender_id in blocked):
        invitation.sender = sender
        invitation.save(update_fields=["sender"])
        outbox.record_invitation(invitation)
        announce.after_commit(announce.InboxChanged(user.pk))
    invitation.sender = sender  # The response must not reveal who else invited them.
    return invitation


def decline(invitation_id: UUID, user: User) -> None:
    waiting = user.invitations.filter(pk=invitation_id, declined=False)
    if game_id := waiting.values_list("game", flat=True).first():
        with locked(game_id) as game:
            # It may have been accepted or withdrawn while we waited for the lock.
            if invitation := waiting.first():
                shown = invitation.shows_answer
                shown &= invitation.sender_id not in blocked_either_way(user)
                waiting.update(declined=True, held_until=None, shows_answer=shown)
                if shown:  # A new revision would give away an answer that is not shown.
                    save_change(game, activity=False)
                receipts.keep()
                return
    raise Refusal("not_found", "You have no such invitation.")


def withdraw(game_id: UUID, caller: User, user_id: UUID) -> None:
    with locked(game_id) as game:
        own_seat(game, caller)
        check_lobby(game)
        for invitation in game.invitations.filter(user__in=ids_of(current_id(user_id))):
            if caller.pk not in (game.host_id, invitation.sender_id):
                raise Refusal("forbidden", "Only the host or its sender can withdraw it.")
            invitation.delete()
            save_change(game, activity=False)


def drop(game: Game, user: User) -> None:
    """Delete a locked lobby's invitation to someone who cannot come."""
    deleted, _ = game.invitations.filter(user=user).delete()
    if deleted:
        save_change(game, activity=False)


def hand_over(game: Game, guest: User, account: User) -> None:
    """Readdress a guest's invitation in a locked lobby. Of two, the more useful one is kept."""
    if game.seat_of(account) or game.kicked.contains(account) or not account.is_active:
        drop(game, guest)
    elif both := list(game.invitations.filter(user__in=[guest, account])):
        kept = max(both, key=lambda one: (one.holds_seat, not one.declined, one.user == account))
        game.invitations.filter(user__in=[guest, account]).exclude(pk=kept.pk).delete()
        game.invitations.filter(pk=kept.pk).update(user=account)
        save_change(game, activity=False)
