from datetime import time
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone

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
    due_at = models.DateTimeField(default=timezone.now, help_text="No digest is sent before this.")
    attempts = models.PositiveIntegerField(default=0, help_text="To send the next digest.")

    class Meta:
        verbose_name_plural = "preferences"
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(turn_mail=True), name="wants_mail")
        ]

    def __str__(self) -> str:
        return f"preferences of {self.user_id}"

    @classmethod
    def of(cls, user_id: UUID) -> "Preferences":
        return cls.objects.filter(user=user_id).first() or cls(user_id=user_id)
