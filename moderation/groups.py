"""The ready-made groups of staff."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps

_READING = ("view_user", "view_game", "view_action")
GROUPS = {
    "Moderators": (
        *_READING,
        *("view_report", "moderate", "view_word", "add_word", "change_word", "delete_word"),
    ),
    "Support": (*_READING, "support"),
}


def create_missing(using: str, apps: Apps = installed, **kwargs: Any) -> None:
    """Permissions exist only after the migrations. A group that staff have changed stays so."""
    try:
        apps.get_model("moderation.Action")
        groups = apps.get_model("auth.Group").objects.using(using)
    except LookupError:  # Only some migrations were applied.
        return
    permissions = apps.get_model("auth.Permission").objects.using(using)
    for name, codenames in GROUPS.items():
        group, created = groups.get_or_create(name=name)
        if created:
            group.permissions.set(permissions.filter(codename__in=codenames))
