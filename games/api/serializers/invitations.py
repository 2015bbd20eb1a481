from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import CharField, RequestSerializer, UUIDField
from games.api.serializers.tables import InviteSerializer


class InvitationRequest(RequestSerializer):
    """Either a `username` or a `user`."""

    username = CharField(required=False, max_length=256)
    user = UUIDField(required=False, help_text="Someone with whom the caller has shared a table.")

    one_of = ("username", "user")


class InvitationSerializer(serializers.Serializer[Any]):
    """An offer of a seat. Joining the game, by its id or its code, accepts it."""

    id = serializers.UUIDField()
    game = serializers.UUIDField()
    code = serializers.CharField()
    sender = serializers.UUIDField()
    sender_name = serializers.CharField()
    sender_bot = serializers.BooleanField(help_text="The sender is a bot account.")
    created_at = serializers.DateTimeField()
    held_until = serializers.DateTimeField(
        allow_null=True, help_text="Until when a seat is kept for the invited person, if one is."
    )
    table = InviteSerializer()
