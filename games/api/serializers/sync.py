from typing import Any

from rest_framework import serializers

from config.lib.http.serializers import IntegerField, ListField, RequestSerializer, UUIDField
from games.api.serializers.games import GameSummarySerializer
from games.api.serializers.invitations import InvitationSerializer
from games.queries.sync import MAX_SYNCED_GAMES, MAX_SYNCED_INVITATIONS


class KnownGameSerializer(RequestSerializer):
    """A game whose summary the client holds."""

    id = UUIDField()
    revision = IntegerField(
        required=False, min_value=0, help_text="The summary's. Without it, the summary is sent."
    )


class SyncRequest(RequestSerializer):
    have = ListField(child=KnownGameSerializer(), required=False, max_length=MAX_SYNCED_GAMES)


class UnreadSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="The game's.")
    count = serializers.IntegerField()


class CountsSerializer(serializers.Serializer[Any]):
    """The numbers for an app's badges."""

    needs_you = serializers.IntegerField(help_text="Games that wait for the caller's decision.")
    invitations = serializers.IntegerField()
    unread = serializers.IntegerField(help_text="Messages, in all games together.")
    notices = serializers.IntegerField(help_text="Those that are not read.")


class SyncResultSerializer(serializers.Serializer[Any]):
    games = GameSummarySerializer(
        many=True,
        help_text="The caller's unfinished games and those in `have`, where the revision differs "
        "or is unknown. Latest activity first.",
    )
    removed = serializers.ListField(
        child=serializers.UUIDField(), help_text="The ids in `have` that are not the caller's."
    )
    invitations = InvitationSerializer(
        many=True, help_text=f"The open ones, newest first, up to {MAX_SYNCED_INVITATIONS}."
    )
    unread = UnreadSerializer(
        many=True, help_text="Every game with unread messages. All others have none."
    )
    counts = CountsSerializer()
