"""Log lines: one for each event, with the id of the request or task, and nothing secret."""

import logging
import re
import time
from contextvars import ContextVar

from celery import current_task

request_id: ContextVar[str] = ContextVar("request_id", default="")

# No log call is given a secret, but an exception may quote anything.
_SECRETS = re.compile(
    r"""
      \b(?:[2-9TJQKA][CDHS]|X[RB])\b      # A card.
    | \b[0-9a-f]{64}\b                    # A token.
    | (?<=\bkey=)[^\s&]+                  # A share key.
    | (?<=/invites/)[^\s{]+               # An invite code.
    | (?<=DETAIL:\ ).*                    # PostgreSQL quotes the row.
    """,
    re.VERBOSE,
)


def current_id() -> str:
    return request_id.get() or (current_task and current_task.request.id) or "-"


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(record.created))
        head = f"{at}.{record.msecs:03.0f}Z {record.levelname} {record.name} [{current_id()}]"
        text = f"{head} {_escaped(_SECRETS.sub('***', record.getMessage()))}"
        if record.exc_info:
            # Indented, so that no text in an exception can pass for a line of its own.
            trace = _SECRETS.sub("***", self.formatException(record.exc_info))
            text += "".join(f"\n    {_escaped(line)}" for line in trace.split("\n"))
        return text


class OnlyCrashes(logging.Filter):
    """Django logs each 5xx with its path, which may hold a code. Our own line has the route."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = "A request crashed", ()
        return bool(record.exc_info)


def _escaped(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
