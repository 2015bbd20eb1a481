from django.conf import settings
from django.db import models
from django.utils import timezone

from games.limits import MAX_MESSAGE_LENGTH
from games.models.game import Game

# Clients draw and translate these, so a name is never removed.
EMOTES = ("hello", "good_luck", "well_played", "thanks", "oops", "wow", "laugh", "good_game")


class Message(models.Model):
    """What someone said at a table: a text or an emote. It is no part of the game's log."""

    # The unique constraint indexes the foreign key.
    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1 in each game. Never used again.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    unmasked = models.CharField(
        max_length=MAX_MESSAGE_LENGTH, blank=True, help_text="As it was typed, if that differs."
    )
    emote = models.CharField(max_length=16, blank=True)
    version = models.PositiveIntegerField(help_text="The game's, when this was said.")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="message_number")]

    def __str__(self) -> str:
        return f"message {self.number}"
