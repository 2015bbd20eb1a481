"""Tells the rest of the system about a committed change. Any of it may be lost without harm."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from django.db import transaction

from games.models import Game
from games.news.relay import Relay
from games.news.relay import read as read_publication

REVOCATIONS = "revocations"  # They are rare, so every process with a stream hears them all.

relay = Relay()


class GameChanged(NamedTuple):
    game_id: UUID
    revision: int
    people: list[UUID]  # Those whose lists of games it affects.
    # This saves this process's streams a query. It is never sent to Redis.
    committed: Game | None = None


class InboxChanged(NamedTuple):
    """The user has a new invitation or notice."""

    user_id: UUID


class MessageSent(NamedTuple):
    people: list[UUID]


class Revoked(NamedTuple):
    device_ids: list[UUID]


Announcement: TypeAlias = GameChanged | InboxChanged | MessageSent | Revoked

# Listeners in this process are called directly, so they do not depend on Redis.
listeners: list[Callable[[Announcement], None]] = []


def after_commit(news: Announcement) -> None:
    transaction.on_commit(partial(_publish, news))


def _publish(news: Announcement) -> None:
    for listener in listeners:
        listener(news)
    relay.send(_message(news), _subjects(news))


def _subjects(news: Announcement) -> list[str]:
    match news:
        case GameChanged(game_id, _, people):
            return [game_id.hex, *(user_id.hex for user_id in people)]
        case InboxChanged(user_id):
            return [user_id.hex]
        case MessageSent(people):
            return [user_id.hex for user_id in people]
        case Revoked():
            return [REVOCATIONS]


def _message(news: Announcement) -> list[Any]:
    """Other processes are told ids, never a card, and read the rest from the database."""
    return [type(news).__name__, *(part for part in news if isinstance(part, UUID | int | list))]


def read(publication: bytes) -> Iterator[Announcement]:
    """Parse the news that another process has sent, skipping any message of an unknown form."""
    for message in read_publication(publication):
        with suppress(ValueError, TypeError, AttributeError):
            match message:
                case ["GameChanged", game_id, int(revision), people]:
                    yield GameChanged(UUID(game_id), revision, list(map(UUID, people)))
                case ["InboxChanged", user_id]:
                    yield InboxChanged(UUID(user_id))
                case ["MessageSent", people]:
                    yield MessageSent(list(map(UUID, people)))
                case ["Revoked", device_ids]:
                    yield Revoked(list(map(UUID, device_ids)))
