"""Errors for Sentry. An event is built up from what is safe, as an exception may quote anything.

It says what was raised and where. Its `request_id` finds the rest in the server's own log.
"""

from importlib.metadata import version
from typing import Any

from django.conf import settings

from config.lib.logs import current_id

_EVENT = ("event_id", "timestamp", "level", "logger", "platform", "release", "environment", "sdk")
_FRAME = ("module", "filename", "function", "lineno", "in_app")


def start(dsn: str) -> None:
    """A handler in `LOGGING` makes the events, as every crash of a request or a task is logged."""
    import sentry_sdk
    from sentry_sdk.integrations.atexit import AtexitIntegration

    sentry_sdk.init(
        dsn,
        release=version("shithead"),
        default_integrations=False,
        integrations=[AtexitIntegration()],
        auto_enabling_integrations=False,
        data_collection={"stack_frame_variables": False, "frame_context_lines": 0},
        in_app_include=list(settings.OUR_PACKAGES),
        before_send=_safe_part,
    )


def _safe_part(event: Any, hint: object) -> Any:
    safe = {key: event[key] for key in _EVENT if key in event}
    safe["tags"] = {"request_id": current_id()}
    # Our own lines keep their values apart from their words. Another library's may not.
    is_ours = event.get("logger", "").partition(".")[0] in settings.OUR_PACKAGES
    safe["logentry"] = {"message": event["logentry"]["message"] if is_ours else "An error"}
    if raised := event.get("exception"):
        safe["exception"] = {"values": [_where(each) for each in raised["values"]]}
    return safe


def _where(raised: dict[str, Any]) -> dict[str, Any]:
    frames = raised.get("stacktrace", {}).get("frames", [])
    kept = [{key: frame[key] for key in _FRAME if key in frame} for frame in frames]
    return {"type": raised["type"], "module": raised.get("module"), "stacktrace": {"frames": kept}}
