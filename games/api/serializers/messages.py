import re
from typing import Any

from rest_framework import serializers

from accounts.names import is_visible
from config.lib.http.paging import PageQuery
from config.lib.http.serializers import CharField, ChoiceField, IntegerField, RequestSerializer
from games.limits import MAX_MESSAGE_LENGTH
from games.models import EMOTES

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # All but a tab and a line feed.


class _TextField(CharField):
    def to_internal_value(self, data: Any) -> str:
        return re.sub(r"\r\n?", "\n", super().to_internal_value(data))


class MessageRequest(RequestSerializer):
    """Either a `text` or an `emote`."""

    text = _TextField(
        required=False,
        allow_blank=True,
        max_length=MAX_MESSAGE_LENGTH,
        help_text="Plain text. Not at a public or quick table.",
    )
    emote = ChoiceField(EMOTES, required=False)

    def validate_text(self, text: str) -> str:
        if _CONTROL.search(text):
            raise serializers.ValidationError("Must not contain control characters.", "unprintable")
        if text and not is_visible(text):
            raise serializers.ValidationError("Must contain a visible character.", "blank")
        return text

    def validate(self, body: dict[str, str]) -> dict[str, str]:
        if not any(body.values()):
            raise serializers.ValidationError({"text": "Send a `text` or an `emote`."}, "required")
        if body.get("text") and body.get("emote"):
            raise serializers.ValidationError({"emote": "Cannot go with a `text`."}, "not_allowed")
        return body


class MessagesQuery(PageQuery):
    after = IntegerField(default=0, min_value=0, help_text="The last `number` that the client has.")


class ReadMessagesRequest(RequestSerializer):
    number = IntegerField(min_value=0, help_text="The last message that the caller has seen.")


class MessageSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Rises within a game, with gaps.")
    user = serializers.UUIDField()
    name = serializers.CharField()
    bot = serializers.BooleanField(help_text="It is a bot account.")
    text = serializers.CharField(allow_null=True, help_text="Plain text, never markup.")
    emote = ChoiceField(EMOTES, allow_null=True)
    version = serializers.IntegerField(help_text="The game's, when this was said.")
    at = serializers.DateTimeField()
