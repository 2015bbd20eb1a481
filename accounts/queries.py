from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Block, Device, User
from config.lib.db import compiled
from config.lib.refusals import Refusal

_PUSH = ("push_kind", "push_address", "push_rich", "push_web", "push_rested_at")
_BY_TOKEN = compiled.Lookup(
    lambda: Device.objects.select_related("user").defer(*_PUSH), "token_hash"
)


def device_for(token: str) -> Device | None:
    """The device that a token signs in, with its user, in one query. They may be suspended."""
    return _BY_TOKEN.first(Device.hash_token(token))


def current_id(user_id: UUID) -> UUID:
    """Pass every user id that a client sends through this. A guest's stands for their account."""
    merged_into = User.objects.filter(pk=user_id).values_list("merged_into", flat=True).first()
    return merged_into or user_id


def known_user(user_id: UUID) -> User:
    user = User.objects.filter(pk=current_id(user_id), deleting_since=None).first()
    if user is None:
        raise Refusal("not_found", "There is no user with that id.")
    return user


def ids_of(user_id: UUID) -> QuerySet[User, Any]:
    """A user's id and their former ones, which rows may still have while a merge is under way."""
    return User.objects.filter(Q(pk=user_id) | Q(merged_into=user_id)).values("pk")


def bots_of(owner: User) -> QuerySet[User]:
    return owner.bots.filter(deleting_since=None)


def blocked_either_way(user: User) -> set[UUID]:
    """Everyone whom this user has blocked, or is blocked by."""
    pairs = Block.objects.filter(Q(blocker=user) | Q(blocked=user)).values_list(
        "blocker", "blocked"
    )
    return {person for pair in pairs for person in pair} - {user.id}


def able_to_return() -> QuerySet[User]:
    """The users who can still make a request. A guest cannot, once their last token is gone."""
    has_a_way_in = Q(username__isnull=False) | Exists(Device.objects.filter(user=OuterRef("pk")))
    return User.objects.filter(has_a_way_in, is_active=True, merged_into=None)


def active_accounts() -> QuerySet[User]:
    return User.objects.filter(is_active=True, username__isnull=False)
