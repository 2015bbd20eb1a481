"""What this app adds to `/meta` and to problems."""

from typing import Any

from rest_framework import serializers

from config.lib.http import meta
from config.lib.http.schema import add_problem_member
from config.lib.refusals import mask_rude_name_in_message
from moderation.queries.announcements import current_announcement


class AnnouncementSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="Plain text, never markup.")
    until = serializers.DateTimeField(allow_null=True, help_text="When to stop showing it.")


def _announcement() -> dict[str, Any] | None:
    if found := current_announcement():
        return {"text": mask_rude_name_in_message(found.text), "until": found.until}
    return None


def add_members() -> None:
    meta.add_member(
        "announcement",
        AnnouncementSerializer(allow_null=True, help_text="From the staff, for everyone."),
        _announcement,
        like={"text": "The server restarts at 22:00 UTC.", "until": "2027-01-05T22:00:00Z"},
    )
    with_these = "With `suspended` and `muted`"
    reason = serializers.CharField(required=False, help_text=f"{with_these}: staff's own words.")
    add_problem_member("reason", reason)
    until = serializers.DateTimeField(
        required=False, allow_null=True, help_text=f"{with_these}: its end, or null for good."
    )
    add_problem_member("until", until)
