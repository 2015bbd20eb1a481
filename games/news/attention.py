"""Whether anyone waits for the server's next move in a game. Those moves go first.

A person waits at only a few tables at once. Their other games are unattended meanwhile, so nobody
can fill the queue that everyone's bots and time-outs share. Each process keeps its own count.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import F
from django.utils import timezone

from games.clock.times import GRACE
from games.limits import MAX_ATTENDED_TABLES
from games.models import Autopilot, Game

# A table counts for this long after its move was due, unless the server has no more to make there.
LINGER = timedelta(seconds=1)

_tables = LocMemCache("attention", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


def attend(game: Game) -> bool:
    """Find a person to wait for the move that the server has to make, and say if there is one."""
    now = timezone.now()
    until = max(game.paced_until or now, now) + LINGER
    playing = (seat for seat in game.seated if seat.place is None and seat.mode != Autopilot.FULL)
    return any(_wait_at(game, seat.user_id, now, until) for seat in playing if seat.user_id)


def _wait_at(game: Game, user_id: UUID, now: datetime, until: datetime) -> bool:
    """Two threads may both take a person's last place, which does no harm."""
    known: dict[int, datetime] = _tables.get(user_id.hex, {})
    others = {table: end for table, end in known.items() if end > now and table != game.pk.int}
    if len(others) >= MAX_ATTENDED_TABLES:
        # Another process may have made those moves by now.
        ids = [UUID(int=table) for table in others]
        waiting = Game.objects.filter(pk__in=ids, due_at__lte=F("paced_until") + GRACE)
        others = {pk.int: others[pk.int] for pk in waiting.values_list("pk", flat=True)}
    if len(others) >= MAX_ATTENDED_TABLES:
        return False
    _tables.set(user_id.hex, others | {game.pk.int: until})
    return True
