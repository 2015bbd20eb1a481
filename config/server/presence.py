"""Each web process notes every second that it is alive. Games' clocks stop while none is."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache

from django.db import Error, connection

from games.actions import outages

logger = logging.getLogger(__name__)


@cache
def keep_reporting() -> threading.Event:
    """The event is set after the first report."""
    reported = threading.Event()
    threading.Thread(target=_report, args=[reported], name="presence", daemon=True).start()
    return reported


def _report(reported: threading.Event) -> None:
    while True:
        try:
            _skip_syncing()
            # Slow work in this thread would look like another outage, so the sweep resumes clocks.
            outages.note_web_alive()
        except Error as error:
            logger.debug("Clocks stand still while the database is away: %s", error)
        except Exception:
            logger.exception("Could not note that this web process is alive")
        with suppress(Error):
            connection.close_if_unusable_or_obsolete()
        reported.set()
        # Deadlines are whole seconds, so a report just after each one delays no time-out.
        time.sleep(1 - time.time() % 1)


def _skip_syncing() -> None:
    """It halves what an idle server writes. A lost note only makes an outage seem longer."""
    if connection.vendor == "sqlite" and connection.connection is None:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=NORMAL")
