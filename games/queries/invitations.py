from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.queries import able_to_return, blocked_either_way, current_id, ids_of
from config.lib.refusals import Refusal
from games.models import Invitation, Seat


def invitations_of(user: User) -> QuerySet[Invitation]:
    seats = Prefetch("game__seats", Seat.objects.select_related("user"), to_attr="seated")
    holds = Prefetch("game__invitations", holding_seats(), to_attr="holds")
    shown = user.invitations.filter(declined=False).exclude(sender__in=blocked_either_way(user))
    return shown.select_related("game", "sender").prefetch_related(seats, holds)


def holding_seats() -> QuerySet[Invitation]:
    return Invitation.objects.filter(held_until__gt=timezone.now())


def invitee_by_username(username: str) -> User:
    try:
        user = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        user = None
    if user is None or not user.is_active:
        raise Refusal("not_found", "Nobody has that username.")
    return user


def invitee_by_id(sender: User, user_id: UUID) -> User:
    """Ids are on show at public tables, so knowing one is not enough to reach its owner."""
    user_id = current_id(user_id)
    if not Seat.objects.filter(user__in=ids_of(user_id), game__seats__user=sender).exists():
        raise Refusal("not_found", f"You have not shared a table with the user {user_id}.")
    user = able_to_return().filter(pk=user_id).first()
    if user is None:
        raise Refusal("not_found", f"The user {user_id} can no longer sign in.")
    return user
