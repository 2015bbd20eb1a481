"""A person's stream: a row whenever one of their games changes, and all else that is new."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import Any, Self
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Device, User
from games.live.subscribers import Delivery, Subscriber, event
from games.models import Game, Invitation, Message, Notice, Seat
from games.presenters.messages import describe_message
from games.presenters.notices import describe_notice
from games.presenters.summaries import describe_invitation, summary
from games.queries.invitations import invitations_of
from games.queries.lists import is_listed
from games.queries.messages import messages_for

# This is longer than the time between the hub's checks, so a check still finds a game that began
# and ended while messages were being lost.
RECENT = timedelta(minutes=2)


@dataclass(eq=False, slots=True)
class Inbox(Subscriber):
    user: User
    revisions: dict[UUID, int]  # The client's revision of each unfinished or recent game.
    invitations: Collection[UUID]
    messages: Collection[int]  # The ids of the recent ones, whether sent, hidden or too early.
    notices: Collection[int]  # Likewise.

    @classmethod
    def of(cls, device: Device) -> Self:
        user = device.user
        revisions, invitations = revisions_of([user.pk]), invitation_ids_of([user.pk])
        recent = message_ids_of([user.pk])[user.pk], notice_ids_of([user.pk])[user.pk]
        return cls(user, device.pk, revisions[user.pk], invitations[user.pk], *recent)

    def catch_up(self, game_id: UUID, game: Game | None) -> list[Delivery]:
        if game is None or not is_listed(game, self.user):
            if self.revisions.pop(game_id, None) is None:
                return []
            return [Delivery(self, event(b"removed", {"id": game_id}))]
        if game.revision <= self.revisions.get(game_id, 0):
            return []
        self.revisions[game_id] = game.revision
        return [Delivery(self, event(b"summary", summary(game, self.user)))]

    def games_that_differ(self, revisions: dict[UUID, int]) -> set[UUID]:
        return {game_id for game_id, _ in self.revisions.items() ^ revisions.items()}

    def forget_all_but(self, games: Collection[UUID]) -> None:
        self.revisions = {key: value for key, value in self.revisions.items() if key in games}

    def catch_up_on_invitations(self, current: Collection[UUID]) -> list[Delivery]:
        new = set(current).difference(self.invitations)
        rows = invitations_of(self.user).filter(pk__in=new).order_by("created_at") if new else ()
        events = [Delivery(self, event(b"invitation", describe_invitation(row))) for row in rows]
        self.invitations = current
        return events

    def catch_up_on_messages(self, recent: Collection[int]) -> list[Delivery]:
        new = set(recent).difference(self.messages)
        events = []
        if new:
            for row in messages_for(self.user.pk).filter(pk__in=new).order_by("pk"):
                data = {"game": row.game_id, **describe_message(row)}
                events.append(Delivery(self, event(b"message", data)))
        self.messages = recent
        return events

    def catch_up_on_notices(self, recent: Collection[int]) -> list[Delivery]:
        new = set(recent).difference(self.notices)
        rows = Notice.objects.filter(pk__in=new).order_by("pk") if new else ()
        events = [Delivery(self, event(b"notice", describe_notice(row))) for row in rows]
        self.notices = recent
        return events


def revisions_of(users: Collection[UUID]) -> defaultdict[UUID, dict[UUID, int]]:
    lately = timezone.now() - RECENT
    # With the users named on both sides, SQLite too takes each side from the index.
    current = Q(user__in=users, over_at=None) | Q(user__in=users, over_at__gt=lately)
    seats = Seat.objects.filter(current).order_by()
    imports = Game.objects.filter(host__in=users, imported=True, active_at__gt=lately)
    rows = seats.values_list("user", "game", "game__revision")
    found: defaultdict[UUID, dict[UUID, int]] = defaultdict(dict)
    for user_id, game_id, revision in chain(rows, imports.values_list("host", "id", "revision")):
        found[user_id][game_id] = revision
    return found


def invitation_ids_of(users: Collection[UUID]) -> defaultdict[UUID, list[UUID]]:
    return _ids_by("user", Invitation.objects.filter(user__in=users, declined=False))


def message_ids_of(users: Collection[UUID]) -> defaultdict[UUID, list[int]]:
    recent = Message.objects.filter(at__gt=timezone.now() - RECENT, game__seats__user__in=users)
    return _ids_by("game__seats__user", recent)


def notice_ids_of(users: Collection[UUID]) -> defaultdict[UUID, list[int]]:
    return _ids_by("user", Notice.objects.filter(at__gt=timezone.now() - RECENT, user__in=users))


def _ids_by(user: str, rows: QuerySet[Any]) -> defaultdict[UUID, list[Any]]:
    found = defaultdict(list)
    for user_id, pk in rows.values_list(user, "pk"):
        found[user_id].append(pk)
    return found
