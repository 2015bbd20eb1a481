"""The one thread that reads changes for all of this process's streams.

Only this thread changes the subscriptions, so they need no lock. Other threads queue work for it.
Messages can be lost, so it also checks every subscriber against the database periodically.
"""

import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from accounts.models import Device
from config.lib.db.compiled import Lookup
from games.live.inboxes import Inbox, invitation_ids_of, message_ids_of, notice_ids_of, revisions_of
from games.live.listener import Listener
from games.live.subscribers import Delivery, Subscriber, dismissal
from games.live.tables import Table, Watcher
from games.models import Game
from games.news import announce, interests, watching

logger = logging.getLogger(__name__)

CHECK_SECONDS = 15
TICK_SECONDS = 1  # The time between checks while messages are being lost.
BATCH = 500

_games = Lookup(lambda: Game.objects.defer("deck"), "id")


class Hub:
    def __init__(self, deliver: Callable[[list[Delivery]], object]) -> None:
        self._deliver = deliver
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._listener = Listener(self.on_news)
        self._subscribers: set[Subscriber] = set()
        self._tables: dict[UUID, Table] = {}
        self._inboxes: dict[UUID, set[Inbox]] = {}  # By user.
        self._changed: defaultdict[UUID, set[Inbox]] = defaultdict(set)  # By game.
        self._unchecked: set[Subscriber] = set()
        self._lingering: deque[tuple[float, list[str]]] = deque()  # Subjects, and when they go.

    def start(self) -> None:
        announce.listeners.append(self.on_news)
        threading.Thread(target=self._run, name="live-hub", daemon=True).start()
        if settings.REDIS_URL:
            threading.Thread(target=self._listener.run, name="live-listener", daemon=True).start()

    # These methods may be called from any thread.

    def subscribe(self, subscriber: Subscriber) -> None:
        self._work.put(partial(self._add, subscriber))

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._work.put(partial(self._remove, subscriber))

    def on_news(self, news: announce.Announcement) -> None:
        """Queue news for the hub's thread, unless no stream in this process needs it."""
        match news:
            case announce.GameChanged(game_id, _, people):
                if game_id in self._tables or any(user in self._inboxes for user in people):
                    self._work.put(partial(self._note_change, news))
            case announce.InboxChanged(user_id):
                if user_id in self._inboxes:
                    self._work.put(partial(self._note_inbox, user_id))
            case announce.MessageSent(people):
                if any(user in self._inboxes for user in people):
                    self._work.put(partial(self._note_message, people))
            case announce.Revoked(device_ids):
                self._work.put(partial(self._dismiss_devices, set(device_ids)))

    # The rest runs on the hub's thread.

    def _run(self) -> None:
        checked_at, failed = time.monotonic(), False
        while True:
            try:
                self.work()
                unheard = interests.here.unheard or self._listener.missed_news_since(checked_at)
                news_was_lost = failed or unheard
                interval = TICK_SECONDS if news_was_lost else CHECK_SECONDS
                if time.monotonic() >= checked_at + interval:
                    checked_at, failed = time.monotonic(), False
                    self.check()
            except Exception as error:
                if _is_outage(error):
                    logger.warning("Streams are waiting for the database: %s", error)
                else:
                    logger.exception("Could not update the streams")
                failed = True
                self._changed.clear()  # The next check finds them again.
                with suppress(Exception):
                    connection.close()

    def work(self) -> None:
        """Do all that is queued. A game is read once, however often it has changed."""
        self._take_work()
        self._check_unchecked()
        self._read_changes()

    def check(self) -> None:
        while self._lingering and self._lingering[0][0] < time.monotonic():
            interests.here.remove(*self._lingering.popleft()[1])
        interests.here.renew()
        self._unchecked = self._subscribers.copy()
        self._check_unchecked()
        self._read_changes()

    def _take_work(self) -> None:
        try:
            job = self._work.get(timeout=TICK_SECONDS / 2)
        except Empty:
            # The connection is closed only when idle, as taking one from the pool costs a query.
            connection.close()
            return
        job()
        for _ in range(self._work.qsize()):
            self._work.get()()

    def _add(self, subscriber: Subscriber) -> None:
        self._subscribers.add(subscriber)
        interests.here.add(*_subjects(subscriber))
        self._unchecked.add(subscriber)  # It missed any news that came while it was opening.
        if isinstance(subscriber, Inbox):
            self._inboxes.setdefault(subscriber.user.pk, set()).add(subscriber)
        elif isinstance(subscriber, Watcher) and (position := subscriber.opened_at):
            subscriber.opened_at = None
            self._tables.setdefault(subscriber.game_id, Table(position)).add(subscriber, position)

    def _remove(self, subscriber: Subscriber, *, saw_the_end: bool = False) -> None:
        if subscriber not in self._subscribers:
            return
        self._subscribers.remove(subscriber)
        self._unchecked.discard(subscriber)
        if saw_the_end:
            until = time.monotonic() + watching.LINGER_SECONDS
            self._lingering.append((until, _subjects(subscriber)))
        else:
            interests.here.remove(*_subjects(subscriber))
        if isinstance(subscriber, Inbox):
            inboxes = self._inboxes[subscriber.user.pk]
            inboxes.remove(subscriber)
            if not inboxes:
                del self._inboxes[subscriber.user.pk]
        elif isinstance(subscriber, Watcher):
            watchers = self._tables[subscriber.game_id].watchers
            watchers.remove(subscriber)
            if not watchers:
                del self._tables[subscriber.game_id]

    def _note_change(self, news: announce.GameChanged) -> None:
        table = self._tables.get(news.game_id)
        inboxes = [inbox for user in news.people for inbox in self._inboxes.get(user, ())]
        if not inboxes and not (table and table.position.revision < news.revision):
            return
        # The same transaction may have gone on to change the game in other ways.
        if news.committed and news.committed.revision == news.revision:
            self._send_game(news.game_id, news.committed, inboxes)
        else:
            self._changed[news.game_id].update(inboxes)

    def _note_inbox(self, user_id: UUID) -> None:
        self._unchecked.update(self._inboxes.get(user_id, ()))

    def _note_message(self, people: list[UUID]) -> None:
        self._send_messages([inbox for user in people for inbox in self._inboxes.get(user, ())])

    def _dismiss_devices(self, ids: set[UUID]) -> None:
        self._send([dismissal(sub) for sub in self._subscribers if sub.device_id in ids])

    def _check_unchecked(self) -> None:
        """Query for what lost news would have told: revoked tokens, changes, and the rest."""
        while self._unchecked:
            batch = [self._unchecked.pop() for _ in range(min(BATCH, len(self._unchecked)))]
            devices = Device.objects.working().filter(
                pk__in={sub.device_id for sub in batch if sub.device_id}
            )
            working = {None, *devices.values_list("pk", flat=True)}  # A visitor has no device.
            self._send([dismissal(sub) for sub in batch if sub.device_id not in working])
            staying = self._subscribers.intersection(batch)
            self._check_tables({sub.game_id for sub in staying if isinstance(sub, Watcher)})
            self._check_inboxes([sub for sub in staying if isinstance(sub, Inbox)])
            self._read_changes()
            if not self._work.empty():  # Moves need not wait for the whole of a long check.
                self._take_work()

    def _check_tables(self, ids: set[UUID]) -> None:
        revisions = dict(Game.objects.filter(pk__in=ids).values_list("pk", "revision"))
        for game_id in ids:
            if revisions.get(game_id) != self._tables[game_id].position.revision:
                self._changed.setdefault(game_id, set())

    def _check_inboxes(self, inboxes: list[Inbox]) -> None:
        if not inboxes:
            return
        users = {inbox.user.pk for inbox in inboxes}
        revisions, invitations = revisions_of(users), invitation_ids_of(users)
        notices = notice_ids_of(users)
        for inbox in inboxes:
            for game_id in inbox.games_that_differ(revisions[inbox.user.pk]):
                self._changed[game_id].add(inbox)
        self._read_changes()
        for inbox in inboxes:
            inbox.forget_all_but(revisions[inbox.user.pk])
            self._send(inbox.catch_up_on_invitations(invitations[inbox.user.pk]))
            self._send(inbox.catch_up_on_notices(notices[inbox.user.pk]))
        self._send_messages(inboxes)

    def _send_messages(self, inboxes: list[Inbox]) -> None:
        recent = message_ids_of({inbox.user.pk for inbox in inboxes})
        for inbox in inboxes:
            self._send(inbox.catch_up_on_messages(recent[inbox.user.pk]))

    def _read_changes(self) -> None:
        changed, self._changed = self._changed, defaultdict(set)
        for game_id, inboxes in changed.items():
            self._send_game(game_id, _games.first(game_id), inboxes & self._subscribers)

    def _send_game(self, game_id: UUID, game: Game | None, inboxes: Collection[Inbox]) -> None:
        table = self._tables.get(game_id)
        deliveries: list[Delivery] = []
        try:
            if table:
                deliveries += table.catch_up(game) if game else map(dismissal, table.watchers)
            for inbox in inboxes:
                deliveries += inbox.catch_up(game_id, game)
        except Exception as error:
            if _is_outage(error):
                raise
            logger.exception("Could not stream game %s", game_id)  # The other games go on.
            deliveries += map(dismissal, table.watchers if table else ())
        finally:
            self._send(deliveries)

    def _send(self, deliveries: list[Delivery]) -> None:
        if deliveries:
            self._deliver(deliveries)
        for delivery in deliveries:
            if delivery.last:
                self._remove(delivery.to, saw_the_end=bool(delivery.events))


def _subjects(subscriber: Subscriber) -> list[str]:
    subjects, user = [announce.REVOCATIONS], subscriber.user
    if isinstance(subscriber, Watcher):
        subjects.append(subscriber.game_id.hex)
        subjects += [watching.subject(user.pk, subscriber.game_id)] if user else []
    elif user:
        subjects.append(user.pk.hex)
    return subjects


def _is_outage(error: Exception) -> bool:
    return isinstance(error, OperationalError | InterfaceError)
