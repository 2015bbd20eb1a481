from django.conf import settings
from django.db import models

from accounts.models import Device
from games.models.game import Game
from games.models.notice import Notice


class PushType(models.TextChoices):
    YOUR_TURN = "your_turn"
    DEADLINE_NEAR = "deadline_near"
    FINISHED = "finished"
    INVITED = "invited"
    MESSAGE = "message"
    NOTICE = "notice"
    TEST = "test"


class Cause(models.Model):
    """What a push is about: a game, a notice, or nothing for a test. It is worded as it is sent."""

    # Each table's unique constraint indexes the foreign key.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_index=False)
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+", db_index=False)
    type = models.CharField(max_length=16, choices=PushType)
    revision = models.PositiveIntegerField(
        help_text="The game's at the time, or a message's number."
    )
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["notice"], condition=models.Q(notice__isnull=False), name="%(class)s_notice"
            )
        ]

    def __str__(self) -> str:
        return f"{self.type} push"


class Push(Cause):
    """A push for a user. A newer one of the same game and type replaces it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    put_off = models.BooleanField(default=False, help_text="Its user had the game open.")

    class Meta(Cause.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "user", "type"], name="push_once")]


class Delivery(Cause):
    """A push on its way to one device."""

    # With a constraint, a push that is routed just then would make signing out fail.
    device = models.ForeignKey(Device, models.CASCADE, related_name="+", db_constraint=False)
    service = models.CharField(max_length=16)

    class Meta(Cause.Meta):
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(fields=["game", "device", "type"], name="delivery_once")
        ]


class ExpoTicket(models.Model):
    """Expo has taken a push, and will say later what became of it."""

    ticket = models.CharField(max_length=64)
    device = models.UUIDField()
    address = models.CharField(max_length=2048)
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Expo's ticket {self.ticket}"


class WebPushKey(models.Model):
    """The server's VAPID key. There is one row, and browsers' subscriptions are bound to it."""

    private = models.TextField(help_text="PEM.")
    public = models.CharField(max_length=128, help_text="Unpadded base64url.")

    def __str__(self) -> str:
        return self.public
