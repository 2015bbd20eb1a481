from datetime import time
from uuid import UUID

from django.conf import settings
from django.db import models

from config.lib.db.compiled import Lookup
from games.models.seat import Autopilot


class Preferences(models.Model):
    """How a user wants to play slow games. Someone who has changed nothing has no row."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="preferences"
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    quiet_from = models.TimeField(default=time(23))
    quiet_hours = models.PositiveSmallIntegerField(default=0)
    autopilot = models.CharField(max_length=8, choices=Autopilot, default=Autopilot.OFF)
    muted = models.CharField(max_length=255, blank=True, help_text="Push types, with commas.")
    turn_mail = models.BooleanField(default=False)
    next_mail_at = models.DateTimeField(null=True, help_text="No digest is sent before this.")

    class Meta:
        verbose_name_plural = "preferences"
        indexes = [
            models.Index(
                fields=["next_mail_at"], condition=models.Q(turn_mail=True), name="wants_mail"
            )
        ]

    def __str__(self) -> str:
        return f"preferences of {self.user_id}"

    @classmethod
    def of(cls, user_id: UUID) -> "Preferences":
        return _by_user.first(user_id) or cls(user_id=user_id)


_by_user = Lookup(Preferences.objects.all, "user")
